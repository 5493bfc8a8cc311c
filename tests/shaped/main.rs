//! Shaped boards, semisaturation, and lists of the optimal matrices.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod brute;
mod commands;
mod known;
mod properties;
