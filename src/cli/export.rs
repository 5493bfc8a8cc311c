//! `avoidsat export`

pub(super) mod query;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use self::query::QueryName;
use super::input::Patterns;
use super::limited::limited;
use super::shell::{Exit, Shell};
use crate::certificate::folder::write_atomically;
use crate::encode::game;
use crate::error::{Error, Result, require};
use crate::formats::{dimacs, qdimacs};
use crate::interrupt::poll_watched;
use crate::matrix::{Board, Family};
use crate::notation::sizes::Sizes;
use crate::solve::choices;
use crate::solve::outside::statement::{self, Statement};

const EXAMPLES: &str = "\
Examples:
  avoidsat export heavier 11/11 --size 5 --weight 12 -o query.cnf
  avoidsat export maximal 10/01 --size 4 --no-comments";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The formula is satisfiable iff there is such a thing
    query: QueryName,
    #[command(flatten)]
    patterns: Patterns,
    /// The board: 6, 4x7 or 3x3x3
    #[arg(long, value_name = "S")]
    size: String,
    /// For heavier and lighter, the default is the weight of the pattern's frame
    #[arg(long, value_name = "W")]
    weight: Option<usize>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the comments, from which import would learn the query
    #[arg(long)]
    no_comments: bool,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let to_file = self.file().is_some();
        require!(to_file || !shell.shared.json, Input, "with --json, the formula needs -o FILE");
        let family = self.patterns.family()?;
        let board = Sizes::parse_one(&self.size, &family)?;
        let mut summary = limited(shell, &[], |_| match self.query {
            QueryName::Game => self.game(shell, &family, &board),
            _ => self.query(shell, &family, &board),
        })?;
        if let Some(path) = self.file() {
            summary["file"] = json!(path.display().to_string());
            shell.print(summary, "")?;
        }
        Ok(Exit::Answered)
    }

    fn query(&self, shell: &Shell, family: &Family, board: &Board) -> Result<serde_json::Value> {
        let goal = self.query.goal(family, board, self.weight)?;
        let (statement, formula) = Statement::new(family, board, goal, shell.shared.encoding)?;
        let comments = if self.no_comments { Vec::new() } else { statement.comments() };
        self.write(shell, |mut out| dimacs::write(&mut out, &comments, &formula.cnf, &[]))?;
        let mut summary = query::about("export", "unknown", &statement);
        summary["variables"] = json!(formula.cnf.variables());
        summary["clauses"] = json!(formula.cnf.len());
        Ok(summary)
    }

    fn game(&self, shell: &Shell, family: &Family, board: &Board) -> Result<serde_json::Value> {
        require!(self.weight.is_none(), Input, "this query takes no --weight");
        let containment = choices::containment(family, board, shell.shared.encoding, true);
        let qbf = game::quantified(family, board, &containment)?;
        let mut comments = Vec::new();
        if !self.no_comments {
            comments
                .push(format!("True iff Player 1 wins the avoidance game on the {board} board."));
            comments.extend(statement::setting(family));
        }
        self.write(shell, |mut out| qdimacs::write(&mut out, &comments, &qbf))?;
        Ok(json!({
            "command": "export", "patterns": family, "size": board, "verdict": "unknown",
            "query": "game", "certified": false, "assumptions": [],
        }))
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn write(
        &self,
        shell: &Shell,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let fill = |out: &mut dyn Write| fill(&mut Interruptible(out));
        let outcome = match self.file() {
            None => shell.write(fill),
            // A device, a pipe or a link is written through, not replaced.
            Some(path) if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) => {
                let opened = File::create(path).map(BufWriter::new);
                let written = opened.and_then(|mut out| fill(&mut out).and_then(|()| out.flush()));
                written.map_err(|cause| Error::writing(path, &cause))
            }
            Some(path) => write_atomically(path, |out| fill(out)),
        };
        outcome.map_err(|error| poll_watched().err().unwrap_or(error))
    }
}

/// Fails once the work should stop.
struct Interruptible<'a>(&'a mut dyn Write);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        poll_watched().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
