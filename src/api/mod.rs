//! The public library. What the manual shows of it is kept stable, so add to it with care.

mod answer;
mod answers;
mod checker;
mod count;
mod outside;
mod plan;
mod report;
mod request;
mod rule;
mod search;
mod settings;
mod text;

#[cfg(feature = "search")]
mod census;
#[cfg(feature = "search")]
mod job;
#[cfg(feature = "search")]
mod lean;
#[cfg(feature = "search")]
mod play;
#[cfg(feature = "search")]
mod questions;
#[cfg(feature = "search")]
mod study;

pub use answer::{Answer, Stopped};
pub use answers::Answers;
pub use checker::{certificates, inspect, verify};
pub use count::Count;
pub use outside::{Encoded, Proof, Query, QueryKind};
pub use report::ReportFormat;
pub use request::{Ask, Request};
pub use rule::GameRule;
pub use search::{Checker, Search};
pub use settings::{Settings, named};

pub use crate::formats::outside::detect::Format as ResultFormat;
pub use crate::report::figure::Drawing;
pub use crate::scan::strip::{Linear as StripValues, Strip};

#[cfg(feature = "search")]
pub use {
    census::{Census, CensusEntry, CensusQuestion, CensusSummary},
    job::{Collected, Job, Split, Work},
    lean::LeanTheorem,
    play::{Advice, Game, Match},
    study::Study,
};

pub(crate) use plan::Plan;
pub(crate) use request::copies;
pub(crate) use settings::duration;
