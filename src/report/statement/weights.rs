//! The values of ex, sat and ssat, and the spectrum.

use itertools::Itertools;

use super::Statement;
use crate::claim::formulas::Formulas;
use crate::claim::list::Optimal;
use crate::claim::strip::Lengths;
use crate::claim::weights::{Extreme, Spectrum};
use crate::claim::{Question, Scope};
use crate::matrix::Objective;
use crate::report::formula::{self, any_size, cube, function, signed_sum};
use crate::report::words::{self, boards_from, located, place, runs};
use crate::scan::strip::{Linear, Strip};

const UNKNOWN: [&str; 2] = ["", "; the value is unknown"];

impl Statement<'_> {
    pub(super) fn extreme(&mut self, &Extreme { lower, upper, .. }: &Extreme) {
        let Question::Extreme(objective, _) = self.fact.question else { return };
        if self.fact.question.shape().is_none() {
            self.around[1] = match objective {
                Objective::Ex => ", the most ones in an avoider",
                Objective::Sat => ", the fewest ones in a maximal matrix",
                Objective::Ssat => ", the fewest ones in a semisaturating matrix",
            };
        }
        self.between(objective, lower, upper);
    }

    fn between(&mut self, objective: Objective, lower: usize, upper: usize) {
        let Some(ground) = self.fact.question.ground() else { return };
        self.claim(words::value(objective, ground, |value| match lower == upper {
            true => format!("{value} = {lower}"),
            false => format!(r"{lower} \le {value} \le {upper}"),
        }));
        if lower != upper {
            self.around = UNKNOWN;
        }
    }

    pub(super) fn list(&mut self, Optimal { lower, upper, matrices, total }: &Optimal) {
        let Question::List(objective, ground) = &self.fact.question else { return };
        self.between(*objective, *lower, *upper);
        let (place, classes) = (place(ground), words::classes(matrices.len()) + " up to symmetry");
        match total {
            Some(1) => self.claim(format!("on {place}, just one matrix attains it")),
            Some(total) => {
                self.claim(format!("on {place}, {total} matrices attain it, in {classes}"))
            }
            None => self.remarks.push(match lower == upper {
                true => format!("the list was cut short: on {place}, it has {classes} so far"),
                false => {
                    "the list was cut short, as it is not known which matrices are optimal".into()
                }
            }),
        }
    }

    pub(super) fn spectrum(&mut self, Spectrum { weights, undecided, .. }: &Spectrum) {
        let Question::Spectrum(ground) = &self.fact.question else { return };
        let subject = format!("the weights of maximal {}", located("matrices", ground));
        self.claim(match (runs(weights), runs(undecided)) {
            (found, _) if undecided.is_empty() => format!("{subject} are {found}, and no other"),
            (_, open) if weights.is_empty() => format!("{subject} are among {open}"),
            (found, open) => format!("{subject} are {found}, and perhaps some of {open}"),
        });
    }

    pub(super) fn formulas(
        &mut self,
        Formulas { lower_bound, upper_bound, least, diagonal, .. }: &Formulas,
    ) {
        let (name, dimension) = (self.fact.question.command(), least.len());
        let (value, boards) = (function(name, &any_size(dimension)), boards_from(least));
        let [lower, upper] =
            [lower_bound, upper_bound].map(|w| w.as_ref().map(|w| formula::simplest(w, least)));
        let exact = lower.clone().filter(|_| lower_bound == upper_bound);
        let (relation, after) = match (&lower, &upper) {
            (Some(both), _) if exact.is_some() => (format!("{value} = {both}"), ""),
            (Some(lower), Some(upper)) => (format!(r"{lower} \le {value} \le {upper}"), UNKNOWN[1]),
            (Some(lower), None) => (format!(r"{value} \ge {lower}"), "; no upper bound was found"),
            (None, Some(upper)) if *diagonal => (format!(r"{value} \le {upper}"), UNKNOWN[1]),
            (None, Some(upper)) => (format!(r"{value} \le {upper}"), "; no lower bound was found"),
            (None, None) if *diagonal => {
                self.around[1] = "; no upper bound was found";
                return self.claim(shortest_side(&value, dimension));
            }
            (None, None) => {
                return self
                    .leave_open(format!("Unknown: no formula that bounds ${value}$ was found"));
            }
        };
        self.around[1] = after;
        self.claim(format!("${relation}$ {boards}"));
        self.claims.extend(diagonal.then(|| shortest_side(&value, dimension)));
        // Thin boards may be left out, so the order of growth is stated for large cubes alone.
        let degree = |weight| formula::monomials(weight).map(|(_, sides)| sides.len()).max();
        let order =
            upper_bound.as_ref().and_then(|w| ["1", "n"].get(degree(w).unwrap_or(0)).copied());
        if let Some(order) = order.filter(|_| exact.is_none()) {
            self.claim(format!("so ${} = O({order})$", function(name, &cube(dimension))));
        }
        for (key, text) in [("formula", exact), ("lower_formula", lower), ("upper_formula", upper)]
        {
            text.into_iter().for_each(|text| self.text(key, &format!("${text}$")));
        }
    }

    pub(super) fn strip(&mut self, known: &Lengths) {
        let Question::Extreme(objective, Scope::Strip(strip)) = &self.fact.question else { return };
        match known {
            Lengths::Exact { linear, .. } => self.claims = lengths(*objective, strip, linear),
            Lengths::Unknown {} => {
                self.leave_open(format!("${}$ is unknown", on_strip(*objective, strip)))
            }
        }
    }
}

fn on_strip(objective: Objective, strip: &Strip) -> String {
    function(objective, &formula::strip_size(strip))
}

/// That this value of ex is at least the shortest side.
pub(in crate::report) fn shortest_side(value: &str, dimension: usize) -> String {
    format!(r"${value} \ge \min({})$ on every board", formula::sides(dimension).join(", "))
}

/// The value on every length of a strip: the first `values`, and then linear.
pub(in crate::report) fn lengths(
    objective: Objective,
    strip: &Strip,
    linear: &Linear,
) -> Vec<String> {
    let (value, &Linear { slope, intercept, from, ref values, .. }) =
        (on_strip(objective, strip), linear);
    let formula = signed_sum([(slope as i128, "n".into()), (intercept as i128, String::new())], "");
    let short = match values.len() {
        0 => None,
        1 => Some(format!("for $n = 1$, ${value} = {}$", values[0])),
        last => Some(format!("for $n = 1$ to {last}, ${value}$ = {}", values.iter().join(", "))),
    };
    [format!(r"${value} = {formula}$ for every $n \ge {from}$")].into_iter().chain(short).collect()
}
