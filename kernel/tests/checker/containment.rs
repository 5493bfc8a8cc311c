//! Matrices, their notation and containment, against the definitions.

use itertools::Itertools;
use proptest::prelude::*;

use avoidsat_kernel::matrix::*;
use avoidsat_kernel::stop::Stop;

use crate::common::oracle::{self, any_board, any_case, any_matrix, seeded};

fn sparse_case() -> impl Strategy<Value = (Family, Matrix)> {
    any_case(36).prop_flat_map(|(family, board)| {
        let both = (any_matrix(board.clone()), any_matrix(board.clone()));
        let meet =
            move |(a, b): (Matrix, Matrix)| Matrix::from_fn(&board, |c| a.get(c) && b.get(c));
        (Just(family), both.prop_map(move |pair| meet(pair).unwrap()))
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_survey_agrees_with_the_definition((family, matrix) in sparse_case()) {
        match family.survey(&matrix, &Stop::default()).unwrap() {
            Survey::Contains { cells, .. } => {
                prop_assert!(cells.iter().all(|&cell| matrix.get(cell)));
                prop_assert!(oracle::placements(&family, matrix.board()).contains(&cells));
            }
            Survey::Avoids { open } => {
                prop_assert!(!oracle::contains(&family, &matrix));
                let is_open = |&cell: &usize| {
                    let mut more = matrix.clone();
                    more.set(cell, true);
                    !matrix.get(cell) && !oracle::contains(&family, &more)
                };
                prop_assert_eq!(open, (0..matrix.board().cells()).filter(is_open).collect_vec());
            }
        }
    }

    #[test]
    fn copies_are_the_placements((family, board) in any_case(36)) {
        let mut listed = Vec::new();
        copies(&family, &board, &Stop::default(), |copy| listed.push(copy.to_vec())).unwrap();
        let counted: f64 = family.patterns().iter().map(|p| copy_count(p, &board)).sum();
        prop_assert_eq!(counted.round() as usize, listed.len());
        prop_assert_eq!(listed.into_iter().sorted().dedup().collect_vec(), oracle::placements(&family, &board));
    }

    #[test]
    fn printed_matrices_read_back(matrix in (2..=8usize).prop_flat_map(|d| any_board(d, 2, 64)).prop_flat_map(any_matrix)) {
        prop_assert_eq!(matrix.to_string().parse::<Matrix>().unwrap(), matrix);
    }
}

#[test]
fn separators_set_the_shape() {
    for (text, shape) in [
        ("101", "1x3"),
        ("1/0", "2x1"),
        ("10/01//", "1x2x2"),
        ("10//01", "2x1x2"),
        ("1///", "1x1x1x1"),
    ] {
        assert_eq!(text.parse::<Matrix>().unwrap().board().to_string(), shape);
    }
}
