//! The command as its users meet it: input, output, saved files, the census and the manual.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod census;
mod census_kinds;
mod input;
#[cfg(unix)]
mod manual;
mod output;
mod request;
mod saving;
