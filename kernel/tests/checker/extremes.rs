//! No number in a certificate can make the checker overflow.

use crate::mutants::Tried;
use crate::support::*;
use crate::{bounded, fixed, formulas, game, graph, list, query, shaped, weights};

#[test]
fn no_extreme_number_panics_or_changes_the_claim() {
    let mut tried = Tried::default();
    for good in [
        bounded::witnessed(),
        fixed::always(),
        formulas::stretched_sat(),
        game::by_table(),
        graph::answered(),
        list::listed(),
        query::unsatisfiable(),
        shaped::fixed(),
        weights::arithmetic(),
        weights::by_rank(),
    ] {
        let stop = || never().with_budget(1 << 22);
        tried.extremes(&good.0, |mutant| Case(mutant.clone()).verify(&stop()).is_ok());
    }
    assert!(tried.len() > 50);
}
