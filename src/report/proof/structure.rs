//! The arguments for purity and for cropping.

use itertools::Itertools;

use super::Proof;
use crate::error::Result;
use crate::matrix::{Matrix, Shapes};
use crate::report::formula::{self, size, tuple};
use crate::report::typeset::{Block, Drawing};
use crate::report::words::{all_lines, listed, with_article};
use crate::rules::cropped::Cropped;
use crate::rules::purity::{Pure, PureCount, Reason};
use crate::rules::{Lemma, Proved};

pub(super) const TERMS: &str = "A *convex shape* has every cell that lies, on all axes, between two of its cells. \
    A *down-set* has all cells before any of its cells, and an *up-set* all cells of the board after \
    them. On a shape, a copy counts if all cells of its submatrix lie in the shape, and a *box* is \
    such a submatrix whose lines are adjacent. A pattern is *pure* on a shape if every maximal \
    filling has as many zeros as there are boxes.";

/// What a lemma of purity says.
pub(super) fn purity(pattern: &Matrix, on: Shapes) -> String {
    let shapes = match on {
        Shapes::Boards => "board",
        Shapes::DownSets => "down-set",
        Shapes::UpSets => "up-set",
        Shapes::All => "convex shape",
    };
    format!("{} is pure on every {shapes}", named(pattern))
}

fn named(pattern: &Matrix) -> String {
    match formula::matrix(pattern) {
        Some(matrix) => format!("the pattern ${matrix}$"),
        None => format!("the ${}$ pattern below", size(pattern.board())),
    }
}

impl Proof<'_> {
    pub(super) fn census(&mut self) {
        self.say(
            "A matrix that is maximal for a pattern without an outer line is maximal for the whole \
             pattern once a line of ones is added on that side. So a pattern fails if one of its \
             contiguous parts does. Each pattern none of whose parts has failed is either listed in \
             the certificate, or has there a maximal matrix whose weight is not that of its frame, \
             which is maximal too.",
        );
    }

    pub(super) fn pure(&mut self, step: &Proved, Pure { pattern, by, .. }: &Pure) {
        let earlier = self.premises(step).unwrap_or_default();
        let spine = |kind| format!("It is {} spine.", with_article(kind));
        self.say(match by {
            Reason::Line => "It is a single line.".into(),
            Reason::Plain { .. } => spine("plain"),
            Reason::Holed { .. } => spine("holed"),
            Reason::Bent { .. } => spine("bent"),
            Reason::Decreasing => {
                "Its ones are an antidiagonal, so this is a theorem of Jonsson.".into()
            }
            Reason::Sum(sizes) => {
                format!(
                    "It is the direct sum of {} blocks, which are pure by {earlier}.",
                    sizes.len()
                )
            }
            Reason::Image(_) => format!("It is the pattern of {earlier}, turned or reflected."),
            Reason::Layer { .. } => {
                format!("Each copy lies in one layer, and {earlier} applies to each layer.")
            }
            Reason::Margins => format!(
                "Its outer empty lines only keep the pattern of {earlier} away from the border."
            ),
        });
        if formula::matrix(pattern).is_none() {
            self.show(Drawing::unnamed(pattern));
        }
        match by {
            Reason::Plain { .. } | Reason::Holed { .. } | Reason::Bent { .. } => self.say_once(
                "A *spine* is a long row with at most one 1 above it and one below, but for a bend \
                 or a hole. In a maximal filling, each row has a fixed number of ones that could \
                 serve in the long row, and each column a fixed number of others. An arm above the \
                 row that is not at its left end needs a down-set, and one below that is not at its \
                 right end needs an up-set. The full proof is in `docs/characterisation.md` of the \
                 checker's source.",
            ),
            Reason::Sum(_) => self.say_once(
                "The *direct sum* of $A$ and $B$ has $B$ strictly after $A$ on every axis. In a \
                 maximal filling for it, the cells that have a copy \
                 of $A$ strictly before them form an up-set, on which it is maximal for $B$. It is \
                 maximal for $A$ on a down-set apart from that, and has only ones elsewhere. Each \
                 box belongs to just one of the two, so zeros and boxes both add up. On a board, that needs $A$ to be \
                 pure on down-sets, and $B$ on up-sets.",
            ),
            _ => {}
        }
    }

    pub(super) fn pure_count(&mut self, step: &Proved, PureCount { shape, reversed }: &PureCount) {
        let earlier = self.premises(step).unwrap_or_default();
        if !reversed.is_empty() {
            let lines = listed(reversed.iter().map(|&a| all_lines(self.dimension(), a)), "and");
            self.say(format!("Take the {lines} in reverse order, in the pattern too."));
        }
        let place = if shape.is_some() { "On this convex shape, by" } else { "By" };
        self.say(format!(
            "{place} {earlier}, a maximal matrix has a zero for each box, and ones in all other cells."
        ));
        if shape.is_none() {
            self.say("On a side of $n$, a box whose side is $k$ has $\\max(0, n-k+1)$ places.");
        }
    }

    pub(super) fn cropped(&mut self, step: &Proved, cropped: &Cropped) -> Result<()> {
        let part = self.family().patterns()[0].part(&cropped.at, &cropped.part)?;
        self.say(format!(
            "Let $Q$ be the contiguous part of $P$ that begins at ${}$ and is drawn below. The \
             matrix $N$ is maximal for $Q$, and $M$ adds a line of ones to it for each line that $Q$ \
             lacks.",
            tuple(cropped.at.iter().map(|x| x + 1))
        ));
        let padded = match step.lemma() {
            Lemma::Example { matrix, .. } => matrix.as_ref(),
            _ => None,
        };
        let drawn =
            [("Q", &part), ("N", &cropped.matrix)].into_iter().chain(padded.map(|m| ("M", m)));
        self.push(Block::Drawings(drawn.map(|(name, m)| Drawing::of(name, m)).collect_vec()));
        self.say_once(
            "A copy of $P$ in $M$ would have its $Q$ within $N$, and the added lines complete any \
             copy of $Q$ there to one of $P$. So $M$ is maximal for $P$.",
        );
        Ok(())
    }
}
