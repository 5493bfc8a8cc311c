//! How a theorem begins, so that it stands alone.

use itertools::Itertools;

use super::Statement;
use crate::claim::Question;
use crate::encode::Goal;
use crate::encode::extremal::run_lengths;
use crate::matrix::{Matrix, Objective};
use crate::report::formula::{self, any_size, function};
use crate::report::words::{counted, line, listed};

/// The patterns of a larger family are only drawn.
const MOST_NAMED_PATTERNS: usize = 4;

const GRUNDY: &str = " The *Grundy value* of a position is the least whole number, from 0 on, that \
    is not the value of a position one legal move later.";
const MAXIMAL: &str = "Call a 0-1 matrix *maximal* if it avoids $P$, but no longer does once any 0 is turned into a 1.";
const FIXED_COUNT: &str = "$P$ has *fixed count* if, on each board, all maximal matrices have one weight. A *class* \
    holds the images of a pattern under reflections and permutations of the axes.";
const SEMISATURATING: &str =
    "Call a 0-1 matrix *semisaturating* if turning any 0 into a 1 makes a new copy of $P$.";

impl Statement<'_> {
    pub(super) fn setting(&self) -> String {
        let terms = match &self.fact.question {
            Question::Fixed(_) | Question::Spectrum(_) | Question::Inspect(..) => MAXIMAL.into(),
            Question::Extreme(objective, _) | Question::List(objective, _) => {
                self.define(*objective)
            }
            Question::Growth => self.define(Objective::Ex),
            Question::Bounded => format!("{} {}", self.define(Objective::Sat), self.witness()),
            Question::Query(_, Goal::Heavier(_)) => {
                "An *avoider* is a 0-1 matrix that avoids $P$.".into()
            }
            Question::Query(_, Goal::Lighter(_) | Goal::Maximal(_)) => MAXIMAL.into(),
            Question::Query(_, Goal::Semisaturating(_)) => SEMISATURATING.into(),
            Question::Query(_, Goal::Witness) => self.witness(),
            Question::Census { .. } => {
                return format!("Let $P$ be any pattern. {MAXIMAL} {FIXED_COUNT}");
            }
            Question::Game { scope: _, players, from, grundy } => {
                game(*players, from.as_ref()) + if *grundy { GRUNDY } else { "" }
            }
        };
        format!("{} {terms}", self.patterns())
    }

    fn patterns(&self) -> String {
        let patterns = self.fact.patterns.patterns();
        let named: Option<Vec<_>> = patterns.iter().map(formula::matrix).collect();
        match (named.filter(|named| named.len() <= MOST_NAMED_PATTERNS).as_deref(), patterns.len())
        {
            (Some([only]), _) => format!("Let $P = {only}$."),
            (Some(all), _) => {
                let all = listed(all.iter().map(|pattern| format!("${pattern}$")), "and");
                format!("Let $P$ be the family of the patterns {all}.")
            }
            (None, 1) => "Let $P$ be the pattern drawn above.".into(),
            (None, count) => format!("Let $P$ be the family of the {count} patterns drawn above."),
        }
    }

    fn define(&self, objective: Objective) -> String {
        let (size, place) = match self.fact.question.shape() {
            Some(_) => ("S".into(), "on the shape $S$".into()),
            None => {
                let size = any_size(self.fact.patterns.dimension());
                (size.clone(), format!("of size ${size}$"))
            }
        };
        let write = format!("Write ${}$ for the", function(objective, &size));
        match objective {
            Objective::Ex => format!("{write} most ones in a 0-1 matrix {place} that avoids $P$."),
            Objective::Sat => format!("{MAXIMAL} {write} fewest ones in such a matrix {place}."),
            Objective::Ssat => {
                format!("{SEMISATURATING} {write} fewest ones in such a matrix {place}.")
            }
        }
    }

    fn witness(&self) -> String {
        let run = |(axis, &length): (usize, &usize)| match length {
            1 => format!("a {}", line(2, axis)),
            _ => counted(length, &format!("adjacent {}", line(2, axis))),
        };
        let runs = run_lengths(&self.fact.patterns).iter().enumerate().map(run).join(" and ");
        format!(
            "A *witness* avoids $P$, and has {runs} of zeros, in which any 1 would make a copy."
        )
    }
}

fn game(players: usize, from: Option<&Matrix>) -> String {
    let who =
        if players == 2 { "Players 1 and 2".into() } else { format!("Players 1 to {players}") };
    let start = if from.is_some() { "a given position" } else { "the matrix of zeros" };
    format!(
        "Starting from {start}, {who} take turns to change a 0 into a 1 without making a copy of \
         $P$, and the first who cannot move loses."
    )
}
