//! `game`, `play` and `export game`, as a user meets them.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod answers;
mod formulas;
mod grundy;
mod minimax;
mod play;
mod properties;
mod rejections;
mod rules;
mod strips;
mod tables;
mod theorems;
mod uniform;
mod words;

/// The data of a certificate's last step, which decides its game.
fn decisive(certificate: &mut serde_json::Value) -> &mut serde_json::Value {
    &mut certificate["steps"].as_array_mut().unwrap().last_mut().unwrap()["play"]
}

/// Changes a key of the game, in the claim and in that step alike.
fn move_game(certificate: &mut serde_json::Value, key: &str, value: impl serde::Serialize) {
    certificate["claim"][key] = serde_json::json!(value);
    decisive(certificate)["game"][if key == "size" { "on" } else { key }] =
        serde_json::json!(value);
}
