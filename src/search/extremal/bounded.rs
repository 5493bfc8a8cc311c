//! Whether sat is bounded: a condition that makes it linear, or a witness on growing boards.

use fastrand::Rng;
use itertools::Itertools;

use crate::encode::Goal;
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family, Ground, Matrix, Survey, Symmetry};
use crate::rules::linear::{self, Condition};
use crate::rules::witness::{NoWitness, Witness, expandable_lines, image_of};
use crate::rules::{Known, Lemma};
use crate::search::greedy::{Filler, biased_order};
use crate::search::law::rewrite::Turn;
use crate::search::walk::{Effort, Gallery, Walk};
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

/// Searches within the budget of `turn`. A witness that it finds is made light within `context`.
pub(in crate::search) fn settle(
    context: &Context,
    turn: &Context,
    known: &mut Known,
) -> Result<()> {
    let family = &known.family().clone();
    let holds =
        |&condition: &Condition| family.single().is_some_and(|p| linear::holds(p, condition));
    if let Some(condition) = CONDITIONS.into_iter().find(holds) {
        return context.prove(known, condition).map(drop);
    }
    // All images of a family are searched in one orientation, so that they get one constant.
    let orientation = Turn::standard(family);
    let standard = &orientation.family(family);
    let image = Symmetry::with_orders((0..2).permutations(2))
        .find(|symmetry| image_of(family, symmetry).is_ok_and(|image| image == *standard))
        .expect("the standard orientation is an image");
    let imported = known.lemmas().filter_map(|lemma| match lemma {
        Lemma::Expandable { matrix, .. } => Some(orientation.reversed().matrix(matrix)),
        _ => None,
    });
    let witness = imported.min_by_key(longest_side);
    let mut hunt = Hunt { context: turn, known, family: standard, image, witness };
    let outcome = hunt.run();
    if let Some(witness) = hunt.witness {
        let light = lighten(context, standard, witness)?;
        context.prove(known, Witness(orientation.matrix(&light)))?;
    }
    outcome
}

struct Hunt<'a> {
    context: &'a Context,
    known: &'a mut Known,
    /// The user's family in the standard orientation, and what takes it there.
    family: &'a Family,
    image: Symmetry,
    /// The smallest that is no lemma yet.
    witness: Option<Matrix>,
}

fn longest_side(matrix: &Matrix) -> usize {
    matrix.board().sides().iter().fold(0, |longest, &side| longest.max(side))
}

impl Hunt<'_> {
    /// The least side that is not excluded.
    fn next_side(&self) -> usize {
        let side = |lemma: &Lemma| match lemma {
            Lemma::Excluded { on: Ground::Board(board), goal: Goal::Witness } => {
                board.sides().iter().copied().min()
            }
            _ => None,
        };
        self.known.lemmas().filter_map(side).max().unwrap_or(0) + 1
    }

    /// The least side that is known to have a witness.
    fn enough(&self) -> Option<usize> {
        let proved = self.known.lemmas().filter_map(|lemma| match lemma {
            Lemma::Witness { matrix, .. } => Some(matrix),
            _ => None,
        });
        proved.chain(&self.witness).map(longest_side).min()
    }

    fn run(&mut self) -> Result<()> {
        let mut conflicts = FIRST_CONFLICTS;
        while self.enough().is_none_or(|enough| self.next_side() < enough) {
            let side = self.next_side();
            if self.enough().is_some() {
                self.ask(side, None)?;
            } else if self.ask(side, Some(conflicts)).unless_stopped()?.is_none() {
                for spare in SPARE_SIDES {
                    if self.enough().is_none() && self.next_side() == side {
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
            Outcome::Model(model) => self.witness = Some(model.matrix(&board)?),
            Outcome::Refuted(refutation) => {
                let image = self.image.clone();
                context.prove(self.known, NoWitness { side, image, query, refutation })?;
            }
        }
        Ok(())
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
            core.set(cell, expandable_lines(family, &core, &context.stop).is_err());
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
    let lines = expandable_lines(family, witness, stop).ok()?;
    let mut walk = Walk::new(family, &board.into(), stop).ok()?;
    let reserved =
        |&cell: &usize| (0..2).any(|axis| lines[axis].contains(&board.coordinate(cell, axis)));
    walk.reserved = (0..board.cells()).filter(reserved).collect();
    let moves = (LIGHTENING_STEPS as usize / 16 / walk.flip_cost()).min(board.cells().pow(2));
    let mut gallery = Gallery::new();
    walk.complete(witness, &mut gallery);
    walk.descend(&mut Effort { moves, stop, random }, 0, &mut gallery);
    gallery.into_values().next()
}
