//! `avoidsat spectrum`

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::json;

use super::extremal::{context, print};
use super::input::Patterns;
use super::range::each_board;
use super::shell::{Answer, Exit, Shell};
use crate::certificate::{Command, Verdict};
use crate::error::{Attempt, Result, require};
use crate::notation::sizes::Sizes;
use crate::search::extremal::{Study, count};

const EXAMPLES: &str = "\
Examples:
  avoidsat spectrum 11/11 --size 5 --cert proof
  avoidsat spectrum 1010/0101 --size 4..5 --count";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    /// The board, or a range of boards: 6, 4x7, 3x3x3, 3..8 or 4x3..9
    #[arg(long, value_name = "S")]
    size: String,
    /// Count the maximal matrices of each weight; the counts are not certified
    #[arg(long)]
    count: bool,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let family = self.patterns.family()?;
        let sizes = Sizes::parse(&self.size, &family)?;
        if let Some(largest) = sizes.boards.last().filter(|_| self.count) {
            count::require_countable(&family, largest)?;
        }
        let context = context(shell, Command::Spectrum, &family, &sizes)?;
        let mut study = Study::new(&context, &family)?;
        each_board(shell, &context.budget, &sizes, |board| {
            let verified = study.answer(&context, Command::Spectrum, board)?;
            let mut answer =
                Answer { in_range: sizes.is_range, ..Answer::new("spectrum", verified) };
            let mut exit = Exit::Answered;
            if self.count {
                let counts = count::counts(&context, &family, board).unless_stopped()?;
                exit = add_counts(&mut answer, counts)?;
            }
            let line = answer.verified.account().iter().take(1).chain(&answer.notes).join(" ");
            Ok(exit.max(print(shell, &answer, &line)?))
        })
    }
}

fn add_counts(answer: &mut Answer, counts: Option<BTreeMap<usize, u64>>) -> Result<Exit> {
    answer.extras.insert("counts".into(), json!(counts));
    answer.extras.insert("counts_certified".into(), json!(false));
    let Some(counts) = counts else {
        answer.notes.push("The counting did not finish.".into());
        return Ok(Exit::Unknown);
    };
    let weights: Vec<usize> = answer.verified.claim().get("weights")?.unwrap_or_default();
    require!(
        answer.verified.verdict() == Verdict::Unknown || counts.keys().eq(&weights),
        Rejected,
        "the counts {counts:?} disagree with the certified weights {weights:?}: please report this"
    );
    let each =
        counts.iter().map(|(weight, count)| format!("{count} of weight {weight}")).join(", ");
    answer.notes.push(format!("Counts, which are not certified: {each}."));
    Ok(Exit::Answered)
}
