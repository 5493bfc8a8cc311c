//! Whether sat is bounded: a condition that makes it linear, or a witness on growing boards.

use fastrand::Rng;
use itertools::Itertools;

use super::local::{Effort, Gallery, Walk};
use crate::certificate::extremal::{Evidence, NoWitness};
use crate::certificate::{self, Finding, QueryEvidence, RefutedQuery};
use crate::check::Verified;
use crate::check::every_board::{linear, witness::expandable_lines};
use crate::check::extremal::bounded::image_of;
use crate::encode::Goal;
use crate::encode::extremal::require_plane;
use crate::error::{Attempt, Result};
use crate::fact::Question;
use crate::fact::Verdict;
use crate::fact::bounded::Condition;
use crate::matrix::{Board, Family, Matrix, Survey, Symmetry};
use crate::search::greedy::{Filler, biased_order};
use crate::search::law::rewrite::Turn;
use crate::solve::{Context, Outcome, Tuning, choices};
use crate::stop::Stop;

pub(super) const CONDITIONS: [Condition; 6] = [
    Condition::NoIsolatedOne,
    Condition::FirstRow,
    Condition::LastRow,
    Condition::FirstColumn,
    Condition::LastColumn,
    Condition::Decomposable,
];
/// What a board gets at first, before a larger one has its turn.
const FIRST_CONFLICTS: u32 = 20_000;
/// A witness is often easier to find with some room to spare than the smallest is to settle.
const SPARE_SIDES: [usize; 3] = [1, 2, 4];
/// Elementary steps that may go into making the witness lighter.
const LIGHTENING_STEPS: f64 = 2e8;

pub(crate) fn bounded(context: &Context, family: &Family) -> Result<Verified> {
    require_plane(family)?;
    let finding = |evidence: Evidence| {
        Finding::new(family, Question::Bounded, certificate::Evidence::Extremal(Box::new(evidence)))
    };
    let holds =
        |&condition: &Condition| family.single().is_some_and(|p| linear::holds(p, condition));
    if let Some(condition) = CONDITIONS.into_iter().find(holds) {
        return context.certify(finding(Evidence::Linear(condition)));
    }
    // All images of a family are searched in one orientation, so that they get one constant.
    let turn = Turn::standard(family);
    let standard = &turn.family(family);
    let image = Symmetry::with_orders((0..2).permutations(2))
        .find(|symmetry| image_of(family, symmetry).is_ok_and(|image| image == *standard))
        .filter(|_| standard != family);
    let mut hunt = Hunt { context, family: standard, image, excluded: None, witness: None };
    for verified in context.using.iter().filter(|verified| verified.fact().patterns == *family) {
        hunt.adopt(verified, &turn.reversed());
    }
    hunt.run().if_feasible()?;
    let lightened = hunt.witness.map(|matrix| lighten(context, standard, matrix)).transpose()?;
    let lightened = lightened.map(|matrix| turn.matrix(&matrix));
    context.certify(finding(Evidence::Witness { excluded: hunt.excluded }).with_matrices(lightened))
}

struct Hunt<'a> {
    context: &'a Context,
    /// The user's family in the standard orientation, and what takes it there.
    family: &'a Family,
    image: Option<Symmetry>,
    excluded: Option<NoWitness>,
    /// The smallest so far.
    witness: Option<Matrix>,
}

fn longest_side(matrix: &Matrix) -> usize {
    matrix.board().sides().iter().fold(0, |longest, &side| longest.max(side))
}

