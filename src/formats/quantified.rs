//! True iff Player 1 has a winning strategy. See `encodings/game.md`.

use std::io::{self, Write};

use itertools::Itertools;

use super::dimacs::write_clause;
use crate::encode::game::{at_most_one, legal, meet, union};
use crate::encode::{Builder, Cnf, FALSE, Lit, TRUE};
use crate::error::Result;
use crate::matrix::Matrix;
use crate::stop::Stop;

/// A quantified Boolean formula in prenex form.
pub(crate) struct Qbf {
    /// The variables that Player 2 sets, in ascending order.
    universal: Vec<Lit>,
    pub cnf: Cnf,
}

/// Variables 1 to N say which cell Player 1 takes first. Only the `available` cells may be taken,
/// and `blocked` gives a literal for each cell of a matrix that says whether it is blocked.
pub(crate) fn quantified(
    available: &Matrix,
    stop: &Stop,
    blocked: impl Fn(&mut Builder, &[Lit]) -> Result<Vec<Lit>>,
) -> Result<Qbf> {
    let board = available.board();
    let (mut builder, first) = Builder::over(board, stop)?;
    let size = board.cells();
    builder.expect(10.0 * (size as f64).powi(2))?;
    let mut universal = Vec::new();
    let mut cells = vec![FALSE; size];
    // Whether every move of Player 2 so far was legal. If not, Player 1 has won.
    let mut running = TRUE;
    for turn in 0..size {
        let mut blocked = blocked(&mut builder, &cells)?;
        available.entries().iter().positions(|there| !there).for_each(|cell| blocked[cell] = TRUE);
        let open = legal(&mut builder, &cells, &blocked);
        let chosen = match turn {
            0 => first.clone(),
            _ if turn % 2 == 0 => (0..size).map(|_| builder.fresh()).collect(),
            _ => {
                let bits = (0..=(size - 1).ilog2()).map(|_| builder.fresh()).collect_vec();
                universal.extend(&bits);
                (0..size).map(|cell| spells(&mut builder, &bits, cell)).collect()
            }
        };
        let allowed = meet(&mut builder, &chosen, &open);
        if turn % 2 == 0 {
            let moved = at_most_one(&mut builder, &chosen);
            builder.clause([moved]);
            builder.clause([-running, allowed]);
        } else {
            running = builder.and([running, allowed]);
        }
        cells = union(&mut builder, &cells, &chosen);
    }
    // The board is full, and whoever is to move loses.
    if size.is_multiple_of(2) {
        builder.clause([-running]);
    }
    Ok(Qbf { universal, cnf: builder.finish("game", 1)?.cnf })
}

/// Whether the bits, lowest first, are those of the number.
fn spells(builder: &mut Builder, bits: &[Lit], number: usize) -> Lit {
    builder.and(bits.iter().enumerate().map(|(i, &b)| if number >> i & 1 == 1 { b } else { -b }))
}

impl Qbf {
    /// Writes QDIMACS. Just the variables that the clauses use are bound, in the order of their
    /// numbers, so each gate follows its inputs.
    pub fn write(&self, out: &mut impl Write, comments: &[String]) -> io::Result<()> {
        let Self { universal, cnf } = self;
        comments.iter().try_for_each(|comment| writeln!(out, "c {comment}"))?;
        writeln!(out, "p cnf {} {}", cnf.variables(), cnf.len())?;
        let mut used = vec![false; cnf.variables() + 1];
        cnf.clauses().flatten().for_each(|literal| used[literal.unsigned_abs() as usize] = true);
        let variables = used.iter().positions(|&used| used).map(|variable| variable as Lit);
        for (for_all, block) in &variables.chunk_by(|v| universal.binary_search(v).is_ok()) {
            out.write_all(if for_all { b"a " } else { b"e " })?;
            write_clause(out, &block.collect_vec())?;
        }
        cnf.clauses().try_for_each(|clause| write_clause(out, clause))
    }
}
