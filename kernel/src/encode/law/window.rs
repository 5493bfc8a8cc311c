//! A window around one cell of an arbitrary maximal matrix on an arbitrary board.
//!
//! Every such matrix and cell give a model of the window's own clauses, so what is refuted in the
//! window happens on no board. The converse does not hold: a model proves nothing.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::field::Field;
use super::{Blocked, Direction, Folds, Law, Offset, Relation, Signal, Signals, shifted};
use crate::encode::{Builder, Cnf, Formula, Lit, TRUE};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family};
use crate::stop::Stop;

/// How many lines the window has before and after its centre, on each axis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reach {
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// A clause about a cell and its neighbours. It is true at a cell if that cell or one of its parts
/// is off the board, or if some part has a `holds` signal that holds or a `fails` signal that fails.
pub type Lemma = Vec<Part>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub at: Offset,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holds: Vec<Signal>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fails: Vec<Signal>,
}

/// A lexicographic order of the cells: the axes from most to least significant, each with its sense.
pub type Sweep = Vec<Direction>;

pub struct Window {
    /// The window's own clauses: the board's outline, the signals' rules, and maximality.
    builder: Builder,
    field: Field,
    centre: usize,
    /// How many signals the certificate lists. Those that the checker adds come after them.
    listed: usize,
    law_fails: Lit,
    /// Begins the names of the encodings.
    name: &'static str,
}

impl Window {
    pub fn new(
        family: &Family,
        signals: &Signals,
        folds: &Folds,
        law: &Law,
        relation: Relation,
        reach: &Reach,
        stop: &Stop,
    ) -> Result<Self> {
        let dimension = family.dimension();
        law.validate(signals, dimension)?;
        // The law looks one step each way, and must not mistake the window's edge for the board's.
        let valid = |lines: &Vec<u8>| lines.len() == dimension && !lines.contains(&0);
        require!(
            valid(&reach.before) && valid(&reach.after),
            Input,
            "the window must reach at least one line each way on every axis"
        );
        let middle = reach.before.iter().map(|&lines| usize::from(lines)).collect_vec();
        let sides = middle.iter().zip(&reach.after).map(|(a, &b)| a + 1 + usize::from(b));
        let grid = Board::new(&sides.collect_vec())?;
        grid.require_listable()?;
        let (listed, mut signals) = (signals.nodes().len(), signals.clone());
        let inequality = relation != Relation::Equal;
        let blocked = Blocked::new(&mut signals, family, folds, inequality, stop)?;
        let rooms = law.room_signals(&mut signals);

        let mut builder = Builder::new(stop);
        Field::expect(&builder, &signals, &grid)?;
        let on = outline(&mut builder, &grid, &middle);
        let mut entry = |&on: &Lit| {
            let one = builder.fresh();
            builder.clause([-one, on]);
            one
        };
        let ones = on.iter().map(&mut entry).collect();
        let centre = grid.cell(&middle);
        let field = Field::new(&mut builder, &signals, grid, on, ones, Builder::fresh)?;
        field.require_maximal(&mut builder, blocked);
        let law_fails = law.fails(&mut builder, &field, &rooms, relation, centre)?;
        let name = if inequality { "inequality" } else { "window" };
        Ok(Self { builder, field, centre, listed, law_fails, name })
    }

    /// Unsatisfiable only if, on every board where the `earlier` lemmas hold, these hold too:
    /// otherwise the sweep would meet a first cell at which one of them fails.
    pub fn encode_stage(
        &self,
        earlier: &[&Lemma],
        lemmas: &[Lemma],
        sweep: &Sweep,
    ) -> Result<Formula> {
        let dimension = self.grid().dimension();
        sweep.iter().try_for_each(|direction| direction.validate(dimension))?;
        let axes = sweep.iter().map(|direction| direction.axis()).sorted();
        require!(axes.eq(0..dimension), Input, "a sweep must name each axis exactly once");
        let mut builder = self.builder.clone();
        self.assume(&mut builder, earlier.iter().copied(), |_| true)?;
        self.assume(&mut builder, lemmas, |cell| self.swept_before_centre(cell, sweep))?;
        let mut failures = Vec::new();
        for lemma in lemmas {
            let Some(clause) = self.clause(lemma, self.centre) else {
                fail!(Input, "a lemma does not fit in the window");
            };
            failures.push(-builder.or(clause));
        }
        builder.clause(failures);
        builder.finish(&format!("{}-stage", self.name), 1)
    }

