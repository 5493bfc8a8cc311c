//! The commands that ask a question. Each builds a request, and prints and saves its answers.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgMatches, Args as _, FromArgMatches, ValueEnum};
use itertools::Itertools;
use serde_json::json;

use super::exit::Exit;
use super::keep::output::Growing;
use super::shell::{Reply, Shell};
use super::table::{Format, Table};
use super::{describe, help};
use crate::api::{Plan, named};
use crate::claim::Question;
use crate::error::{Error, ErrorKind, Result, require};
use crate::notation::name_of;
use crate::{Answer, Answers, Ask, Method, Request, Search};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    request: Request,
    /// Write the answers as a table
    #[arg(long, value_name = "FORMAT")]
    table: Option<Format>,
    /// Write the table to this file, not to standard output
    #[arg(short, long, value_name = "FILE", requires = "table")]
    output: Option<PathBuf>,
}

/// A command for each question that this build can answer.
pub(super) fn commands() -> impl Iterator<Item = clap::Command> {
    let asks = Ask::value_variants().iter().copied();
    asks.filter(|&ask| cfg!(feature = "search") || ask == Ask::Inspect).map(command)
}

/// It shows only the options and methods that the question takes. The request refuses the others.
fn command(ask: Ask) -> clap::Command {
    let request = Request { question: ask, ..Request::default() };
    let foreign = request.options().filter(|&(.., taken)| !taken).map(|(name, ..)| name);
    let tables = ["table", "output"].into_iter().filter(|_| !Table::is_offered(ask));
    let methods = Method::value_variants().iter().filter_map(|method| {
        let is_taken = *method == Method::Auto || ask.methods().contains(method);
        method.to_possible_value().map(|value| value.hide(!is_taken))
    });
    let methods = PossibleValuesParser::new(methods).try_map(|name| named::<Method>(&name));
    let about = ask.to_possible_value().and_then(|value| value.get_help().cloned());
    let command = Args::augment_args(clap::Command::new(&*name_of(&ask).leak()))
        .about(about.unwrap_or_default())
        .after_help(help::examples(ask))
        .mut_arg("method", |arg| arg.value_parser(methods));
    foreign.chain(tables).fold(command, |command, name| command.mut_arg(name, |arg| arg.hide(true)))
}

impl Args {
    pub fn of(name: &str, matches: &ArgMatches) -> Option<Self> {
        let question = named(name).ok()?;
        let args = Self::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
        Some(Self { request: Request { question, ..args.request }, ..args })
    }

    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let plan = shell.read(|reader| reader.plan(&self.request))?;
        let table = self.table.map(|format| Table::new(format, self.request.question, &plan));
        let table = table.transpose()?;
        let file = self.output.as_deref().zip(table.as_ref());
        let file = file.map(|(path, table)| Growing::new(path, &table.boards, shell.shared.force));
        let mut rows = Rows { file: file.transpose()?, table };
        require!(
            !rows.are_printed() || !shell.shared.json,
            Input,
            "--table and --json both write to standard output; give the table a file with -o"
        );
        for question in &plan.questions {
            shell.keeper.reserve_at(&plan.patterns, question, plan.is_range)?;
        }
        let answers = search_for(shell, &plan)?.carry_out(plan)?;
        if rows.are_printed() {
            // Programs read the table, so nothing else may stand beside it.
            shell.console.note(format_args!("the table is for {}", answers.plan().patterns));
        }
        let exit = rows.print_each(shell, answers);
        rows.finish(shell).and(exit)
    }
}

fn search_for(shell: &Shell, plan: &Plan) -> Result<Search> {
    match plan.needs_search() {
        #[cfg(feature = "search")]
        true => shell.search_warning_unless(|given| plan.can_use(given)),
        _ => Ok(shell.checker()),
    }
}

/// Where the answers go: each on its own, or into a table.
struct Rows<'a> {
    table: Option<Table>,
    file: Option<Growing<'a>>,
}

