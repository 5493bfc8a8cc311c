//! From a guessed inequality to its proof, or to matrices that break it.

use itertools::Itertools;

use super::pool::Pool;
use super::sampler::Sampler;
use crate::encode::law::{Folds, Node, Reach, Window};
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family, Matrix};
use crate::rules::law::Inequality;
use crate::search::law::extras::Extras;
use crate::search::law::features;
use crate::search::law::guess::Guess;
use crate::search::law::prover::Induced;
use crate::search::law::rewrite::Turn;
use crate::search::law::vocabulary::Rung;
use crate::solve::{Context, Incremental, Tuning};

const EXCEPTIONS_AT_ONCE: usize = 6;
const QUICK_TEST: Tuning = Tuning { conflicts: Some(300), options: &[("inprocessing", 0)] };

/// Inequalities need longer lemmas than equations do, but seldom more signals.
pub(super) const LADDER: [Rung; 3] = [
    Rung {
        extras: Extras::Orthants,
        sizes: [4, 3, 0],
        reach: (1, 2),
        stages: 6,
        calls: 800,
        minimal: false,
    },
    Rung {
        extras: Extras::Orthants,
        sizes: [5, 4, 0],
        reach: (1, 2),
        stages: 8,
        calls: 4000,
        minimal: true,
    },
    Rung {
        extras: Extras::Carried,
        sizes: [4, 3, 0],
        reach: (1, 2),
        stages: 12,
        calls: 8000,
        minimal: true,
    },
];

/// A family in the standard orientation, with matrices to try laws on.
pub(super) struct Bench {
    pub turn: Turn,
    pub family: Family,
    folds: Folds,
    pub pool: Pool,
}

impl Bench {
    pub fn new(context: &Context, family: &Family, heavy: bool) -> Result<Self> {
        let turn = Turn::standard(family);
        let family = turn.family(family);
        let folds = features::folds_apart(&family, &context.stop)?;
        let sampler = Sampler::new(&family, &folds, heavy, &context.stop)?;
        let pool = Pool::draw(&family, sampler, &mut context.random(), &context.stop)?;
        Ok(Self { turn, family, folds, pool })
    }

    /// A proof in the user's orientation, if one of these rungs has one.
    pub fn induce(
        &self,
        context: &Context,
        guess: &Guess,
        rungs: &[Rung],
    ) -> Result<Option<Inequality>> {
        let Self { turn, family: standard, folds, pool } = self;
        let induced = Induced { turn, standard, folds, guess, samples: &pool.matrices };
        for (attempt, &rung) in (1..).zip(rungs) {
            context.report(format_args!("proving an inequality, attempt {attempt}"));
            let proof = induced.climb(context, rung)?;
            if let Some(proof) = proof {
                return Ok(Some(Inequality { entry: guess.relation, larger: None, proof }));
            }
        }
        Ok(None)
    }

    /// Small matrices that break the law. A window whose outermost lines are off
    /// the board holds a whole matrix. It need be maximal only as far as a window can tell, and that
    /// is what the law must hold for.
    pub fn exceptions(&self, context: &Context, guess: &Guess) -> Result<Vec<Matrix>> {
        let family = &self.family;
        let spare = if family.dimension() == 2 { 2 } else { 1 };
        let lines = family.extent().iter().map(|k| (k + spare) as u8).collect_vec();
        let (reach, mut signals) =
            (Reach { before: lines.clone(), after: lines }, guess.signals.clone());
        let one = signals.add(Node::One);
        let window = Window::new(
            family,
            &signals,
            &self.folds,
            &guess.law,
            guess.relation,
            &reach,
            &context.stop,
        )?;
        let (grid, mut solver) =
            (window.grid(), Incremental::new(context, window.cnf(), &QUICK_TEST)?);
        for (axis, &side) in grid.sides().iter().enumerate() {
            let half = side / 2 * grid.stride(axis);
            solver.add(&[-window.on(window.centre() - half)]);
            solver.add(&[-window.on(window.centre() + half)]);
        }
        solver.add(&[window.law_fails()]);
        let mut found = Vec::new();
        for _ in 0..EXCEPTIONS_AT_ONCE {
            if solver.solve(&[], QUICK_TEST.conflicts).unless_stopped()? != Some(true) {
                break;
            }
            let cells =
                (0..grid.cells()).filter(|&cell| solver.value(window.on(cell))).collect_vec();
            let side = |axis| cells.iter().map(|&c| grid.coordinate(c, axis)).unique().count();
            let board = Board::new(&(0..grid.dimension()).map(side).collect_vec())?;
            let matrix = Matrix::from_fn(&board, |c| solver.value(window.value(one, cells[c])))?;
            // The next must differ in the values of the law's signals at the centre.
            let own =
                (0..signals.nodes().len()).map(|signal| window.value(signal, window.centre()));
            let differs = own.map(|literal| if solver.value(literal) { -literal } else { literal });
            let differs = differs.collect_vec();
            solver.add(&differs);
            found.push(matrix);
        }
        context.stop.poll()?;
        Ok(found)
    }
}
