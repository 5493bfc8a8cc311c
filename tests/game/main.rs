//! `game`, `play` and `export game`, as a user meets them.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod answers;
mod formulas;
mod minimax;
mod play;
mod properties;
mod rejections;
mod rules;
mod tables;
mod theorems;
mod uniform;
mod words;
