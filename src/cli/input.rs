//! Arguments that name patterns and matrices.

use super::signals::while_waiting;
use crate::error::Result;
use crate::{Family, Matrix};

#[derive(clap::Args)]
pub(super) struct Patterns {
    /// Such as 101/010, perm:2413, ones:2x3, identity:3, a file, or - for standard input.
    /// Several form a family.
    #[arg(required = true, value_name = "PATTERN", value_hint = clap::ValueHint::FilePath)]
    patterns: Vec<String>,
}

impl Patterns {
    pub fn family(&self) -> Result<Family> {
        family(&self.patterns)
    }
}

pub(super) fn family(arguments: &[String]) -> Result<Family> {
    while_waiting(|| crate::read_patterns(arguments))
}

pub(super) fn matrix(argument: &str) -> Result<Matrix> {
    while_waiting(|| crate::read_matrix(argument))
}

pub(super) fn matrices(argument: &str) -> Result<Vec<Matrix>> {
    while_waiting(|| crate::read_matrices(argument))
}
