//! The public library. All of it is kept stable, so add to it with care.

mod answer;
mod checker;
mod count;
mod formulas;
mod outside;
mod report;
mod rule;
mod shape;
mod strip;
mod text;

#[cfg(feature = "search")]
mod census;
#[cfg(feature = "search")]
mod extremal;
#[cfg(feature = "search")]
mod fixed;
#[cfg(feature = "search")]
mod game;
#[cfg(feature = "search")]
mod job;
#[cfg(feature = "search")]
mod lean;
#[cfg(feature = "search")]
mod play;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "search")]
mod shaped;
#[cfg(feature = "search")]
mod ssat;

pub use answer::{Answer, Stopped};
pub use checker::{Checker, certificates, inspect, verify};
pub use count::Count;
pub use outside::{Encoded, Proof, Query, QueryKind};
pub use report::ReportFormat;
pub use rule::GameRule;
pub use text::{Drawing, boards, draw, read_matrices, read_matrix, read_patterns, strips};

pub use crate::fact::strip::Linear as StripValues;
pub use crate::formats::outside::detect::Format as ResultFormat;
pub use avoidsat_kernel::scan::strip::Strip;

#[cfg(feature = "search")]
pub use {
    crate::search::extremal::Method as ExtremalMethod,
    crate::search::fixed::Method as FixedMethod,
    census::{Census, CensusEntry, CensusQuestion, CensusSummary},
    game::{Game, GameMethod},
    job::{Collected, Job, Split, Work},
    lean::LeanTheorem,
    play::{Advice, Match},
    search::{Search, Study},
    shaped::ShapedStudy,
};
