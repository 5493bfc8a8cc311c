//! Writing QDIMACS.

use std::io::{self, Write};

use crate::encode::game::Qbf;

pub(crate) fn write(_: &mut impl Write, _: &[String], _: &Qbf) -> io::Result<()> {
    Err(io::Error::other("not built yet"))
}
