//! `avoidsat ex` and `avoidsat sat`

mod table;

use std::path::PathBuf;

use self::table::{Format, Row, Table};
use super::input::Patterns;
use super::range::each_board;
use super::shell::{Answer, Exit, Shell};
use crate::certificate::{Claim, Command, folder::write_atomically};
use crate::error::{Result, require};
use crate::matrix::{Family, Size};
use crate::notation::sizes::Sizes;
use crate::search::extremal::{Study, is_usable};
use crate::solve::Context;

const EXAMPLES: &str = "\
Examples:
  avoidsat ex 11/11 --size 8 --cert proof
  avoidsat sat perm:2413 --size 4..7
  avoidsat ex ones:3x3 --size 3..8 --table latex -o table.tex";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    /// The board, or a range of boards: 6, 4x7, 3x3x3, 3..8 or 4x3..9
    #[arg(long, value_name = "S")]
    size: String,
    /// Write the answers as a table
    #[arg(long, value_name = "FORMAT")]
    table: Option<Format>,
    /// Write the table to this file, not to standard output
    #[arg(short, long, value_name = "FILE", requires = "table")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run_ex(self, shell: &Shell) -> Result<Exit> {
        self.run(shell, Command::Ex, "ex")
    }

    pub fn run_sat(self, shell: &Shell) -> Result<Exit> {
        self.run(shell, Command::Sat, "sat")
    }

    fn run(self, shell: &Shell, command: Command, name: &'static str) -> Result<Exit> {
        let family = self.patterns.family()?;
        let sizes = Sizes::parse(&self.size, &family)?;
        let printed = self.table.filter(|_| self.output.is_none());
        require!(
            printed.is_none() || !shell.shared.json,
            Input,
            "--table and --json both write to standard output; give the table a file with -o"
        );
        let mut table = Table::new(self.table, name, &family, &sizes)?;
        // An unwritable file is named before the work, and a killed run leaves the rows it has.
        let save = |table: &Table| match &self.output {
            Some(path) => write_atomically(path, |out| table.write(out)),
            None => Ok(()),
        };
        let context = context(shell, command, &family, &sizes)?;
        save(&table)?;
        let mut study = Study::new(&context, &family)?;
        let exit = each_board(shell, &context.budget, &sizes, |board| {
            let verified = study.answer(&context, command, board)?;
            let row = Row::of(verified.claim())?;
            let answer = Answer { in_range: sizes.is_range, ..Answer::new(name, verified) };
            let line = table.add(&row);
            let exit = match printed {
                Some(_) => shell.answer_as(&answer, &line),
                None => print(shell, &answer, &row.to_string()),
            };
            save(&table).and(exit)
        });
        if printed.is_some() {
            shell.write(|out| out.write_all(table.footer().as_bytes()))?;
        }
        exit
    }
}

/// The context for a search on this family, with a warning for each certificate that is of no use.
pub(super) fn context(
    shell: &Shell,
    command: Command,
    family: &Family,
    sizes: &Sizes,
) -> Result<Context> {
    shell.reserve(&Claim::about(command, family, Size::All), Some(sizes))?;
    let context = shell.context(false)?;
    for verified in context.using.iter().filter(|verified| !is_usable(verified, family)) {
        let Claim { command, patterns, .. } = verified.claim();
        shell.warn(format_args!("--using: the {command} certificate for {patterns} is not used"));
    }
    Ok(context)
}

/// Prints a whole answer or, within a range, one line about it.
pub(super) fn print(shell: &Shell, answer: &Answer, line: &str) -> Result<Exit> {
    match answer.in_range {
        true => shell.answer_as(answer, &format!("{line}\n")),
        false => shell.answer(answer),
    }
}
