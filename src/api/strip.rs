//! Asking about every length of a strip. See `docs/strips.md`.

use super::answer::Answer;
#[cfg(feature = "search")]
use super::search::{Search, Study};
use crate::fact::strip::{Lengths, Linear};
use crate::fact::{Conclusion, Question};
use avoidsat_kernel::scan::strip::Strip;
#[cfg(feature = "search")]
use {
    crate::{Error, Family, search::extremal::every_length},
    avoidsat_kernel::scan::strip::Optimum,
};

impl Answer {
    /// The strip that the claim is about, if it is about one.
    pub fn strip(&self) -> Option<&Strip> {
        match &self.verified.fact().question {
            Question::Strip(_, strip) => Some(strip),
            _ => None,
        }
    }

    /// The values on all lengths of the strip, if they are known.
    pub fn strip_values(&self) -> Option<&Linear> {
        match &self.verified.fact().conclusion {
            Conclusion::Strip(Lengths::Exact { linear, .. }) => Some(linear),
            _ => None,
        }
    }
}

#[cfg(feature = "search")]
impl Search {
    /// The most ones in an avoider, on every length of a strip.
    ///
    /// ```
    /// let answer = avoidsat::Search::new().ex_on_strip(&"11/11".parse()?, &"4xn".parse()?)?;
    /// let values = answer.strip_values().expect("there is no time limit");
    /// assert_eq!((values.slope, values.intercept, values.from), (1, 6, 6));
    /// # Ok::<(), avoidsat::Error>(())
    /// ```
    pub fn ex_on_strip(&self, patterns: &Family, strip: &Strip) -> Result<Answer, Error> {
        self.study(patterns).ex_on_strip(strip)
    }

    /// The fewest ones in a maximal matrix, on every length of a strip.
    pub fn sat_on_strip(&self, patterns: &Family, strip: &Strip) -> Result<Answer, Error> {
        self.study(patterns).sat_on_strip(strip)
    }
}

#[cfg(feature = "search")]
impl Study {
    /// As [`Search::ex_on_strip`].
    pub fn ex_on_strip(&mut self, strip: &Strip) -> Result<Answer, Error> {
        self.on_strip(Optimum::Avoiding, strip)
    }

    /// As [`Search::sat_on_strip`].
    pub fn sat_on_strip(&mut self, strip: &Strip) -> Result<Answer, Error> {
        self.on_strip(Optimum::Saturating, strip)
    }

    pub(crate) fn on_strip(&mut self, optimum: Optimum, strip: &Strip) -> Result<Answer, Error> {
        self.ask(|context, patterns| every_length(context, patterns, strip, optimum))
    }
}
