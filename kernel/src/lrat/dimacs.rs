//! Reading DIMACS CNF. Spacing is free, but the header must agree with the body.

use std::io::{BufRead, Read};

use itertools::Itertools;

use super::read::Scanner;
use crate::encode::{Cnf, Lit};
use crate::error::{Result, fail, require};
use crate::limits;
use crate::stop::Stop;

const HEADER_BYTES: u64 = 1000;

#[derive(Debug)]
pub struct Dimacs {
    /// The comment lines before the header, each without its `c`.
    pub comments: String,
    pub cnf: Cnf,
}

pub fn read(mut source: impl BufRead, stop: &Stop) -> Result<Dimacs> {
    let comments = comments(&mut source)?;
    let (variables, clauses) = header(&line(&mut source, HEADER_BYTES)?)?;
    let (mut cnf, mut clause) = (Cnf::with_variables(variables), Vec::new());
    let mut scanner = Scanner::new(source, false);
    while let Some(first) = scanner.upcoming()? {
        stop.poll()?;
        let number = cnf.len() + 1;
        require!(
            !b"ae".contains(&first),
            Input,
            "clause {number} starts with `{}`: quantifiers and cubes are no part of DIMACS CNF",
            char::from(first)
        );
        require!(first != b'%', Input, "a `%` ends the clauses, as in SATLIB; cut the file there");
        require!(first != b'p', Input, "there is a second `p` line");
        scanner.literals(&mut clause).map_err(|e| e.within(format_args!("clause {number}")))?;
        if let Some(beyond) = clause.iter().map(|l| l.abs()).find(|&v| v as usize > variables) {
            fail!(
                Input,
                "the header gives {variables} variables, but clause {number} has variable {beyond}"
            );
        }
        cnf.push(&clause);
        let (most, longest) = (limits::CLAUSES, limits::LITERALS);
        require!(
            cnf.len() <= most && cnf.literal_count() <= longest,
            Limit,
            "the formula is too large: the limits are {most} clauses and {longest} literals"
        );
    }
    let found = cnf.len();
    require!(
        found <= clauses,
        Input,
        "the header gives {clauses} clauses, but there are more: {found}"
    );
    require!(found == clauses, Input, "the header gives {clauses} clauses, but there are {found}");
    Ok(Dimacs { comments, cnf })
}

fn comments(source: &mut impl BufRead) -> Result<String> {
    let (mut comments, most) = (String::new(), limits::CERTIFICATE_BYTES);
    loop {
        let mut scanner = Scanner::new(&mut *source, false);
        match scanner.peek()? {
            Some(byte) if byte.is_ascii_whitespace() => scanner.advance(),
            Some(b'c') => {
                scanner.advance();
                comments += &line(source, most)?;
                comments.push('\n');
                let size = comments.len() as u64;
                require!(size < most, Limit, "the comments are longer than {most} bytes");
            }
            _ => return Ok(comments),
        }
    }
}

/// The numbers of variables and clauses.
fn header(line: &str) -> Result<(usize, usize)> {
    require!(line.starts_with('p'), Input, "the header line `p cnf VARIABLES CLAUSES` is missing");
    if let Some(("p", "cnf", variables, clauses)) = line.split_whitespace().collect_tuple()
        && let (Ok(variables @ 0..), Ok(clauses)) = (variables.parse::<Lit>(), clauses.parse())
    {
        return Ok((variables as usize, clauses));
    }
    let line = line.escape_debug();
    fail!(Input, "the header `{line}` is not `p cnf VARIABLES CLAUSES`, with variables below 2^31")
}

/// Takes the rest of the line, which must be shorter than `most` bytes: what is left of a longer
/// one would be mistaken for the next.
pub fn line(source: &mut impl BufRead, most: u64) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(most).read_until(b'\n', &mut bytes).map_err(|e| super::read::unreadable(&e))?;
    let whole = (bytes.len() as u64) < most || bytes.ends_with(b"\n");
    require!(whole, Input, "a line is longer than the {most} bytes that it may have");
    Ok(String::from_utf8_lossy(&bytes).trim().into())
}
