//! Colour, where that is wanted, and text that is safe to show.

use std::env;
use std::io::IsTerminal;

pub(super) const BOLD: &str = "1";
pub(super) const RED: &str = "1;31";
pub(super) const GREEN: &str = "1;32";
pub(super) const YELLOW: &str = "1;33";
pub(super) const FAINT: &str = "2";

/// Colour is for terminals, and for users who have not turned it off.
pub(super) fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// File names and quotations from a certificate must not get to forge lines or drive the terminal.
pub(super) fn printable(text: impl std::fmt::Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

pub(super) fn paint(colour: bool, style: &str, text: &str) -> String {
    if colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.into() }
}
