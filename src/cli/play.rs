//! `avoidsat play`

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

use super::describe;
use super::exit::Exit;
use super::query::{self, Patterns, Place};
use super::shell::Shell;
use crate::claim::Question;
use crate::error::{Attempt, Error, ErrorKind, Result, fail, require};
use crate::{Advice, Ask, Board, Game, Match, Request, Shape};

/// A larger board is not drawn, and is played only by a rule.
const MOST_CELLS: usize = 2500;
const LONGEST_LINE: u64 = 1000;

const EXAMPLES: &str = "\
Type a move as its coordinates, such as `2 3`, or `hint`, `undo` or `quit`.
--timeout is the solver's time for each move or hint [default: 5].

Examples:
  avoidsat play 11/11 --size 5
  avoidsat play 101/110 --size 4x6 --second";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    /// Begin from this position, with Player 1 to move
    #[arg(long, value_name = "MATRIX", value_hint = clap::ValueHint::FilePath)]
    from: Option<String>,
    #[command(flatten)]
    place: Place,
    /// Let the solver move first
    #[arg(long)]
    second: bool,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let request = Request {
            size: self.place.size.into_iter().collect(),
            from: self.from,
            cells: self.place.cells,
            copies: self.place.copies,
            ..Request::new(Ask::Game, self.patterns.patterns)
        };
        let plan = shell.read(|reader| reader.plan(&request))?;
        require!(!plan.is_range, Input, "play takes one size, not a range");
        let (family, question) = (&plan.patterns, &plan.questions[0]);
        let (Some(board), Question::Game { from, .. }) = (question.board(), question) else {
            fail!(Input, "play needs a board: give --size, --cells or --from");
        };
        let (search, shape) = (shell.search()?, question.shape());
        let mut game = match shape {
            Some(shape) => search.play_on(family, shape, from.as_ref()),
            None => {
                search.play(family, &from.as_ref().map_or(Game::on(board), Game::from_position))
            }
        }?;
        let drawn = board.cells() <= MOST_CELLS;
        require!(
            drawn || game.advice()? != Advice::Unknown,
            Limit,
            "no rule was found that decides this game, and without one play takes at most {MOST_CELLS} cells"
        );
        let (random, person) =
            (fastrand::Rng::with_seed(shell.shared.settings.seed), usize::from(self.second));
        let mut table = Table { shell, game, random, board, shape, drawn, person };
        table.say(&describe::patterns(shell.console.colour && !shell.shared.json, family))?;
        table.say(&format!("\n{}\n", table.help()))?;
        let played = table.play().unless_stopped()?;
        let winner = played.flatten();
        if winner.is_none() && drawn {
            table.say(&format!("\nTo go on later, use --from {}\n", table.game.position()?))?;
        } else if winner.is_none() && !table.game.moves().is_empty() {
            let moves =
                table.game.moves().iter().map(|at| format!("({})", at.iter().join(", "))).join(" ");
            table.say(&format!("\nThe moves were {moves}.\n"))?;
        }
        let mut summary = json!({
            "command": "play", "verdict": if winner.is_some() { "decided" } else { "unknown" },
            "patterns": family, "size": board, "certified": false, "assumptions": [],
            "winner": winner, "moves": table.game.moves(),
        });
        if winner.is_none() {
            summary["stopped"] = json!(if played.is_some() { "incomplete" } else { "interrupt" });
        }
        query::add_shape(&mut summary, shape);
        shell.console.print(summary, "")?;
        Ok(if played.is_some() { Exit::Answered } else { Exit::Unknown })
    }
}

/// A match between a person and the solver.
struct Table<'a> {
    shell: &'a Shell,
    game: Match,
    random: fastrand::Rng,
    board: &'a Board,
    shape: Option<&'a Shape>,
    drawn: bool,
    /// 0 if the person moves first, and 1 if second.
    person: usize,
}

