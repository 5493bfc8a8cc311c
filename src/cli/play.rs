//! `avoidsat play`

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

use super::describe;
use super::game::Start;
use super::input::Patterns;
use super::shell::{Exit, Shell};
use crate::check::game::Game;
use crate::check::game::rules::Position;
use crate::error::{Attempt, Error, Result, fail, require};
use crate::matrix::{Board, Survey};
use crate::search::fixed::keep_theorem;
use crate::search::game;
use crate::solve::Budget;

const THINKING_TIME: Duration = Duration::from_secs(5);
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
    #[command(flatten)]
    start: Start,
    /// Let the solver move first
    #[arg(long)]
    second: bool,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let family = &self.patterns.family()?;
        let (Some(sizes), from) = self.start.read(family)? else {
            fail!(Input, "play needs a board: give --size or --from");
        };
        require!(!sizes.is_range, Input, "play takes one size, not a range");
        let board = &sizes.boards[0];
        require!(board.cells() <= MOST_CELLS, Limit, "play draws at most {MOST_CELLS} cells");
        let game = Game { family, board, from: from.as_ref(), players: 2 };
        game::require_playable(&game)?;
        let context = shell.context(false)?;
        let (random, history) = (context.random(), vec![(game.start()?, None)]);
        let person = usize::from(self.second);
        let mut table = Match { shell, context, random, board, person, history };
        table.say(&describe::patterns(shell.colour && !shell.shared.json, family))?;
        table.say(&format!("\n{}\n", table.help()))?;
        let played = table.play().unless_stopped()?;
        let winner = played.flatten();
        if winner.is_none() {
            table.say(&format!("\nTo go on later, use --from {}\n", table.position().matrix))?;
        }
        let moves = table.history.iter().filter_map(|(_, cell)| cell.map(|c| board.position(c)));
        let mut summary = json!({
            "command": "play", "verdict": if winner.is_some() { "decided" } else { "unknown" },
            "patterns": family, "size": board, "certified": false, "assumptions": [],
            "winner": winner, "moves": moves.collect_vec(),
        });
        if winner.is_none() {
            summary["stopped"] = json!(if played.is_some() { "incomplete" } else { "interrupt" });
        }
        shell.print(summary, "")?;
        Ok(if played.is_some() { Exit::Answered } else { Exit::Unknown })
    }
}

/// What the solver knows of the position, for the player to move.
enum Advice {
    Wins(usize),
    Loses,
    Unknown,
}

struct Match<'a> {
    shell: &'a Shell,
    context: crate::solve::Context,
    random: fastrand::Rng,
    board: &'a Board,
    /// 0 if the person moves first, and 1 if second.
    person: usize,
    /// Each position so far, and the move that led to it.
    history: Vec<(Position<'a>, Option<usize>)>,
}

