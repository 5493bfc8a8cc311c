//! `avoidsat split`

use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

use super::export::query::{self, QueryName};
use super::shell::{Exit, Shell};
use super::{input, options};
use crate::error::{Result, require};
use crate::notation::sizes::Sizes;
use crate::solve::Context;
use crate::solve::cubes::job::{Job, MOST_CUBES};
use crate::solve::cubes::plan::Planner;
use crate::solve::cubes::scripts;
use crate::solve::outside::statement::Statement;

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
    query: Option<QueryName>,
    /// Such as 101/010, perm:2413, ones:2x3, identity:3, or a file. Several form a family.
    #[arg(value_name = "PATTERN", required_unless_present = "again")]
    patterns: Vec<String>,
    /// The board: 6, 4x7 or 3x3x3
    #[arg(long, value_name = "S", required_unless_present = "again")]
    size: Option<String>,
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
    #[arg(long, value_name = "SECONDS", value_parser = options::duration)]
    cube_timeout: Option<Duration>,
    /// Have the scripts use this outside solver, as in work --command
    #[arg(long, value_name = "LINE")]
    command: Option<String>,
    /// Split these cubes of an existing job further [default: all that are missing]
    #[arg(
        long, value_name = "INDEX", num_args = 0.., value_delimiter = ',',
        conflicts_with_all = ["query", "patterns", "size", "weight", "cube_timeout", "command"]
    )]
    again: Option<Vec<usize>>,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let context = shell.context(false)?;
        let (job, added) = context.budget.watching(|| match (self.query, &self.size) {
            (Some(name), Some(size)) => self.create(shell, &context, name, size),
            _ => self.refine(&context),
        })?;
        let mut object = query::about("split", "unknown", &job.statement);
        object["cubes"] = json!(job.cubes.len());
        object["added"] = json!(added);
        object["job"] = json!(self.job.display().to_string());
        let quoted = |path: PathBuf| scripts::quoted(&path.display().to_string());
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
        shell.print(object, &text)?;
        Ok(Exit::Answered)
    }

    /// The job, and how many cubes are new.
    fn create(
        &self,
        shell: &Shell,
        context: &Context,
        name: QueryName,
        size: &str,
    ) -> Result<(Job, usize)> {
        let family = input::family(&self.patterns)?;
        let board = Sizes::parse_one(size, &family)?;
        let goal = name.goal(&family, &board, self.weight)?;
        Job::require_room(&self.job)?;
        let (statement, formula) = Statement::new(&family, &board, goal, context.encoding)?;
        let cubes = Planner::new(context, &formula.cnf)?.divide(&[], self.cubes as usize)?;
        let job = Job::new(&self.job, statement, &formula.cnf, cubes);
        Job::require_room(&self.job)?;
        scripts::write(&self.job, job.cubes.len(), &self.worker_options(shell))?;
        job.write()?;
        let added = job.cubes.len();
        Ok((job, added))
    }

    fn worker_options(&self, shell: &Shell) -> Vec<String> {
        let shared = &shell.shared;
        let options = [
            self.cube_timeout.map(|time| format!("--timeout={}", time.as_secs_f64())),
            self.command.as_ref().map(|command| format!("--command={command}")),
            (shared.solver != "cadical").then(|| format!("--solver={}", shared.solver)),
            (shared.seed != 0).then(|| format!("--seed={}", shared.seed)),
        ];
        options.into_iter().flatten().collect()
    }

    fn refine(&self, context: &Context) -> Result<(Job, usize)> {
        require!(self.cubes >= 2, Input, "--again needs --cubes 2 or more");
        let _lock = Job::lock(&self.job)?;
        let mut job = Job::read(&self.job)?;
        let (missing, before) = (job.missing()?, job.cubes.len());
        let chosen = self.again.as_ref().filter(|chosen| !chosen.is_empty()).unwrap_or(&missing);
        for &cube in chosen {
            job.cube(cube)?;
            let open = missing.binary_search(&cube).is_ok();
            require!(open, Input, "cube {cube} is not missing: it is done, or already split");
        }
        let total = before + chosen.len() * self.cubes as usize;
        require!(total <= MOST_CUBES, Limit, "a job has at most {MOST_CUBES} cubes");
        let formula = job.formula()?;
        for &cube in chosen.iter().unique() {
            let mut planner = Planner::new(context, &formula.cnf)?;
            let parts = planner.divide(&job.cubes[cube], self.cubes as usize)?;
            require!(parts.len() > 1, Input, "cube {cube} has no variable left to split on");
            job.cubes.extend(parts);
        }
        job.write()?;
        let added = job.cubes.len() - before;
        Ok((job, added))
    }
}
