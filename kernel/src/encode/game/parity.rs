//! Satisfiable iff some game from the position does not last `moves` moves, modulo the number of
//! players. See `encodings/game-parity.md`.

use itertools::Itertools;

use crate::encode::{Builder, Containment, FALSE, Formula, TRUE};
use crate::error::Result;
use crate::matrix::{Family, Matrix, Objective};
use crate::stop::Stop;

/// `moves` must be less than `players`.
pub fn parity(
    family: &Family,
    position: &Matrix,
    players: usize,
    moves: usize,
    containment: &Containment,
    stop: &Stop,
) -> Result<Formula> {
    let (mut builder, mut cells) = Builder::over(position.board(), stop)?;
    position.ones().for_each(|cell| cells[cell] = TRUE);
    containment.require(Objective::Sat, &mut builder, family, position.board(), &cells)?;
    builder.expect(9.0 * (players * cells.len()) as f64)?;
    // Entry r says that the cells read so far hold r new ones, modulo the number of players.
    let mut count = (0..players).map(|r| if r == 0 { TRUE } else { FALSE }).collect_vec();
    for &one in cells.iter().filter(|&&cell| cell != TRUE) {
        let next = |r: usize| {
            let stays = builder.and([-one, count[r]]);
            let steps = builder.and([one, count[(r + players - 1) % players]]);
            builder.or([stays, steps])
        };
        count = (0..if players == 2 { 1 } else { players }).map(next).collect();
        if players == 2 {
            count.push(-count[0]);
        }
    }
    builder.clause([-count[moves]]);
    builder.finish("game-parity", 1)
}
