//! Reading a solver's answer: the competition's `s` and `v` lines, MiniSat's file, or bare
//! literals, also as Python prints a list of them.

use std::io::{self, BufRead, BufReader, Read};

use crate::encode::Lit;
use crate::error::{Result, fail, require};
use crate::formats::lrat::Scanner;

const STATUS_BYTES: u64 = 100;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Report {
    /// The values of variables 1, 2, ..., where they are given.
    Satisfiable(Vec<Option<bool>>),
    /// The solver's word alone.
    Unsatisfiable,
    Unknown,
}

/// `variables` is the formula's number of them.
pub(crate) fn read(source: impl BufRead, variables: usize) -> Result<Report> {
    let mut source = BufReader::new(Unlisted(source));
    let mut values = vec![None; variables];
    let (mut satisfiable, mut began, mut ended) = (false, false, false);
    let mut has_v_lines = false;
    loop {
        let mut scanner = Scanner::new(&mut source, false);
        match scanner.upcoming()? {
            None => break,
            Some(b'v') => {
                scanner.advance();
                has_v_lines = true;
            }
            Some(b'-' | b'0'..=b'9') => {
                require!(!ended, Input, "there are values after the model's closing 0");
                let literal = scanner.number()?;
                (began, ended) = (true, literal == 0);
                if !ended {
                    assign(&mut values, literal)?;
                }
            }
            Some(_) => {
                let line = super::line(&mut source, STATUS_BYTES)?;
                match line.strip_prefix("s ").unwrap_or(&line).trim() {
                    "SAT" | "SATISFIABLE" => satisfiable = true,
                    _ if satisfiable || began => {
                        fail!(Input, "`{}` has no place in a model", line.escape_debug())
                    }
                    "UNSAT" | "UNSATISFIABLE" => return Ok(Report::Unsatisfiable),
                    "INDET" | "INDETERMINATE" | "UNKNOWN" => return Ok(Report::Unknown),
                    _ => fail!(Input, "`{}` is no line of a solver's answer", line.escape_debug()),
                }
            }
        }
    }
    require!(began || !satisfiable, Input, "the solver says satisfiable, but gives no model");
    // Bare literals have no closing 0 by custom.
    let is_whole = ended || !(satisfiable || has_v_lines) || values.iter().all(Option::is_some);
    require!(is_whole, Input, "the model is cut short: it lacks its closing 0");
    Ok(if began { Report::Satisfiable(values) } else { Report::Unknown })
}

/// Reads the brackets and commas of a list as spaces.
struct Unlisted<R>(R);

impl<R: Read> Read for Unlisted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        buffer[..length].iter_mut().filter(|byte| b"[,]".contains(byte)).for_each(|b| *b = b' ');
        Ok(length)
    }
}

fn assign(values: &mut [Option<bool>], literal: i64) -> Result<()> {
    let (variable, variables) = (literal.unsigned_abs(), values.len());
    let index = Lit::try_from(variable - 1).map_or(usize::MAX, |index| index as usize);
    let Some(value) = values.get_mut(index) else {
        fail!(Rejected, "the model has variable {variable}, but the formula has only {variables}");
    };
    let consistent = value.replace(literal > 0) != Some(literal < 0);
    require!(consistent, Rejected, "the model makes variable {variable} both true and false");
    Ok(())
}
