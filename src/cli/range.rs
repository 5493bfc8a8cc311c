//! Answering for each board of a size range.

use super::exit::Exit;
use super::shell::Shell;
use crate::error::Result;
use crate::notation::sizes::Sizes;
use crate::{Board, Study};

/// Once time has run out, so many more boards get what can be said without a search. That takes
/// moments for each, but a range may have very many.
const LATE_BOARDS: usize = 100;

/// Answers for each board in turn, until the user interrupts or the time is long spent.
pub(super) fn each_board(
    shell: &mut Shell,
    mut study: Study,
    sizes: &Sizes,
    mut answer: impl FnMut(&mut Shell, &mut Study, &Board) -> Result<Exit>,
) -> Result<Exit> {
    let (mut exit, mut late) = (Exit::Answered, 0);
    for (done, board) in sizes.boards.iter().enumerate() {
        if let Err(cause) = study.poll() {
            late += 1;
            if late > LATE_BOARDS || (done > 0 && shell.interrupt.is_raised()) {
                shell
                    .console
                    .note(format_args!("{cause}: the range has no answers from {board} on"));
                return Ok(exit.max(Exit::Unknown));
            }
        }
        exit = exit.max(answer(shell, &mut study, board)?);
    }
    Ok(exit)
}
