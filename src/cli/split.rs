//! `avoidsat split`

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::exit::Exit;
use super::query::{self, Place};
use super::shell::Shell;
use crate::error::Result;
use crate::solve::cubes::job::MOST_CUBES;
use crate::solve::cubes::scripts;
use crate::{Job, QueryKind, Split};

const EXAMPLES: &str = "\
Examples:
  avoidsat split heavier 11/11 --size 8 --weight 24 --cubes 64 --job job --cube-timeout 1h
  job/parallel.sh                                  Or, on a cluster: job/slurm.sh
  avoidsat split --job job --again --cubes 8       Split each cube that is still missing
  avoidsat collect job --cert upper";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The formula is satisfiable iff there is such a thing
    #[arg(required_unless_present = "again")]
    query: Option<QueryKind>,
    /// Such as 101/010, perm:2413, ones:2x3, identity:3, or a file. Several form a family.
    #[arg(value_name = "PATTERN", required_unless_present = "again")]
    patterns: Vec<String>,
    #[command(flatten)]
    place: Place,
    /// For heavier and lighter, the default is the weight of the pattern's frame
    #[arg(long, value_name = "W")]
    weight: Option<usize>,
    /// How many cubes to make; with --again, out of each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_CUBES as i64))]
    cubes: u32,
    /// The job folder, which must be new or empty unless --again is given
    #[arg(long, value_name = "DIR")]
    job: PathBuf,
    /// Have the scripts give up on a cube after this long
    #[arg(long, value_name = "SECONDS", value_parser = crate::api::duration)]
    cube_timeout: Option<Duration>,
    /// Have the scripts use this outside solver, as in work --command
    #[arg(long, value_name = "LINE")]
    command: Option<String>,
    /// How the cubes are settled. After growing, collect has to do all the work again.
    #[arg(long, default_value = "solver", value_parser = ["solver", "growing"])]
    method: String,
    /// Split these cubes of an existing job further [default: all that are missing]
    #[arg(
        long, value_name = "INDEX", num_args = 0.., value_delimiter = ',',
        conflicts_with_all = ["query", "patterns", "size", "cells", "weight", "cube_timeout", "command", "method"]
    )]
    again: Option<Vec<usize>>,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let (Job(job), added) = self.split(shell)?;
        let mut object = query::about("split", "unknown", &job.statement);
        object["cubes"] = json!(job.cubes.len());
        object["added"] = json!(added);
        object["job"] = json!(self.job.display().to_string());
        // A path that begins with a hyphen would be taken for an option.
        let here = if self.job.to_string_lossy().starts_with('-') { "./" } else { "" };
        let quoted = |path: PathBuf| scripts::quoted(&format!("{here}{}", path.display()));
        let [parallel, slurm] = ["parallel.sh", "slurm.sh"].map(|name| quoted(self.job.join(name)));
        let (folder, all) = (quoted(self.job.clone()), job.cubes.len());
        let news = match added {
            0 => "No cube is missing, so none was split".into(),
            1 => "Wrote cube 0".into(),
            _ => format!("Wrote cubes {} to {}", all - added, all - 1),
        };
        let text = format!(
            "{news}. The job decides, for {}, whether {}.\n\
             On this machine:  {parallel}\nOn Slurm:         {slurm}\n\
             Afterwards:       avoidsat collect {folder}\n",
            job.statement.patterns,
            job.statement.describe()
        );
        shell.console.print(object, &text)?;
        Ok(Exit::Answered)
    }

    /// The job, and how many cubes are new.
    fn split(&self, shell: &Shell) -> Result<(Job, usize)> {
        let (search, cubes) = (shell.search()?, self.cubes as usize);
        let Some(kind) = self.query else {
            return search.split_again(&self.job, self.again.as_deref().unwrap_or_default(), cubes);
        };
        let query = self.place.query(shell, kind, &self.patterns, self.weight)?;
        let split =
            self.cube_timeout.into_iter().fold(Split::into_cubes(cubes), Split::cube_timeout);
        let split = self.command.as_deref().into_iter().fold(split, Split::command);
        let split = if self.method == "growing" { split.by_growing() } else { split };
        let job = search.split(&query, &split, &self.job)?;
        let added = job.cubes();
        Ok((job, added))
    }
}
