//! `avoidsat game`

use super::exit::Exit;
use super::input::{self, Patterns};
use super::range::each_board;
use super::shell::{Reply, Shell};
use crate::error::{Result, require};
use crate::fact::Question;
use crate::matrix::Size;
use crate::notation::sizes::Sizes;
use crate::{Board, Family, Game, GameMethod, Matrix, Stopped};

const EXAMPLES: &str = "\
Players turn a zero into a one in turn. Whoever creates a pattern, or has no zero left, loses.

Examples:
  avoidsat game 11/11 --size 3..6          Who wins on these boards?
  avoidsat game 10/01                      Who wins on every board?
  avoidsat game 11/11 --from 110/000/001   Who wins from this position?
  avoidsat game 11/11 --size 4 --players 3";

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
    method: GameMethod,
    /// Certify the outcome by one formula and its proof, which outside checkers can read
    #[arg(long, conflicts_with = "method")]
    unroll: bool,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let (family, players) = (&self.patterns.family()?, self.players);
        let method = if self.unroll { GameMethod::Unrolled } else { self.method };
        let (Some(sizes), from) = self.start.read(family)? else {
            let general = matches!(method, GameMethod::Auto | GameMethod::Parity);
            require!(general, Input, "this method is for one board: give --size or --from");
            shell
                .keeper
                .reserve(family, &Question::Game { size: Size::All, players, from: None })?;
            return shell.answer(shell.search()?.game_on_every_board(family, players)?);
        };
        let on = |board: &Board| {
            from.as_ref().map_or(Game::on(board), Game::from_position).players(players)
        };
        shell.keeper.reserve_each(family, &sizes, |board| on(&board).with(family).question())?;
        let study = shell.search()?.study(family);
        each_board(shell, study, &sizes, |shell, study, board| {
            let answer = study.game(&on(board), method)?;
            let note = match (answer.stopped(), method) {
                (Some(Stopped::Incomplete), GameMethod::Parity) => {
                    Some("No proof was found that parity decides it.")
                }
                (Some(Stopped::Incomplete), GameMethod::Pairing) => {
                    Some("No winning pairing was found.")
                }
                _ => None,
            };
            let notes = note.into_iter().map(String::from).collect();
            shell.answer(Reply { notes, in_range: sizes.is_range, ..answer.into() })
        })
    }
}
