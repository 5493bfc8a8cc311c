//! Spreading one query over many machines. See `docs/cluster.md`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::answer::Answer;
use super::outside::Query;
use super::search::Search;
use crate::encode::Goal;
use crate::error::{Error, fail, require};
use crate::search::extremal::order;
use crate::solve::cubes::growing;
use crate::solve::cubes::job::{self, MOST_CUBES};
use crate::solve::cubes::plan::Planner;
use crate::solve::cubes::work::Worked;
use crate::solve::outside::statement::Statement;
use crate::solve::{Context, Solver};
use crate::store::lock::Lock;

/// A job folder: one query, split into cubes that workers solve apart.
#[derive(Debug)]
pub struct Job(pub(crate) job::Job);

/// How a query is split, and how the job's scripts have its cubes solved.
#[derive(Clone, Debug)]
#[must_use]
pub struct Split {
    cubes: usize,
    cube_timeout: Option<Duration>,
    command: Option<String>,
    by_growing: bool,
}

/// What became of a cube.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Work {
    /// It has a solution, which settles the job.
    #[non_exhaustive]
    Satisfiable {
        /// The job's answer.
        answer: Box<Answer>,
        /// An earlier run had found this.
        earlier: bool,
    },
    /// It has no solution.
    #[non_exhaustive]
    Unsatisfiable {
        /// An earlier run had found this.
        earlier: bool,
    },
    /// It needs no work, for this reason.
    Skipped(String),
}

/// A job's results, put together.
#[derive(Debug)]
#[non_exhaustive]
pub struct Collected {
    /// Its verdict is `unknown` while cubes are missing.
    pub answer: Answer,
    /// The cubes that still need a worker, those with a rejected result included.
    pub missing: Vec<usize>,
    /// Results that the checker rejected, by cube.
    pub rejected: BTreeMap<usize, Error>,
}

impl Split {
    /// Into about this many cubes.
    pub fn into_cubes(cubes: usize) -> Self {
        Self { cubes, cube_timeout: None, command: None, by_growing: false }
    }

    /// Has a `heavier` query settled by growing, not by a solver. That leaves no proof, so
    /// [`Search::collect`] does all the work again unless a worker has found a matrix.
    pub fn by_growing(self) -> Self {
        Self { by_growing: true, ..self }
    }

    /// Has the scripts give up on a cube after this long.
    pub fn cube_timeout(self, timeout: Duration) -> Self {
        Self { cube_timeout: Some(timeout), ..self }
    }

    /// Has the scripts use an outside solver, as [`Search::work`] takes it.
    pub fn command(self, line: &str) -> Self {
        Self { command: Some(line.into()), ..self }
    }
}

impl Job {
    /// Opens the folder that [`Search::split`] wrote.
    ///
    /// # Errors
    ///
    /// If it holds no job, or a damaged one.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        job::Job::read(folder.as_ref()).map(Self)
    }

    /// How many cubes there are. They count from 0.
    pub fn cubes(&self) -> usize {
        self.0.cubes.len()
    }

    /// The cubes that have no result yet.
    ///
    /// # Errors
    ///
    /// If the results cannot be listed.
    pub fn missing(&self) -> Result<Vec<usize>, Error> {
        self.0.missing()
    }
}

impl Search {
    /// Splits a query into cubes, in a folder that must be new or empty.
    pub fn split(
        &self,
        query: &Query,
        split: &Split,
        folder: impl AsRef<Path>,
    ) -> Result<Job, Error> {
        let (folder, context, asked) =
            (folder.as_ref(), self.context(self.start()), query.asked()?);
        require!(
            !split.by_growing || asked.on.shape().is_none(),
            Input,
            "growing is for a full box, not for a shape"
        );
        require!(
            (1..=MOST_CUBES).contains(&split.cubes),
            Limit,
            "a job has 1 to {MOST_CUBES} cubes"
        );
        job::Job::require_room(folder)?;
        let (statement, formula) = Statement::new(&asked, query.encoding, &context.stop)?;
        let order = split.by_growing.then(|| order_for(&context, &statement, split)).transpose()?;
        let cubes = match order {
            Some(_) => growing::divide(&[], split.cubes),
            None => Planner::new(&context, &formula.cnf)?.divide(&[], split.cubes)?,
        };
        let mut job = job::Job::new(folder, statement, &formula.cnf, cubes);
        job.growing = order;
        job.create(&self.worker_options(split), &context.stop)?;
        Ok(Job(job))
    }

