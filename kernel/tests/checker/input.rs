//! Boards, matrices, families and files that are malformed or beyond a limit.

use std::io::{self, BufReader, Read};

use avoidsat_kernel::ErrorKind::{Input, Limit};
use avoidsat_kernel::encode::Builder;
use avoidsat_kernel::limits::{BUILDING_STEPS, CERTIFICATE_BYTES, CLAUSES, PROOF_STEP_NUMBERS};
use avoidsat_kernel::lrat::dimacs;
use avoidsat_kernel::lrat::read::{Reader, Step, Steps};
use avoidsat_kernel::matrix::{Board, Family, Matrix};

use crate::support::*;

#[test]
fn a_bad_board_names_its_cause() {
    assert_eq!(parse::<Board>("67108864x134217728").cells(), 1 << 53);
    for (text, kind, reason) in [
        ("4x", Input, "`4x` is not a size such as 4x7"),
        ("4x+7", Input, "is not a size such as 4x7"),
        ("4x0", Input, "every side must be at least 1"),
        ("4", Limit, "dimension 1 is not supported"),
        ("1x1x1x1x1x1x1x1x1", Limit, "dimension 9 is not supported"),
        ("67108864x134217729", Limit, "more than 2^53 cells"),
        ("4294967296x4294967296", Limit, "more than 2^53 cells"),
        ("1x99999999999999999999", Limit, "more than 2^53 cells"),
    ] {
        assert_fails(text.parse::<Board>(), kind, reason);
    }
}

#[test]
fn a_bad_matrix_or_family_names_its_cause() {
    assert_eq!(parse::<Family>(&"1".repeat(127)).dimension(), 2);
    assert_eq!(parse::<Family>(&"1 ".repeat(1024)).patterns().len(), 1024);
    let cube = vec![vec!["1".repeat(17); 17].join("/"); 17].join("//");
    for (text, kind, reason) in [
        ("101/01", Input, "row 2 has 2 entries, row 1 has 3"),
        ("101/021", Input, "row 2, column 2 holds `2`"),
        ("10/01//10", Input, "the layers are ragged"),
        ("10/01/", Input, "stray `/`"),
        ("/10", Input, "row 1 is empty"),
        ("//", Input, "the matrix is empty"),
        ("1////////1", Limit, "dimension 9"),
        ("00/00", Input, "the pattern has no 1"),
        ("1 1//1", Input, "differ in dimension"),
        (" ", Input, "there is no pattern"),
        (&"1 ".repeat(1025), Limit, "at most 1024 patterns"),
        (&"1".repeat(128), Limit, "a 1x128 pattern is too large"),
        (&cube, Limit, "a 17x17x17 pattern is too large"),
    ] {
        assert_fails(text.parse::<Family>(), kind, reason);
    }
    assert_fails(Matrix::new(parse("2x2"), vec![true; 3]), Input, "has 4 entries, not 3");
    let tall = Matrix::from_fn(&parse("1000x1"), |_| false).unwrap();
    assert_fails(parse::<Family>("1/1/1/1").survey(&tall, &never()), Limit, "too large to check");
}

#[test]
fn a_bad_formula_names_its_cause() {
    let read = |text: &str| dimacs::read(text.as_bytes(), &never());
    assert_eq!(read("c note\np cnf 2 2\n1 -2 0\n2 0\n").unwrap().cnf.len(), 2);
    for (text, reason) in [
        ("1 -2 0\n", "the header line `p cnf VARIABLES CLAUSES` is missing"),
        ("p cnf -2 1\n", "the header `p cnf -2 1` is not"),
        (&format!("p cnf 2 1{}\n", " ".repeat(1000)), "a line is longer than the 1000 bytes"),
        ("p cnf 2 1\na 1 0\n", "quantifiers and cubes are no part of DIMACS CNF"),
        ("p cnf 2 1\np cnf 2 1\n", "there is a second `p` line"),
        ("p cnf 2 1\n1 0\n2 0\n", "gives 1 clauses, but there are more"),
        ("p cnf 2 2\n1 0\n", "gives 2 clauses, but there are 1"),
        ("p cnf 2 1\n1 -3 0\n", "gives 2 variables, but clause 1 has variable 3"),
        ("p cnf 2 1\n1 -2", "the file is cut short"),
    ] {
        assert_fails(read(text), Input, reason);
    }
}

#[test]
fn a_bad_binary_proof_names_its_cause() {
    let read = |bytes: &mut dyn Read| {
        Reader::new(BufReader::new(bytes), true).next_step(&mut Step::default())
    };
    assert_eq!(read(&mut &b"a\x0a\x02\x00\x02\x00"[..]), Ok(true));
    let cases: [(&[u8], &str); 4] = [
        (b"b\x0a\x02\x00\x02\x00", "a step starts with `b`, not `a` or `d`"),
        (b"a\x0a\x02\x00\x02", "the file is cut short"),
        (b"a\x0a\x01\x00\x02\x00", "-0 is not a number"),
        (b"a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", "a number is too large"),
    ];
    for (mut bytes, reason) in cases {
        assert_fails(read(&mut bytes), Input, reason);
    }
    let mut endless = b"a\x0a".chain(io::repeat(2).take(2 * PROOF_STEP_NUMBERS as u64));
    assert_fails(read(&mut endless), Limit, "a step has more than");
}

#[test]
fn a_formula_beyond_the_limits_is_not_read() {
    let clauses = format!("p cnf 1 {}\n{}", CLAUSES + 1, "0\n".repeat(CLAUSES + 1));
    assert_fails(dimacs::read(clauses.as_bytes(), &never()), Limit, "the formula is too large");
    let comment = io::repeat(b'c').take(CERTIFICATE_BYTES).chain(&b"\n"[..]);
    assert_fails(dimacs::read(BufReader::new(comment), &never()), Limit, "comments are longer");
}

#[test]
fn building_that_adds_no_clause_has_a_limit_too() {
    let mut builder = Builder::new(&never());
    // A gate costs 16 steps or more.
    for _ in 0..BUILDING_STEPS / 16 + 1 {
        builder.or([]);
    }
    assert_fails(builder.finish("empty", 1), Limit, "it takes too many steps");
}
