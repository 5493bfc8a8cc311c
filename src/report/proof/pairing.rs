//! A pairing that wins on every board of a kind.

use itertools::Itertools;

use super::Proof;
use super::game::numbered;
use crate::encode::game::{Axis, Scheme, Uniform};
use crate::error::Result;
use crate::matrix::{Board, Matrix};
use crate::notation::rule;
use crate::report::formula;
use crate::report::typeset::Block;
use crate::report::words::{all_lines, counted, line, listed};
use crate::rules::uniform::{PairedBoard, Pairing};

/// No larger board is drawn just as an example.
const EXAMPLE_CELLS: usize = 256;

impl Proof<'_> {
    pub(super) fn uniform_pairing(&mut self, Pairing { uniform, boards }: &Pairing) -> Result<()> {
        let scheme = Scheme::new(uniform.clone())?;
        self.define_pairing(&scheme)?;
        let (opponent, defender) = if uniform.opening.is_some() { (2, 1) } else { (1, 2) };
        let (start, illegal) = match uniform.opening {
            Some(_) => (" apart from the opening, which is 1", "the opening is illegal, or "),
            None => ("", ""),
        };
        self.say(format!(
            "Say that a matrix *respects* the pairing if the two cells of each pair are equal, and \
             all other cells are 0{start}. The pairing *fails* on a board if {illegal}some avoider \
             that respects it has a legal move that is in no pair, or whose partner is no legal \
             reply. If it does not fail, Player {defender} can answer every move of Player \
             {opponent} with its partner, and so wins."
        ));
        let sizes =
            boards.iter().map(|PairedBoard { size, .. }| format!("${}$", formula::size(size)));
        let both =
            if uniform.exchanged.is_some() { ", the same on both exchanged axes" } else { "" };
        self.say(format!(
            "Suppose that it fails on some board. Keep only the blocks that meet the {} of the \
             offending copy, or those of the move that is in no pair, and any others that are needed \
             to reach the least number{both}. What is left is a board of the same kind, in which each \
             cell keeps its partner. A submatrix of an avoider is an avoider, so the pairing fails \
             there too. A copy meets only a few blocks, so that board is among these: {}. On each of \
             them, a formula that asks for a failure is refuted.",
            if self.dimension() == 2 { "rows and columns" } else { "slices" },
            listed(sizes, "and"),
        ));
        Ok(())
    }

    fn define_pairing(&mut self, scheme: &Scheme) -> Result<()> {
        let Uniform { axes, exchanged, partners, opening } = scheme.uniform();
        let strategy = rule::strategy(scheme);
        if !strategy.contains(rule::UNNAMED) {
            self.say(format!("In words, the strategy is: {strategy}."));
        }
        self.say("To define the pairing, cut such a board into *blocks*.");
        let layouts = axes.iter().enumerate().map(|(a, axis)| layout(axes.len(), a, axis));
        self.push(Block::Bullets(layouts.collect()));

        let template = Board::new(&axes.iter().map(|axis| axis.side(1)).collect_vec())?;
        let opening = opening.as_ref().and_then(|at| template.cell_at(at));
        let position = Matrix::from_fn(&template, |cell| Some(cell) == opening)?;
        let swapped = exchanged.map_or(String::new(), |[a, b]| {
            format!(", except that the numbers of its blocks on axes {a} and {b} are exchanged")
        });
        let opens =
            " Player 1 opens on the marked cell, and neither it nor its partner is in a pair.";
        self.say(format!(
            "The *template* below has one block on each axis that has any. Its cells with equal \
             numbers are partners, and a cell without a number is its own. Every cell of a board \
             repeats a cell of the template. Its partner repeats that cell's partner, in the same \
             blocks{swapped}. Two different cells that are partners form a *pair*.{}",
            if opening.is_some() { opens } else { "" }
        ));
        let empty = Matrix::from_fn(&template, |_| false)?;
        self.show(numbered(&position, &partners.replies(&empty)?));

        let blocks =
            |axis: &Axis| usize::from(axis.least).max(if axis.step() == 1 { 3 } else { 2 });
        let example = Board::new(&axes.iter().map(|axis| axis.side(blocks(axis))).collect_vec());
        let example = example.ok().filter(|b| *b != template && b.cells() <= EXAMPLE_CELLS);
        if let Some(laid) = example.as_ref().and_then(|board| scheme.on(board)) {
            let (position, partners) = laid.listed()?;
            self.say(format!(
                "So on the ${}$ board the pairs are these.",
                formula::size(position.board())
            ));
            self.show(numbered(&position, &partners.replies(&position)?));
        }
        Ok(())
    }
}

/// The lines of one axis, in order.
fn layout(dimension: usize, number: usize, axis: &Axis) -> String {
    let Axis { first, block, centre, facing, last, least } = *axis;
    let noun = line(dimension, number);
    let all = all_lines(dimension, number);
    if axis.step() == 0 {
        return format!("The {all} are in no block, and their number is {}.", axis.side(0));
    }
    let m = format!("m_{{{}}}", number + 1);
    let runs = [
        (first, "in no block".into()),
        (block, format!(r"in each of the blocks $1, \ldots, {m}$")),
        (centre, "in no block".into()),
        (facing, format!(r"in each of the blocks ${m}, \ldots, 1$")),
        (last, "in no block".into()),
    ];
    let runs = runs.iter().filter(|run| run.0 > 0);
    let mut runs = runs.map(|(lines, place)| format!("{} {place}", counted((*lines).into(), noun)));
    format!(r"The {all} are, in order: {}. Here ${m} \ge {least}$.", runs.join(", then "))
}
