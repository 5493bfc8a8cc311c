//! Solves one cube of a job. Only what the checker has accepted is saved.

use super::job::Job;
use super::{command, results};
use crate::claim::Verified;
use crate::encode::Cnf;
use crate::error::{ErrorKind, Result, require};
use crate::lrat::cube_units;
use crate::matrix::Matrix;
use crate::solve::outside::import::{Offer, Task};
use crate::solve::{Context, Outcome, Tuning};

pub(crate) enum Worked {
    Satisfiable(Box<Verified>),
    Unsatisfiable,
    /// Why the cube needs no work.
    Skipped(String),
}

impl Job {
    /// Uses an outside `command` if one is given. A result that is already there is checked, and
    /// replaced only if it fails. Also returns whether any solving was done.
    pub fn work(
        &self,
        context: &Context,
        cube: usize,
        command: Option<&str>,
    ) -> Result<(Worked, bool)> {
        self.cube(cube)?;
        let suits = command.is_none() || self.growing.is_none();
        require!(suits, Input, "a job of growing takes no outside solver");
        let results = self.results()?;
        for (&other, name) in &results.matrices {
            match unless_rejected(self.checked_matrix(name, &context.stop))? {
                Some(found) if other == cube => {
                    return Ok((Worked::Satisfiable(found.into()), false));
                }
                Some(_) => {
                    return Ok((Worked::Skipped(format!("cube {other} has a solution")), false));
                }
                None => {}
            }
        }
        let cnf = self.formula(&context.stop)?.cnf;
        let proofs = results.proofs.get(&cube).map_or(&[][..], Vec::as_slice);
        if !proofs.is_empty()
            && (self.growing.is_some()
                || unless_rejected(self.checked_proof(context, &cnf, cube, proofs))?.is_some())
        {
            return Ok((Worked::Unsatisfiable, false));
        }
        let rejected = || proofs.iter().chain(results.matrices.get(&cube));
        let (_, missing) =
            self.progress(|other| other != cube && results.proofs.contains_key(&other));
        if !missing.contains(&cube) {
            rejected().for_each(|name| self.discard(name));
            let divided = self.parents().contains(&Some(cube));
            let why =
                if divided { "it has been split again" } else { "a cube that contains it is done" };
            return Ok((Worked::Skipped(why.into()), false));
        }
        self.require_writable()?;
        let (worked, saved) = match &self.growing {
            Some(order) => self.grow(context, cube, order)?,
            None => self.solve(context, &cnf, cube, command)?,
        };
        rejected().filter(|&name| *name != saved).for_each(|name| self.discard(name));
        Ok((worked, true))
    }

    /// Also returns the name under which the result was saved.
    fn solve(
        &self,
        context: &Context,
        cnf: &Cnf,
        cube: usize,
        command: Option<&str>,
    ) -> Result<(Worked, String)> {
        context.report(format_args!("solving cube {cube}"));
        let (label, extra) = (&results::label(cube), &cube_units(&self.cubes[cube]));
        let board = &self.statement.size;
        let counts = self.statement.query.goal.weight().is_some();
        let tuning = if counts { Tuning::COUNTING } else { Tuning::default() };
        let offer = match command {
            Some(command) => {
                command::solve(command, &Task { label, board, cnf, extra }, &context.stop)?
            }
            None => match context.solve_with(label, cnf, extra, &tuning)? {
                Outcome::Model(model) => Offer::Matrix(model.matrix(board)?),
                Outcome::Refuted(trimmed) => Offer::Proof(trimmed),
            },
        };
        Ok(match offer {
            Offer::Matrix(matrix) => self.found(context, cube, matrix)?,
            Offer::Proof(proof) => {
                context.session().refuted_under(cnf, extra, &proof)?;
                (Worked::Unsatisfiable, self.save_proof(&proof)?)
            }
        })
    }

    /// Checks a cube's solution and saves it, under the name that is also returned.
    pub(super) fn found(
        &self,
        context: &Context,
        cube: usize,
        matrix: Matrix,
    ) -> Result<(Worked, String)> {
        let found = self.answer(context, Some(self.statement.satisfied_by(matrix.clone())))?;
        Ok((Worked::Satisfiable(found.into()), self.save_line(cube, "matrix", &matrix)?))
    }
}

fn unless_rejected<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Rejected => Ok(None),
        other => other.map(Some),
    }
}
