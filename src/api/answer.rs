//! A checked answer, and what can be read from it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use super::count::Count;
use super::search::Checker;
use crate::claim::Verified;
use crate::claim::bounded::Saturation;
use crate::claim::formulas::Formulas;
use crate::claim::game::{Ending, Outcome};
use crate::claim::matrix::Inspection;
use crate::claim::ssat::Growth;
use crate::claim::strip::Lengths;
use crate::claim::winners::{Repeating, Winners};
use crate::claim::{Conclusion, Question, Scope, Verdict, fixed};
use crate::error::Error;
use crate::matrix::{Board, Family, Matrix, Shape};
use crate::report::json::AnswerJson;
use crate::report::{Style, figure};
use crate::rules::Memo;
use crate::scan::strip::{Linear, Strip};
use crate::solve::Method;
use crate::stop::Stop;

/// A claim that has passed the checker, with its evidence. There is no other way to make one.
///
/// It prints as an account of what was proved.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) verified: Verified,
    pub(super) stopped: Option<Stopped>,
    pub(super) solver: Option<String>,
    /// Spares checking the proofs again when they are handed on.
    pub(super) memo: Memo,
    /// What the search was told to look for.
    pub(super) method: Method,
    pub(super) counts: Counts,
    /// Whether more time can help, if the search could tell.
    pub(super) prospect: Option<&'static str>,
}

/// How many maximal matrices there are of each weight. They are no part of the claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Counts {
    NotAsked,
    Unfinished,
    Done(BTreeMap<usize, u64>),
}

/// Why a search ended with the verdict `unknown`. It prints as in JSON, such as `timeout`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// The flag was raised.
    Interrupt,
    /// Time ran out.
    Timeout,
    /// Memory ran out.
    Memory,
    /// Every method had its turn, and none settled the question.
    Incomplete,
    /// The work that the request allows was done.
    Work,
}

impl Stopped {
    pub(crate) fn by(stop: &Stop) -> Self {
        match stop.time_left() {
            _ if stop.is_raised() => Self::Interrupt,
            Some(Duration::ZERO) => Self::Timeout,
            _ if stop.ran_out_of_memory() => Self::Memory,
            _ if stop.work_left() == 0 => Self::Work,
            _ => Self::Incomplete,
        }
    }
}

impl Answer {
    /// The answer of a search that ran under this token.
    pub(super) fn found(verified: Verified, stop: &Stop) -> Self {
        let stopped = (verified.verdict() == Verdict::Unknown).then(|| Stopped::by(stop));
        Self { stopped, ..Self::checked(verified, Memo::default()) }
    }

    pub(super) fn checked(verified: Verified, memo: Memo) -> Self {
        let (method, counts) = (Method::Auto, Counts::NotAsked);
        Self { verified, stopped: None, solver: None, memo, method, counts, prospect: None }
    }

    fn conclusion(&self) -> &Conclusion {
        &self.verified.fact().conclusion
    }

    /// The short answer.
    pub fn verdict(&self) -> Verdict {
        self.verified.verdict()
    }

    /// Whether all that was asked for was found.
    pub(crate) fn is_complete(&self) -> bool {
        self.verdict() != Verdict::Unknown && self.counts != Counts::Unfinished
    }

    /// Why the search for this answer ended early, if it did.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// The name and version of the embedded solver that the search for this answer was given. It is
    /// no part of the claim, and `None` for an answer that was read, imported or collected.
    pub fn solver(&self) -> Option<&str> {
        self.solver.as_deref()
    }

    /// The patterns that the claim is about.
    pub fn patterns(&self) -> &Family {
        &self.verified.fact().patterns
    }

    /// The board that the claim is about, or `None` if it is about all boards.
    pub fn board(&self) -> Option<&Board> {
        self.verified.fact().question.board()
    }

    /// The shape that the claim is about, unless it is about full boards.
    pub fn shape(&self) -> Option<&Shape> {
        self.verified.fact().question.shape()
    }

    /// The strip that the claim is about, if it is about one.
    pub fn strip(&self) -> Option<&Strip> {
        match &self.verified.fact().question {
            Question::Extreme(_, Scope::Strip(strip)) | Question::Fixed(Scope::Strip(strip)) => {
                Some(strip)
            }
            _ => None,
        }
    }

    /// The values on all lengths of the strip, if they are known.
    pub fn strip_values(&self) -> Option<&Linear> {
        match &self.verified.fact().conclusion {
            Conclusion::Strip(Lengths::Exact { linear, .. })
            | Conclusion::Fixed(fixed::Count::Lengths(linear)) => Some(linear),
            _ => None,
        }
    }

