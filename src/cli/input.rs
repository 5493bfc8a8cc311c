//! Arguments that name patterns and matrices.

use std::sync::OnceLock;

use super::signals::while_waiting;
use crate::error::Result;
use crate::{Checker, Copies, Family, Matrix, Shape};

/// The limits of this process's one command.
static READER: OnceLock<Checker> = OnceLock::new();

/// Holds the reading of every argument to these limits.
pub(super) fn read_within(limits: Checker) {
    READER.get_or_init(|| limits);
}

fn reader() -> &'static Checker {
    READER.get_or_init(Checker::new)
}

#[derive(clap::Args)]
pub(super) struct Patterns {
    /// Such as 101/010, perm:2413, ones:2x3, identity:3, a file, or - for standard input.
    /// Several form a family.
    #[arg(required = true, value_name = "PATTERN", value_hint = clap::ValueHint::FilePath)]
    pub patterns: Vec<String>,
}

impl Patterns {
    pub fn family(&self) -> Result<Family> {
        family(&self.patterns)
    }
}

pub(super) fn family(arguments: &[String]) -> Result<Family> {
    while_waiting(|| reader().read_patterns(arguments))
}

pub(super) fn matrices(argument: &str) -> Result<Vec<Matrix>> {
    while_waiting(|| reader().read_matrices(argument))
}

pub(super) fn shape(argument: &str, copies: Copies) -> Result<Shape> {
    while_waiting(|| reader().read_shape(argument, copies))
}
