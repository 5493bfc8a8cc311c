//! Values from the literature.

use serde_json::json;

use crate::common::Scratch;

#[test]
fn the_k_triangulations_of_a_polygon_have_one_size() {
    let scratch = Scratch::new();
    for k in 1..=3 {
        for n in 2 * k + 1..=10 {
            let answer = scratch
                .answer(&format!("fixed identity:{} --cells staircase:{n} --copies inside", k + 1));
            assert_eq!(
                (&answer["verdict"], &answer["weight"]),
                (&json!("fixed"), &json!(k * (2 * n - 2 * k - 1)))
            );
        }
    }
}

#[test]
fn a_hexagon_has_fourteen_triangulations() {
    let answer =
        Scratch::new().answer("spectrum 10/01 --cells staircase:6 --copies inside --count");
    assert_eq!(answer["counts"], json!({"9": 14}));
}

/// OEIS A191873.
#[test]
fn ex_of_a_square_with_a_zero_diagonal() {
    let scratch = Scratch::new();
    for (n, value) in (1..).zip([0, 2, 6, 9, 12, 16, 21, 24]) {
        let answer = scratch.answer(&format!("ex 11/11 --cells off-diagonal:{n} --cert c{n}"));
        assert_eq!((&answer["lower"], &answer["upper"]), (&json!(value), &json!(value)));
    }
    scratch.run("verify .").exits(0);
}

#[test]
fn ssat_of_the_identities() {
    let scratch = Scratch::new();
    for (question, value) in
        [("10/01 --size 4", 4), ("identity:3 --size 4", 10), ("10/01 --size 1000000", 4)]
    {
        let answer = scratch.answer(&format!("ssat {question}"));
        assert_eq!((&answer["lower"], &answer["upper"]), (&json!(value), &json!(value)));
    }
}

/// For one pattern, the conditions of Fulek and Keszegh decide it. Each but the last fails one.
#[test]
fn ssat_is_bounded_exactly_under_the_published_conditions() {
    let scratch = Scratch::new();
    for (pattern, verdict) in
        [("11/11", "linear"), ("110/001", "linear"), ("11/10", "linear"), ("perm:2413", "bounded")]
    {
        assert_eq!(scratch.answer(&format!("ssat {pattern}"))["verdict"], verdict, "{pattern}");
    }
}

#[test]
fn the_heaviest_avoiders_of_a_square_on_6x6() {
    let answer = Scratch::new().answer("ex 11/11 --size 6 --list");
    assert_eq!((&answer["upper"], &answer["total"]), (&json!(16), &json!(64_800)));
}
