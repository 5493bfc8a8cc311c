//! A module for each question. The search proposes, and the checker decides.

pub(crate) mod copies;
pub(crate) mod extremal;
pub(crate) mod fixed;
pub(crate) mod formulas;
pub(crate) mod game;
pub(crate) mod greedy;
mod law;
pub(crate) mod portfolio;
mod semisaturating;
pub(crate) mod shaped;

use std::time::Duration;

use avoidsat_kernel::scan::strip::Optimum;

use crate::encode::Goal;
use crate::fact::Question;

/// How long a search with no natural end runs, unless it is told otherwise.
pub(crate) const OPEN_ENDED_TIME: Duration = Duration::from_secs(60);

/// Whether an answer to this question can serve the searches for maximal matrices on a full box.
/// A semisaturating matrix may hold copies, and a shape leaves some out.
pub(crate) fn is_about_avoiders_on_a_box(question: &Question) -> bool {
    let semisaturation = matches!(
        question.plain(),
        Question::Ssat(_)
            | Question::Strip(Optimum::Semisaturating, _)
            | Question::Query(_, Goal::Semisaturating(_))
    );
    question.shape().is_none() && !semisaturation
}
