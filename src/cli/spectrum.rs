//! `avoidsat spectrum`

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::json;

use super::exit::Exit;
use super::extremal::{print, study};
use super::input::Patterns;
use super::range::each_board;
use super::shape::ShapeOptions;
use super::shaped;
use super::shell::{Reply, Shell};
use crate::error::{Attempt, Result, require};
use crate::fact::{Measure, Question};
use crate::notation::sizes::Sizes;
use crate::search::extremal::count;
use crate::{ExtremalMethod, Verdict};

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
    #[arg(long, value_name = "S", required_unless_present = "cells")]
    size: Option<String>,
    #[command(flatten)]
    shape: ShapeOptions,
    /// Count the maximal matrices of each weight; the counts are not certified
    #[arg(long)]
    count: bool,
    /// The kind of evidence to look for: auto, solver or law
    #[arg(long, default_value = "auto", hide_possible_values = true)]
    method: ExtremalMethod,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let family = self.patterns.family()?;
        if let Some(shape) = self.shape.read(&family, self.size.as_deref())? {
            shaped::require_method(self.method.allows_solver())?;
            let question = Question::Weights(Measure::Spectrum, shape.board().clone());
            let mut study = shaped::study(shell, &family, &shape, question, false)?;
            let mut reply = study.spectrum()?.into();
            let exit = if self.count {
                add_counts(&mut reply, study.counts().unless_stopped()?)?
            } else {
                Exit::Answered
            };
            return Ok(exit.max(shell.answer(reply)?));
        }
        let sizes = Sizes::parse(self.size.as_deref().unwrap_or_default(), &family)?;
        if let Some(largest) = sizes.boards.last().filter(|_| self.count) {
            count::require_countable(&family, largest)?;
        }
        shell
            .keeper
            .reserve_each(&family, &sizes, |board| Question::Weights(Measure::Spectrum, board))?;
        let study = study(shell, &family)?;
        each_board(shell, study, &sizes, |shell, study, board| {
            let mut reply =
                Reply { in_range: sizes.is_range, ..study.spectrum_by(board, self.method)?.into() };
            let mut exit = Exit::Answered;
            if self.count {
                exit = add_counts(&mut reply, study.counts(board).unless_stopped()?)?;
            }
            let line = reply.answer.account().iter().take(1).chain(&reply.notes).join(" ");
            Ok(exit.max(print(shell, reply, &line)?))
        })
    }
}

fn add_counts(reply: &mut Reply, counts: Option<BTreeMap<usize, u64>>) -> Result<Exit> {
    reply.extras.insert("counts".into(), json!(counts));
    reply.extras.insert("counts_certified".into(), json!(false));
    let Some(counts) = counts else {
        reply.notes.push("The counting did not finish.".into());
        return Ok(Exit::Unknown);
    };
    let weights = reply.answer.weights().unwrap_or_default();
    require!(
        reply.answer.verdict() == Verdict::Unknown || counts.keys().eq(weights),
        Rejected,
        "the counts {counts:?} disagree with the certified weights {weights:?}: please report this"
    );
    let each =
        counts.iter().map(|(weight, count)| format!("{count} of weight {weight}")).join(", ");
    reply.notes.push(format!("Counts, which are not certified: {each}."));
    Ok(Exit::Answered)
}