    /// Unsatisfiable only if the law holds at every cell of every board where the lemmas hold.
    pub fn encode_conclusion(&self, lemmas: &[&Lemma]) -> Result<Formula> {
        let mut builder = self.builder.clone();
        self.assume(&mut builder, lemmas.iter().copied(), |_| true)?;
        builder.clause([self.law_fails]);
        builder.finish(&format!("{}-law", self.name), 1)
    }

    fn assume<'l>(
        &self,
        builder: &mut Builder,
        lemmas: impl IntoIterator<Item = &'l Lemma>,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let cells = (0..self.grid().cells()).filter(|&cell| wanted(cell)).collect_vec();
        let mut size = 0;
        for lemma in lemmas {
            size += 1;
            for Part { at, holds, fails } in lemma {
                let listed = holds.iter().chain(fails).all(|&signal| signal < self.listed);
                require!(listed, Input, "a lemma names a signal that is not listed");
                let fits = at.len() == self.grid().dimension();
                require!(fits, Input, "a lemma's offset needs a number for each axis");
                size += 1 + holds.len() + fails.len();
            }
            builder.expect((size * cells.len() / 4) as f64)?;
            for clause in cells.iter().filter_map(|&cell| self.clause(lemma, cell)) {
                builder.clause(clause);
            }
        }
        Ok(())
    }

    /// The lemma at a cell, with its guards. `None` if it reaches beyond the window.
    pub fn clause(&self, lemma: &Lemma, cell: usize) -> Option<Vec<Lit>> {
        let mut clause = vec![-self.on(cell)];
        for part in lemma {
            let there = shifted(self.grid(), cell, &part.at)?;
            clause.push(-self.on(there));
            clause.extend(part.holds.iter().map(|&signal| self.value(signal, there)));
            clause.extend(part.fails.iter().map(|&signal| -self.value(signal, there)));
        }
        Some(clause)
    }

    pub fn swept_before_centre(&self, cell: usize, sweep: &Sweep) -> bool {
        let key = |cell: usize| {
            sweep.iter().map(move |d| d.sign() * self.grid().coordinate(cell, d.axis()) as isize)
        };
        key(cell).lt(key(self.centre))
    }

    pub fn grid(&self) -> &Board {
        &self.field.grid
    }

    pub fn centre(&self) -> usize {
        self.centre
    }

    pub fn on(&self, cell: usize) -> Lit {
        self.field.on[cell]
    }

    pub fn value(&self, signal: Signal, cell: usize) -> Lit {
        self.field.values[signal][cell]
    }

    pub fn law_fails(&self) -> Lit {
        self.law_fails
    }

    pub fn cnf(&self) -> &Cnf {
        self.builder.cnf()
    }
}

/// For each cell, whether it is on the board: the centre is, and the board's lines are contiguous.
fn outline(builder: &mut Builder, grid: &Board, middle: &[usize]) -> Vec<Lit> {
    let mut axes = Vec::new();
    for (&side, &middle) in grid.sides().iter().zip(middle) {
        let lines =
            (0..side).map(|x| if x == middle { TRUE } else { builder.fresh() }).collect_vec();
        for x in (0..side).filter(|&x| x != middle) {
            builder.clause([-lines[x], lines[if x < middle { x + 1 } else { x - 1 }]]);
        }
        axes.push(lines);
    }
    let on = |cell| builder.and(axes.iter().zip(grid.point(cell)).map(|(lines, x)| lines[x]));
    (0..grid.cells()).map(on).collect()
}
