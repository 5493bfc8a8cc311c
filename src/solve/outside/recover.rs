//! From an exported formula back to its query.

use super::import::confirm;
use super::statement::{Asked, Statement};
use crate::encode::Formula;
use crate::error::{Attempt, Result, fail, require};
use crate::formats::outside::dimacs::Dimacs;
use crate::solve::choices::Encoding;
use crate::stop::Stop;

/// Finds the file's query, in its comments or else in the options, and confirms its clauses.
pub(crate) fn recover(
    file: &Dimacs,
    stated: Option<Asked>,
    encoding: Encoding,
    stop: &Stop,
) -> Result<(Statement, Formula)> {
    let confirmed = |(statement, formula): (Statement, Formula)| {
        let same = confirm(&file.cnf, &formula.cnf);
        same.map_err(|error| error.within("this is not the formula of its query"))?;
        Ok((statement, formula))
    };
    match (Statement::from_comments(&file.comments)?, stated) {
        (Some(statement), stated) => {
            let patterns = &statement.patterns;
            require!(
                stated.is_none_or(|asked| asked == statement.asked()),
                Input,
                "the options differ from the comments, which ask, for {patterns}, whether {}",
                statement.describe()
            );
            let formula = statement.formula(stop)?;
            confirmed((statement, formula))
        }
        (None, Some(asked)) => {
            let build = |encoding| Statement::new(&asked, encoding, stop);
            // The user need not remember how containment was written.
            let outcome = confirmed(build(encoding)?);
            if outcome.is_err() && encoding == Encoding::Auto && asked.on.shape().is_none() {
                for other in [Encoding::Direct, Encoding::Circuit] {
                    if let Some(Ok(found)) = build(other).if_feasible()?.map(confirmed) {
                        return Ok(found);
                    }
                }
            }
            outcome
        }
        (None, None) => fail!(
            Input,
            "no comment states the query, so give it with --query, --pattern, --size and --weight; \
             for a formula from elsewhere, use check-proof"
        ),
    }
}
