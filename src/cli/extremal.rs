//! `avoidsat ex`, `avoidsat sat` and `avoidsat ssat`

mod strips;
mod table;

use std::path::PathBuf;

use avoidsat_kernel::scan::strip::Optimum;

use self::table::{Format, Row, Table};
use super::exit::Exit;
use super::input::Patterns;
use super::keep::output::Growing;
use super::range::each_board;
use super::shape::ShapeOptions;
use super::shaped;
use super::shell::{Reply, Shell};
use crate::error::{Result, require};
use crate::fact::{Measure, Question};
use crate::matrix::Size;
use crate::notation::sizes::{Sizes, Strips};
use crate::search::extremal::is_usable;
use crate::{Answer, Board, ExtremalMethod, Family, Search, Shape, Study};

const EXAMPLES: &str = "\
Examples:
  avoidsat ex 11/11 --size 8 --cert proof
  avoidsat ex 101/110 --size 5xn
  avoidsat ex 110/001/010
  avoidsat ex 11/11 --size 6 --list
  avoidsat ex 11/11 --cells off-diagonal:7
  avoidsat sat perm:2413 --size 4..7
  avoidsat ssat identity:3 --size 4
  avoidsat ex ones:3x3 --size 3..8 --table latex -o table.tex";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    /// The board, a range of boards or a strip: 6, 4x7, 3x3x3, 3..8, 4x3..9 or 5xn
    /// [default: every board]
    #[arg(long, value_name = "S")]
    size: Option<String>,
    #[command(flatten)]
    shape: ShapeOptions,
    /// List all the optimal matrices, one for each class up to symmetry
    #[arg(long)]
    list: bool,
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

impl Args {
    pub fn run(self, shell: &mut Shell, optimum: Optimum) -> Result<Exit> {
        let (family, size) = (self.patterns.family()?, self.size.as_deref());
        require!(
            self.table.is_none() || self.output.is_some() || !shell.shared.json,
            Input,
            "--table and --json both write to standard output; give the table a file with -o"
        );
        if let Some(shape) = self.shape.read(&family, size)? {
            return self.on_shape(shell, &family, optimum, &shape);
        }
        let Some(size) = size else {
            self.require_theorem(
                ExtremalMethod::Law,
                "the question about every board needs the method `law`",
            )?;
            return every_board(shell, &family, optimum);
        };
        if let Some(strips) = Strips::parse(size, &family)? {
            self.require_theorem(
                ExtremalMethod::Strip,
                "a size with a free side needs the method `strip`",
            )?;
            return strips::run(shell, &family, optimum, &strips);
        }
        self.on_boards(shell, &family, optimum, &Sizes::parse(size, &family)?)
    }

    /// Refuses the options that make no sense for endless boards.
    fn require_theorem(&self, method: ExtremalMethod, otherwise: &str) -> Result<()> {
        require!([ExtremalMethod::Auto, method].contains(&self.method), Input, "{otherwise}");
        require!(self.table.is_none(), Input, "--table needs a range, such as 5x1..20");
        require!(!self.list, Input, "--list needs a board, such as --size 6");
        Ok(())
    }

    fn on_shape(
        &self,
        shell: &mut Shell,
        family: &Family,
        optimum: Optimum,
        shape: &Shape,
    ) -> Result<Exit> {
        shaped::require_method(self.method.allows_solver())?;
        let (board, question) = (shape.board(), question(optimum, shape.board().clone()));
        let mut rows = self.rows(
            shell,
            family,
            &question,
            &Sizes { boards: vec![board.clone()], is_range: false },
        )?;
        let mut study = shaped::study(shell, family, shape, question, self.list)?;
        let value = match optimum {
            Optimum::Avoiding => study.ex(),
            Optimum::Saturating => study.sat(),
            Optimum::Semisaturating => study.ssat(),
        }?;
        let exit =
            rows.add(shell, board, if self.list { study.list(&value)? } else { value }.into());
        rows.finish(shell).and(exit)
    }

