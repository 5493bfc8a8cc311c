//! The theorem. It is made from the checker's conclusion alone, never from the evidence.

use itertools::Itertools;

use super::document::{Block, Drawing};
use super::words::{self, boards_from, general, listed, multiplied_out, ones};
use super::{Paper, function, indexed};
use crate::encode::law::Weight;
use crate::fact::bounded::Saturation;
use crate::fact::fixed::{Count, FixedBoard};
use crate::fact::formulas::Formulas;
use crate::fact::game::{Ending, Outcome, Rule, Sides, SolvedBoard};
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

    fn theorem(&mut self, text: impl Into<String>) {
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

    fn formulas(&mut self, Formulas { lower_bound, upper_bound, least }: &Formulas) {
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

    fn ending(&mut self, ending: &Ending) {
        let Question::Game { players, .. } = self.question().plain() else { return };
        match ending {
            Ending::OneBoard(Outcome::Unknown {}) => {}
            Ending::OneBoard(outcome) => {
                self.theorem(format!("On {}, {}.", self.ground(), result(outcome)))
            }
            Ending::Length { length } => {
                let rule = match players {
                    2 => "Player 1 wins if and only if $m$ is odd".into(),
                    _ => format!(r"Player $1 + (m \bmod {players})$ loses"),
                };
                self.theorem(format!(
                    "On {}, every game has exactly $m = {}$ moves.{} So {rule}, whatever legal \
                     moves are played.",
                    self.ground(),
                    general(length),
                    multiplied_out(length)
                ));
            }
            Ending::OnBoards { rules, boards, complete: _ } if rules.len() + boards.len() == 0 => {}
            Ending::OnBoards { rules, boards, complete } => {
                self.theorem(match complete {
                    true => "The game ends as follows, and no board is left out.",
                    false => "The game ends as follows.",
                });
                let item = |SolvedBoard { size, outcome }: &SolvedBoard| {
                    format!("On the ${}$ board, {}.", words::size(size), result(outcome))
                };
                self.push(Block::Bullets(
                    rules.iter().map(winner).chain(boards.iter().map(item)).collect(),
                ));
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

/// Who wins on a kind of board.
pub(super) fn winner(Rule { sides, equal, winner }: &Rule) -> String {
    let names = words::side_names(sides.len());
    let need = |(name, &Sides { least, step }): (&String, &Sides)| match (step, least) {
        (0, _) => Some(format!("${name} = {least}$")),
        (1, 1) => None,
        (1, _) => Some(format!(r"${name} \ge {least}$")),
        (2, 1) => Some(format!("odd ${name}$")),
        (2, 2) => Some(format!("even ${name}$")),
        _ => Some(format!(r"${name} = {least}, {}, {}, \ldots$", least + step, least + 2 * step)),
    };
    let equal = equal.map(|[a, b]| format!("${} = {}$", names[a - 1], names[b - 1]));
    let needs = equal.into_iter().chain(names.iter().zip(sides).filter_map(need)).collect();
    let boards = words::with(boards_from(&vec![1; sides.len()]), needs);
    format!("On {boards}, Player {winner} has a winning strategy from the matrix of zeros.")
}

/// Ends a sentence that begins by naming the board.
fn result(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Unknown {} => "it is not settled how the game ends".into(),
        Outcome::Winner { winner, opening: None } => {
            format!("Player {winner} has a winning strategy")
        }
        Outcome::Winner { winner, opening: Some(at) } => {
            format!("Player {winner} has a winning strategy that begins at ${}$", words::tuple(at))
        }
        Outcome::Loser { loser } => {
            format!("Player {loser} loses, whatever legal moves are played")
        }
        Outcome::Coalitions { can_be_made_to_lose, cannot_be_made_to_lose, undecided } => {
            let parts = [
                (can_be_made_to_lose, "can be made to lose by all the others together"),
                (cannot_be_made_to_lose, "can avoid losing whatever the others do"),
                (undecided, "is left undecided"),
            ];
            let part = |(players, fate): (&Vec<usize>, &str)| match &players[..] {
                [] => None,
                [only] => Some(format!("Player {only} {fate}")),
                _ => Some(format!("each of Players {} {fate}", listed(players, "and"))),
            };
            parts.into_iter().filter_map(part).join("; ")
        }
    }
}

/// Rising numbers, as in `7 and 9 to 12`.
fn runs(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(usize::to_string).collect(),
    };
    listed(numbers.chunk_by(|a, b| a + 1 == *b).flat_map(run), "and")
}
