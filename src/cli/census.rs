//! `avoidsat census`

use std::path::PathBuf;

use serde_json::json;

use super::console::Console;
use super::exit::Exit;
use super::shell::Shell;
use crate::error::{Result, require};
use crate::report::atlas;
use crate::{Census, CensusEntry};

#[derive(clap::Args)]
#[command(after_help = "\
--timeout is the time for each pattern, 60 s by default. Run the same command again to resume,
or with a longer --timeout to retry what is unknown.

Examples:
  avoidsat census --shape 3x3 --out atlas
  avoidsat census --shape 4x4 --exact --only fixed --timeout 10 --out four
  avoidsat census --shape 6x6 --unrefuted --out six
  avoidsat census --permutations 5 --only fixed --out permutations
  avoidsat census --shape 4x4 --out four --shard $SLURM_ARRAY_TASK_ID/100")]
pub(super) struct Args {
    #[command(flatten)]
    census: Census,
    /// The folder for the certificates, the tables and the atlas
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let (console, out) = (&shell.console, self.out.display());
        let summary =
            shell.search()?.census(&self.census, &self.out, |entry| print(console, entry))?;
        if !console.json {
            console.write(|out| writeln!(out, "\n{summary}"))?;
        }
        let left = summary.left();
        require!(
            left == 0,
            Stopped,
            "interrupted with {left} classes left; run it again to resume"
        );
        match summary.atlas() {
            Some(atlas) => console.note(format_args!("saved in {out}; open {}", atlas.display())),
            None => console
                .note(format_args!("saved in {out}; run it without --shard to write the tables")),
        }
        Ok(if summary.unknown() == 0 { Exit::Answered } else { Exit::Unknown })
    }
}

fn print(console: &Console, entry: &CensusEntry) -> Result<()> {
    let mut object = entry.record.clone();
    object["seconds"] = json!(entry.time().as_millis() as f64 / 1000.0);
    match console.json {
        true => console.write(|out| writeln!(out, "{object}")),
        false => console.write(|out| writeln!(out, "{}", atlas::line(&entry.record))),
    }
}