    fn on_boards(
        &self,
        shell: &mut Shell,
        family: &Family,
        optimum: Optimum,
        sizes: &Sizes,
    ) -> Result<Exit> {
        let is_ssat = optimum == Optimum::Semisaturating;
        require!(
            !is_ssat || self.method.allows_solver(),
            Input,
            "ssat on one board has no method but `solver`"
        );
        let mut rows =
            self.rows(shell, family, &question(optimum, sizes.boards[0].clone()), sizes)?;
        let listed = |plain: Question| if self.list { Question::List(plain.into()) } else { plain };
        shell.keeper.reserve_each(family, sizes, |board| listed(question(optimum, board)))?;
        let study = if is_ssat { shell.search()?.study(family) } else { study(shell, family)? };
        let exit = each_board(shell, study, sizes, |shell, study, board| {
            let value = match optimum {
                Optimum::Avoiding => study.ex_by(board, self.method),
                Optimum::Saturating => study.sat_by(board, self.method),
                Optimum::Semisaturating => study.ssat(board),
            }?;
            let answer = if self.list { study.list(&value)? } else { value };
            rows.add(shell, board, Reply { in_range: sizes.is_range, ..answer.into() })
        });
        rows.finish(shell).and(exit)
    }

    fn rows(
        &self,
        shell: &Shell,
        family: &Family,
        question: &Question,
        sizes: &Sizes,
    ) -> Result<Rows<'_>> {
        let name = question.command().to_string();
        let table = Table::new(self.table, &name, family, sizes)?;
        let file = self
            .output
            .as_deref()
            .map(|path| Growing::new(path, &sizes.boards, shell.shared.force))
            .transpose()?;
        Ok(Rows { printed: self.table.is_some() && file.is_none(), name, table, file })
    }
}

/// Where the answers on single boards go: each on its own, or into a table.
struct Rows<'a> {
    name: String,
    table: Table,
    /// The table takes the place of the answers on standard output.
    printed: bool,
    file: Option<Growing<'a>>,
}

impl Rows<'_> {
    fn add(&mut self, shell: &mut Shell, board: &Board, reply: Reply) -> Result<Exit> {
        let row = Row::of(&self.name, board, &reply.answer);
        let line = self.table.add(&row);
        let exit = match (self.printed, &reply.answer.verified.fact().question) {
            (true, _) => shell.answer_as(&reply, &line),
            (false, Question::List(_)) => shell.answer(reply),
            (false, _) => print(shell, reply, &row.to_string()),
        };
        self.file
            .iter_mut()
            .try_for_each(|file| file.update(|mut out| self.table.write(&mut out)))
            .and(exit)
    }

    fn finish(self, shell: &Shell) -> Result<()> {
        if self.printed {
            shell.console.write(|out| out.write_all(self.table.footer().as_bytes()))?;
        }
        self.file.map_or(Ok(()), |file| file.finish(|mut out| self.table.write(&mut out)))
    }
}

fn question(optimum: Optimum, board: Board) -> Question {
    match optimum {
        Optimum::Avoiding => Question::Weights(Measure::Ex, board),
        Optimum::Saturating => Question::Weights(Measure::Sat, board),
        Optimum::Semisaturating => Question::Ssat(Size::Board(board)),
    }
}

fn every_board(shell: &mut Shell, family: &Family, optimum: Optimum) -> Result<Exit> {
    let (question, ask): (_, fn(&Search, &Family) -> Result<Answer>) = match optimum {
        Optimum::Avoiding => (Question::Formulas(Measure::Ex), Search::ex_on_every_board),
        Optimum::Saturating => (Question::Formulas(Measure::Sat), Search::sat_on_every_board),
        Optimum::Semisaturating => (Question::Ssat(Size::All), Search::ssat_on_every_board),
    };
    shell.keeper.reserve(family, &question)?;
    shell.answer(ask(&shell.search()?, family)?)
}

/// The study of this family's maximal matrices, with a warning for each certificate that is of no use.
pub(super) fn study(shell: &Shell, family: &Family) -> Result<Study> {
    Ok(shell.search_warning_unless(|given| is_usable(&given.verified, family))?.study(family))
}

/// Prints a whole answer or, within a range, one line about it.
pub(super) fn print(shell: &mut Shell, reply: Reply, line: &str) -> Result<Exit> {
    match reply.in_range {
        true => shell.answer_as(&reply, &format!("{line}\n")),
        false => shell.answer(reply),
    }
}
