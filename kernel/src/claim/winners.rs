//! Who wins a game of two on every length of a strip. See `encodings/game-strip.md`.

use itertools::Itertools;
use serde::Serialize;

use super::game::{Outcome, rule};
use crate::error::{Result, require};
use crate::matrix::{Board, Ground};
use crate::rules::play::Game;
use crate::rules::{Known, Lemma, Proved};
use crate::scan::strip::Strip;
use crate::stop::Stop;

const LONGEST_PERIOD: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Winners {
    /// On the lengths from 1 up to the cycle, or else up to the first length that is not solved.
    pub winners: Vec<usize>,
    #[serde(flatten)]
    pub repeating: Option<Repeating>,
}

/// The winners from this length on, repeated for ever. Neither could be any smaller.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Repeating {
    pub from: usize,
    pub cycle: Vec<usize>,
}

type WinnerOn<'a> = Box<dyn Fn(&Board) -> Option<usize> + 'a>;

/// What one lemma says of the strip's boards, which repeats with the period from a length on.
struct Source<'a> {
    from: usize,
    period: usize,
    winner: WinnerOn<'a>,
}

impl<'a> Source<'a> {
    fn of(lemma: &'a Lemma, strip: &Strip) -> Option<Self> {
        let axis = strip.axis();
        let (from, period, winner): (_, _, WinnerOn) = match lemma {
            Lemma::Count(count) => {
                let winner = |board: &Board| Some(2 - count.on(board).ok()? % 2);
                (count.margins()[axis], 2, Box::new(winner))
            }
            Lemma::Pairing(scheme) => {
                let rule = rule(scheme);
                // Such a rule is for one length at most.
                if rule.equal.is_some_and(|axes| axes.contains(&(axis + 1))) {
                    return None;
                }
                let sides = rule.sides[axis];
                let winner = move |board: &Board| rule.covers(board.sides()).then_some(rule.winner);
                (sides.least + 1, sides.step.max(1), Box::new(winner))
            }
            Lemma::Lost(lost) if lost.strip == *strip => {
                let winner = move |board: &Board| lost.winner(board.sides()[axis]);
                (lost.first.len(), lost.cycle.len(), Box::new(winner))
            }
            _ => return None,
        };
        Some(Self { from, period, winner })
    }
}

impl Winners {
    /// With the steps that it rests on.
    pub fn of<'a>(known: &'a Known, strip: &Strip, stop: &Stop) -> Result<(Self, Vec<&'a Proved>)> {
        let sources = known.general(|lemma| Source::of(lemma, strip)).collect_vec();
        let (mut from, mut period) = (1, 1);
        for (source, _) in &sources {
            let common =
                (1..=source.period).find(|times| (times * period).is_multiple_of(source.period));
            (from, period) = (from.max(source.from), period * common.unwrap_or(1));
            require!(
                period <= LONGEST_PERIOD,
                Limit,
                "the winners' period exceeds {LONGEST_PERIOD}"
            );
        }
        // Once the sources alone have answered for a whole period, they go on doing so.
        let (mut winners, mut used) = (Vec::new(), Vec::new());
        while winners.len() + 1 < from + period {
            stop.poll()?;
            let board = strip.board(winners.len() + 1)?;
            // A search goes on until a lemma is enough, so the latest often spares the others.
            let general =
                sources.iter().rev().find_map(|(s, step)| Some(((s.winner)(&board)?, *step)));
            let Some((winner, step)) = general.or_else(|| on_its_own(known, board)) else {
                return Ok((Self { winners, repeating: None }, used));
            };
            winners.push(winner);
            used.push(step);
            if general.is_none() {
                from = from.max(winners.len() + 1);
            }
        }
        let mut cycle = winners.split_off(from - 1);
        let repeats = |&shift: &usize| {
            period.is_multiple_of(shift) && cycle[shift..] == cycle[..period - shift]
        };
        cycle.truncate((1..period).find(repeats).unwrap_or(period));
        while winners.last() == cycle.last() {
            winners.pop();
            cycle.rotate_right(1);
        }
        let repeating = Some(Repeating { from: winners.len() + 1, cycle });
        Ok((Self { winners, repeating }, used))
    }
}

fn on_its_own(known: &Known, board: Board) -> Option<(usize, &Proved)> {
    let empty = Game { on: Ground::Board(board), from: None, players: 2 };
    known.about(&empty.on).find_map(|step| match step.lemma() {
        Lemma::Outcome { game, outcome: Outcome::Winner { winner, .. } } if *game == empty => {
            Some((*winner, step))
        }
        _ => None,
    })
}
