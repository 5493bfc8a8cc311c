//! A counting law, and the formula that says it fails somewhere on one board.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::field::Field;
use super::{Blocked, Direction, Folds, Offset, Signal, Signals, Weight, shifted};
use crate::encode::{Builder, Containment, FALSE, Formula, Lit, TRUE};
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Objective};
use crate::stop::Stop;

/// With 32-bit coefficients, this many keep every sum far inside 64 bits.
const MOST_SUMMANDS: usize = 1 << 12;

/// At every cell of every maximal matrix, the entry is the sum of the rooms and the terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Law {
    pub room: Vec<Room>,
    pub terms: Vec<Term>,
}

/// The coefficient, at cells with at least so many lines before and after them on each axis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub coefficient: i32,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// At cell c: `coefficient * ([c + step on board] signal(c + step) - [c - step on board] signal(c))`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub coefficient: i32,
    pub signal: Signal,
    pub step: Offset,
}

/// How a law relates the entry to the sum of its rooms and terms. An inequality scales the entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    #[serde(skip)]
    Equal,
    AtMost(NonZeroU16),
    AtLeast(NonZeroU16),
}

impl Relation {
    /// What the entry is multiplied by.
    pub fn scale(self) -> i64 {
        match self {
            Self::Equal => 1,
            Self::AtMost(scale) | Self::AtLeast(scale) => scale.get().into(),
        }
    }

    /// Whether it holds where the rooms and terms exceed the scaled entry by so much.
    pub fn allows(self, excess: i64) -> bool {
        match self {
            Self::Equal => excess == 0,
            Self::AtMost(_) => excess >= 0,
            Self::AtLeast(_) => excess <= 0,
        }
    }
}

/// How the formula for one board says that a cell is blocked.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blocking {
    Folds(Folds),
    Containment(Containment),
}

impl Room {
    pub fn lines(&self, side: Direction) -> usize {
        (if side.forwards() { &self.after } else { &self.before })[side.axis()].into()
    }

    pub fn signal(&self, signals: &mut Signals) -> Signal {
        let sides = Direction::all(self.before.len());
        let rooms = sides.map(|side| signals.room(side, self.lines(side))).collect_vec();
        signals.and(rooms)
    }
}

impl Term {
    pub fn step_back(&self) -> Offset {
        self.step.iter().map(|step| -step).collect()
    }
}

impl Law {
    pub fn validate(&self, signals: &Signals, dimension: usize) -> Result<()> {
        signals.validate(dimension)?;
        let summands = self.room.len() + self.terms.len();
        require!(summands <= MOST_SUMMANDS, Limit, "a law may have {MOST_SUMMANDS} terms at most");
        for Room { before, after, .. } in &self.room {
            let fits = before.len() == dimension && after.len() == dimension;
            require!(fits, Input, "a room of the law needs a margin for each axis");
        }
        for Term { signal, step, .. } in &self.terms {
            signals.require(*signal)?;
            let fits = step.len() == dimension && step.iter().all(|x| (-1..=1).contains(x));
            require!(fits, Input, "a step of the law must be -1, 0 or 1 on each axis");
        }
        Ok(())
    }

    /// The sum of the rooms over a board. The terms sum to 0, so this is the weight.
    pub fn weight(&self, dimension: usize) -> Weight {
        let margins = |room: &Room| {
            room.before.iter().zip(&room.after).map(|(&a, &b)| a as usize + b as usize).collect()
        };
        Weight::new(dimension, self.room.iter().map(|r| (margins(r), r.coefficient.into())))
    }

    /// Adds to the table a signal for each room, and returns them.
    pub(super) fn room_signals(&self, signals: &mut Signals) -> Vec<Signal> {
        self.room.iter().map(|room| room.signal(signals)).collect()
    }

    /// True iff the law fails at this cell. A neighbour outside the field counts as off the board.
    pub(super) fn fails(
        &self,
        builder: &mut Builder,
        field: &Field,
        rooms: &[Signal],
        relation: Relation,
        cell: usize,
    ) -> Result<Lit> {
        let mut summands = vec![(-relation.scale(), field.ones[cell])];
        for term in &self.terms {
            let (values, coefficient) = (&field.values[term.signal], i64::from(term.coefficient));
            let ahead = shifted(&field.grid, cell, &term.step).map_or(FALSE, |next| values[next]);
            let behind =
                shifted(&field.grid, cell, &term.step_back()).map_or(FALSE, |c| field.on[c]);
            summands.extend([
                (coefficient, ahead),
                (-coefficient, builder.and([behind, values[cell]])),
            ]);
        }
        for (room, &signal) in self.room.iter().zip(rooms) {
            summands.push((room.coefficient.into(), field.values[signal][cell]));
        }
        // For each value that the sum so far can take, the literal that says it does.
        let mut sums = BTreeMap::from([(0, TRUE)]);
        summands.retain(|&(_, literal)| literal != FALSE);
        for (coefficient, literal) in summands {
            builder.expect(64.0 * sums.len() as f64)?;
            let mut ways: BTreeMap<i64, Vec<Lit>> = BTreeMap::new();
            for (sum, reached) in sums {
                ways.entry(sum).or_default().push(builder.and([reached, -literal]));
                ways.entry(sum + coefficient).or_default().push(builder.and([reached, literal]));
            }
            sums = ways.into_iter().map(|(sum, ways)| (sum, builder.or(ways))).collect();
            sums.retain(|_, reached| *reached != FALSE);
        }
        sums.retain(|&sum, _| relation.allows(sum));
        Ok(-builder.or(sums.into_values()))
    }

    /// Satisfiable iff the law fails at some cell of some maximal matrix on this board.
    pub fn encode_on_board(
        &self,
        signals: &Signals,
        blocking: &Blocking,
        family: &Family,
        board: &Board,
        stop: &Stop,
    ) -> Result<Formula> {
        family.require_dimension_of(board)?;
        self.validate(signals, board.dimension())?;
        let mut signals = signals.clone();
        let rooms = self.room_signals(&mut signals);
        let (mut builder, cells) = Builder::over(board, stop)?;
        builder.expect((cells.len() * (self.room.len() + 16 * self.terms.len())) as f64)?;
        Field::expect(&builder, &signals, board)?;
        let blocked = match blocking {
            Blocking::Folds(folds) => Some(Blocked::new(&mut signals, family, folds, false, stop)?),
            Blocking::Containment(containment) => {
                containment.require(Objective::Sat, &mut builder, family, board, &cells)?;
                None
            }
        };
        let on = vec![TRUE; cells.len()];
        let field = Field::new(&mut builder, &signals, board.clone(), on, cells, |_| FALSE)?;
        if let Some(blocked) = blocked {
            field.require_maximal(&mut builder, blocked);
        }
        let fails = |cell| self.fails(&mut builder, &field, &rooms, Relation::Equal, cell);
        let failures: Vec<Lit> = (0..board.cells()).map(fails).try_collect()?;
        builder.clause(failures);
        builder.finish("law", 1)
    }
}