impl<'a> Match<'a> {
    fn position(&self) -> &Position<'a> {
        &self.history[self.history.len() - 1].0
    }

    /// Under `--json`, standard output is kept for the summary.
    fn say(&self, text: &str) -> Result<()> {
        self.shell.progress.silence();
        match self.shell.shared.json {
            true => write!(io::stderr(), "{text}").map_err(|cause| Error::io("write", &cause)),
            false => self.shell.write(|out| out.write_all(text.as_bytes())),
        }
    }

    fn help(&self) -> String {
        let coordinates = match self.board.dimension() {
            2 => "row and column",
            3 => "layer, row and column",
            _ => "coordinates",
        };
        format!(
            "Turn a zero into a one. Whoever must create a pattern, or has no zero left, loses.\n\
             On the board, 1 is a one, . is open, and - is blocked. The last move is in brackets.\n\
             Type a cell's {coordinates}, such as `{}`, or `hint`, `undo` or `quit`.",
            self.board.position(0).iter().join(" ")
        )
    }

    /// Returns the winner, unless the person leaves first.
    fn play(&mut self) -> Result<Option<usize>> {
        loop {
            self.shell.interrupt.poll()?;
            let mover = (self.history.len() - 1) % 2;
            if mover == self.person || self.position().open.is_empty() {
                self.say(&self.drawing())?;
            }
            if self.position().open.is_empty() {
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

    fn make(&mut self, cell: usize) -> Result<()> {
        self.history.push((self.position().after(cell)?, Some(cell)));
        Ok(())
    }

    fn reply(&mut self) -> Result<()> {
        let (advice, choices) = (self.advice()?, self.position().open.len());
        let guess = self.random.usize(..choices);
        let (cell, remark) = match advice {
            Advice::Wins(cell) => (cell, ""),
            Advice::Loses => (self.position().open[guess], ""),
            Advice::Unknown => (self.position().open[guess], ", which is a guess"),
        };
        self.say(&format!("The solver plays {}{remark}.\n", self.board.name(cell)))?;
        self.make(cell)
    }

    fn advice(&mut self) -> Result<Advice> {
        let (shared, interrupt) = (&self.shell.shared, &self.shell.interrupt);
        let time = shared.timeout.or(Some(THINKING_TIME));
        self.context.budget = Budget::new(time, shared.memory, interrupt.clone());
        let Position { family, matrix, .. } = self.position();
        let answer = game::from_position(&self.context, family, matrix, 2).if_feasible()?;
        interrupt.poll()?;
        let Some(answer) = answer else { return Ok(Advice::Unknown) };
        keep_theorem(&mut self.context, &answer);
        Ok(match answer.claim().get::<Option<Vec<usize>>>("move")? {
            None => Advice::Unknown,
            Some(point) => point.map_or(Advice::Loses, |point| Advice::Wins(self.cell(&point))),
        })
    }

    fn cell(&self, point: &[usize]) -> usize {
        self.board.cell(&point.iter().map(|x| x - 1).collect_vec())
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
                "hint" | "h" => match self.advice()? {
                    Advice::Wins(cell) => format!("{} wins.", self.board.name(cell)),
                    Advice::Loses => "Every move loses against the best play.".into(),
                    Advice::Unknown => "The solver could not settle this position.".into(),
                },
                "undo" | "u" if self.history.len() > 2 => {
                    self.history.truncate(self.history.len() - 2);
                    return Ok(true);
                }
                "undo" | "u" => "You have made no move to undo.".into(),
                text => match self.read_move(text) {
                    Ok(cell) => return self.make(cell).map(|()| true),
                    Err(cause) => cause.to_string(),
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

    fn read_move(&self, text: &str) -> Result<usize> {
        let (board, Position { family, matrix, .. }) = (self.board, self.position());
        let parts = text.split([' ', '\t', ',', '(', ')', '[', ']']).filter(|p| !p.is_empty());
        let point: Vec<usize> = parts.map(str::parse).try_collect().unwrap_or_default();
        let count = board.dimension();
        require!(point.len() == count, Input, "Type {count} numbers, or `hint`, `undo` or `quit`.");
        let inside = point.iter().zip(board.sides()).all(|(x, &side)| (1..=side).contains(x));
        require!(inside, Input, "That is off the {board} board. Coordinates count from 1.");
        let cell = self.cell(&point);
        let name = board.name(cell);
        require!(!matrix.get(cell), Input, "{name} is a one already.");
        let mut after = matrix.clone();
        after.set(cell, true);
        if let Survey::Contains { cells, .. } = family.survey(&after)? {
            let copy = cells.iter().map(|&cell| board.name(cell)).join(" ");
            fail!(Input, "{name} is blocked: it would complete the copy at {copy}.");
        }
        Ok(cell)
    }

    /// The board with its rows and columns numbered, a layer at a time.
    fn drawing(&self) -> String {
        let (board, (position, last)) = (self.board, &self.history[self.history.len() - 1]);
        let (outer, &[rows, columns]) = board.sides().split_last_chunk().expect("two axes");
        let symbol = |cell: usize| match position.matrix.get(cell) {
            true if *last == Some(cell) => "[1]",
            true => " 1 ",
            false if position.open.binary_search(&cell).is_ok() => " . ",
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
        lines.iter().map(|line| format!("{}\n", line.trim_end())).join("")
    }
}
