//! `fixed`, `inspect` and `verify`, as a user runs them.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod costly;
mod every_board;
mod one_board;
mod spoiled;
mod structure;
