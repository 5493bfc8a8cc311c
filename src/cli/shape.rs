//! `--cells` and `--copies`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input;
use crate::error::{Result, require};
use crate::{Board, Copies, Family, Shape};

#[derive(clap::Args)]
pub(super) struct ShapeOptions {
    /// A shaped board: a matrix whose ones are the available cells, or staircase:6, ferrers:5,5,3
    /// or off-diagonal:7
    #[arg(long, value_name = "MATRIX", value_hint = clap::ValueHint::FilePath)]
    cells: Option<String>,
    /// Whether only a copy's ones must be available, or all cells of its rows and columns
    #[arg(long, requires = "cells", default_value = "anywhere", value_parser = copies())]
    copies: Copies,
}

fn copies() -> impl TypedValueParser<Value = Copies> {
    PossibleValuesParser::new(["anywhere", "inside"])
        .map(|name| if name == "inside" { Copies::Inside } else { Copies::Anywhere })
}

impl ShapeOptions {
    pub fn is_given(&self) -> bool {
        self.cells.is_some()
    }

    /// The shape, if one is given. It must agree with the patterns, and with any `size`.
    pub fn read(&self, family: &Family, size: Option<&str>) -> Result<Option<Shape>> {
        let Some(argument) = &self.cells else { return Ok(None) };
        let shape = input::shape(argument, self.copies).map_err(|error| error.within("--cells"))?;
        shape.require_dimension_of(family)?;
        if let Some(size) = size {
            let (agrees, own) =
                (|boards: Vec<Board>| boards == [shape.board().clone()], shape.board());
            require!(
                crate::boards(size, family).is_ok_and(agrees),
                Input,
                "the shape is {own}, which --size {size} contradicts"
            );
        }
        Ok(Some(shape))
    }
}
