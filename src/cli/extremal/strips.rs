//! A question about every length of a strip, or of each strip in a range.

use super::print;
use crate::cli::exit::Exit;
use crate::cli::shell::{Reply, Shell};
use crate::error::Result;
use crate::fact::Question;
use crate::notation::sizes::Strips;
use crate::{Family, Verdict};
use avoidsat_kernel::scan::strip::Optimum;

pub(in crate::cli) fn run(
    shell: &mut Shell,
    family: &Family,
    optimum: Optimum,
    strips: &Strips,
) -> Result<Exit> {
    if let ([strip], false) = (&strips.all[..], strips.is_range) {
        shell.keeper.reserve(family, &Question::Strip(optimum, strip.clone()))?;
    }
    let (mut study, mut exit) = (shell.search()?.study(family), Exit::Answered);
    for strip in &strips.all {
        let answer = study.on_strip(optimum, strip)?;
        let (line, is_open) = (answer.account().remove(0), answer.verdict() == Verdict::Unknown);
        exit = exit.max(print(shell, Reply { in_range: strips.is_range, ..answer.into() }, &line)?);
        // The later strips are higher still.
        if is_open {
            break;
        }
    }
    Ok(exit)
}
