//! `avoidsat collect`

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;

use super::exit::Exit;
use super::query;
use super::shell::{Reply, Shell};
use crate::error::{Error, ErrorKind, Result};
use crate::{Collected, Job};

/// More faults than this are only counted.
const FAULTS_SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  avoidsat collect job --cert upper")]
pub(super) struct Args {
    /// The folder that split wrote
    #[arg(value_name = "DIR")]
    job: PathBuf,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let job = Job::open(&self.job)?;
        shell.keeper.reserve(&job.0.statement.patterns, &job.0.statement.question())?;
        let mut rejection = query::about("collect", "rejected", &job.0.statement);
        let Collected { answer, missing, rejected: faults } = match shell.search()?.collect(&job) {
            Ok(collected) => collected,
            Err(error) if error.kind() == ErrorKind::Stopped => {
                let mut object = query::about("collect", "unknown", &job.0.statement);
                object["missing"] = json!(job.missing()?);
                object["stopped"] = json!(shell.clock.cause().to_string());
                object["reason"] = json!(error.to_string());
                return shell.console.print(object, "").and(Err(error));
            }
            Err(error) => return query::reject(&shell.console, rejection, error),
        };
        let named = || faults.iter().map(|(cube, fault)| format!("cube {cube}: {fault}"));
        if !missing.is_empty() && !faults.is_empty() {
            let (shown, all) =
                (named().take(FAULTS_SHOWN).join("\n"), ranges(faults.keys().copied()));
            let reason =
                format!("{shown}\nRun `avoidsat work` again on each of these cubes: {all}");
            rejection["missing"] = json!(missing);
            rejection["rejected"] = json!(faults.keys().collect_vec());
            return query::reject(
                &shell.console,
                rejection,
                Error::new(ErrorKind::Rejected, reason),
            );
        }
        named().for_each(|fault| {
            shell.console.warn(format_args!("rejected, but not needed: {fault}"))
        });
        let mut reply = Reply { command: Some("collect"), ..answer.into() };
        reply.extras.insert("missing".into(), json!(missing));
        if !missing.is_empty() {
            reply.notes.push(format!("Missing cubes: {}.", ranges(missing.iter().copied())));
            reply
                .notes
                .push("Run the job's script again, or divide them with `split --again`.".into());
        }
        shell.answer(reply)
    }
}

/// Ascending numbers, as in `0-3, 7`.
fn ranges(numbers: impl Iterator<Item = usize>) -> String {
    let runs = numbers
        .map(|n| (n, n))
        .coalesce(|a, b| if a.1 + 1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) });
    runs.map(
        |(first, last)| if first == last { first.to_string() } else { format!("{first}-{last}") },
    )
    .join(", ")
}
