//! From an exported formula back to its query.

use super::import::confirm;
use super::statement::Statement;
use crate::encode::{Formula, Goal};
use crate::error::{Attempt, Result, fail, require};
use crate::formats::outside::dimacs::Dimacs;
use crate::matrix::{Board, Family};
use crate::solve::choices::Encoding;
use crate::stop::Stop;

/// Finds the file's query, in its comments or else in the options, and confirms its clauses.
pub(crate) fn recover(
    file: &Dimacs,
    stated: Option<(Family, Board, Goal)>,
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
            let Statement { patterns, size, query, .. } = &statement;
            require!(
                stated.is_none_or(|(p, s, goal)| (&p, &s, goal) == (patterns, size, query.goal)),
                Input,
                "the options differ from the comments, which ask, for {patterns}, whether {}",
                statement.describe()
            );
            let formula = statement.formula(stop)?;
            confirmed((statement, formula))
        }
        (None, Some((family, board, goal))) => {
            let build = |encoding| Statement::new(&family, &board, goal, encoding, stop);
            // The user need not remember how containment was written.
            let outcome = confirmed(build(encoding)?);
            if outcome.is_err() && encoding == Encoding::Auto {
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