impl Rows<'_> {
    /// Whether a table takes the place of the answers on standard output.
    fn are_printed(&self) -> bool {
        self.table.is_some() && self.file.is_none()
    }

    fn print_each(&mut self, shell: &mut Shell, mut answers: Answers) -> Result<Exit> {
        let (mut exit, mut index) = (Exit::Answered, 0);
        while let Some(outcome) = answers.next() {
            let printed = match outcome {
                Ok(answer) => self.print(shell, answer, answers.is_range()),
                Err(cause) => self.leave_open(shell, answers.plan(), index, cause),
            };
            let both = self.file.as_mut().zip(self.table.as_ref());
            let saved = both.map_or(Ok(()), |(file, table)| file.update(|out| table.write(out)));
            (exit, index) = (exit.max(saved.and(printed)?), index + 1);
        }
        if let Some(remark) = answers.cut_short() {
            shell.console.note(remark);
            exit = exit.max(Exit::Unknown);
        }
        Ok(exit)
    }

    fn print(&mut self, shell: &mut Shell, answer: Answer, in_range: bool) -> Result<Exit> {
        let row = self.table.as_mut().map(|table| table.add(Some(&answer)));
        let line = line(&answer).filter(|_| in_range && !shell.shared.explain);
        let reply = Reply { in_range, ..answer.into() };
        match (row.filter(|_| self.are_printed()), line) {
            (Some(row), _) => shell.answer_as(&reply, &row),
            (None, Some(line)) => {
                let heading = shell.new_patterns(reply.answer.patterns());
                shell.answer_as(&reply, &(describe::paragraph(&heading) + &line + "\n"))
            }
            (None, None) => shell.answer(reply),
        }
    }

    /// Deals with a game that has no answer, not even `unknown`. Other errors end the command.
    fn leave_open(
        &mut self,
        shell: &Shell,
        plan: &Plan,
        index: usize,
        cause: Error,
    ) -> Result<Exit> {
        let question = &plan.questions[index];
        let Question::Game { players, from, .. } = question else { return Err(cause) };
        let is_printed = self.are_printed();
        match (cause.kind(), &mut self.table) {
            // A table has a place for every board, and a later one may fall to a rule.
            (ErrorKind::Limit, Some(table)) => {
                shell.console.note(format_args!("{} is left open: {cause}", question.scope()));
                let row = table.add(None);
                if is_printed {
                    shell.console.write(|out| out.write_all(row.as_bytes()))?;
                }
                Ok(Exit::Unknown)
            }
            // The check of the position itself was stopped, so there is no certificate.
            (ErrorKind::Stopped, _) if from.is_some() => {
                let object = json!({
                    "command": "game", "patterns": plan.patterns, "size": question.scope().to_string(),
                    "verdict": "unknown", "players": players, "certified": false,
                    "assumptions": [], "stopped": shell.clock.cause().to_string(),
                });
                shell.console.print(object, "").and(Err(cause))
            }
            _ => Err(cause),
        }
    }

    fn finish(self, shell: &Shell) -> Result<()> {
        match (self.table, self.file) {
            (Some(table), Some(file)) => file.finish(|out| table.write(out)),
            (Some(table), None) => shell.console.write(|out| write!(out, "{}", table.ending())),
            (None, _) => Ok(()),
        }
    }
}

/// One line about an answer in a range, unless its matrices or its strategy are the point.
fn line(answer: &Answer) -> Option<String> {
    let question = &answer.verified.fact().question;
    let (command, size) = (question.command(), question.scope());
    match (question, answer.lower().zip(answer.upper())) {
        (Question::Fixed(_) | Question::Game { .. } | Question::List(..), _) => None,
        (_, Some((lower, upper))) if lower == upper => Some(format!("{command}({size}) = {lower}")),
        (_, Some((lower, upper))) => {
            Some(format!("{command}({size}) is unknown: {lower} to {upper}"))
        }
        (_, None) => Some(answer.account().into_iter().take(1).chain(answer.remarks()).join(" ")),
    }
}
