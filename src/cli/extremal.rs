//! `avoidsat ex` and `avoidsat sat`

pub(super) mod strips;
mod table;

use std::path::PathBuf;

use self::table::{Format, Row, Table};
use super::exit::Exit;
use super::input::Patterns;
use super::keep::output::Growing;
use super::range::each_board;
use super::shell::{Reply, Shell};
use crate::check::extremal::scanned;
use crate::error::{Result, require};
use crate::fact::{Measure, Question};
use crate::notation::sizes::{Sizes, Strips};
use crate::search::extremal::is_usable;
use crate::{Answer, Board, ExtremalMethod, Family, Study};

const EXAMPLES: &str = "\
Examples:
  avoidsat ex 11/11 --size 8 --cert proof
  avoidsat ex 101/110 --size 5xn
  avoidsat sat perm:2413 --size 4..7
  avoidsat ex ones:3x3 --size 3..8 --table latex -o table.tex";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    /// The board, a range of boards or a strip: 6, 4x7, 3x3x3, 3..8, 4x3..9 or 5xn
    #[arg(long, value_name = "S")]
    size: String,
    /// The kind of evidence to look for
    #[arg(long, default_value = "auto")]
    method: ExtremalMethod,
    /// Write the answers as a table
    #[arg(long, value_name = "FORMAT")]
    table: Option<Format>,
    /// Write the table to this file, not to standard output
    #[arg(short, long, value_name = "FILE", requires = "table")]
    output: Option<PathBuf>,
}

type Ask = fn(&mut Study, &Board, ExtremalMethod) -> Result<Answer>;

impl Args {
    pub fn run_ex(self, shell: &mut Shell) -> Result<Exit> {
        self.run(shell, Measure::Ex, "ex", Study::ex_by)
    }

    pub fn run_sat(self, shell: &mut Shell) -> Result<Exit> {
        self.run(shell, Measure::Sat, "sat", Study::sat_by)
    }

    fn run(
        self,
        shell: &mut Shell,
        measure: Measure,
        name: &'static str,
        ask: Ask,
    ) -> Result<Exit> {
        let family = self.patterns.family()?;
        if let Some(strips) = Strips::parse(&self.size, &family)? {
            let suits = matches!(self.method, ExtremalMethod::Auto | ExtremalMethod::Strip);
            require!(suits, Input, "a size with a free side needs the method `strip`");
            require!(self.table.is_none(), Input, "--table needs a range, such as 5x1..20");
            return strips::run(shell, &family, scanned::optimum(measure)?, &strips);
        }
        let sizes = Sizes::parse(&self.size, &family)?;
        let printed = self.table.filter(|_| self.output.is_none());
        require!(
            printed.is_none() || !shell.shared.json,
            Input,
            "--table and --json both write to standard output; give the table a file with -o"
        );
        let mut table = Table::new(self.table, name, &family, &sizes)?;
        let mut file = self.output.as_deref().map(Growing::new).transpose()?;
        let study = study(shell, measure, &family, &sizes)?;
        let exit = each_board(shell, study, &sizes, |shell, study, board| {
            let reply =
                Reply { in_range: sizes.is_range, ..ask(study, board, self.method)?.into() };
            let row = Row::of(name, board, &reply.answer);
            let line = table.add(&row);
            let exit = match printed {
                Some(_) => shell.answer_as(&reply, &line),
                None => print(shell, reply, &row.to_string()),
            };
            file.iter_mut()
                .try_for_each(|file| file.update(|mut out| table.write(&mut out)))
                .and(exit)
        });
        if printed.is_some() {
            shell.console.write(|out| out.write_all(table.footer().as_bytes()))?;
        }
        file.map_or(Ok(()), |file| file.finish(|mut out| table.write(&mut out))).and(exit)
    }
}

/// The study of this family, with a warning for each certificate that is of no use to it.
pub(super) fn study(
    shell: &Shell,
    measure: Measure,
    family: &Family,
    sizes: &Sizes,
) -> Result<Study> {
    shell.keeper.reserve_each(family, sizes, |board| Question::Weights(measure, board))?;
    let given = shell.given()?;
    for unused in given.iter().filter(|answer| !is_usable(&answer.verified, family)) {
        let (command, patterns) = (unused.verified.fact().question.command(), unused.patterns());
        shell
            .console
            .warn(format_args!("--using: the {command} certificate for {patterns} is not used"));
    }
    Ok(shell.search_using(&given).study(family))
}

/// Prints a whole answer or, within a range, one line about it.
pub(super) fn print(shell: &mut Shell, reply: Reply, line: &str) -> Result<Exit> {
    match reply.in_range {
        true => shell.answer_as(&reply, &format!("{line}\n")),
        false => shell.answer(reply),
    }
}
