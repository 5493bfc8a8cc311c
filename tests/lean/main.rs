//! `verify --lean`, and the library in `lean/`. Tests that run Lean skip without `lake`.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code)] // Only a part of the oracle is of use here.
#[path = "../../kernel/tests/common/oracle.rs"]
mod oracle;

mod characterisation;
mod definitions;
mod export;
mod lake;
mod spoiled;
mod theorems;
