//! Matrices, sizes and pairings as people write them.

pub(crate) mod argument;
pub(crate) mod involution;
pub(crate) mod named;
pub(crate) mod read;
pub(crate) mod rule;
pub(crate) mod shapes;
pub(crate) mod sizes;

/// The value of an option, as the command line writes it.
pub(crate) fn name_of(value: &impl clap::ValueEnum) -> String {
    value.to_possible_value().map_or(String::new(), |value| value.get_name().into())
}