    /// Splits each of the `chosen` cubes of a job into so many more, or if none is chosen each that
    /// is missing. Returns the job, and how many cubes are new.
    pub fn split_again(
        &self,
        folder: impl AsRef<Path>,
        chosen: &[usize],
        cubes: usize,
    ) -> Result<(Job, usize), Error> {
        require!(cubes >= 2, Input, "--again needs --cubes 2 or more");
        let (folder, context) = (folder.as_ref(), self.context(self.start()));
        job::Job::require_in(folder)?;
        let lock = Lock::take(folder, &context.stop)?;
        let mut job = job::Job::read(folder)?;
        let (missing, before) = (job.missing()?, job.cubes.len());
        let chosen = if chosen.is_empty() { &missing } else { chosen };
        for &cube in chosen {
            job.cube(cube)?;
            let open = missing.binary_search(&cube).is_ok();
            require!(open, Input, "cube {cube} is not missing: it is done, or already split");
        }
        let total = chosen.len().saturating_mul(cubes).saturating_add(before);
        require!(total <= MOST_CUBES, Limit, "a job has at most {MOST_CUBES} cubes");
        let formula = job.formula(&context.stop)?;
        for &cube in chosen.iter().unique() {
            let parts = match job.growing {
                Some(_) => growing::divide(&job.cubes[cube], cubes),
                None => Planner::new(&context, &formula.cnf)?.divide(&job.cubes[cube], cubes)?,
            };
            require!(parts.len() > 1, Input, "cube {cube} has no variable left to split on");
            job.cubes.extend(parts);
        }
        lock.confirm()?;
        job.write()?;
        let added = job.cubes.len() - before;
        Ok((Job(job), added))
    }

    /// Solves one cube, and saves its result once that has passed the checker. A `command` is an
    /// outside solver, as a line for `sh` in which `{cnf}` and `{proof}` stand for its two files.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Stopped`](crate::ErrorKind::Stopped) if the cube is still open at a limit.
    pub fn work(&self, job: &Job, cube: usize, command: Option<&str>) -> Result<Work, Error> {
        let context = self.context(self.start());
        let (worked, solved) = job.0.work(&context, cube, command)?;
        Ok(match worked {
            Worked::Satisfiable(verified) => Work::Satisfiable {
                answer: Answer::found(*verified, &context.stop).into(),
                earlier: !solved,
            },
            Worked::Unsatisfiable => Work::Unsatisfiable { earlier: !solved },
            Worked::Skipped(why) => Work::Skipped(why),
        })
    }

    /// Checks a job's results, and answers its query.
    pub fn collect(&self, job: &Job) -> Result<Collected, Error> {
        let context = self.context(self.start());
        let collected = job.0.collect(&context)?;
        let answer = Answer::found(collected.verified, &context.stop);
        Ok(Collected { answer, missing: collected.missing, rejected: collected.faults })
    }

    fn worker_options(&self, split: &Split) -> Vec<String> {
        let options = [
            split.cube_timeout.map(|time| format!("--timeout={}", time.as_secs_f64())),
            split.command.as_ref().map(|command| format!("--command={command}")),
            (self.settings.solver == Solver::Varisat).then(|| "--solver=varisat".into()),
            (self.settings.seed != 0).then(|| format!("--seed={}", self.settings.seed)),
        ];
        options.into_iter().flatten().collect()
    }
}

/// The order in which a job's growing lengthens the axes.
fn order_for(context: &Context, statement: &Statement, split: &Split) -> Result<Vec<usize>, Error> {
    require!(split.command.is_none(), Input, "a job of growing takes no outside solver");
    let Goal::Heavier(weight) = statement.query.goal else {
        fail!(Input, "growing answers only the query `heavier`");
    };
    let (family, board) = (&statement.patterns, &statement.size);
    let planner = order::Planner { family, board, least: weight.min(board.cells()) + 1 };
    let (mut random, stop) = (context.random(), &context.stop);
    let plan = planner.first(&mut random, stop)?;
    require!(plan.nodes.is_finite(), Limit, "the board {board} is too large to grow in parts");
    let time = stop.time_left().map_or(Duration::MAX, |left| left / 2);
    Ok(planner.improve(plan, &mut random, context.threads, &stop.within(time)).order)
}
