//! From arguments to patterns and matrices.

use itertools::Itertools;

use crate::error::Result;
use crate::matrix::{Family, Matrix};
use crate::notation::named;

#[derive(clap::Args)]
pub(super) struct Patterns {
    /// Such as 101/010, perm:2413, ones:2x3, identity:3, or a file. Several form a family.
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<String>,
}

impl Patterns {
    pub fn family(&self) -> Result<Family> {
        family(&self.patterns)
    }
}

pub(super) fn family(arguments: &[String]) -> Result<Family> {
    Family::new(arguments.iter().map(|argument| matrix(argument)).try_collect()?)
}

pub(super) fn matrix(argument: &str) -> Result<Matrix> {
    named::parse(argument).unwrap_or_else(|| argument.parse())
}
