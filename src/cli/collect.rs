//! `avoidsat collect`

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;

use super::export::query;
use super::shell::{Answer, Exit, Shell};
use crate::error::{Error, ErrorKind, Result};
use crate::solve::cubes::collect::Collected;
use crate::solve::cubes::job::Job;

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
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let job = Job::read(&self.job)?;
        shell.reserve(&job.statement.question(), None)?;
        let mut rejection = query::about("collect", "rejected", &job.statement);
        let Collected { verified, missing, faults } = match job.collect(&shell.context(false)?) {
            Ok(collected) => collected,
            Err(error) => return query::reject(shell, rejection, error),
        };
        let named = || faults.iter().map(|(cube, fault)| format!("cube {cube}: {fault}"));
        if !missing.is_empty() && !faults.is_empty() {
            let (shown, all) =
                (named().take(FAULTS_SHOWN).join("\n"), ranges(faults.keys().copied()));
            let reason =
                format!("{shown}\nRun `avoidsat work` again on each of these cubes: {all}");
            rejection["missing"] = json!(missing);
            rejection["rejected"] = json!(faults.keys().collect_vec());
            return query::reject(shell, rejection, Error::new(ErrorKind::Rejected, reason));
        }
        named().for_each(|fault| shell.warn(format_args!("rejected, but not needed: {fault}")));
        let mut answer = Answer::new("collect", verified);
        answer.extras.insert("missing".into(), json!(missing));
        if !missing.is_empty() {
            answer.notes.push(format!("Missing cubes: {}.", ranges(missing.iter().copied())));
            answer
                .notes
                .push("Run the job's script again, or divide them with `split --again`.".into());
        }
        shell.answer(&answer)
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
