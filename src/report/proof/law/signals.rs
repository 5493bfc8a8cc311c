//! A certificate's signals, rewritten into equivalent ones that are easier to say.
//!
//! The certificate looks along one axis at a time. A board is a box, so looks along different axes
//! commute, and looks in one direction add up: each run of them is one look into a region.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::encode::law::{Direction, Node, Signals};

/// An index into a [`Table`]. A form refers only to earlier ones.
pub(super) type Id = usize;

/// Longer lists of parts are not rewritten, so the work stays linear in the certificate.
const MOST_PARTS: usize = 16;
/// How many definitions are opened in looking for an implication.
const DEPTH: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Form {
    One,
    /// At least so many lines, and at least one, lie in this direction.
    Room(Direction, usize),
    /// The form holds at some cell of the region that has this span on each axis.
    Seen(Vec<Span>, Id),
    All(Vec<Id>),
    Any(Vec<Id>),
}

/// Where a region lies on one axis, from the cell that looks into it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Span {
    Level,
    /// At least so many lines away, which may be none.
    Away(Direction, usize),
}

impl Span {
    /// Where one gets by this span and then the other, unless that turns back.
    fn then(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Level, span) | (span, Self::Level) => Some(span),
            (Self::Away(a, m), Self::Away(b, n)) => (a == b).then_some(Self::Away(a, m + n)),
        }
    }

    /// Whether this span lies within the other, when that starts `shift` lines further on.
    fn lies_in(self, other: Self, shift: isize) -> bool {
        let reaches =
            |side: Direction, m: usize, n: usize| m as isize - side.sign() * shift >= n as isize;
        match (self, other) {
            (Self::Level, Self::Level) => shift == 0,
            (Self::Level, Self::Away(side, n)) => reaches(side, 0, n),
            (Self::Away(a, m), Self::Away(b, n)) => a == b && reaches(a, m, n),
            (Self::Away(..), Self::Level) => false,
        }
    }
}

/// Lines that are sure to lie in each direction.
type Rooms = BTreeMap<Direction, usize>;

pub(super) struct Table {
    pub dimension: usize,
    pub forms: Vec<Form>,
    /// What each form implies.
    rooms: Vec<Rooms>,
    index: FxHashMap<Form, Id>,
    /// The form of each of the certificate's signals.
    pub of_signal: Vec<Id>,
}

impl Table {
    pub fn new(signals: &Signals, dimension: usize) -> Self {
        let (forms, rooms, index, of_signal) = Default::default();
        let mut table = Self { dimension, forms, rooms, index, of_signal };
        for node in signals.nodes() {
            let inputs = node.inputs().iter().map(|&input| table.of_signal[input]).collect_vec();
            let id = match *node {
                Node::One => table.add(Form::One),
                Node::True | Node::And(_) => table.all(inputs),
                Node::Or(_) => table.any(inputs),
                Node::Seen(side, _) => {
                    let mut region = vec![Span::Level; dimension];
                    region[side.axis()] = Span::Away(side, 1);
                    table.seen(region, inputs[0])
                }
            };
            table.of_signal.push(id);
        }
        table
    }

    fn add(&mut self, form: Form) -> Id {
        if let Some(&id) = self.index.get(&form) {
            return id;
        }
        let rooms = match &form {
            Form::One | Form::Any(_) => Rooms::new(),
            &Form::Room(side, lines) => Rooms::from([(side, lines)]),
            Form::All(parts) => self.rooms_of(parts.iter()),
            Form::Seen(region, inner) => beyond(region, &self.rooms[*inner]),
        };
        self.rooms.push(rooms);
        self.index.insert(form.clone(), self.forms.len());
        self.forms.push(form);
        self.forms.len() - 1
    }

