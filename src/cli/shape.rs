//! `--cells` and `--copies`.

use super::input;
use crate::api::{copies, require_only};
use crate::error::Result;
use crate::{Copies, Family, Shape};

#[derive(clap::Args)]
pub(super) struct ShapeOptions {
    /// A shaped board: a matrix whose ones are the available cells, or staircase:6, ferrers:5,5,3
    /// or off-diagonal:7
    #[arg(long, value_name = "MATRIX", value_hint = clap::ValueHint::FilePath)]
    pub cells: Option<String>,
    /// Whether only a copy's ones must be available, or all cells of its rows and columns
    /// [default: anywhere]
    #[arg(long, requires = "cells", value_parser = copies())]
    pub copies: Option<Copies>,
}

impl ShapeOptions {
    pub fn is_given(&self) -> bool {
        self.cells.is_some()
    }

    /// The shape, if one is given. It must agree with the patterns, and with any `size`.
    pub fn read(&self, family: &Family, size: Option<&str>) -> Result<Option<Shape>> {
        let Some(argument) = &self.cells else { return Ok(None) };
        let shape = input::shape(argument, self.copies.unwrap_or_default())
            .map_err(|error| error.within("--cells"))?;
        shape.require_dimension_of(family)?;
        require_only(shape.board(), "the shape", size.as_slice(), family)?;
        Ok(Some(shape))
    }
}
