//! The laws that are written down, against brute force, and the linear programme on its own.

use std::sync::Arc;

use proptest::prelude::*;

use super::programme::{Programme, Row};
use super::{lines, peel};
use crate::oracle::{self, any_case, seeded};
use crate::rules::Known;
use crate::stop::Stop;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn written_laws_are_proved_and_enclose_every_weight((family, board) in any_case(14)) {
        let (context, weights) = (oracle::context(), oracle::weights(&family, &board));
        let mut known = Known::new(&family);
        let laws = [lines::inequality(&context, &family), peel::inequality(&context, &family)];
        for law in laws.into_iter().filter_map(Result::unwrap) {
            context.prove(&mut known, law).unwrap();
        }
        let possible = known.possible(&board.into());
        prop_assert!(Some(&possible.least.weight) <= weights.first());
        prop_assert!(Some(&possible.most.weight) >= weights.last());
    }

    #[test]
    fn the_programme_is_no_dearer_than_a_known_solution(
        known in prop::collection::vec(-2..=2i8, 12),
        rows in prop::collection::vec((prop::collection::vec(-1..=1i8, 12), 0..2i8), 1..60),
    ) {
        let costs: Vec<f64> = (0..12).map(|j| 1.0 + f64::from(j) / 97.0).collect();
        let budget: f64 = known.iter().zip(&costs).map(|(&x, cost)| f64::from(x.abs()) * cost).sum();
        let (mut programme, mut added) = (Programme::new(costs.clone()), Vec::new());
        for (entries, slack) in rows {
            let least = f64::from(entries.iter().zip(&known).map(|(a, x)| a * x).sum::<i8>() - slack);
            let sparse = (0..).zip(&entries).filter(|e| *e.1 != 0).map(|(j, &a)| (j, a.into()));
            programme.add(Arc::new(Row { entries: sparse.collect(), least }));
            added.push((entries, least));
            prop_assert!(programme.solve(budget + 1e-6, usize::MAX, &Stop::default()).unwrap());
        }
        let solution = programme.solution();
        for (entries, least) in added {
            let sum: f64 = solution.iter().map(|&(j, x)| f64::from(entries[j]) * x).sum();
            prop_assert!(sum >= least - 1e-3);
        }
        // The prices prove that nothing is cheaper.
        let cost: f64 = solution.iter().map(|&(j, x)| costs[j] * x.abs()).sum();
        prop_assert!((cost - programme.cost()).abs() < 1e-3);
    }
}
