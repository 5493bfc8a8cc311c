//! The options that all commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::solve::choices::Encoding;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub(super) struct Shared {
    /// Print one JSON object a line, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Save the certificate in this folder
    #[arg(long, global = true, value_name = "DIR")]
    pub cert: Option<PathBuf>,
    /// Draw the answer's matrices in this .svg, .tex or .txt file; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub figure: Vec<PathBuf>,
    /// Give up after this long: seconds, or 10m, 2h
    #[arg(long, global = true, value_name = "SECONDS", value_parser = duration)]
    pub timeout: Option<Duration>,
    /// Give up at this much memory, such as 4G [default: 3/4 of the machine's]
    #[arg(long, global = true, value_name = "BYTES", value_parser = bytes)]
    pub memory: Option<u64>,
    /// Work on this many cores [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Seed for the search's random choices
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The embedded solver that settles formulas and writes their proofs
    #[arg(long, global = true, default_value = "cadical", value_parser = ["cadical", "varisat"])]
    pub solver: String,
    /// How containment is written as clauses
    #[arg(long, global = true, default_value = "auto", value_parser = encoding())]
    pub encoding: Encoding,
    /// Take the certificates in this folder as steps already done; may be repeated
    #[arg(long, global = true, value_name = "DIR")]
    pub using: Vec<PathBuf>,
}

fn encoding() -> impl TypedValueParser<Value = Encoding> {
    PossibleValuesParser::new(["auto", "direct", "circuit"]).map(|name| match name.as_str() {
        "direct" => Encoding::Direct,
        "circuit" => Encoding::Circuit,
        _ => Encoding::Auto,
    })
}

/// A number that is not negative, times the factor of the unit that follows it.
fn scaled(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let (_, factor) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit))?;
    number.trim().parse::<f64>().ok().filter(|n| n.is_finite() && *n >= 0.0).map(|n| n * factor)
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let units = [("", 1.0), ("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("d", 86400.0)];
    let seconds = scaled(text, &units).and_then(|s| Duration::try_from_secs_f64(s).ok());
    seconds.ok_or_else(|| "expected a time such as 30, 10m or 2h".into())
}

fn bytes(text: &str) -> Result<u64, String> {
    let power = |exponent: i32| 1024f64.powi(exponent);
    let units = [("", 1.0), ("k", power(1)), ("m", power(2)), ("g", power(3)), ("t", power(4))];
    let text = text.trim_end_matches(['B', 'b']).trim_end_matches('i');
    match scaled(text, &units) {
        Some(bytes) if bytes >= power(2) => Ok(bytes as u64),
        _ => Err("expected an amount of at least 1M, such as 500M or 4G".into()),
    }
}
