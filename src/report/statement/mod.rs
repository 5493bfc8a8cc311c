//! What has been proved, said once for the terminal, reports, notebooks and the atlas.
//!
//! The claims are made from the checker's fact alone. Only the line on why reads the steps.

mod blocks;
mod census;
mod conjecture;
mod fixed;
mod game;
mod growth;
mod matrix;
mod orders;
mod setting;
mod weights;

use itertools::{Itertools, chain};
use serde_json::{Map, Value};

pub(super) use self::census::all_but;
pub(super) use self::game::{outcome, valued, winner};
pub(super) use self::growth::{at_most, linear, unbounded};
pub(super) use self::orders::{at_least, of_order};
pub(super) use self::weights::{lengths, shortest_side};
use super::proof;
use super::typeset::{Block, Style, plain, set};
use super::words::{counted, sentence};
use crate::claim::{Conclusion, Fact, Question, Scope, Verdict, Verified};
use crate::matrix::Copies;

/// The lines of text in an answer in the terminal, unless its claims alone are longer.
const SHORT_LINES: usize = 6;

/// All texts are marked clauses, with no capital and no full stop. Each claim names its boards.
pub(crate) struct Statement<'a> {
    verified: &'a Verified,
    fact: &'a Fact,
    /// What is not settled. It comes first, and is no part of the theorem.
    open: Option<String>,
    /// What an answer, but not a theorem, has before and after its first claim.
    around: [&'static str; 2],
    claims: Vec<String>,
    /// Further claims, of which there may be many.
    cases: Vec<String>,
    /// How to read the claims, and what they rest on.
    remarks: Vec<String>,
    why: Option<String>,
    /// JSON keys of the answer that hold text for people, and so are no part of the claim.
    pub texts: Map<String, Value>,
}

impl<'a> Statement<'a> {
    pub fn of(verified: &'a Verified) -> Self {
        let (open, around, claims, cases, remarks) = Default::default();
        let (fact, (why, texts)) = (verified.fact(), proof::summary(verified));
        let mut statement =
            Self { verified, fact, open, around, claims, cases, remarks, why, texts };
        match &fact.conclusion {
            Conclusion::Fixed(count) => statement.fixed(count),
            Conclusion::Extreme(extreme) => statement.extreme(extreme),
            Conclusion::List(optimal) => statement.list(optimal),
            Conclusion::Spectrum(spectrum) => statement.spectrum(spectrum),
            Conclusion::Formulas(formulas) => {
                statement.formulas(formulas);
                let beyond = |order| format!("{}, so no linear formula can exist", at_least(order));
                statement.claims.extend(formulas.lower_order.map(beyond));
            }
            Conclusion::Strip(lengths) => statement.strip(lengths),
            Conclusion::Bounded(saturation) => statement.saturation(saturation),
            Conclusion::Ssat(growth) => statement.semisaturation(growth),
            Conclusion::Growth(orders) => statement.orders(orders),
            Conclusion::Game(ending) => statement.game(ending),
            Conclusion::Inspect(inspection) => statement.inspection(inspection),
            Conclusion::Query(existence) => statement.existence(existence),
            Conclusion::Census(survivors) => statement.census(survivors),
        }
        statement.blocks();
        if let Some(shape) = fact.question.shape() {
            let counts = match shape.copies() {
                Copies::Inside => "only if its lines cross in those cells alone",
                _ => "wherever its ones lie on those cells",
            };
            let cells = counted(shape.cells().weight(), "available cell");
            statement.remarks.push(format!("the shape has {cells}. A copy counts {counts}"));
        }
        statement
    }

    pub fn claims(&self) -> &[String] {
        &self.claims
    }

    fn claim(&mut self, clause: impl Into<String>) {
        self.claims.push(clause.into());
    }

    fn leave_open(&mut self, clause: impl Into<String>) {
        self.open = Some(clause.into());
    }

    fn text(&mut self, key: &str, marked: &str) {
        self.texts.insert(key.into(), set(marked, Style::Program).into());
    }

    /// Says why in better words than the list of rules, and gives them as the key `reason`.
    fn reason(&mut self, clause: String) {
        self.text("reason", &sentence(&clause));
        self.why = Some(clause);
    }

