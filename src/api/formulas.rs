//! Asking for ex and sat as formulas in the sides. See `docs/formulas.md`.

use super::answer::Answer;
use super::count::Count;
use crate::fact::Conclusion;
use crate::fact::formulas::Formulas;
#[cfg(feature = "search")]
use {
    super::search::Search, crate::error::Error, crate::fact::Measure, crate::matrix::Family,
    crate::search::formulas::every_board,
};

#[cfg(feature = "search")]
impl Search {
    /// Formulas that bound ex on every large board. The verdict is `Exact` if they agree.
    ///
    /// Given to [`Search::using`], the answer bounds ex on single boards of any size.
    pub fn ex_on_every_board(&self, patterns: &Family) -> Result<Answer, Error> {
        self.formulas(patterns, Measure::Ex)
    }

    /// As [`Search::ex_on_every_board`], for sat.
    pub fn sat_on_every_board(&self, patterns: &Family) -> Result<Answer, Error> {
        self.formulas(patterns, Measure::Sat)
    }

    fn formulas(&self, patterns: &Family, measure: Measure) -> Result<Answer, Error> {
        self.study(patterns).ask_open_ended(|context, family| every_board(context, family, measure))
    }
}

impl Answer {
    /// Of ex or sat on every board, a formula that the value is proved to be at least.
    pub fn lower_bound(&self) -> Option<Count> {
        self.formulas()?.lower_bound.clone().map(Count)
    }

    /// Of ex or sat on every board, a formula that the value is proved to be at most.
    pub fn upper_bound(&self) -> Option<Count> {
        self.formulas()?.upper_bound.clone().map(Count)
    }

    /// The sides from which [`Self::lower_bound`] and [`Self::upper_bound`] hold.
    pub fn least(&self) -> Option<&[usize]> {
        Some(&self.formulas()?.least)
    }

    fn formulas(&self) -> Option<&Formulas> {
        match &self.verified.fact().conclusion {
            Conclusion::Formulas(formulas) => Some(formulas),
            _ => None,
        }
    }
}