    /// The claim's matrices: a counterexample, the best one found, a witness, or one for each weight.
    pub fn matrices(&self) -> Vec<Matrix> {
        figure::matrices(self.verified.fact()).to_vec()
    }

    /// The weight of every maximal matrix on every board, which is also the length of every game.
    pub fn count(&self) -> Option<Count> {
        match self.conclusion() {
            Conclusion::Fixed(fixed::Count::Always { count })
            | Conclusion::Game(Ending::Length { length: count, .. }) => Some(Count(count.clone())),
            _ => None,
        }
    }

    /// The weight of every maximal matrix on the board, or of the matrix that was inspected.
    pub fn weight(&self) -> Option<usize> {
        match *self.conclusion() {
            Conclusion::Fixed(fixed::Count::Fixed { weight })
            | Conclusion::Inspect(
                Inspection::Contains { weight, .. } | Inspection::Avoids { weight, .. },
            ) => Some(weight),
            _ => None,
        }
    }

    /// The value of ex, sat or ssat, or the fixed count, on one board. `None` unless it is exact.
    pub fn value(&self) -> Option<usize> {
        match *self.conclusion() {
            Conclusion::Fixed(fixed::Count::Fixed { weight }) => Some(weight),
            Conclusion::Fixed(_) => None,
            _ => self.lower().filter(|&lower| Some(lower) == self.upper()),
        }
    }

    /// What the value in question is proved to be at least.
    pub fn lower(&self) -> Option<usize> {
        match self.conclusion() {
            Conclusion::Fixed(fixed::Count::Between { lower, .. }) => *lower,
            Conclusion::Extreme(extreme) => Some(extreme.lower),
            Conclusion::List(optimal) => Some(optimal.lower),
            _ => None,
        }
    }

    /// What the value in question is proved to be at most.
    pub fn upper(&self) -> Option<usize> {
        match self.conclusion() {
            Conclusion::Fixed(fixed::Count::Between { upper, .. }) => *upper,
            Conclusion::Extreme(extreme) => Some(extreme.upper),
            Conclusion::List(optimal) => Some(optimal.upper),
            Conclusion::Ssat(Growth::Bounded { upper, .. }) => Some(*upper),
            Conclusion::Bounded(Saturation::Bounded { upper, .. }) => Some(*upper),
            _ => None,
        }
    }

    /// An order of growth that ex is proved to reach on square boards, such as `n log n`.
    pub fn lower_order(&self) -> Option<String> {
        let order = match self.conclusion() {
            Conclusion::Growth(orders) => orders.lower_order,
            _ => self.formulas()?.lower_order,
        };
        order.map(|order| order.to_string())
    }

    /// An order of growth that ex is proved not to pass on square boards, such as `n^(3/2)`.
    pub fn upper_order(&self) -> Option<String> {
        let Conclusion::Growth(orders) = self.conclusion() else { return None };
        Some(orders.upper_order.to_string())
    }

    /// Of ex or sat on every board, a formula that the value is proved to be at least.
    pub fn lower_bound(&self) -> Option<Count> {
        self.formulas()?.lower_bound.clone().map(Count)
    }

    /// Of ex or sat on every board, a formula that the value is proved to be at most.
    pub fn upper_bound(&self) -> Option<Count> {
        self.formulas()?.upper_bound.clone().map(Count)
    }

    /// The sides from which [`Self::lower_bound`] and [`Self::upper_bound`] hold.
    pub fn least(&self) -> Option<&[usize]> {
        Some(&self.formulas()?.least)
    }

    fn formulas(&self) -> Option<&Formulas> {
        match self.conclusion() {
            Conclusion::Formulas(formulas) => Some(formulas),
            _ => None,
        }
    }

    /// Of a whole list, how many matrices its classes hold.
    pub fn total(&self) -> Option<u64> {
        match self.conclusion() {
            Conclusion::List(optimal) => optimal.total,
            _ => None,
        }
    }

    /// If a request asked for them, how many maximal matrices there are of each weight. These counts
    /// are not certified.
    pub fn counts(&self) -> Option<&BTreeMap<usize, u64>> {
        if let Counts::Done(counts) = &self.counts { Some(counts) } else { None }
    }

    /// Of a spectrum, the weights that maximal matrices are proved to have.
    pub fn weights(&self) -> Option<&[usize]> {
        match self.conclusion() {
            Conclusion::Spectrum(spectrum) => Some(&spectrum.weights),
            _ => None,
        }
    }

