//! Sentences about a shaped board. Each says that it is about the shape.

use itertools::Itertools;

use super::Account;
use super::game::describe;
use super::weights::runs;
use crate::check::Verified;
use crate::fact::fixed::Count;
use crate::fact::game::Ending;
use crate::fact::matrix::{CellList, Existence, Inspection};
use crate::fact::weights::{Extreme, Spectrum};
use crate::fact::{Conclusion, Question};
use crate::matrix::{Copies, Shape};

impl Account {
    pub(super) fn shaped(&mut self, verified: &Verified, shape: &Shape) {
        let fact = verified.fact();
        let (command, place) = (fact.question.command(), format!("this {} shape", shape.board()));
        let value = |lower: usize, upper: usize| match lower == upper {
            true => format!("On {place}, {command} = {lower}."),
            false => format!("On {place}, {lower} <= {command} <= {upper}; the value is unknown."),
        };
        let names = |list: &CellList| {
            list.cells.iter().take(20).map(|&cell| list.board.name(cell)).join(" ")
        };
        self.say(match (&fact.conclusion, fact.question.plain()) {
            (Conclusion::Fixed(Count::Fixed { weight }), _) => {
                format!("Fixed: every maximal matrix on {place} has exactly {weight} ones.")
            }
            (Conclusion::Fixed(Count::NotFixed { matrices: [first, second] }), _) => {
                format!("Not fixed: maximal matrices on {place} can have {} or {} ones.", first.weight(), second.weight())
            }
            (&Conclusion::Extreme(Extreme { lower, upper, .. }), _) => value(lower, upper),
            (Conclusion::List(optimal), _) => value(optimal.lower, optimal.upper),
            (Conclusion::Spectrum(Spectrum { weights, undecided, .. }), _) => match &undecided[..] {
                [] => format!("Weights of maximal matrices on {place}: {}, and no other.", runs(weights)),
                open => format!("Weights of maximal matrices on {place}: {}; undecided: {}.", runs(weights), runs(open)),
            },
            (Conclusion::Game(Ending::OneBoard(outcome)), Question::Game { players, from, .. }) => {
                let from = from.as_ref().map(|from| format!(", from the position {from}")).unwrap_or_default();
                let company = if *players == 2 { String::new() } else { format!(" with {players} players") };
                format!("On {place}{company}{from}, {}.", describe(outcome))
            }
            (Conclusion::Inspect(Inspection::Contains { weight, copy, pattern }), _) => {
                format!("On {place}, this matrix of weight {weight} contains {} at {}.", fact.patterns.patterns()[*pattern], names(copy))
            }
            (Conclusion::Inspect(Inspection::Avoids { weight, open }), _) => match open.cells.len() {
                0 => format!("On {place}, this matrix of weight {weight} is a maximal avoider."),
                open => format!("On {place}, this matrix of weight {weight} is an avoider, but not a maximal one. Open cells: {open}."),
            },
            (Conclusion::Query(existence), Question::Query(_, goal)) => match existence {
                Existence::Unknown {} => format!("It was not settled whether {place} has any {}.", goal.describe()),
                Existence::Found { .. } => format!("On {place} there is this {}.", goal.describe()),
                Existence::Refuted {} => format!("On {place} there is no {}.", goal.describe()),
            },
            _ => format!("Unknown: `{command}` was not settled on {place}."),
        });
        if let Conclusion::List(optimal) = &fact.conclusion {
            self.classes(&place, optimal);
        }
        let counted = match shape.copies() {
            Copies::Inside => "only if its lines cross in those cells alone",
            _ => "wherever its ones lie on those cells",
        };
        self.say(format!(
            "The shape {} has {} available cells. A copy counts {counted}.",
            shape.cells(),
            shape.cells().weight()
        ));
    }
}
