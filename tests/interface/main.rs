//! The command as its users meet it: input, output, saved files, the census and the manual.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod input;
mod output;
mod saving;
