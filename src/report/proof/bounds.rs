//! The arguments about the weights on one board or strip.

use itertools::Itertools;

use super::Proof;
use crate::encode::Goal;
use crate::encode::extremal::{Bound, Shortcuts};
use crate::error::Result;
use crate::matrix::{Board, Ground, Matrix, Objective};
use crate::report::formula::{function, size, strip_size};
use crate::report::typeset::Drawing;
use crate::report::words::{all_lines, candidate, counted, listed, ones, with_article};
use crate::rules::Proved;
use crate::rules::ceiling::{Ceiling, Reason};
use crate::rules::list::List;
use crate::rules::rank::Rank;
use crate::rules::refuted::Refuted;
use crate::rules::scanned::Sweep;
use crate::rules::ssat::Shrunk;
use crate::scan::strip::Strip;

impl Proof<'_> {
    /// What one calls the cells that share a coordinate, on any axis.
    fn any_line(&self) -> &'static str {
        if self.dimension() == 2 { "row or column" } else { "slice" }
    }

    pub(super) fn example(&mut self, matrix: &Matrix, on: &Ground) {
        self.say("Here is one.");
        self.show(Drawing::unnamed(matrix).within(on.shape()));
    }

    pub(super) fn padded(&mut self, small: &Matrix) {
        self.say(format!(
            "This smaller matrix is an avoider, and has {}. On each axis that is too short, add \
             zeros at an end where the outermost {} of every pattern has a 1. No copy can reach \
             into those zeros, so the result is an avoider too.",
            ones(small.weight()),
            self.any_line()
        ));
        self.show(Drawing::unnamed(small));
    }

    pub(super) fn refuted(&mut self, step: &Proved, Refuted { query, shortcuts, .. }: &Refuted) {
        let uses = self.premises(step).map(|steps| format!(" It bounds submatrices by {steps}."));
        let sought = with_article(&query.goal.describe());
        self.say(format!(
            "A formula that asks for {sought} is refuted.{}",
            uses.unwrap_or_default()
        ));
        self.narrowed(query.goal, shortcuts.as_ref());
    }

    /// What a query's formula assumes without loss.
    fn narrowed(&mut self, goal: Goal, shortcuts: Option<&Shortcuts>) {
        self.pages.insert(match goal {
            Goal::Heavier(_) | Goal::Lighter(_) | Goal::Maximal(_) => "queries",
            Goal::Witness => "witness",
            Goal::Semisaturating(_) => "semisaturation",
        });
        let Some(Shortcuts { sorted, symmetries, bounds: _, counters: _ }) = shortcuts else {
            return;
        };
        self.pages.insert("shortcuts");
        if !sorted.is_empty() || !symmetries.is_empty() {
            self.say_once(
                "Such a formula may take the matrix to be the lexicographically greatest of its \
                 images under symmetries that preserve copies.",
            );
        }
    }

    pub(super) fn ceiling(
        &mut self,
        step: &Proved,
        Ceiling { size: board, upper, by }: &Ceiling,
    ) -> Result<()> {
        let source = self.premises(step).unwrap_or("the number of cells".into());
        let cited =
            |part: &Bound| format!(r"${} \le {}$", function("ex", &size(&part.size)), part.upper);
        let cut = |part: &Bound| {
            let differs = |(a, b): (&usize, &usize)| a != b;
            let axis = board.sides().iter().zip(part.size.sides()).position(differs).unwrap_or(0);
            (board.sides()[axis], all_lines(board.dimension(), axis))
        };
        let shown = by.arithmetic(self.family(), board)?;
        match by {
            Reason::Average(part) => {
                let ((side, lines), most) = (cut(part), part.upper);
                self.say(format!(
                    r"Averaging {}, from {source}, over the {side} {lines} gives $\lfloor{{{side} \cdot {most}/{}}}\rfloor = {shown}$.",
                    cited(part),
                    side - 1
                ));
                self.say_once(
                    "*Averaging.* A submatrix of an avoider is an avoider. Leave out each of the $m$ \
                     parts in turn. Each 1 remains $m-1$ times, so a bound $u$ for what remains \
                     gives $mu/(m-1)$ for the whole.",
                );
            }
            Reason::Split(first, second) => self.say(format!(
                "Cut the board between two {}. From {source}, {} and {}, which add up to {shown}.",
                cut(first).1,
                cited(first),
                cited(second)
            )),
            Reason::Symmetry { from, symmetry: _ } => {
                self.say(format!(
                    "This follows from {}, in {source}, by a symmetry of $P$.",
                    cited(from)
                ));
            }
            Reason::Counting => self.counting(board, shown),
            Reason::Growing { order: _ } => {
                self.say(format!(
                    "Growing finds no avoider with {}.",
                    ones(upper.saturating_add(1))
                ));
                self.say_once(
                    "*Growing.* Deleting the lightest of $m$ parallel lines from an avoider of weight \
                     at least $k$ leaves one of weight at least $k - \\lfloor{k/m}\\rfloor$. Run \
                     backwards from one cell, inserting a line at a time, this builds every avoider \
                     that is heavier than the bound.",
                );
            }
            &Reason::Strip { axis } => {
                let strip = Strip::along(board, axis)?;
                self.say(format!(
                    "In the graph of the strip ${}$, no walk of {} has more than {}.",
                    strip_size(&strip),
                    counted(board.sides()[axis], "edge"),
                    ones(*upper)
                ));
                self.graph_of_strip(axis, Objective::Ex);
            }
        }
        Ok(())
    }

    fn counting(&mut self, board: &Board, shown: usize) {
        let (rows, columns) = (board.sides()[0], board.sides()[1]);
        let within = |lines: usize, length: usize, name: &str, across: usize, along: usize| {
            let room = format!(r"{} \cdot \binom{{{length}}}{{{along}}}", across - 1);
            format!(
                r"the sum of $\binom{{k}}{{{along}}}$ over the {} is at most ${room}$",
                counted(lines, name)
            )
        };
        let shapes =
            self.family().patterns().iter().map(|pattern| pattern.board().sides()).unique();
        let limits = shapes.flat_map(|k| {
            [within(rows, columns, "row", k[0], k[1]), within(columns, rows, "column", k[1], k[0])]
        });
        self.say(format!(
            "By counting, where $k$ is the weight of a line, {}. That allows at most {}.",
            listed(limits, "and"),
            ones(shown)
        ));
        self.say_once(
            "*Counting.* Let a pattern have $a$ rows and $b$ columns. In an avoider, each set of $b$ \
             columns is all ones in at most $a-1$ rows. A row of weight $k$ fills $\\binom{k}{b}$ such \
             sets, which is convex in $k$, so evenly spread ones fill the fewest. The same holds \
             with rows and columns exchanged.",
        );
    }

    pub(super) fn strip(&mut self, strip: &Strip, objective: Objective) {
        self.say(format!(
            "These are the weights of the best walks in the graph of the strip ${}$.",
            strip_size(strip)
        ));
        self.graph_of_strip(strip.axis(), objective);
    }

    fn graph_of_strip(&mut self, axis: usize, objective: Objective) {
        let (slices, kind) = (all_lines(self.dimension(), axis), candidate(objective));
        let others = match self.dimension() {
            2 => all_lines(2, 1 - axis),
            _ => "slices of the other axes".into(),
        };
        self.say_once(format!(
            "*The graph of a strip.* Read the {slices} of a matrix one at a time. For each pattern, \
             and each choice of where its {others} go, record how many of its {slices} can be \
             matched in what has been read, and likewise from the other end. These records are the \
             nodes of a finite graph, and {} with $n$ {slices} is a walk through it that has $n$ \
             edges. The numbers in a record change in one direction only, so the graph has no cycles \
             but loops. So a best walk is a path with further turns of its best loop, and its weight \
             is linear in $n$. There are finitely many paths. The checker compares them, which gives \
             the exact value for every $n$ at once.",
            with_article(kind)
        ));
    }

    pub(super) fn rank(&mut self, Rank { size, least }: &Rank) {
        self.ranks();
        self.say(format!(
            "For a suitable choice of their entries, that rank is at most {}, which leaves at least \
             {} of the {} cells.",
            size.cells().saturating_sub(*least),
            ones(*least),
            size.cells()
        ));
    }

    pub(super) fn ranks(&mut self) {
        self.say_once(
            "Give each place where a copy could lie a vector, indexed by the cells, that is non-zero \
             on exactly the cells of the pattern's ones. In a matrix whose zeros are all blocked, as \
             in a maximal one, each zero is the only zero of some such place, and the vectors of \
             these places are independent. So there are no more zeros than the rank of all the vectors.",
        );
    }

    pub(super) fn needs_of_lines(&mut self, least: usize) {
        self.say(format!(
            "A *line* is a set of cells that agree in all coordinates but one. The *need* of a cell \
             is the fewest other ones that a copy through it has in its line, and is infinite if no \
             copy fits. If all zeros are blocked, as in a maximal matrix, the line of each has at \
             least as many ones as it needs. Hence a line with $k$ ones has at most $k$ cells that \
             need more than $k$. Take the least such $k$ for each line. Over the lines of the best \
             direction, they add up to at least {least}."
        ));
    }

    pub(super) fn sweep(&mut self, &Sweep { size: _, axis, reversed, least }: &Sweep) {
        self.say(format!(
            "Read the {} of a matrix one at a time, from the {}. The ways to finish it depend only \
             on the partial copies in what has been read, and they block its zeros only through the \
             partial copies that they hold themselves. For each set of partial copies, the checker \
             keeps the endings that no other beats. Each maximal matrix that they give has at least {}.",
            all_lines(self.dimension(), axis),
            if reversed { "last" } else { "first" },
            ones(least)
        ));
    }

    pub(super) fn shrunk(&mut self, step: &Proved, Shrunk { size: _, smaller, least }: &Shrunk) {
        self.say(format!(
            "On the axes where this board is longer than ${}$, no pattern has an empty {}, so \
             deleting an empty one from a matrix leaves its other zeros blocked. A matrix with fewer \
             than {} could be cut down to that board in this way, against {}.",
            size(smaller),
            self.any_line(),
            ones(*least),
            self.premises(step).unwrap_or_default()
        ));
    }

    pub(super) fn list(&mut self, step: &Proved, List { on, objective, matrices, whole }: &List) {
        self.say(format!(
            "Each matrix below is {} with {}, and no two are in one class.",
            with_article(candidate(*objective)),
            ones(matrices.first().map_or(0, Matrix::weight))
        ));
        self.show_all('M', matrices, Some(on));
        let Some(whole) = whole else { return self.say("The list may be incomplete.") };
        self.say(format!(
            "They are optimal by {}, and no class is missing. The certificate names matrices of the \
             classes shown, {} in all. A formula asks for {} other than those, and it is refuted.",
            self.premises(step).unwrap_or("their weight alone".into()),
            whole.solutions.len(),
            with_article(&whole.query.goal.describe()),
        ));
        self.narrowed(whole.query.goal, whole.shortcuts.as_ref());
    }
}
