//! The arguments for the order of ex.

use itertools::Itertools;

use super::Proof;
use crate::error::Result;
use crate::matrix::{Board, Matrix};
use crate::report::formula::indexed;
use crate::report::typeset::Block;
use crate::report::words::listed;
use crate::rules::growth::{Automatic, Cut, Edge, Ending, Reduction, squeezed};
use crate::scan::automaton::State;

impl Proof<'_> {
    pub(super) fn cycles(&mut self, parts: &[Matrix]) -> Result<()> {
        self.parts(parts)?;
        let numbers = |part: Matrix| {
            let sides = part.board().sides();
            format!("$({}, {}, {})$", part.weight(), sides[0], sides[1])
        };
        let numbers: Vec<_> = parts.iter().map(squeezed).map_ok(numbers).try_collect()?;
        let numbers = listed(numbers.into_iter().unique(), "or");
        self.say(format!(
            "Such a part has $m$ ones on $r$ rows and $c$ columns, where $(m, r, c)$ is {numbers}."
        ));
        self.say(
            "Let $e$ be the largest value of $(r+c-2)/(m-1)$. Make each cell a 1 with probability $n^{-e}/t$, for a large constant $t$. \
             The expected number of copies is then at most half that of the ones. Delete a 1 from \
             each copy, which leaves the order $n^{(2-e)}$.",
        );
        Ok(())
    }

    pub(super) fn automatic(
        &mut self,
        Automatic { parts, matrices, .. }: &Automatic,
    ) -> Result<()> {
        let names = self.parts(parts)?;
        let weight =
            |k| Board::new(&[matrices.base.pow(k); 2]).map(|board| matrices.weight(&board));
        let weights: Vec<usize> = (1..=5).map(weight).try_collect()?;
        self.say(format!(
            "Number the rows and columns from 0, with $k$ digits in base {}. This automaton starts in \
             state 0, and reads the digits of a row and a column in pairs, from the highest. The cell \
             is 1 if there is a move for each pair, and the last state accepts. For every $k$ the \
             matrix has no copy of {names}. A count of paths gives the order of its weight, which for \
             $k = 1$ to 5 is {}.",
            matrices.base,
            listed(weights, "and")
        ));
        let mut table = vec![["State", "Accepts", "Moves"].map(String::from).into()];
        for (state, moves) in matrices.moves().iter().enumerate() {
            let accepts = matrices.automaton.is_accepting(state as State);
            let moves =
                moves.iter().map(|(i, j, next)| format!("$({i},{j})$ to {next}")).join(", ");
            if accepts || !moves.is_empty() {
                table.push(vec![
                    state.to_string(),
                    if accepts { "yes" } else { "no" }.into(),
                    moves,
                ]);
            }
        }
        self.push(Block::Table(table));
        Ok(())
    }

    pub(super) fn alternation(&mut self, parts: &[Matrix]) -> Result<()> {
        self.parts(parts)?;
        self.say(
            r"By a theorem of Hart and Sharir, some sequence over $n$ symbols has length
             $\Omega(n \alpha(n))$, no equal neighbours, and no subsequence *ababa*. That theorem is
             cited, and not machine-checked. Number the symbols as they first appear. The sequence
             then falls into at most $2n+1$ decreasing runs. The matrix with a row for each symbol
             and a column for each run, suitably turned, avoids what was just drawn: a copy would
             give *ababa*, together with two first appearances."
                .split_whitespace()
                .join(" "),
        );
        self.cites = true;
        Ok(())
    }

    /// Draws the parts, and returns their names.
    fn parts(&mut self, parts: &[Matrix]) -> Result<String> {
        let parts: Vec<_> = parts.iter().map(squeezed).try_collect()?;
        let parts = parts.into_iter().unique().collect_vec();
        let names = listed(indexed('Q', parts.len()).map(|name| format!("${name}$")), "or");
        let subject = if self.family().single().is_some() { "$P$" } else { "Each pattern" };
        self.say(format!("{subject} contains {names}."));
        self.show_all('Q', &parts, None);
        Ok(names)
    }

    pub(super) fn reduction(
        &mut self,
        Reduction { pattern, cuts, then }: &Reduction,
    ) -> Result<()> {
        let mut stages = vec![squeezed(pattern)?];
        for cut in cuts {
            stages.push(cut.apply(&stages[stages.len() - 1])?);
        }
        let subject = if self.family().single().is_some() { "$P$" } else { "one of the patterns" };
        self.say(match cuts.is_empty() {
            _ if stages[0] != *pattern => {
                format!("Begin with {subject}, without its empty lines, which change no order.")
            }
            true => format!("Consider {subject}."),
            false => format!("Begin with {subject}."),
        });
        let words = |cut: &Cut| match *cut {
            Cut::Fold(edge) => format!("fold the {}", line(edge)),
            Cut::Drop(edge) => format!("drop the {}", line(edge)),
        };
        if !cuts.is_empty() {
            self.say(format!("In turn, {}.", listed(cuts.iter().map(words), "and")));
        }
        self.show_all('R', &stages, None);
        if cuts.iter().any(|cut| matches!(cut, Cut::Fold(_))) {
            self.say(
                "*Folding* moves the only 1 of an outer line to the next line. That costs $n$ ones: \
                 delete the outermost 1 of each line across it, and an avoider avoids the folded \
                 pattern.",
            );
        }
        if cuts.iter().any(|cut| matches!(cut, Cut::Drop(_))) {
            self.say(
                "*Dropping* removes an outer line that has one 1, say the last column. That costs a \
                 factor of $\\log n$: halve the columns, and the rows that have a 1 in the right half \
                 avoid the smaller pattern in the left half. All other ones lie in two matrices of \
                 half the width that share no row.",
            );
        }
        self.say(match then {
            Ending::Counting => {
                "Let the pattern that is left have $s$ lines on its shorter side. In an avoider, any \
                 $s$ such lines share their ones in a bounded number of places. Counting these sets, \
                 as Kővári, Sós and Turán do, gives the order $n^{(2-1/s)}$."
            }
            Ending::Bars => {
                "Turn the pattern that is left so that its second row has ones only to the sides of \
                 all the others. In an avoider, delete a few ones at both ends of each row, and draw a \
                 bar over those that remain. Each 1, but the last two of its column, looks down on a \
                 first bar. The pairs of bars that see each other form a planar graph, and too many \
                 ones for one pair would make a copy. So the ones are $O(n)$."
            }
            Ending::Permutation => {
                "The pattern that is left lies in a tuple permutation matrix, for which ex is linear: \
                 see Geneson and Tian, *Extremal functions of forbidden multidimensional matrices*. \
                 That theorem is cited, and not machine-checked."
            }
        });
        if let (Ending::Counting, Some(left)) = (then, stages.last()) {
            let sides = left.board().sides();
            self.say(format!("Here $s = {}$.", sides[0].min(sides[1])));
        }
        self.cites |= *then == Ending::Permutation;
        Ok(())
    }
}

fn line(edge: Edge) -> &'static str {
    match edge {
        Edge::FirstRow => "first row",
        Edge::LastRow => "last row",
        Edge::FirstColumn => "first column",
        Edge::LastColumn => "last column",
    }
}
