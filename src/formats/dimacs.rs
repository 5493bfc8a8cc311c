//! Writing DIMACS CNF.

use std::io::{self, Write};

use crate::encode::{Cnf, Lit};

/// Writes the comments, the header, the formula's clauses and then the `extra` ones.
///
/// CaDiCaL reads options from comments, so they must hold no `--` and no text from the user.
pub(crate) fn write(
    out: &mut impl Write,
    comments: &[String],
    cnf: &Cnf,
    extra: &[Vec<Lit>],
) -> io::Result<()> {
    for comment in comments {
        writeln!(out, "c {comment}")?;
    }
    writeln!(out, "p cnf {} {}", cnf.variables(), cnf.len() + extra.len())?;
    cnf.clauses().chain(extra.iter().map(Vec::as_slice)).try_for_each(|c| write_clause(out, c))
}

/// Writes literals and the closing zero on a line. This is also a step of a text DRAT proof.
pub(crate) fn write_clause(out: &mut impl Write, clause: &[Lit]) -> io::Result<()> {
    for literal in clause {
        write!(out, "{literal} ")?;
    }
    out.write_all(b"0\n")
}