    /// The clauses that come before the cases, and those after.
    fn answer(&self) -> [Vec<String>; 2] {
        let [before, after] = self.around;
        let first = self.claims.first().map(|first| format!("{before}{first}{after}"));
        let result = chain!(self.open.clone(), first, self.claims.iter().skip(1).cloned());
        [result.collect(), chain!(&self.why, &self.remarks).cloned().collect()]
    }

    /// The answer, a sentence at a time. The first gives the verdict.
    pub fn sentences(&self, style: Style) -> Vec<String> {
        let [result, rest] = self.answer();
        chain!(&result, &self.cases, &rest).map(|clause| set(&sentence(clause), style)).collect()
    }

    /// The answer in a few lines that fit a terminal, with what to do next if it is unknown.
    /// The `notes` come last. A search is `exhausted` if more time would not help it.
    pub fn terminal(&self, notes: &[String], exhausted: bool) -> Vec<String> {
        let lines = |clause: &String| plain::lines(&sentence(clause), "  ");
        let [result, rest] = self.answer();
        let mut shown = result.iter().flat_map(lines).collect_vec();
        let rest = chain(rest, self.next(exhausted)).flat_map(|clause| lines(&clause));
        let rest = rest.chain(notes.iter().cloned()).collect_vec();
        let mut cases = self.cases.iter().map(lines).collect_vec();
        let room = SHORT_LINES.saturating_sub(shown.len() + rest.len());
        if cases.iter().map(Vec::len).sum::<usize>() > room {
            let ends = cases.iter().scan(0, |end, case| {
                *end += case.len();
                Some(*end)
            });
            cases.truncate(ends.take_while(|&end| end < room).count());
            let hidden = counted(self.cases.len() - cases.len(), "more result");
            cases.push(lines(&format!("`--explain` gives {hidden}")));
        }
        shown.extend(cases.into_iter().flatten().chain(rest));
        shown
    }

    fn next(&self, exhausted: bool) -> Option<String> {
        let advice = match &self.fact.question {
            _ if self.verified.verdict() != Verdict::Unknown => return None,
            Question::Query(..) | Question::Inspect(..) => return None,
            _ if matches!(&self.fact.conclusion, Conclusion::Formulas(f) if f.lower_order.is_some()) => {
                "ask about one board with `--size`, or for `growth`"
            }
            Question::Growth => "ask for `ex`, which looks for a linear law",
            Question::Bounded if exhausted => "ask for `sat` on a strip",
            question if exhausted => match question.scope() {
                Scope::All => "ask about one board with `--size`",
                Scope::Diagrams(_) => "name one shape with `--cells`",
                _ => "try another `--method`, or a smaller board",
            },
            Question::Fixed(Scope::All)
            | Question::Extreme(_, Scope::All)
            | Question::Game { scope: Scope::All, .. } => {
                "ask about one board with `--size`, or search for longer with `--timeout`"
            }
            Question::Fixed(Scope::Diagrams(_)) => {
                "name one shape with `--cells`, or search for longer with `--timeout`"
            }
            Question::Game { scope: Scope::Strip(_), .. } => {
                "allow more with `--timeout`, or try a lower strip"
            }
            Question::Bounded => "search for longer with `--timeout`, or ask for `sat` on a strip",
            _ => "allow more with `--timeout` or `--memory`, or try a smaller board",
        };
        Some(format!("next: {advice}"))
    }

    /// The theorem, which names its patterns and says what its words mean. Empty if nothing is claimed.
    pub fn theorem(&self) -> Vec<Block> {
        if self.claims.is_empty() && self.cases.is_empty() {
            return Vec::new();
        }
        let sentences = |clauses: &[String]| clauses.iter().map(|c| sentence(c)).collect_vec();
        let claim = match &self.claims[..] {
            [] => "Then the following hold.".into(),
            [first, rest @ ..] => chain([format!("Then {first}.")], sentences(rest)).join(" "),
        };
        let theorem = Block::Claim("Theorem".into(), format!("{} {claim}", self.setting()));
        let cases = (!self.cases.is_empty()).then(|| Block::Bullets(sentences(&self.cases)));
        chain([theorem], cases).collect()
    }
}
