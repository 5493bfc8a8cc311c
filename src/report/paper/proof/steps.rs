//! A chain of upper bounds on ex, each from earlier ones.

use itertools::Itertools;

use crate::certificate::extremal::{Exclusion, Rule, Step};
use crate::encode::extremal::Bound;
use crate::matrix::Board;
use crate::report::paper::document::Block;
use crate::report::paper::words::{self, line};
use crate::report::paper::{Paper, ex};

impl Paper<'_> {
    pub(super) fn steps(&mut self, steps: &[Step]) {
        if steps.is_empty() {
            return;
        }
        let mut text = "The upper bound comes from these steps.".to_owned();
        if self.question().command() != crate::fact::Command::Ex {
            text += r" Here $\operatorname{ex}$ is the greatest weight of an avoider on a board.";
        }
        if steps.iter().any(|step| !step.by.premises().is_empty()) {
            text += " A submatrix of an avoider is an avoider. A bound that a step cites comes from \
                an earlier step, or from the number of cells.";
        }
        self.say(text);
        let item = |(number, Step { size, upper, by }): (usize, &Step)| {
            (format!("{number}."), format!(r"${} \le {upper}$, {}", ex(size), self.rule(size, by)))
        };
        let items = (1..).zip(steps).map(item).collect();
        self.push(Block::Labelled(items));
        let arguments = steps.iter().filter_map(|step| argument(&step.by)).unique().collect_vec();
        self.push_unless_empty(arguments.into_iter().map(String::from).collect(), Block::Bullets);
        self.rests_on(&["bounds"]);
    }

    /// Ends the sentence that states the step.
    fn rule(&mut self, board: &Board, rule: &Rule) -> String {
        let cited = |Bound { size, upper }: &Bound| format!(r"${} \le {upper}$", ex(size));
        let along = |axis: usize| match board.dimension() {
            2 => format!("{}s", line(2, axis)),
            _ => format!("slices of axis {}", axis + 1),
        };
        let lines = |part: &Bound| {
            let differs = |(a, b): (&usize, &usize)| a != b;
            along(board.sides().iter().zip(part.size.sides()).position(differs).unwrap_or(0))
        };
        let reason = match rule {
            Rule::Average(part) => format!("by averaging {} over the {}", cited(part), lines(part)),
            Rule::Split(a, b) => {
                format!("by cutting between two {}, from {} and {}", lines(a), cited(a), cited(b))
            }
            Rule::Symmetry { from, symmetry: _ } => {
                format!("from {} by a symmetry of $P$", cited(from))
            }
            Rule::Counting => "by counting".into(),
            Rule::Growing { order: _ } => {
                self.works_out("grows all heavier avoiders, and finds none");
                self.rests_on(&["growing", "tracks"]);
                "by growing".into()
            }
            &Rule::Strip { axis } => {
                self.works_out_strips();
                format!("from the strip of boards with any number of {}", along(axis))
            }
            Rule::Refuted(exclusion) => {
                let Exclusion { query, shortcuts, refutation: _ } = &**exclusion;
                self.narrowed(query.goal, shortcuts.as_ref());
                let sought = words::with_article(&words::sought(query.goal));
                return format!("by refuting a formula that asks for {sought}.");
            }
        };
        self.works_out("checks each step of the upper bound, and what it cites");
        reason + "."
    }
}

/// Why a rule is sound, where its name does not say.
fn argument(rule: &Rule) -> Option<&'static str> {
    match rule {
        Rule::Average(_) => Some(
            "*Averaging.* Leave out each of the $m$ parts in turn. Each 1 remains $m-1$ times, so a \
             bound $u$ for what remains gives $mu/(m-1)$ for the whole, rounded down.",
        ),
        Rule::Counting => Some(
            "*Counting.* Let a pattern have $a$ rows and $b$ columns. In an avoider, each set of $b$ \
             columns is all ones in at most $a-1$ rows. A row of weight $k$ fills $\\binom{k}{b}$ such \
             sets, which is convex in $k$, so evenly spread ones fill the fewest. That bounds the \
             weight, and so does the same count with rows and columns exchanged.",
        ),
        Rule::Growing { .. } => Some(
            "*Growing.* Deleting the lightest of $m$ parallel lines from an avoider of weight at least \
             $k$ leaves one of weight at least $k - \\lfloor k/m \\rfloor$. Run backwards from one \
             cell, inserting a line at a time, this builds every avoider that is heavier than the \
             bound. There is none.",
        ),
        Rule::Strip { .. } => Some(
            "*Strips.* Read along one axis, the avoiders are the walks in a finite graph, whose nodes \
             record how much of each possible copy has been seen. A heaviest walk gives the exact value.",
        ),
        Rule::Refuted(exclusion) if exclusion.shortcuts.is_some() => Some(
            "*Refuting.* A formula may use earlier bounds for submatrices, and may take the matrix to \
             be the lexicographically greatest of its images under symmetries that preserve copies.",
        ),
        Rule::Split(..) | Rule::Symmetry { .. } | Rule::Refuted(_) => None,
    }
}
