//! `avoidsat game`

mod table;

use std::path::PathBuf;

use serde_json::json;

use self::table::{Format, Table};
use super::exit::Exit;
use super::input::{self, Patterns};
use super::keep::output::Growing;
use super::range::each_board;
use super::shape::ShapeOptions;
use super::shaped;
use super::shell::{Reply, Shell};
use crate::error::{ErrorKind, Result, require};
use crate::fact::Question;
use crate::matrix::Size;
use crate::notation::sizes::Sizes;
use crate::{Answer, Board, Family, Game, GameMethod, Matrix, Shape, Stopped, Study};

const EXAMPLES: &str = "\
Players turn a zero into a one in turn. Whoever creates a pattern, or has no zero left, loses.

Examples:
  avoidsat game 11/11 --size 3..6          Who wins on these boards?
  avoidsat game 10/01                      Who wins on every board?
  avoidsat game 111/111 --method pairing   On which kinds of board does a pairing win?
  avoidsat game 11/11 --from 110/000/001   Who wins from this position?
  avoidsat game 11/11 --size 4 --players 3
  avoidsat game 11/11 --size 2..5x2..8 --table latex -o grid.tex";

/// Where a game begins.
#[derive(clap::Args)]
pub(super) struct Start {
    /// The board: 6, 4x7 or 3x3x3; for `game`, also a range such as 3..8
    #[arg(long, value_name = "S")]
    size: Option<String>,
    /// Begin from this position, with Player 1 to move
    #[arg(long, value_name = "MATRIX", value_hint = clap::ValueHint::FilePath)]
    from: Option<String>,
    #[command(flatten)]
    shape: ShapeOptions,
}

impl Start {
    /// The shape, if one is given, and the position on it.
    pub fn read_shaped(&self, family: &Family) -> Result<Option<(Shape, Option<Matrix>)>> {
        let Some(shape) = self.shape.read(family, self.size.as_deref())? else { return Ok(None) };
        let from = self.from.as_deref().map(input::matrix).transpose()?;
        from.iter().try_for_each(|from| shape.require_holds(from))?;
        Ok(Some((shape, from)))
    }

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
    /// Write the answers as a table; a range on two axes gives a grid
    #[arg(long, value_name = "FORMAT", requires = "size")]
    table: Option<Format>,
    /// Write the table to this file, not to standard output
    #[arg(short, long, value_name = "FILE", requires = "table")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let (family, players) = (&self.patterns.family()?, self.players);
        let method = if self.unroll { GameMethod::Unrolled } else { self.method };
        if let Some((shape, from)) = self.start.read_shaped(family)? {
            require!(
                self.table.is_none(),
                Input,
                "--table is for full boards, and a shape has one answer"
            );
            let question = Question::Game {
                size: Size::Board(shape.board().clone()),
                players,
                from: from.clone(),
            };
            let answer = shaped::study(shell, family, &shape, question, false)?.game(
                from.as_ref(),
                players,
                method,
            )?;
            return shell.answer(Reply { notes: notes(&answer, method), ..answer.into() });
        }
        let (Some(sizes), from) = self.start.read(family)? else {
            return every_board(shell, family, players, method);
        };
        let printed = self.table.is_some() && self.output.is_none();
        require!(
            !printed || !shell.shared.json,
            Input,
            "--table and --json both write to standard output; give the table a file with -o"
        );
        let table = |format| Table::new(format, family, &sizes.boards, players);
        let mut table = self.table.map(table).transpose()?;
        let on = |board: &Board| {
            from.as_ref().map_or(Game::on(board), Game::from_position).players(players)
        };
        shell.keeper.reserve_each(family, &sizes, |board| on(&board).with(family).question())?;
        let mut file = self
            .output
            .as_deref()
            .map(|path| Growing::new(path, &sizes.boards, shell.shared.force))
            .transpose()?;
        let mut study = shell.search()?.study(family);
        if sizes.is_range && players == 2 && method == GameMethod::Auto {
            study.prepare_games(&sizes.boards)?;
        }
        let print = |shell: &Shell, text: &str| match printed {
            true => shell.console.write(|out| out.write_all(text.as_bytes())),
            false => Ok(()),
        };
        print(shell, table.as_ref().map_or("", Table::text))?;
        let exit = each_board(shell, study, &sizes, |shell, study, board| {
            let exit = match (study.game(&on(board), method), &mut table) {
                (Ok(answer), table) => {
                    let row = table.as_mut().map(|table| table.add(Some(&answer)));
                    let notes = notes(&answer, method);
                    let reply = Reply { notes, in_range: sizes.is_range, ..answer.into() };
                    match row.filter(|_| printed) {
                        Some(row) => shell.answer_as(&reply, &row),
                        None => shell.answer(reply),
                    }
                }
                // A table has a place for every board, and a later one may fall to a rule.
                (Err(cause), Some(table)) if cause.kind() == ErrorKind::Limit => {
                    shell.console.note(format_args!("{board} is left open: {cause}"));
                    print(shell, &table.add(None)).map(|()| Exit::Unknown)
                }
                (Err(cause), _) if cause.kind() == ErrorKind::Stopped && from.is_some() => {
                    unchecked(shell, family, board, players, study).and(Err(cause))
                }
                (Err(cause), _) => Err(cause),
            };
            let both = file.as_mut().zip(table.as_ref());
            both.map_or(Ok(()), |(file, table)| file.update(|out| table.write(out))).and(exit)
        });
        let Some(table) = table else { return exit };
        let saved = file.map_or(Ok(()), |file| file.finish(|out| table.write(out)));
        print(shell, &table.ending()).and(saved).and(exit)
    }
}

fn every_board(
    shell: &mut Shell,
    family: &Family,
    players: usize,
    method: GameMethod,
) -> Result<Exit> {
    let general = matches!(method, GameMethod::Auto | GameMethod::Parity | GameMethod::Pairing);
    require!(general, Input, "this method is for one board: give --size or --from");
    require!(
        method != GameMethod::Pairing || players == 2,
        Input,
        "pairings are for two players only"
    );
    shell.keeper.reserve(family, &Question::Game { size: Size::All, players, from: None })?;
    shell.answer(match method {
        GameMethod::Pairing => shell.search()?.game_pairings(family)?,
        _ => shell.search()?.game_on_every_board(family, players)?,
    })
}

/// The object for a position whose own check was stopped, so that there is no certificate.
fn unchecked(
    shell: &Shell,
    family: &Family,
    board: &Board,
    players: usize,
    study: &Study,
) -> Result<()> {
    let object = json!({
        "command": "game", "patterns": family, "size": board, "verdict": "unknown",
        "players": players, "certified": false, "assumptions": [],
        "stopped": study.stopped().to_string(),
    });
    shell.console.print(object, "")
}

fn notes(answer: &Answer, method: GameMethod) -> Vec<String> {
    match (answer.stopped(), method) {
        (Some(Stopped::Incomplete), GameMethod::Parity) => {
            vec!["No proof was found that parity decides it.".into()]
        }
        (Some(Stopped::Incomplete), GameMethod::Pairing) => {
            vec!["No winning pairing was found.".into()]
        }
        _ => Vec::new(),
    }
}
