//! The steps that the evidence of format 1 stands for.
//!
//! That format drew on the frame without naming it, and let a listed matrix override every other.
//! The steps here are just those on which its claim rested, so the claim stays as it was.

use super::evidence::*;
use crate::claim::{Question, Scope};
use crate::encode::Goal;
use crate::error::{Result, fail};
use crate::matrix::{Board, Family, Ground, Matrix, Objective};
use crate::rules::board::{BoardLaw, NoRoom};
use crate::rules::ceiling::{Ceiling, Reason};
use crate::rules::example::{Example, Padded};
use crate::rules::play::{Game, Play, Point, Strategy};
use crate::rules::refuted::Refuted;
use crate::rules::scanned::{EveryLength, Sweep};
use crate::rules::ssat::{Cross, Shrunk, SsatWitness};
use crate::rules::stretchable::Frame;
use crate::rules::{self, Step, lines::Lines, rank::Rank, witness};
use crate::scan::strip::Strip;

/// A claim, and the steps so far.
pub(super) struct Translation<'a> {
    pub patterns: &'a Family,
    pub question: &'a Question,
    pub matrices: &'a [Matrix],
    /// The claim's `move`.
    pub opening: Option<Point>,
    pub steps: Vec<Step>,
}

impl Translation<'_> {
    pub fn of(mut self, evidence: Evidence) -> Result<Vec<Step>> {
        self.evidence(evidence)?;
        Ok(self.steps)
    }

    fn add(&mut self, step: impl Into<Step>) {
        self.steps.push(step.into());
    }

    fn ground(&self) -> Result<Ground> {
        let Some(on) = self.question.ground() else {
            fail!(
                Rejected,
                "this evidence is for one board, but the size is `{}`",
                self.question.scope()
            );
        };
        Ok(on.clone())
    }

    /// The kind of matrix that the claim lists.
    fn objective(&self) -> Objective {
        match self.question {
            Question::Extreme(objective, _) | Question::List(objective, _) => *objective,
            Question::Query(_, goal) => goal.kind(),
            _ => Objective::Sat,
        }
    }

    fn evidence(&mut self, evidence: Evidence) -> Result<()> {
        match evidence {
            Evidence::Matrix => return Ok(()),
            Evidence::List { value, whole } => return self.list(*value, whole),
            Evidence::Query(evidence) => self.query(*evidence)?,
            Evidence::Fixed(evidence) => self.fixed(*evidence)?,
            Evidence::Extremal(evidence) => self.extremal(*evidence)?,
            Evidence::Game(evidence) => self.play(self.question.ground().cloned(), *evidence)?,
            Evidence::Ssat(evidence) => self.ssat(*evidence)?,
            Evidence::Shaped(evidence) => self.shaped(*evidence)?,
        }
        for matrix in self.matrices.iter().cloned() {
            let on = self.question.ground().cloned().unwrap_or_else(|| matrix.board().into());
            match self.question {
                Question::Inspect(..) | Question::Extreme(_, Scope::All) => {}
                Question::Bounded => self.add(witness::Witness(matrix)),
                Question::Query(_, Goal::Witness) => self.add(witness::Expandable(matrix)),
                _ => self.add(Example { on, objective: self.objective(), matrix }),
            }
        }
        Ok(())
    }

    fn list(&mut self, value: Evidence, whole: Option<Whole>) -> Result<()> {
        let matrices = self.matrices;
        self.matrices = &matrices[..matrices.len().min(1)];
        self.evidence(value)?;
        let whole = whole.map(|Whole::Refuted { solutions, by }| {
            let Exclusion { query, shortcuts, refutation } = *by;
            rules::list::Whole { solutions, query, shortcuts, refutation }
        });
        if matrices.len() > 1 || whole.is_some() {
            let (on, objective) = (self.ground()?, self.objective());
            self.add(rules::list::List { on, objective, matrices: matrices.to_vec(), whole });
        }
        Ok(())
    }

    fn query(&mut self, Answered { query, refutation }: Answered) -> Result<()> {
        if let Some(refutation) = refutation {
            self.excluded(self.ground()?, Exclusion { query, shortcuts: None, refutation });
        }
        Ok(())
    }

    fn excluded(&mut self, on: impl Into<Ground>, exclusion: Exclusion) {
        let Exclusion { query, shortcuts, refutation } = exclusion;
        // With no matrix listed, ex was only said to be at least 0.
        let of_ex = self.objective() == Objective::Ex && self.matrices.is_empty();
        if !(of_ex && matches!(query.goal, Goal::Lighter(_))) {
            self.add(Refuted { on: on.into(), query, shortcuts, refutation });
        }
    }

    fn fixed(&mut self, evidence: Fixed) -> Result<()> {
        match evidence {
            Fixed::Counterexample => {}
            Fixed::Theorem(theorem) => self.add(theorem),
            Fixed::Board(proof) => self.fixed_on(self.ground()?.full()?.clone(), proof),
            Fixed::Boards(boards) => {
                boards.into_iter().for_each(|board| self.fixed_on(board.size, board.proof));
            }
        }
        Ok(())
    }

    fn fixed_on(&mut self, size: Board, proof: BoardProof) {
        match proof {
            BoardProof::NoRoom => self.add(NoRoom { size }),
            BoardProof::Counter { heavier, lighter } => {
                heavier.into_iter().chain(lighter).for_each(|half| self.excluded(&size, *half));
            }
            BoardProof::Law { signals, law, blocking, refutation } => {
                self.add(BoardLaw { size, signals, law, blocking, refutation });
            }
        }
    }

    fn extremal(&mut self, evidence: Extremal) -> Result<()> {
        match evidence {
            Extremal::Nothing => {}
            Extremal::Law(theorem) => self.add(*theorem),
            Extremal::Linear(condition) => self.add(condition),
            Extremal::Weights(weights) => {
                self.theorems(Vec::new());
                self.weights(weights)?;
            }
            Extremal::Formulas { theorems, board } => {
                self.theorems(theorems);
                board.map_or(Ok(()), |weights| self.weights(weights))?;
            }
            Extremal::Strip { axis } => {
                let strip = match self.question.scope() {
                    Scope::Strip(strip) => Strip::along(strip.slice(), axis)?,
                    _ => Strip::along(self.ground()?.full()?, axis)?,
                };
                self.add(EveryLength { strip, objective: self.objective() });
            }
            Extremal::Witness { excluded: None } => {}
            Extremal::Witness { excluded: Some(NoWitness { side, image, by }) } => {
                match (image, by) {
                    (None, by) => self.excluded(Board::new(&[side, side])?, by),
                    (Some(image), Exclusion { query, refutation, .. }) => {
                        self.add(witness::NoWitness { side, image, query, refutation });
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds the theorems that were read, and the frame if that was.
    fn theorems(&mut self, theorems: Vec<EveryBoard>) {
        let board = self.question.board();
        let is_listed = board.is_some() && !self.matrices.is_empty();
        let stands_in =
            |matrix: &Matrix| !is_listed && board.is_none_or(|b| matrix.board().fits_in(b));
        let is_query = matches!(self.question, Question::Query(..));
        let mut needs_frame = !is_listed && !is_query && self.patterns.single().is_some();
        needs_frame &= board.is_some() || self.objective() != Objective::Ssat;
        for theorem in theorems {
            match theorem {
                EveryBoard::FixedCount(_) if board.is_some() => {}
                EveryBoard::FixedCount(theorem) => {
                    needs_frame = false;
                    self.add(*theorem);
                }
                EveryBoard::Inequality(inequality) => self.add(*inequality),
                EveryBoard::Stretchable(stretchable) if stands_in(&stretchable.matrix) => {
                    needs_frame = false;
                    self.add(stretchable);
                }
                EveryBoard::SsatWitness(matrix) if stands_in(&matrix) => {
                    self.add(SsatWitness(matrix))
                }
                EveryBoard::NoSsatWitness => self.add(Cross {}),
                EveryBoard::Stretchable(_) | EveryBoard::SsatWitness(_) => {}
            }
        }
        if needs_frame {
            self.add(Frame {});
        }
    }

    fn weights(&mut self, weights: Weights) -> Result<()> {
        let Weights { steps, rank, lines, sweep, padded, excluded } = weights;
        let board = self.ground()?.full()?.clone();
        let size = || board.clone();
        self.ceilings(steps);
        self.steps.extend(lines.map(|least| Lines { size: size(), least }.into()));
        self.steps.extend(rank.map(|least| Rank { size: size(), least }.into()));
        if let Some(Swept { axis, reversed, least }) = sweep {
            self.add(Sweep { size: size(), axis, reversed, least });
        }
        self.steps.extend(padded.map(|matrix| Padded { size: size(), matrix }.into()));
        excluded.into_iter().for_each(|exclusion| self.excluded(size(), exclusion));
        Ok(())
    }

    fn ceilings(&mut self, steps: Vec<Upper>) {
        for Upper { size, upper, by } in steps {
            let by = match by {
                Rule::Average(from) => Reason::Average(from),
                Rule::Split(first, second) => Reason::Split(first, second),
                Rule::Symmetry { from, symmetry } => Reason::Symmetry { from, symmetry },
                Rule::Counting => Reason::Counting,
                Rule::Growing { order } => Reason::Growing { order },
                Rule::Strip { axis } => Reason::Strip { axis },
                Rule::Refuted(exclusion) => {
                    self.excluded(size, *exclusion);
                    continue;
                }
            };
            self.add(Ceiling { size, upper, by });
        }
    }

    fn ssat(&mut self, evidence: Ssat) -> Result<()> {
        let Ssat { theorems, rank, smaller, excluded } = evidence;
        self.theorems(theorems);
        if let Some(least) = rank {
            self.add(Rank { size: self.ground()?.full()?.clone(), least });
        }
        if let Some(exclusion) = excluded {
            let size = self.ground()?.full()?.clone();
            let least = exclusion.query.goal.weight().unwrap_or(0);
            self.excluded(smaller.as_ref().unwrap_or(&size), exclusion);
            self.steps.extend(smaller.map(|smaller| Shrunk { size, smaller, least }.into()));
        }
        Ok(())
    }

    fn shaped(&mut self, evidence: Shaped) -> Result<()> {
        let play = match evidence {
            Shaped::Matrix => return Ok(()),
            Shaped::Query(evidence) => return self.query(evidence),
            Shaped::Weights(weights) => return self.shaped_weights(weights),
            Shaped::Game(play) => play,
        };
        let (opening, by) = match play {
            ShapedPlay::Unknown => return Ok(()),
            ShapedPlay::FixedCount(weights) => {
                self.shaped_weights(weights)?;
                (self.opening.clone(), Strategy::Count)
            }
            ShapedPlay::Table => (None, Strategy::Table),
            ShapedPlay::Graph { opening, steps } => {
                (opening, Strategy::Graph { leaves: Vec::new(), steps })
            }
            ShapedPlay::Coalitions(fates) => (None, Strategy::Coalitions(fates)),
        };
        self.add(Play { game: self.game(self.ground()?)?, opening, by });
        Ok(())
    }

    fn shaped_weights(&mut self, weights: ShapedWeights) -> Result<()> {
        let on = self.ground()?;
        self.ceilings(weights.on_the_box);
        weights.excluded.into_iter().for_each(|refuted| self.excluded(on.clone(), refuted));
        Ok(())
    }

    fn game(&self, on: Ground) -> Result<Game> {
        let Question::Game { players, from, .. } = self.question.clone() else {
            fail!(
                Rejected,
                "this evidence is not of the kind that answers `{}`",
                self.question.command()
            );
        };
        Ok(Game { on, from, players })
    }

    /// The game on one ground, or else on all boards.
    fn play(&mut self, on: Option<Ground>, evidence: Played) -> Result<()> {
        let (opening, by) = match evidence {
            Played::Unknown => return Ok(()),
            Played::Boards(boards) => return self.solved(boards),
            Played::Rules { pairings, boards } => {
                pairings.into_iter().for_each(|pairing| self.add(pairing));
                return self.solved(boards);
            }
            Played::FixedCount { theorem, opening } => {
                self.add(theorem);
                (opening, Strategy::Count)
            }
            Played::FixedOnBoard { proof, opening } => {
                if let Some(on) = &on {
                    self.fixed_on(on.full()?.clone(), proof);
                }
                (opening, Strategy::Count)
            }
            Played::Paired { pairing, opening } => {
                self.steps.extend(pairing.map(|pairing| (*pairing).into()));
                (opening, Strategy::Uniform)
            }
            Played::Strategy { opening, defence } => (opening, self.defence(defence)),
            Played::Table => (None, Strategy::Table),
            Played::Loser { player, parity } => (None, Strategy::Loser { player, parity }),
            Played::Coalitions(fates) => (None, Strategy::Coalitions(fates)),
        };
        if let Some(on) = on {
            self.add(Play { game: self.game(on)?, opening, by });
        }
        Ok(())
    }

    fn solved(&mut self, boards: Vec<Solved>) -> Result<()> {
        boards.into_iter().try_for_each(|board| self.play(Some(board.size.into()), board.evidence))
    }

    fn defence(&mut self, defence: Defence) -> Strategy {
        match defence {
            Defence::Formula(formula) => formula,
            Defence::Unrolled { policy, rounds, containment, refutation } => {
                Strategy::Unrolled { policy, rounds, containment, refutation }
            }
            Defence::Graph { leaves, steps } => {
                let positions = leaves.iter().map(|leaf| leaf.position.clone()).collect();
                for Leaf { position, formula } in leaves {
                    let game =
                        Game { on: position.board().into(), from: Some(position), players: 2 };
                    self.add(Play { game, opening: None, by: formula });
                }
                Strategy::Graph { leaves: positions, steps }
            }
        }
    }
}