    /// Which of two players wins on the board, counting from 1.
    pub fn winner(&self) -> Option<usize> {
        match self.ending()?.outcome()? {
            &Outcome::Winner { winner, .. } => Some(winner),
            _ => None,
        }
    }

    /// A move with which Player 1 wins, as coordinates that count from 1.
    pub fn opening(&self) -> Option<&[usize]> {
        match self.ending()?.outcome()? {
            Outcome::Winner { opening, .. } => opening.as_deref(),
            _ => None,
        }
    }

    /// The game's Grundy value, if [`Request::grundy`](crate::Request::grundy) asked for it.
    pub fn grundy(&self) -> Option<usize> {
        if let Ending::Valued { grundy, .. } = self.ending()? { *grundy } else { None }
    }

    /// With the Grundy value, all the moves with which Player 1 wins, in row-major order.
    pub fn winning_moves(&self) -> Option<&[Vec<usize>]> {
        match self.ending()? {
            Ending::Valued { winning_moves, .. } => winning_moves.as_deref(),
            _ => None,
        }
    }

    /// Of the game on a strip, who wins on the board of this length.
    pub fn winner_at(&self, length: usize) -> Option<usize> {
        match self.ending()? {
            Ending::Strip(Winners { repeating: Some(Repeating { from, cycle }), .. })
                if length >= *from =>
            {
                Some(cycle[(length - from) % cycle.len()])
            }
            Ending::Strip(Winners { winners, .. }) => winners.get(length.checked_sub(1)?).copied(),
            _ => None,
        }
    }

    fn ending(&self) -> Option<&Ending> {
        if let Conclusion::Game(ending) = self.conclusion() { Some(ending) } else { None }
    }

    /// Which of more than two players loses on the board, whatever is played.
    pub fn loser(&self) -> Option<usize> {
        match self.conclusion() {
            &Conclusion::Game(Ending::OneBoard(Outcome::Loser { loser })) => Some(loser),
            _ => None,
        }
    }

    /// A whole number in the claim, by its JSON key: `weight`, `lower`, `upper`, `winner` or `loser`.
    pub fn number(&self, key: &str) -> Option<u64> {
        match self.conclusion() {
            // This claim can list millions of cells.
            Conclusion::Inspect(_) => self.weight().filter(|_| key == "weight").map(|w| w as u64),
            _ => self.claim_json().parse::<Value>().ok()?[key].as_u64(),
        }
    }

    /// The whole claim, as the JSON object that a certificate holds.
    pub fn claim_json(&self) -> String {
        self.verified.fact().json()
    }

    /// The claim with its texts for people, as the command line prints it under `--json`.
    pub fn json(&self) -> String {
        serde_json::to_string(&self.as_json()).expect("a fact's keys are strings")
    }

    pub(crate) fn as_json(&self) -> AnswerJson<'_> {
        let mut object = AnswerJson::of(&self.verified);
        object
            .further
            .extend(self.stopped.map(|cause| ("stopped".into(), json!(cause.to_string()))));
        object.further.extend(self.solver().map(|solver| ("solver".into(), json!(solver))));
        if self.counts != Counts::NotAsked {
            object.further.insert("counts".into(), json!(self.counts()));
            object.further.insert("counts_certified".into(), json!(false));
        }
        object
    }

    /// What the search adds to the account of the claim.
    pub(crate) fn remarks(&self) -> Option<String> {
        let in_vain = self.stopped == Some(Stopped::Incomplete) && self.board().is_some();
        Some(match (&self.counts, self.method) {
            (Counts::Done(counts), _) => {
                let each = counts.iter().map(|(weight, n)| format!("{n} of weight {weight}"));
                format!("Counts, which are not certified: {}.", each.format(", "))
            }
            (Counts::Unfinished, _) => "The counting did not finish.".into(),
            (_, Method::Parity) if in_vain => "No proof was found that parity decides it.".into(),
            (_, Method::Pairing) if in_vain => "No winning pairing was found.".into(),
            _ => self.prospect.filter(|_| self.stopped.is_some())?.into(),
        })
    }

    /// What was proved, a sentence at a time. The first gives the verdict.
    pub fn account(&self) -> Vec<String> {
        self.statement().sentences(Style::Plain)
    }

    /// Saves the certificate in a folder, and returns where the best certificate for this answer
    /// now is. Nothing is lost: one that is already there and proves more stays, and if each proves
    /// something that the other does not, this one goes in a subfolder. Writers take turns.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or holds a certificate of another question.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        Checker::new().memory(u64::MAX).save(self, folder)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.account().join("\n"))
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Interrupt => "interrupt",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Incomplete => "incomplete",
            Self::Work => "work",
        })
    }
}
