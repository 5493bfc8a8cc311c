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
    /// Let -o, --figure and --report replace a file that has been edited or holds other results
    #[arg(long, global = true)]
    pub force: bool,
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

/// A number in any form, such as `.5` or `1e3`, times what the unit after it stands for.
fn scaled(text: &str, one_of: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let number = number.trim().parse::<f64>().ok().filter(|n| n.is_finite() && *n >= 0.0)?;
    Some(number * one_of(unit)?)
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    // Case never matters, so `5M` is five minutes and not five months.
    let text = text.to_ascii_lowercase();
    let seconds_in = |unit: &str| match unit {
        "" => Some(1.0),
        _ => humantime::parse_duration(&format!("1{unit}")).ok().map(|time| time.as_secs_f64()),
    };
    let time = match scaled(&text, seconds_in) {
        Some(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        None => humantime::parse_duration(&text).ok(),
    };
    time.ok_or_else(|| "expected a time such as 30, 10m or 2h".into())
}

fn bytes(text: &str) -> Result<u64, String> {
    // `G`, `GB` and `GiB` all count in powers of 1024, as schedulers do.
    let units = parse_size::Config::new().with_binary();
    let bytes_in = |unit: &str| units.parse_size(format!("1{unit}")).ok().map(|n| n as f64);
    match scaled(text.trim_end_matches(['B', 'b']).trim_end_matches('i'), bytes_in) {
        Some(bytes) if bytes >= f64::from(1 << 20) => Ok(bytes as u64),
        _ => Err("expected an amount of at least 1M, such as 500M or 4G".into()),
    }
}