impl Table<'_> {
    /// Under `--json`, standard output is kept for the summary.
    fn say(&self, text: &str) -> Result<()> {
        self.shell.console.progress.silence();
        match self.shell.shared.json {
            true => write!(io::stderr(), "{text}").map_err(|cause| Error::io("write", &cause)),
            false => self.shell.console.write(|out| out.write_all(text.as_bytes())),
        }
    }

    fn help(&self) -> String {
        let coordinates = match self.board.dimension() {
            2 => "row and column",
            3 => "layer, row and column",
            _ => "coordinates",
        };
        let key = match self.drawn {
            true => {
                "On the board, 1 is a one, . is open, and - is blocked. The last move is in brackets."
            }
            false => "The board is too large to draw.",
        };
        format!(
            "Turn a zero into a one. Whoever must create a pattern, or has no zero left, loses.\n\
             {key}\n\
             Type a cell's {coordinates}, such as `{}`, or `hint`, `undo` or `quit`.",
            self.board.position(0).iter().join(" ")
        )
    }

    /// Returns the winner, unless the person leaves first.
    fn play(&mut self) -> Result<Option<usize>> {
        loop {
            self.shell.interrupt.poll()?;
            let (mover, over) =
                (self.game.moves().len() % 2, self.game.some_legal_moves().is_empty());
            if self.drawn && (mover == self.person || over) {
                self.say(&self.drawing()?)?;
            }
            if over {
                self.say(match mover == self.person {
                    true => "You have no legal move. The solver wins.\n",
                    false => "The solver has no legal move. You win.\n",
                })?;
                return Ok(Some(2 - mover));
            }
            if mover != self.person {
                self.reply()?;
            } else if !self.ask()? {
                return Ok(None);
            }
        }
    }

    fn reply(&mut self) -> Result<()> {
        let mut legal =
            if self.drawn { self.game.legal_moves()? } else { self.game.some_legal_moves() };
        let guess = legal.swap_remove(self.random.usize(..legal.len()));
        let (at, remark) = match self.game.advice()? {
            Advice::Wins(at) => (at, ""),
            Advice::Loses => (guess, ""),
            Advice::Unknown => (guess, ", which is a guess"),
        };
        self.say(&format!("The solver plays ({}){remark}.\n", at.iter().join(", ")))?;
        self.game.play(&at)
    }

    /// Asks until the person moves or undoes a move. Returns false if they leave.
    fn ask(&mut self) -> Result<bool> {
        loop {
            self.say("Your move: ")?;
            let line = self.read_line()?;
            if line.is_empty() {
                return Ok(false);
            }
            let remark = match String::from_utf8_lossy(&line).trim().to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(false),
                "help" | "?" => self.help(),
                "hint" | "h" => match self.game.advice()? {
                    Advice::Wins(at) => format!("({}) wins.", at.iter().join(", ")),
                    Advice::Loses => "Every move loses against the best play.".into(),
                    Advice::Unknown => "The solver could not settle this position.".into(),
                },
                "undo" | "u" if self.game.moves().len() >= 2 => {
                    self.game.undo()?;
                    return self.game.undo().map(|()| true);
                }
                "undo" | "u" => "You have made no move to undo.".into(),
                text => match self.read_move(text).and_then(|at| self.game.play(&at)) {
                    Err(cause) if cause.kind() == ErrorKind::Input => format!("{cause}."),
                    outcome => return outcome.map(|()| true),
                },
            };
            self.say(&format!("{remark}\n"))?;
        }
    }

    /// Reads on another thread, so that Ctrl-C is noticed while nothing is typed.
    fn read_line(&self) -> Result<Vec<u8>> {
        let (sender, typed) = mpsc::channel();
        let read = move || {
            let mut line = Vec::new();
            let outcome = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
            sender.send(outcome.map(|_| line))
        };
        let unreadable = |cause| Error::io("read standard input", &cause);
        thread::Builder::new().spawn(read).map_err(unreadable)?;
        loop {
            self.shell.interrupt.poll()?;
            if let Ok(line) = typed.recv_timeout(Duration::from_millis(50)) {
                return line.map_err(unreadable);
            }
        }
    }

    fn read_move(&self, text: &str) -> Result<Vec<usize>> {
        let parts = text.split([' ', '\t', ',', '(', ')', '[', ']']).filter(|p| !p.is_empty());
        let at: Vec<usize> = parts.map(str::parse).try_collect().unwrap_or_default();
        let count = self.board.dimension();
        require!(at.len() == count, Input, "Type {count} numbers, or `hint`, `undo` or `quit`");
        Ok(at)
    }

    /// The board with its rows and columns numbered, a layer at a time.
    fn drawing(&self) -> Result<String> {
        let (board, legal, last) = (self.board, self.game.legal_moves()?, self.game.moves().pop());
        let position = self.game.position()?;
        let (outer, &[rows, columns]) = board.sides().split_last_chunk().expect("two axes");
        let symbol = |cell: usize| match position.get(cell) {
            true if last == Some(board.position(cell)) => "[1]",
            true => " 1 ",
            false if legal.binary_search(&board.position(cell)).is_ok() => " . ",
            false if self.shape.is_some_and(|shape| !shape.cells().get(cell)) => "   ",
            false => " - ",
        };
        let mut lines = Vec::new();
        for first in (0..board.cells()).step_by(rows * columns) {
            lines.push(String::new());
            if !outer.is_empty() {
                lines.push(format!(
                    "layer {}",
                    board.position(first)[..outer.len()].iter().join(" ")
                ));
            }
            lines.push(format!("    {}", (1..=columns).map(|j| format!("{j:>2} ")).join("")));
            for row in 0..rows {
                let cells = (0..columns).map(|column| symbol(first + row * columns + column));
                lines.push(format!("{:>3} {}", row + 1, cells.format("")));
            }
        }
        Ok(lines.iter().map(|line| format!("{}\n", line.trim_end())).join(""))
    }
}
