use proptest::prelude::*;

use super::*;
use crate::error::Attempt;
use crate::oracle::{self, any_case, seeded};

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_method_agrees_with_brute_force((family, board) in any_case(16), counter: bool) {
        let (weights, on) = (oracle::weights(&family, &board), Ground::from(board));
        let method = if counter { Method::Counter } else { Method::Auto };
        let mut known = Known::new(&family);
        settle(&oracle::context(), &mut known, &on.clone().into(), method).unwrap();
        if weights.len() == 1 {
            prop_assert_eq!(known.possible(&on).only(), weights.first().copied());
        } else {
            prop_assert!(is_refuted(&known, &on));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn theorems_agree_with_brute_force((family, board) in any_case(16)) {
        let mut known = Known::new(&family);
        seek_theorem(&oracle::context().with_budget(SECOND / 2), &mut known).unless_stopped().unwrap();
        if let Some((weight, _)) = known.count() {
            prop_assert_eq!(oracle::weights(&family, &board), [weight.on(&board).unwrap()].into());
        }
    }
}

#[test]
fn a_proof_that_gets_many_short_turns_is_still_found() {
    let (family, context) = ("101/010".parse().unwrap(), oracle::context());
    let (mut laws, mut known) = (Laws::by(&context, &family, Method::Law), Known::new(&family));
    let mut turn =
        |round: Work| laws.theorem(&mut known, &context.with_budget(round * MILLISECOND));
    let turns = (1..200).find(|&round| turn(round).unless_stopped().unwrap().is_some());
    assert!(turns > Some(5) && known.count().is_some(), "{turns:?}");
}
