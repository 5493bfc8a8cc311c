//! `avoidsat work`

use std::path::PathBuf;

use serde_json::json;

use super::exit::Exit;
use super::query;
use super::shell::Shell;
use crate::error::{ErrorKind, Result};
use crate::{Job, Work};

const EXAMPLES: &str = "\
Examples:
  avoidsat work job 0
  avoidsat work job 1 --timeout 2h --command 'kissat -q {cnf} {proof}'
  avoidsat work job --list";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder that split wrote
    #[arg(value_name = "DIR")]
    job: PathBuf,
    /// The cube, counting from 0
    #[arg(required_unless_present = "list")]
    index: Option<usize>,
    /// An outside solver, as a line for sh in which {cnf} and {proof} stand for its two files
    #[arg(long, value_name = "LINE")]
    command: Option<String>,
    /// Solve nothing, and print the cubes that are missing, one a line
    #[arg(long, conflicts_with = "index")]
    list: bool,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let (job, console) = (Job::open(&self.job)?, &shell.console);
        let mut object = query::about("work", "unknown", &job.0.statement);
        let Some(cube) = self.index else {
            let missing = job.missing()?;
            object["missing"] = json!(missing);
            console.print(
                object,
                &missing.iter().map(|cube| format!("{cube}\n")).collect::<String>(),
            )?;
            return Ok(Exit::Answered);
        };
        object["cube"] = json!(cube);
        let work = match shell.search()?.work(&job, cube, self.command.as_deref()) {
            Ok(work) => work,
            Err(stopped) if stopped.kind() == ErrorKind::Stopped => {
                object["reason"] = json!(stopped.to_string());
                console.print(object, &format!("Cube {cube} is still open: {stopped}.\n"))?;
                return Ok(Exit::Unknown);
            }
            Err(error) => {
                object["verdict"] = json!("rejected");
                return query::reject(console, object, error.within(format_args!("cube {cube}")));
            }
        };
        let solved = matches!(
            work,
            Work::Satisfiable { earlier: false, .. } | Work::Unsatisfiable { earlier: false }
        );
        let earlier = if solved { "" } else { ", as an earlier run found" };
        if solved {
            let embedded = || shell.shared.settings.solver.name_and_version();
            object["solver"] = json!(self.command.unwrap_or_else(embedded));
        }
        object["certified"] = json!(!matches!(work, Work::Skipped(_)));
        object["solved"] = json!(solved);
        let (verdict, text) = match work {
            Work::Satisfiable { answer, .. } => {
                object["matrices"] = json!(answer.matrices());
                ("satisfiable", format!("has a solution{earlier}. That settles the job"))
            }
            Work::Unsatisfiable { .. } => ("unsatisfiable", format!("has no solution{earlier}")),
            Work::Skipped(why) => {
                object["reason"] = json!(why);
                ("skipped", format!("needs no work: {why}"))
            }
        };
        object["verdict"] = json!(verdict);
        console.print(object, &format!("Cube {cube} {text}.\n"))?;
        Ok(Exit::Answered)
    }
}
