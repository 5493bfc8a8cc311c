//! Writing QDIMACS.

use std::io::{self, Write};

use super::dimacs::write_clause;
use super::quantified::{Qbf, Quantifier};

/// Writes the comments, the header, the quantifiers and the clauses.
pub(crate) fn write(out: &mut impl Write, comments: &[String], qbf: &Qbf) -> io::Result<()> {
    comments.iter().try_for_each(|comment| writeln!(out, "c {comment}"))?;
    writeln!(out, "p cnf {} {}", qbf.cnf.variables(), qbf.cnf.len())?;
    for (quantifier, variables) in &qbf.prefix {
        out.write_all(if *quantifier == Quantifier::Exists { b"e " } else { b"a " })?;
        write_clause(out, variables)?;
    }
    qbf.cnf.clauses().try_for_each(|clause| write_clause(out, clause))
}
