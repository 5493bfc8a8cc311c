//! The usual requests as calls, for programs that hold a family and a board.

use crate::scan::strip::Strip;

use super::answer::Answer;
use super::plan::Plan;
use super::request::{Ask, Request};
use super::search::Search;
use super::study::Study;
use crate::claim::Scope;
use crate::error::Error;
use crate::matrix::{Board, Family};
use crate::solve::Method;

impl Search {
    /// Do all maximal matrices on this board have the same weight?
    pub fn fixed(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.ask(Ask::Fixed, patterns, board.into())
    }

    /// Do they on every board?
    pub fn fixed_on_every_board(&self, patterns: &Family) -> Result<Answer, Error> {
        self.ask(Ask::Fixed, patterns, Scope::All)
    }

    /// The most ones in a matrix that avoids the patterns.
    pub fn ex(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.ask(Ask::Ex, patterns, board.into())
    }

    /// The fewest ones in a maximal matrix.
    pub fn sat(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.ask(Ask::Sat, patterns, board.into())
    }

    /// Formulas that bound ex on every large board. The verdict is `Exact` if they agree.
    ///
    /// Given to [`Search::using`], the answer bounds ex on single boards of any size.
    pub fn ex_on_every_board(&self, patterns: &Family) -> Result<Answer, Error> {
        self.ask(Ask::Ex, patterns, Scope::All)
    }

    /// As [`Search::ex_on_every_board`], for sat.
    pub fn sat_on_every_board(&self, patterns: &Family) -> Result<Answer, Error> {
        self.ask(Ask::Sat, patterns, Scope::All)
    }

    /// The most ones in an avoider, on every length of a strip.
    ///
    /// ```
    /// let answer = avoidsat::Search::new().ex_on_strip(&"11/11".parse()?, &"4xn".parse()?)?;
    /// let values = answer.strip_values().expect("there is no time limit");
    /// assert_eq!((values.slope, values.intercept, values.from), (1, 6, 6));
    /// # Ok::<(), avoidsat::Error>(())
    /// ```
    pub fn ex_on_strip(&self, patterns: &Family, strip: &Strip) -> Result<Answer, Error> {
        self.ask(Ask::Ex, patterns, Scope::Strip(strip.clone()))
    }

    /// The fewest ones in a maximal matrix, on every length of a strip.
    pub fn sat_on_strip(&self, patterns: &Family, strip: &Strip) -> Result<Answer, Error> {
        self.ask(Ask::Sat, patterns, Scope::Strip(strip.clone()))
    }

    fn ask(&self, question: Ask, patterns: &Family, place: Scope) -> Result<Answer, Error> {
        let question = Request { question, ..Request::default() }.question_on(place, None)?;
        let (patterns, questions, method) = (patterns.clone(), vec![question], Method::Auto);
        self.carry_out(Plan {
            patterns,
            questions,
            is_range: false,
            method,
            count: false,
            work: None,
        })?
        .single()
    }
}

impl Study {
    /// As [`Search::ex`], by this method.
    pub fn ex_by(&mut self, board: &Board, method: Method) -> Result<Answer, Error> {
        self.ask(Ask::Ex, board, method)
    }

    /// As [`Search::sat`], by this method, which cannot be growing.
    pub fn sat_by(&mut self, board: &Board, method: Method) -> Result<Answer, Error> {
        self.ask(Ask::Sat, board, method)
    }

    /// The weights of maximal matrices, by this method, which cannot be growing or a strip.
    pub fn spectrum_by(&mut self, board: &Board, method: Method) -> Result<Answer, Error> {
        self.ask(Ask::Spectrum, board, method)
    }

    fn ask(&mut self, question: Ask, board: &Board, method: Method) -> Result<Answer, Error> {
        let (request, place) = (Request { question, method, ..Request::default() }, board.into());
        let method = request.method_on(&place)?;
        self.answer(&request.question_on(place, None)?, method)
    }
}
