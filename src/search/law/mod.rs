//! Guesses counting laws, and finds their proofs by window induction. See `docs/methods.md`.

mod examples;
pub(super) mod extras;
pub(super) mod features;
pub(super) mod guess;
mod induction;
pub(super) mod prover;
pub(super) mod rewrite;
pub(super) mod samples;
mod sparse;
pub(super) mod vocabulary;

#[cfg(test)]
mod tests;
