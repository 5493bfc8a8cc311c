//! Satisfiable iff some avoider that respects a pairing has a legal move whose partner is no legal
//! reply. See `encodings/game-pairing.md`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{at_most_one, legal, meet, union};
use crate::encode::{Builder, Containment, FALSE, Formula, Lit, TRUE};
use crate::error::{Result, require};
use crate::matrix::{Family, Matrix, copies};
use crate::stop::Stop;

/// Each cell's partner. Cells are numbered in row-major order, from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Partners(pub Vec<usize>);

impl Partners {
    /// The reply to each cell, counting from 0. There is none for a cell that is its own partner,
    /// or if either is 1 in the position. Refuses a map that is no involution.
    pub fn replies(&self, position: &Matrix) -> Result<Vec<Option<usize>>> {
        let board = position.board();
        let cells = board.cells();
        require!(
            self.0.len() == cells && self.0.iter().all(|partner| (1..=cells).contains(partner)),
            Input,
            "the pairing must give each of the {cells} cells a partner on the board"
        );
        let reply = |cell: usize| {
            let partner = self.0[cell] - 1;
            let back = self.0[partner] - 1;
            require!(
                back == cell,
                Input,
                "the pairing is no involution: it takes {} to {}, and that to {}",
                board.name(cell),
                board.name(partner),
                board.name(back)
            );
            Ok((partner != cell && !position.get(cell) && !position.get(partner))
                .then_some(partner))
        };
        (0..cells).map(reply).collect()
    }
}

pub fn pairing(
    family: &Family,
    position: &Matrix,
    partners: &Partners,
    containment: &Containment,
    stop: &Stop,
) -> Result<Formula> {
    let (board, replies) = (position.board(), partners.replies(position)?);
    let (mut builder, variables) = Builder::over(board, stop)?;
    let entry = |cell: usize| match replies[cell] {
        Some(reply) => variables[cell.min(reply)],
        None if position.get(cell) => TRUE,
        None => FALSE,
    };
    let cells = (0..board.cells()).map(entry).collect_vec();
    let blocked = containment.blocked(&mut builder, family, board, &cells)?;
    for (&one, &blocked) in cells.iter().zip(&blocked) {
        builder.clause([-one, -blocked]);
    }
    let legal = legal(&mut builder, &cells, &blocked);
    if *containment == Containment::Direct {
        let spoiled = spoiled(&mut builder, family, position, &replies, &cells)?;
        let beaten = meet(&mut builder, &legal, &spoiled);
        builder.clause([beaten]);
    } else {
        // One move is chosen, so that one more circuit serves for all.
        let chosen = cells.iter().map(|_| builder.fresh()).collect_vec();
        let moved = at_most_one(&mut builder, &chosen);
        builder.clause([moved]);
        let after = union(&mut builder, &cells, &chosen);
        let blocked = containment.blocked(&mut builder, family, board, &after)?;
        for (cell, &chosen) in chosen.iter().enumerate() {
            builder.clause([-chosen, legal[cell]]);
            builder.clause([-chosen, replies[cell].map_or(TRUE, |reply| blocked[reply])]);
        }
    }
    builder.finish("game-pairing", 1)
}

/// For each cell, whether it has no reply, or it and its reply together would complete a copy
/// through the reply.
fn spoiled(
    builder: &mut Builder,
    family: &Family,
    position: &Matrix,
    replies: &[Option<usize>],
    cells: &[Lit],
) -> Result<Vec<Lit>> {
    let unanswered = |reply: &Option<usize>| vec![if reply.is_none() { TRUE } else { FALSE }];
    let mut reasons = replies.iter().map(unanswered).collect_vec();
    copies(family, position.board(), &builder.stop(), |copy| {
        for &reply in copy {
            if let Some(cell) = replies[reply] {
                let rest = copy.iter().filter(|&&other| other != cell && other != reply);
                reasons[cell].push(builder.and(rest.map(|&other| cells[other])));
            }
        }
    })?;
    Ok(reasons.into_iter().map(|reasons| builder.or(reasons)).collect())
}
