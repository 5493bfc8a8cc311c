//! The limits and choices of a search, as flags of the command line and as keys of JSON.

use std::time::Duration;

use clap::ValueEnum;
use itertools::Itertools;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::error::{Error, ErrorKind};
use crate::notation::name_of;
use crate::solve::choices::Encoding;

pub(super) const MOST_THREADS: usize = 1024;

/// All that a [`Search`](crate::Search) can be told as data. In JSON, a time or an amount of memory
/// is text, as on the command line.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub struct Settings {
    /// Give up after this long: seconds, or 10m, 2h
    #[arg(long, global = true, value_name = "SECONDS", value_parser = duration)]
    #[serde(deserialize_with = "timeout_key")]
    pub timeout: Option<Duration>,
    /// Give up at this much memory, such as 4G [default: 3/4 of the machine's]
    #[arg(long, global = true, value_name = "BYTES", value_parser = bytes)]
    #[serde(deserialize_with = "memory_key")]
    pub memory: Option<u64>,
    /// Work on this many cores [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = cores)]
    #[serde(deserialize_with = "threads_key")]
    pub threads: Option<usize>,
    /// Seed for the search's random choices
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The embedded solver: cadical or varisat
    #[cfg(feature = "search")]
    #[arg(long, global = true, default_value = "cadical", hide_possible_values = true)]
    #[serde(deserialize_with = "by_name")]
    pub solver: crate::Solver,
    /// How containment is written as clauses: auto, direct or circuit
    #[arg(long, global = true, default_value = "auto", hide_possible_values = true)]
    #[serde(deserialize_with = "by_name")]
    pub encoding: Encoding,
}

/// The value of an option, by the name that it has on the command line.
#[doc(hidden)]
pub fn named<T: ValueEnum>(name: &str) -> Result<T, Error> {
    T::from_str(name, false).map_err(|_| {
        let names = T::value_variants().iter().map(name_of).join(", ");
        Error::new(ErrorKind::Input, format!("expected one of {names}, not `{name}`"))
    })
}

pub(super) fn by_name<'de, D: Deserializer<'de>, T: ValueEnum>(key: D) -> Result<T, D::Error> {
    named(&String::deserialize(key)?).map_err(D::Error::custom)
}

pub(super) fn timeout_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<Duration>, D::Error> {
    duration(&String::deserialize(key)?).map(Some).map_err(D::Error::custom)
}

fn memory_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<u64>, D::Error> {
    bytes(&String::deserialize(key)?).map(Some).map_err(D::Error::custom)
}

fn threads_key<'de, D: Deserializer<'de>>(key: D) -> Result<Option<usize>, D::Error> {
    cores(&u64::deserialize(key)?.to_string()).map(Some).map_err(D::Error::custom)
}

fn cores(text: &str) -> Result<usize, String> {
    let cores = text.parse().ok().filter(|cores| (1..=MOST_THREADS).contains(cores));
    cores.ok_or_else(|| format!("expected a number from 1 to {MOST_THREADS}"))
}

/// A number in any form, such as `.5` or `1e3`, times what the unit after it stands for.
fn scaled(text: &str, one_of: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let number = number.trim().parse::<f64>().ok().filter(|n| n.is_finite() && *n >= 0.0)?;
    Some(number * one_of(unit)?)
}

pub(crate) fn duration(text: &str) -> Result<Duration, String> {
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
