//! `ex`, `sat`, `spectrum` and `bounded`, as a user runs them.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod bounded;
mod growing;
mod known;
mod rejections;
mod strips;
mod sweep;
mod tables;
mod using;
mod values;
