//! `avoidsat game`

use super::input::{self, Patterns};
use super::range::each_board;
use super::shell::{Answer, Exit, Shell};
use crate::certificate::Verdict;
use crate::check::game::{Game, question};
use crate::error::{Result, require};
use crate::matrix::{Family, Matrix, Size};
use crate::notation::sizes::Sizes;
use crate::search::fixed::keep_theorem;
use crate::search::game::{self, Method};

const EXAMPLES: &str = "\
Players turn a zero into a one in turn. Whoever creates a pattern, or has no zero left, loses.

Examples:
  avoidsat game 11/11 --size 3..6          Who wins on these boards?
  avoidsat game 10/01                      Who wins on every board?
  avoidsat game 11/11 --from 110/000/001   Who wins from this position?
  avoidsat game 11/11 --size 4 --players 3";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum MethodName {
    /// Whichever of the others suits the game
    Auto,
    /// Every game ends with the same player
    Parity,
    /// An opening, then every move answered by its partner
    Pairing,
    /// A strategy graph that answers every move
    Graph,
    /// The checker works out every position; for up to 36 cells
    Table,
}

/// Where a game begins.
#[derive(clap::Args)]
pub(super) struct Start {
    /// The board: 6, 4x7 or 3x3x3; for `game`, also a range such as 3..8
    #[arg(long, value_name = "S")]
    size: Option<String>,
    /// Begin from this position, with Player 1 to move
    #[arg(long, value_name = "MATRIX", value_hint = clap::ValueHint::FilePath)]
    from: Option<String>,
}

impl Start {
    /// The boards, if any are named, and the position.
    pub fn read(&self, family: &Family) -> Result<(Option<Sizes>, Option<Matrix>)> {
        let sizes = self.size.as_ref().map(|size| Sizes::parse(size, family)).transpose()?;
        let Some(from) = self.from.as_deref().map(input::matrix).transpose()? else {
            return Ok((sizes, None));
        };
        let boards = vec![from.board().clone()];
        require!(
            sizes.is_none_or(|sizes| sizes.boards == boards),
            Input,
            "the position is {}, which --size contradicts",
            from.board()
        );
        Ok((Some(Sizes { boards, is_range: false }), Some(from)))
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    #[command(flatten)]
    start: Start,
    /// How many take turns
    #[arg(long, value_name = "K", default_value_t = 2)]
    players: usize,
    /// The kind of evidence to look for
    #[arg(long, default_value = "auto")]
    method: MethodName,
    /// Certify the outcome by one formula and its proof, which outside checkers can read
    #[arg(long, conflicts_with = "method")]
    unroll: bool,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let (family, players, method) = (&self.patterns.family()?, self.players, self.method());
        let (Some(sizes), from) = self.start.read(family)? else {
            let general = matches!(method, Method::Auto | Method::Parity);
            require!(general, Input, "this method is for one board: give --size or --from");
            shell.reserve(&question(family, Size::All, players), None)?;
            let verified = game::every_board(&shell.context(true)?, family, players)?;
            return shell.answer(&Answer::new("game", verified));
        };
        let first = Game { family, board: &sizes.boards[0], from: from.as_ref(), players };
        game::require_playable(&first)?;
        shell.reserve(&first.question(), Some(&sizes))?;
        let mut context = shell.context(false)?;
        each_board(shell, &context.budget.clone(), &sizes, |board| {
            let verified = game::solve(&context, &Game { board, ..first }, method)?;
            keep_theorem(&mut context, &verified);
            let gave_up = verified.verdict() == Verdict::Unknown && context.budget.poll().is_ok();
            let note = match method {
                Method::Parity if gave_up => Some("No proof was found that parity decides it."),
                Method::Pairing if gave_up => Some("No winning pairing was found."),
                _ => None,
            };
            let notes = note.into_iter().map(String::from).collect();
            let answer =
                Answer { notes, in_range: sizes.is_range, ..Answer::new("game", verified) };
            shell.answer(&answer)
        })
    }

    fn method(&self) -> Method {
        match self.method {
            _ if self.unroll => Method::Unrolled,
            MethodName::Auto => Method::Auto,
            MethodName::Parity => Method::Parity,
            MethodName::Pairing => Method::Pairing,
            MethodName::Graph => Method::Graph,
            MethodName::Table => Method::Table,
        }
    }
}
