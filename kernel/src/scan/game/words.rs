//! The game on a strip, whose positions are words with a letter for each slice.
//! See `encodings/game-strip.md`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family};
use crate::scan::automaton::{Automaton, Letter, State, shortest_word};
use crate::scan::strip::Strip;
use crate::scan::tracks::{Slice, Track, assemble, locate, tracks};
use crate::scan::unions::Unions;
use crate::stop::Stop;

/// The most cells in a slice. An automaton has a letter for each set of them.
const MOST_SLICE_CELLS: usize = 10;
const START: State = Automaton::START;

pub fn require_low(strip: &Strip) -> Result<()> {
    let cells = strip.slice().cells();
    require!(
        cells <= MOST_SLICE_CELLS,
        Limit,
        "the strip {strip} is too high for an automaton: a slice has {cells} cells, and the limit \
         is {MOST_SLICE_CELLS}"
    );
    Ok(())
}

/// The automaton of the avoiders. Its state says how many slices of each track have been seen.
pub fn avoiders(family: &Family, strip: &Strip, stop: &Stop) -> Result<Automaton> {
    family.require_dimension_of(strip.slice())?;
    require_low(strip)?;
    let tracks = tracks(family, strip.slice(), strip.axis())?;
    let next = |seen: &Option<Vec<u8>>, letter: Letter| {
        stop.charge(tracks.len() as u64);
        let further = |(&seen, track): (&u8, &Track)| {
            let seen = seen + u8::from(Letter::from(track[usize::from(seen)]) & !letter == 0);
            (usize::from(seen) < track.len()).then_some(seen)
        };
        Ok(seen.as_ref().and_then(|seen| seen.iter().zip(&tracks).map(further).collect()))
    };
    let (letters, start) = (1 << strip.slice().cells(), Some(vec![0; tracks.len()]));
    Automaton::explore(letters, start, next, Option::is_some, stop)?.minimal(stop)
}

/// The slices that have one more 1.
pub fn raised(letter: Letter, letters: usize) -> impl Iterator<Item = Letter> {
    (0..letters.ilog2()).map(move |cell| letter | 1 << cell).filter(move |&more| more != letter)
}

/// The automaton of the positions from which one move leads into the set. It follows the word as
/// it is, and with one more 1 in every place.
fn one_move_before(set: &Automaton, stop: &Stop) -> Result<Automaton> {
    let (letters, unions) = (set.letters(), RefCell::new(Unions::of(set, stop)?));
    let next = |&(plain, moved): &(State, usize), letter| {
        let mut unions = unions.borrow_mut();
        let earlier = unions.states(moved).iter().map(|&state| set.next(state, letter));
        let here = raised(letter, letters).map(|more| set.next(plain, more));
        let moved = earlier.chain(here).collect();
        Ok((set.next(plain, letter), unions.number(moved, stop)?))
    };
    let accepts = |&(_, moved): &(State, usize)| {
        unions.borrow().states(moved).iter().any(|&state| set.is_accepting(state))
    };
    Automaton::explore(letters, (START, Unions::EMPTY), next, accepts, stop)?.minimal(stop)
}

/// A word of the set that contains a pattern.
fn illegal(legal: &Automaton, set: &Automaton, stop: &Stop) -> Result<Option<Vec<Letter>>> {
    let both = |&(ours, theirs): &(State, State)| {
        (0..set.letters()).map(move |x| (x, (set.next(ours, x), legal.next(theirs, x))))
    };
    let is_illegal = |&(ours, theirs): &_| set.is_accepting(ours) && !legal.is_accepting(theirs);
    shortest_word((START, START), both, is_illegal, stop)
}