impl Hunt<'_> {
    /// The least side that is not excluded.
    fn next_side(&self) -> usize {
        self.excluded.as_ref().map_or(0, |excluded| excluded.side) + 1
    }

    fn run(&mut self) -> Result<()> {
        let mut conflicts = FIRST_CONFLICTS;
        while self.witness.as_ref().is_none_or(|witness| self.next_side() < longest_side(witness)) {
            let side = self.next_side();
            if self.witness.is_some() {
                self.ask(side, None)?;
            } else if self.ask(side, Some(conflicts)).unless_stopped()?.is_none() {
                for spare in SPARE_SIDES {
                    if self.witness.is_none() && self.next_side() == side {
                        self.ask(side + spare, Some(conflicts / 2)).if_feasible()?;
                    }
                }
                self.context.stop.poll()?;
                let Some(more) = conflicts.checked_mul(4) else { break };
                conflicts = more;
            }
        }
        Ok(())
    }

    fn ask(&mut self, side: usize, conflicts: Option<u32>) -> Result<()> {
        let (context, board) = (self.context, Board::new(&[side, side])?);
        context.stop.poll()?;
        context.report(format_args!("{board}: is there a witness?"));
        let query =
            choices::query(self.family, &board, Goal::Witness, context.encoding, &context.stop)?;
        let formula = query.encode(self.family, &board, &context.stop)?;
        let tuning = Tuning { conflicts, ..Tuning::default() };
        match context.solve_hard("witness", &formula, &tuning)? {
            Outcome::Model(model) => self.found(model.matrix(&board)?),
            Outcome::Refuted(refutation) => {
                self.exclude(NoWitness {
                    side,
                    image: self.image.clone(),
                    by: RefutedQuery { query, refutation },
                });
            }
        }
        Ok(())
    }

    fn found(&mut self, matrix: Matrix) {
        if self.witness.as_ref().is_none_or(|known| longest_side(&matrix) < longest_side(known)) {
            self.witness = Some(matrix);
        }
    }

    fn exclude(&mut self, excluded: NoWitness) {
        if excluded.side >= self.next_side() {
            self.excluded = Some(excluded);
        }
    }

    /// Takes the witnesses, and the boards without one, from a certificate in hand.
    fn adopt(&mut self, verified: &Verified, to_standard: &Turn) {
        if verified.verdict() == Verdict::Contains {
            return;
        }
        for matrix in verified.matrices().iter().map(|matrix| to_standard.matrix(matrix)) {
            if expandable_lines(self.family, matrix.board(), &matrix, &self.context.stop).is_ok() {
                self.found(matrix);
            }
        }
        match verified.evidence() {
            certificate::Evidence::Query(evidence) => {
                if let QueryEvidence { query, refutation: Some(refutation) } = (**evidence).clone()
                    && let Some(board) = verified.fact().question.board()
                    && let Ok(&side) = board.sides().iter().all_equal_value()
                    && query.goal == Goal::Witness
                {
                    self.exclude(NoWitness {
                        side,
                        image: None,
                        by: RefutedQuery { query, refutation },
                    });
                }
            }
            certificate::Evidence::Extremal(evidence) => {
                if let Evidence::Witness { excluded: Some(excluded) } = &**evidence {
                    self.exclude(excluded.clone());
                }
            }
            _ => {}
        }
    }
}

/// A maximal witness on the same board, as light as a short search can make it: take away the ones
/// that the witness can spare, fill it up in another order, and repeat from the lightest.
fn lighten(context: &Context, family: &Family, mut best: Matrix) -> Result<Matrix> {
    let board = best.board().clone();
    let Some(filler) = Filler::new(family, &board, &context.stop).if_feasible()? else {
        while let Survey::Avoids { open } = family.survey(&best, &Stop::default())?
            && let Some(&cell) = open.first()
        {
            best.set(cell, true);
        }
        return Ok(best);
    };
    best = filler.fill(best.ones().chain(0..board.cells()));
    let mut random = context.random();
    let rounds = (LIGHTENING_STEPS / Filler::cost(family, &board) / 16.0).min(60.0) as usize;
    for _ in (0..rounds).take_while(|_| context.stop.poll().is_ok()) {
        let (mut core, mut ones) = (best.clone(), best.ones().collect_vec());
        random.shuffle(&mut ones);
        for cell in ones.into_iter().take_while(|_| context.stop.poll().is_ok()) {
            core.set(cell, false);
            core.set(cell, expandable_lines(family, &board, &core, &context.stop).is_err());
        }
        for _ in 0..16 {
            let filled = filler.fill(core.ones().chain(biased_order(&board, &mut random)));
            if filled.weight() <= best.weight() {
                best = filled;
            }
        }
    }
    Ok(anneal(context, family, &best, &mut random).unwrap_or(best))
}

/// The search for light matrices, on those that leave this witness's expandable lines empty.
fn anneal(
    context: &Context,
    family: &Family,
    witness: &Matrix,
    random: &mut Rng,
) -> Option<Matrix> {
    let (board, stop) = (witness.board(), &context.stop);
    let lines = expandable_lines(family, board, witness, stop).ok()?;
    let mut walk = Walk::new(family, board, stop)?;
    let reserved =
        |&cell: &usize| (0..2).any(|axis| lines[axis].contains(&board.coordinate(cell, axis)));
    walk.reserved = (0..board.cells()).filter(reserved).collect();
    let moves = (LIGHTENING_STEPS as usize / 16 / walk.flip_cost()).min(board.cells().pow(2));
    let mut gallery = Gallery::new();
    walk.complete(witness, &mut gallery);
    walk.descend(&mut Effort { moves, stop, random }, 0, &mut gallery);
    gallery.into_values().next()
}
