//! The sentences that say what has been proved. Each names the boards that it is about.

mod bounded;
mod fixed;
mod formulas;
mod game;
mod list;
mod matrix;
mod shaped;
mod ssat;
mod strip;
mod weights;

use serde_json::{Map, Value};

use crate::check::Verified;
use crate::fact::{Conclusion, Fact, Question};

#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    /// The first gives the verdict.
    pub sentences: Vec<String>,
    /// JSON keys of the answer that hold text for people, and so are no part of the claim.
    pub texts: Map<String, Value>,
}

impl Account {
    pub fn of(verified: &Verified) -> Self {
        let mut account = Self::default();
        let Fact { question, conclusion, .. } = verified.fact();
        if let Some(shape) = question.shape() {
            account.shaped(verified, shape);
            return account;
        }
        match conclusion {
            Conclusion::Ssat(growth) => account.ssat_growth(growth),
            Conclusion::List(optimal) => account.list(verified, optimal),
            Conclusion::Extreme(extreme) if matches!(question, Question::Ssat(_)) => {
                account.ssat(&question.size(), extreme)
            }
            Conclusion::Fixed(count) => account.fixed(verified, count),
            Conclusion::Extreme(extreme) => account.extreme(verified, extreme),
            Conclusion::Formulas(formulas) => account.formulas(verified, formulas),
            Conclusion::Strip(lengths) => account.lengths(verified, lengths),
            Conclusion::Spectrum(spectrum) => account.spectrum(verified, spectrum),
            Conclusion::Bounded(saturation) => account.bounded(saturation),
            Conclusion::Game(ending) => account.game(verified, ending),
            Conclusion::Inspect(inspection) => account.inspection(verified, inspection),
            Conclusion::Query(existence) => account.existence(verified, existence),
        }
        account
    }

    fn say(&mut self, sentence: impl Into<String>) {
        self.sentences.push(sentence.into());
    }

    fn text(&mut self, key: &str, text: impl Into<String>) {
        self.texts.insert(key.into(), Value::String(text.into()));
    }
}
