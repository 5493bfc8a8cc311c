//! The title, the patterns, and the definitions that a report's statement needs.

use itertools::Itertools;

use super::document::{Block, Drawing};
use super::words::{self, counted};
use super::{Paper, function, indexed};
use crate::encode::Goal;
use crate::encode::extremal::run_lengths;
use crate::fact::{Measure, Question};
use crate::matrix::{Copies, Matrix, Shape};
use avoidsat_kernel::scan::strip::Optimum;

impl Paper<'_> {
    pub(super) fn title(&self) -> String {
        let subject = match self.family().patterns() {
            [pattern] => format!("the ${}$ pattern $P$", words::size(pattern.board())),
            patterns => format!("the family $P$ of {} patterns", patterns.len()),
        };
        format!("{} for {subject}", topic(self.question()))
    }

    pub(super) fn terms(&mut self, has_formulas: bool) {
        self.section("Definitions");
        let patterns = self.family().patterns();
        let (single, dimension) = (patterns.len() == 1, self.dimension());
        let mut text = match dimension {
            2 => "The $h \\times w$ *board* has the cells $c = (c_{1},c_{2})$, where the row $c_{1}$ \
                runs from 1 at the top to $h$, and the column $c_{2}$ from 1 at the left to $w$."
                .to_owned(),
            _ => format!(
                "The ${}$ *board* has the cells $c = {}$ with $1 \\le c_{{i}} \\le n_{{i}}$. A \
                 *slice* of axis $i$ is the set of cells with one value of $c_{{i}}$.",
                words::any_size(dimension),
                words::tuple((1..=dimension).map(|axis| format!("c_{{{axis}}}")))
            ),
        };
        text += " A *matrix* on a board has a 0 or a 1 in each cell, and its *weight* is its number \
            of ones. Drawings show only the ones.";
        if dimension > 2 {
            text += " They show one *layer* at a time, in which the last two coordinates are the row \
                and the column, and the others are as stated.";
        }
        text += if single { " The *pattern* is" } else { " The *family* $P$ has the *patterns*" };
        self.say(text);
        let drawn = indexed('P', patterns.len()).zip(patterns);
        self.push(Block::Drawings(drawn.map(|(name, p)| Drawing::of(name, p)).collect()));

        let lines = if dimension == 2 { "rows and columns" } else { "slices on each axis" };
        let (pattern, it) = if single { ("$P$", "$P$") } else { ("some pattern", "that pattern") };
        self.say(format!(
            "A *copy* in a matrix is a choice of as many {lines} as {pattern} has, in their order, \
             such that the submatrix has a 1 wherever {it} has one. It may have further ones. An \
             *avoider* is a matrix with no copy. A cell is *blocked* if, were it 1, some copy would \
             use it for a 1 of its pattern. A *maximal matrix* is an avoider whose zeros are all \
             blocked, so that no 1 can be added."
        ));
        self.terms_of(self.question());
        if has_formulas {
            self.say(
                "In the proof, a *formula* is a propositional one. It is *refuted* if a proof that it \
                 cannot be satisfied has been checked by machine.",
            );
        }
    }

    fn terms_of(&mut self, question: &Question) {
        let place = match self.question().shape() {
            Some(_) => "S".into(),
            None => words::any_size(self.dimension()),
        };
        let ground = if place == "S" { "the shape" } else { "that board" };
        let define = |name: &str, what: &str| {
            format!("The number ${}$ is the {what} on {ground}.", function(name, &place))
        };
        let sat = define("sat", "least weight of a maximal matrix");
        let ex = define("ex", "greatest weight of an avoider");
        let ssat = format!("{SEMISATURATING} {}", define("ssat", "least weight of one"));
        match question {
            Question::Strip(optimum, _) => self.say(match *optimum {
                Optimum::Avoiding => ex,
                Optimum::Saturating => sat,
                Optimum::Semisaturating => ssat,
            }),
            Question::Weights(measure, _) | Question::Formulas(measure) => match measure {
                Measure::Ex => self.say(ex),
                Measure::Sat => self.say(sat),
                Measure::Spectrum => {}
            },
            Question::Bounded => {
                self.say(sat);
                self.witnesses();
            }
            Question::Ssat(_) => self.say(ssat),
            Question::Query(_, goal) => match goal {
                Goal::Witness => self.witnesses(),
                Goal::Semisaturating(_) => self.say(SEMISATURATING),
                Goal::Heavier(_) | Goal::Lighter(_) | Goal::Maximal(_) => {}
            },
            Question::Game { size: _, players, from } => self.game_rules(*players, from.as_ref()),
            Question::Shaped(shape, question) => {
                self.shape(shape);
                self.terms_of(question);
            }
            Question::List(question) => {
                self.terms_of(question);
                self.classes();
            }
            Question::Fixed(_) | Question::Inspect(_) => {}
        }
    }

    fn witnesses(&mut self) {
        let run = |(axis, &length): (usize, &usize)| match length {
            1 => format!("a {}", words::line(2, axis)),
            _ => counted(length, &format!("adjacent {}", words::line(2, axis))),
        };
        let runs = run_lengths(self.family()).iter().enumerate().map(run).join(" and ");
        self.say(format!(
            "A *witness* is an avoider that has {runs} whose cells are all 0 and blocked."
        ));
    }

    fn game_rules(&mut self, players: usize, from: Option<&Matrix>) {
        let who = match players {
            2 => "Player 1 and Player 2".into(),
            _ => format!("Players 1 to {players}"),
        };
        let start =
            if from.is_some() { "the avoider $M_{0}$ below" } else { "the matrix of zeros" };
        let winner = if players == 2 { ", and the other wins" } else { "" };
        self.say(format!(
            "The *game* starts from {start}. {who} move in turn, in that order. A *legal move* turns \
             a 0 that is not blocked into a 1. The first player who has no legal move loses{winner}. \
             So every game ends in a maximal matrix."
        ));
        if let Some(from) = from {
            self.show(self.drawing("M_{0}", from));
        }
    }

    fn shape(&mut self, shape: &Shape) {
        let counts = match shape.copies() == Copies::Inside {
            false => "A copy needs only the cells of its pattern's ones to be available.",
            true => {
                "A copy counts only if every cell of its submatrix is available, those of the \
                 pattern's zeros too."
            }
        };
        self.say(format!(
            "Here all matrices lie on the *shape* $S$: of the ${}$ board, only the {} that are not \
             crossed out below are *available*. Ones lie on available cells, and only those count \
             as zeros, to be blocked or turned into ones. {counts}",
            words::size(shape.board()),
            counted(shape.cells().weight(), "cell"),
        ));
        let mut drawing = self.drawing("S", shape.cells());
        for cell in shape.cells().ones() {
            drawing.cells[cell].entry = super::Entry::Zero;
        }
        self.show(drawing);
        self.rests_on(&["shapes"]);
    }

    fn classes(&mut self) {
        let (ground, also) = match self.question().shape() {
            Some(_) => ("the shape", ", and those of the shape are equal too"),
            None => ("the board", ""),
        };
        let lines =
            if self.dimension() == 2 { "rows, or the columns," } else { "slices of an axis" };
        self.say(format!(
            "Two matrices are in one *class* if a sequence of these maps takes one to the other: the \
             reflections, exchanges of axes and their combinations that preserve both $P$ and \
             {ground}; and any reordering of the {lines} if within each pattern they are all \
             equal{also}."
        ));
    }
}

const SEMISATURATING: &str =
    "A matrix is *semisaturating* if all its zeros are blocked. It may hold copies already.";

fn topic(question: &Question) -> &'static str {
    match question {
        Question::Fixed(_) => "The weight of maximal matrices",
        Question::Weights(measure, _) | Question::Formulas(measure) => match measure {
            Measure::Ex => "The extremal number",
            Measure::Sat => "The saturation number",
            Measure::Spectrum => "The weights of maximal matrices",
        },
        Question::Strip(optimum, _) => match *optimum {
            Optimum::Avoiding => "The extremal number on a strip",
            Optimum::Saturating => "The saturation number on a strip",
            Optimum::Semisaturating => "The semisaturation number on a strip",
        },
        Question::Bounded => "The growth of the saturation number",
        Question::Game { .. } => "The avoidance game",
        Question::Inspect(_) => "A check of one matrix",
        Question::Query(..) => "The existence of a matrix",
        Question::Ssat(_) => "The semisaturation number",
        Question::Shaped(_, question) => topic(question),
        Question::List(_) => "The optimal matrices",
    }
}