/// An avoider that is one move after a word of the set, and is not among those that are won.
fn unanswered(
    legal: &Automaton,
    set: &Automaton,
    won: &Automaton,
    stop: &Stop,
) -> Result<Option<Vec<Letter>>> {
    let (letters, dead) = (set.letters(), set.dead());
    // Reads a word of the set, with or without a move so far, and spells the one after the move.
    let moves = |&(before, has_moved, after, answered): &(State, bool, State, State)| {
        let mut edges = Vec::new();
        for letter in (0..letters).filter(|&x| !dead[set.next(before, x) as usize]) {
            let more = raised(letter, letters).filter(|_| !has_moved);
            for x in more.chain([letter]).filter(|&x| legal.is_accepting(legal.next(after, x))) {
                let (after, answered) = (legal.next(after, x), won.next(answered, x));
                edges.push((
                    x,
                    (set.next(before, letter), has_moved || x != letter, after, answered),
                ));
            }
        }
        edges
    };
    let is_unanswered = |&(before, has_moved, _, answered): &_| {
        has_moved && set.is_accepting(before) && !won.is_accepting(answered)
    };
    shortest_word((START, false, START, START), moves, is_unanswered, stop)
}

/// A set of positions of a strip, in each of which the player to move loses.
#[derive(Debug)]
pub struct Lost {
    pub strip: Strip,
    pub set: Automaton,
    /// Who is shown to win on the empty boards of some lengths from 0 on.
    pub first: Vec<Option<usize>>,
    /// The same for the next lengths, which repeats for ever.
    pub cycle: Vec<Option<usize>>,
}

impl Lost {
    /// Confirms that the set holds only avoiders, and that each move out of it has a reply into it.
    /// `legal` is the automaton of the [`avoiders`].
    pub fn confirm(legal: &Automaton, strip: &Strip, set: &Automaton, stop: &Stop) -> Result<Self> {
        let letters = legal.letters();
        require!(
            set.letters() == letters,
            Rejected,
            "the automaton is for another height: it has {} letters, and {strip} needs {letters}",
            set.letters()
        );
        let drawn = |word: Vec<Letter>| {
            let slices = word.iter().map(|&letter| letter as Slice).collect_vec();
            assemble(&strip.board(slices.len())?, strip.axis(), &slices)
        };
        if let Some(word) = illegal(legal, set, stop)? {
            fail!(Rejected, "the automaton accepts {}, which contains a pattern", drawn(word)?);
        }
        let won = &one_move_before(set, stop)?;
        if let Some(word) = unanswered(legal, set, won, stop)? {
            fail!(Rejected, "the automaton has no reply to a move that gives {}", drawn(word)?);
        }
        let [first, cycle] = winners(set, won, stop)?;
        Ok(Self { strip: strip.clone(), set: set.clone(), first, cycle })
    }

    /// Whether the set holds the matrix with these ones, on a board of any size.
    pub fn holds(&self, board: &Board, ones: &BTreeSet<usize>) -> bool {
        if !self.strip.holds(board) {
            return false;
        }
        let (set, axis) = (&self.set, self.strip.axis());
        let (mut state, mut read) = (START, 0);
        for (place, letter) in written(board, axis, ones) {
            (state, read) = (set.next(set.after_many(state, 0, place - read), letter), place + 1);
        }
        set.is_accepting(set.after_many(state, 0, board.sides()[axis] - read))
    }

    /// Who is shown to win on the empty board of this length.
    pub fn winner(&self, length: usize) -> Option<usize> {
        match length.checked_sub(self.first.len()) {
            None => self.first[length],
            Some(further) => self.cycle[further % self.cycle.len()],
        }
    }
}

/// The winners of the empty boards, as [`Lost`] holds them. The states must repeat.
fn winners(lost: &Automaton, won: &Automaton, stop: &Stop) -> Result<[Vec<Option<usize>>; 2]> {
    let longer =
        |&(ours, theirs): &(State, State), _| Ok((lost.next(ours, 0), won.next(theirs, 0)));
    let mut first = Vec::new();
    let note = |&(ours, theirs): &(State, State)| {
        first.push(lost.is_accepting(ours).then_some(2).or(won.is_accepting(theirs).then_some(1)));
        true
    };
    let lengths = Automaton::explore(1, (START, START), longer, note, stop)?;
    let cycle = first.split_off(lengths.next(lengths.states() as State - 1, 0) as usize);
    Ok([first, cycle])
}

/// The slices that are not empty, by their places.
pub fn written(board: &Board, axis: usize, ones: &BTreeSet<usize>) -> BTreeMap<usize, Letter> {
    let mut slices = BTreeMap::new();
    for (place, cell) in ones.iter().map(|&cell| locate(board, axis, cell)) {
        *slices.entry(place).or_default() |= 1 << cell;
    }
    slices
}
