//! The theorem. It is made from the checker's conclusion alone, never from the evidence.

use itertools::Itertools;

use super::document::{Block, Drawing};
use super::words::{self, boards_from, general, listed, multiplied_out, ones};
use super::{Paper, function, indexed};
use crate::encode::law::Weight;
use crate::fact::bounded::Saturation;
use crate::fact::fixed::{Count, FixedBoard};
use crate::fact::formulas::Formulas;
use crate::fact::list::Optimal;
use crate::fact::matrix::{Existence, Inspection};
use crate::fact::ssat::Growth;
use crate::fact::strip::{Lengths, Linear};
use crate::fact::weights::{Extreme, Spectrum};
use crate::fact::{Conclusion, Question, Verdict};
use crate::matrix::Matrix;
use crate::report::formula::{signed_sum, typeset};

impl Paper<'_> {
    pub(super) fn statement(&mut self) {
        self.section("The result");
        let conclusion = &self.verified.fact().conclusion;
        match conclusion {
            Conclusion::Fixed(count) => self.count(count),
            Conclusion::Extreme(Extreme { lower, upper, matrices: _ }) => {
                self.theorem(format!("${}$.", self.between(*lower, *upper)));
            }
            Conclusion::Formulas(formulas) => self.formulas(formulas),
            Conclusion::Strip(Lengths::Unknown {}) => {}
            Conclusion::Strip(Lengths::Exact { linear, matrices: _ }) => self.lengths(linear),
            Conclusion::Spectrum(spectrum) => self.spectrum(spectrum),
            Conclusion::Bounded(saturation) => self.saturation(saturation),
            Conclusion::Game(ending) => self.ending(ending),
            Conclusion::Inspect(inspection) => self.inspection(inspection),
            Conclusion::Query(existence) => self.existence(existence),
            Conclusion::Ssat(growth) => self.theorem(self.growth(growth)),
            Conclusion::List(optimal) => self.optimal(optimal),
        }
        if conclusion.verdict() == Verdict::Unknown {
            self.say(match self.has_theorem() {
                true => "This does not settle the question in full. Nothing more is claimed.",
                false => "The certificate does not settle the question, and nothing is claimed.",
            });
        }
    }

    pub(super) fn theorem(&mut self, text: impl Into<String>) {
        self.push(Block::Claim("Theorem".into(), text.into()));
    }

    pub(super) fn has_theorem(&self) -> bool {
        self.blocks.iter().any(|block| matches!(block, Block::Claim(..)))
    }

    fn between(&self, lower: usize, upper: usize) -> String {
        match lower == upper {
            true => format!("{} = {lower}", self.value()),
            false => format!(r"{lower} \le {} \le {upper}", self.value()),
        }
    }

    fn count(&mut self, count: &Count) {
        let every = format!("Every maximal matrix on {} has", self.ground());
        match count {
            Count::Always { count } => self.theorem(always(count)),
            Count::Fixed { weight } => self.theorem(format!("{every} exactly {}.", ones(*weight))),
            Count::NotFixed { matrices: [first, second] } => self.theorem(format!(
                "The maximal matrices on {} do not all have the same weight: there is one of weight \
                 {}, and one of weight {}.",
                self.ground(),
                first.weight(),
                second.weight()
            )),
            Count::Between { lower: None, upper: None } => {}
            Count::Between { lower, upper } => {
                let bounds = [lower.map(|w| format!("at least {w}")), upper.map(|w| format!("at most {w}"))];
                self.theorem(format!("{every} weight {}.", bounds.iter().flatten().join(" and ")));
            }
            Count::OnBoards { boards } if boards.is_empty() => {}
            Count::OnBoards { boards } => {
                self.theorem("On each of these boards, every maximal matrix has the weight shown.");
                let row = |FixedBoard { size, weight }: &FixedBoard| {
                    vec![format!("${}$", words::size(size)), weight.to_string()]
                };
                let head = vec!["Board".into(), "Weight".into()];
                self.push(Block::Table([head].into_iter().chain(boards.iter().map(row)).collect()));
            }
        }
    }

    fn formulas(&mut self, Formulas { lower_bound, upper_bound, least, .. }: &Formulas) {
        let written = |bound: &Option<Weight>| bound.as_ref().map(|w| words::from_sides(w, least));
        let value = self.value();
        let claim = match (written(lower_bound), written(upper_bound)) {
            (Some(lower), Some(_)) if lower_bound == upper_bound => format!("{value} = {lower}"),
            (Some(lower), Some(upper)) => format!(r"{lower} \le {value} \le {upper}"),
            (Some(lower), None) => format!(r"{value} \ge {lower}"),
            (None, Some(upper)) => format!(r"{value} \le {upper}"),
            (None, None) => return,
        };
        self.theorem(format!("On {}, we have ${claim}$.", boards_from(least)));
    }

    fn lengths(&mut self, Linear { slope, intercept, from, values, .. }: &Linear) {
        let terms = [(*slope as i128, "n".into()), (*intercept as i128, String::new())];
        let formula = typeset(&signed_sum(terms.into_iter()));
        let before = match &values[..] {
            [] => String::new(),
            [value] => format!(" For $n = 1$ the value is {value}."),
            _ => format!(
                " For $n$ from 1 to {}, the values are {}.",
                from - 1,
                listed(values, "and")
            ),
        };
        let value = self.value();
        self.theorem(format!(r"For every $n \ge {from}$, we have ${value} = {formula}$.{before}"));
    }

    fn spectrum(&mut self, Spectrum { weights, undecided, matrices: _ }: &Spectrum) {
        let ground = self.ground();
        self.theorem(match (&weights[..], &undecided[..]) {
            ([only], []) => {
                format!("Every maximal matrix on {ground} has exactly {}.", ones(*only))
            }
            (_, []) => format!(
                "The weights of the maximal matrices on {ground} are exactly {}.",
                runs(weights)
            ),
            ([], _) => format!(
                "No maximal matrix on {ground} has a weight other than {}.",
                runs(undecided)
            ),
            (_, _) => format!(
                "The weights of the maximal matrices on {ground} include {}. There is no other, \
                 except perhaps among {}.",
                runs(weights),
                runs(undecided)
            ),
        });
    }

    fn saturation(&mut self, saturation: &Saturation) {
        let none_up_to = |side: usize| {
            format!(r"No $h \times w$ board with $h \le {side}$ and $w \le {side}$ has a witness.")
        };
        match saturation {
            Saturation::Open { excluded: 0 } => {}
            Saturation::Open { excluded } => self.theorem(none_up_to(*excluded)),
            Saturation::Bounded { excluded, upper: _, matrices: [matrix], lines: _ } => {
                let smallest = (*excluded > 0).then(|| none_up_to(*excluded));
                self.theorem([self.at_most("sat", matrix)].into_iter().chain(smallest).join(" "));
            }
            Saturation::Linear { condition: _, assumptions: _ } => self.theorem(linear("sat")),
        }
    }

    /// That a witness bounds this function on all larger boards.
    pub(super) fn at_most(&self, name: &str, witness: &Matrix) -> String {
        let value = function(name, &words::any_size(self.dimension()));
        let boards = boards_from(witness.board().sides());
        format!(r"On {boards}, we have ${value} \le {}$.", witness.weight())
    }

    pub(super) fn growth(&self, growth: &Growth) -> String {
        match growth {
            Growth::Bounded { upper: _, matrices: [matrix], lines: _ } => {
                self.at_most("ssat", matrix)
            }
            Growth::Unbounded { margins } => {
                let dimension = margins.len();
                let inner = |(side, margin): (String, &usize)| match margin {
                    0 => side,
                    _ => format!("{side}-{}", 2 * margin),
                };
                let inner =
                    words::side_names(dimension).into_iter().zip(margins).map(inner).join(", ");
                let value = function("ssat", &words::any_size(dimension));
                let bound = format!(r"On every board, we have ${value} \ge \min({inner})$.");
                if dimension == 2 { format!("{bound} {}", linear("ssat")) } else { bound }
            }
        }
    }

    fn inspection(&mut self, inspection: &Inspection) {
        let (claim, weight, marked) = match inspection {
            Inspection::Contains { weight, copy, pattern } => {
                let name = indexed('P', self.family().patterns().len()).nth(*pattern);
                let name = name.unwrap_or_default();
                (format!("has a copy of ${name}$, whose ones are marked"), weight, &copy.cells)
            }
            Inspection::Avoids { weight, open } if open.cells.is_empty() => {
                ("is a maximal avoider".into(), weight, &open.cells)
            }
            Inspection::Avoids { weight, open } => {
                let claim =
                    "is an avoider, but not a maximal one: just the marked zeros are not blocked";
                (claim.into(), weight, &open.cells)
            }
        };
        self.theorem(format!(
            "The matrix $M$ below, of weight {weight} on {}, {claim}.",
            self.ground()
        ));
        let draw = |matrix| self.drawing("M", matrix).marking(marked.iter().copied());
        let drawings: Vec<Drawing> = self.verified.matrices().iter().map(draw).collect();
        self.push(Block::Drawings(drawings));
    }

    fn existence(&mut self, existence: &Existence) {
        let Question::Query(_, goal) = self.question().plain() else { return };
        let (ground, sought) = (self.ground(), words::sought(*goal));
        match existence {
            Existence::Unknown {} => {}
            Existence::Found { matrices: _ } => {
                self.theorem(format!("On {ground} there is {}.", words::with_article(&sought)));
            }
            Existence::Refuted {} => self.theorem(format!("On {ground} there is no {sought}.")),
        }
    }

    fn optimal(&mut self, Optimal { lower, upper, matrices, total }: &Optimal) {
        let value = self.between(*lower, *upper);
        self.theorem(match (total, matrices.len()) {
            (Some(1), _) => format!("${value}$, and exactly one matrix attains this."),
            (Some(total), 1) => {
                format!("${value}$. Exactly {total} matrices attain this, all in one class.")
            }
            (Some(total), classes) => {
                format!("${value}$. Exactly {total} matrices attain this, in {classes} classes.")
            }
            (None, _) => format!("${value}$."),
        });
    }
}

/// That this is the weight of all maximal matrices.
pub(super) fn always(count: &Weight) -> String {
    format!(
        "On {}, every maximal matrix has exactly ${}$ ones.{}",
        boards_from(&vec![1; count.dimension()]),
        general(count),
        multiplied_out(count)
    )
}

pub(super) fn linear(name: &str) -> String {
    format!(r"As $n$ grows, ${} = \Theta(n)$.", function(name, r"n \times n"))
}

/// Rising numbers, as in `7 and 9 to 12`.
fn runs(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(usize::to_string).collect(),
    };
    listed(numbers.chunk_by(|a, b| a + 1 == *b).flat_map(run), "and")
}