    fn rooms_of<'a>(&self, parts: impl Iterator<Item = &'a Id>) -> Rooms {
        let rooms = parts.flat_map(|&part| &self.rooms[part]).map(|(&side, &lines)| (side, lines));
        // Of equal keys the last stays, which is the largest.
        rooms.sorted().collect()
    }

    /// The parts of a conjunction, which may be the form alone.
    pub fn conjuncts(&self, id: Id) -> Vec<Id> {
        match &self.forms[id] {
            Form::All(parts) if parts.len() <= MOST_PARTS => parts.clone(),
            _ => vec![id],
        }
    }

    fn is_room(&self, id: Id) -> bool {
        matches!(self.forms[id], Form::Room(..))
    }

    /// Room comes last, and only what the other parts do not imply.
    fn all(&mut self, parts: Vec<Id>) -> Id {
        let parts = parts.into_iter().flat_map(|part| self.conjuncts(part)).sorted().dedup();
        let (rooms, mut parts): (Vec<Id>, Vec<Id>) = parts.partition(|&part| self.is_room(part));
        self.drop_redundant(&mut parts, |kept, dropped| (kept, dropped));
        let implied = self.rooms_of(parts.iter());
        for (side, lines) in self.rooms_of(rooms.iter()).into_iter().sorted_by_key(|r| r.0.axis()) {
            if implied.get(&side).is_none_or(|&sure| sure < lines) {
                parts.push(self.add(Form::Room(side, lines)));
            }
        }
        if let [only] = parts[..] { only } else { self.add(Form::All(parts)) }
    }

    /// Drops a part if, with one that is kept, it makes a pair whose first implies its second.
    fn drop_redundant(&self, parts: &mut Vec<Id>, pair: fn(Id, Id) -> (Id, Id)) {
        let level = vec![0; self.dimension];
        for index in (0..if parts.len() <= MOST_PARTS { parts.len() } else { 0 }).rev() {
            let others = parts.iter().filter(|&&kept| kept != parts[index]);
            if others.map(|&kept| pair(kept, parts[index])).any(|(a, b)| self.implies(a, b, &level))
            {
                parts.remove(index);
            }
        }
    }

    /// "Here, or further on" is one look.
    fn any(&mut self, parts: Vec<Id>) -> Id {
        let mut parts = parts.into_iter().sorted().dedup().collect_vec();
        self.drop_redundant(&mut parts, |kept, dropped| (dropped, kept));
        match parts[..] {
            [only] => return only,
            [a, b] => {
                let ((first, inner), (second, other)) = (self.look(a), self.look(b));
                let differing = first.iter().zip(&second).positions(|(a, b)| a != b);
                if let (true, Ok(axis)) = (inner == other, differing.exactly_one())
                    && let (Span::Level, Span::Away(side, 1)) | (Span::Away(side, 1), Span::Level) =
                        (first[axis], second[axis])
                {
                    let mut region = first.clone();
                    region[axis] = Span::Away(side, 0);
                    return self.seen(region, inner);
                }
            }
            _ => {}
        }
        self.add(Form::Any(parts))
    }

    fn seen(&mut self, region: Vec<Span>, inner: Id) -> Id {
        let turns_back =
            |side: &Direction| region[side.axis()].then(Span::Away(*side, 0)).is_none();
        let only_room = self.conjuncts(inner).into_iter().all(|part| self.is_room(part));
        if only_room && !self.rooms[inner].keys().any(turns_back) {
            let rooms = beyond(&region, &self.rooms[inner]).into_iter();
            let parts = rooms.map(|(side, lines)| self.add(Form::Room(side, lines))).collect();
            return self.all(parts);
        }
        let (further, innermost) = self.look(inner);
        match region.iter().zip(further).map(|(a, b)| a.then(b)).collect() {
            Some(joined) => self.add(Form::Seen(joined, innermost)),
            None => self.add(Form::Seen(region, inner)),
        }
    }

    /// Any form as a look, if only at the cell itself.
    fn look(&self, id: Id) -> (Vec<Span>, Id) {
        match &self.forms[id] {
            Form::Seen(region, inner) => (region.clone(), *inner),
            _ => (vec![Span::Level; self.dimension], id),
        }
    }

    /// True only if, in every matrix, `b` holds at the cell `shift` away from any at which `a` does,
    /// provided that this cell is on the board.
    pub fn implies(&self, a: Id, b: Id, shift: &[isize]) -> bool {
        self.implies_within(a, b, shift, DEPTH)
    }

    fn implies_within(&self, a: Id, b: Id, shift: &[isize], depth: usize) -> bool {
        if a == b && shift.iter().all(|&lines| lines == 0) {
            return true;
        }
        if let Form::Room(side, lines) = self.forms[b] {
            let sure = self.rooms[a].get(&side).copied().unwrap_or(0);
            return Span::Away(side, sure).lies_in(Span::Away(side, lines), shift[side.axis()]);
        }
        let Some(depth) = depth.checked_sub(1) else { return false };
        let (of_a, of_b) = (self.conjuncts(a), self.conjuncts(b));
        if of_b != [b] {
            return of_b.into_iter().all(|part| self.implies_within(a, part, shift, depth));
        }
        let ((near, seen), (far, sought)) = (self.look(a), self.look(b));
        let level = vec![0; self.dimension];
        let finds = |region: &[Span], there: Id| {
            itertools::izip!(region, &far, shift).all(|(a, &b, &by)| a.lies_in(b, by))
                && self.implies_within(there, sought, &level, depth)
        };
        // What is seen may itself look further.
        let further = |part: Id| {
            let (next, there) = self.look(part);
            let region: Option<Vec<_>> = near.iter().zip(next).map(|(a, b)| a.then(b)).collect();
            region.is_some_and(|region| finds(&region, there))
        };
        (sought != b && (finds(&near, seen) || self.conjuncts(seen).into_iter().any(further)))
            || (of_a != [a] && of_a.into_iter().any(|p| self.implies_within(p, b, shift, depth)))
    }
}

/// The room that a cell has, if some cell of this region around it has the `inner` room.
fn beyond(region: &[Span], inner: &Rooms) -> Rooms {
    let room = |side: Direction| {
        let further = Span::Away(side, inner.get(&side).copied().unwrap_or(0));
        match region[side.axis()].then(further) {
            Some(Span::Away(_, lines)) if lines > 0 => Some((side, lines)),
            _ => None,
        }
    };
    Direction::all(region.len()).filter_map(room).collect()
}
