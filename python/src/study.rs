//! Series of questions about one family, on full boards and on a shape.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use avoidsat::{Board, Game, GameMethod, Matrix};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::convert::{Result, named, refusal, released};

#[pyclass(frozen, module = "avoidsat._native")]
pub struct Study(pub Mutex<avoidsat::Study>);

#[pyclass(frozen, module = "avoidsat._native")]
pub struct ShapedStudy(pub Mutex<avoidsat::ShapedStudy>);

fn using<S: Send, T: Send>(
    py: Python<'_>,
    study: &Mutex<S>,
    work: impl FnOnce(&mut S) -> Result<T> + Send,
) -> PyResult<T> {
    released(py, || work(&mut study.lock().unwrap_or_else(PoisonError::into_inner)))
}

fn game_method(method: &str, unroll: bool) -> Result<GameMethod> {
    if unroll { Ok(GameMethod::Unrolled) } else { named("method", method) }
}

#[pymethods]
impl Study {
    fn poll(&self, py: Python<'_>) -> PyResult<()> {
        using(py, &self.0, |study| study.poll())
    }

    fn on_board(&self, py: Python<'_>, question: &str, size: &str, by: &str) -> PyResult<Answer> {
        let ask = |study: &mut avoidsat::Study| match question {
            "fixed" => study.fixed(&size.parse()?, named("method", by)?),
            "ex" => study.ex_by(&size.parse()?, named("method", by)?),
            "sat" => study.sat_by(&size.parse()?, named("method", by)?),
            "ssat" => study.ssat(&size.parse()?),
            "spectrum" => study.spectrum_by(&size.parse()?, named("method", by)?),
            _ => Err(refusal(format!("{question} takes no board"))),
        };
        using(py, &self.0, ask).map(Answer)
    }

    fn on_strip(&self, py: Python<'_>, question: &str, size: &str) -> PyResult<Answer> {
        let ask = |study: &mut avoidsat::Study| match question {
            "ex" => study.ex_on_strip(&size.parse()?),
            "sat" => study.sat_on_strip(&size.parse()?),
            "ssat" => study.ssat_on_strip(&size.parse()?),
            _ => Err(refusal(format!("{question} takes no strip"))),
        };
        using(py, &self.0, ask).map(Answer)
    }

    fn prepare_games(&self, py: Python<'_>, sizes: Vec<String>) -> PyResult<()> {
        let boards = || sizes.iter().map(|size| size.parse()).collect::<Result<Vec<Board>>>();
        using(py, &self.0, |study| study.prepare_games(&boards()?))
    }

    fn game(
        &self,
        py: Python<'_>,
        size: &str,
        position: Option<&str>,
        players: usize,
        by: &str,
        unroll: bool,
    ) -> PyResult<Answer> {
        using(py, &self.0, |study| {
            let game = match position {
                Some(position) => Game::from_position(&position.parse()?),
                None => Game::on(&size.parse()?),
            };
            study.game(&game.players(players), game_method(by, unroll)?).map(Answer)
        })
    }

    fn optimal(&self, py: Python<'_>, value: &Answer) -> PyResult<Answer> {
        using(py, &self.0, |study| study.list(&value.0)).map(Answer)
    }

    fn counts(&self, py: Python<'_>, size: &str) -> PyResult<BTreeMap<usize, u64>> {
        using(py, &self.0, |study| study.counts(&size.parse()?))
    }
}

#[pymethods]
impl ShapedStudy {
    fn ask(&self, py: Python<'_>, question: &str) -> PyResult<Answer> {
        let ask = |study: &mut avoidsat::ShapedStudy| match question {
            "fixed" => study.fixed(),
            "ex" => study.ex(),
            "sat" => study.sat(),
            "ssat" => study.ssat(),
            "spectrum" => study.spectrum(),
            _ => Err(refusal(format!("{question} takes no shape"))),
        };
        using(py, &self.0, ask).map(Answer)
    }

    fn game(
        &self,
        py: Python<'_>,
        position: Option<&str>,
        players: usize,
        by: &str,
        unroll: bool,
    ) -> PyResult<Answer> {
        using(py, &self.0, |study| {
            let position: Option<Matrix> = position.map(str::parse).transpose()?;
            study.game(position.as_ref(), players, game_method(by, unroll)?).map(Answer)
        })
    }

    fn optimal(&self, py: Python<'_>, value: &Answer) -> PyResult<Answer> {
        using(py, &self.0, |study| study.list(&value.0)).map(Answer)
    }

    fn counts(&self, py: Python<'_>) -> PyResult<BTreeMap<usize, u64>> {
        using(py, &self.0, |study| study.counts())
    }
}
