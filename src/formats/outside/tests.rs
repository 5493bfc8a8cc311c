use std::io::{BufReader, Cursor};

use fastrand::Rng;

use super::detect::{Format, detect};
use super::dimacs;
use super::model::{self, Report};
use crate::encode::Cnf;
use crate::formats::lrat::{Reader, Step, Steps};
use crate::stop::Stop;

#[test]
fn dimacs_may_be_spaced_freely() {
    let text = "\r\nc one\r\n c two\np  cnf 3 3 \r\n1 -2\n 0 3 0\nc between\n0\n\nc after";
    let file = dimacs::read(text.as_bytes(), &Stop::default()).unwrap();
    assert_eq!(file.comments, "one\ntwo\n");
    assert_eq!(file.cnf.clauses().collect::<Vec<_>>(), [&[1, -2][..], &[3], &[]]);
}

#[test]
fn bad_dimacs_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "`p cnf VARIABLES CLAUSES` is missing"),
        ("c no header\n1 2 0\n", "`p cnf VARIABLES CLAUSES` is missing"),
        ("p cnf 2\n", "the header `p cnf 2` is not"),
        ("p cnf -2 0\n", "the header `p cnf -2 0` is not"),
        ("p cnf 2 99999999999\n1 0\n", "gives 99999999999 clauses, but there are 1"),
        ("p cnf 2 1\n1 0\n2 0\n", "gives 1 clauses, but there are more: 2"),
        ("p cnf 2 1\n1 -3 0\n", "gives 2 variables, but clause 1 has variable 3"),
        ("p cnf 2 2\n1 0\n2", "clause 2: the file is cut short"),
        ("p cnf 2 1\ne 1 2 0\n1 0\n", "quantifiers"),
        ("p cnf 2 1\np cnf 2 1\n", "second `p` line"),
    ] {
        let error = dimacs::read(text.as_bytes(), &Stop::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn answers_are_read_in_each_solvers_style() {
    let read = |text: &str| model::read(text.as_bytes(), 3);
    for text in [
        "c x\ns SATISFIABLE\nv 1\nc y\nv -3 0\nc z\n",
        "SAT\r\n1 -3 0\r\n",
        "1 -3 1 0",
        "[1, -3]\n",
        "1\n-3",
    ] {
        assert_eq!(read(text), Ok(Report::Satisfiable(vec![Some(true), None, Some(false)])));
    }
    for text in ["s UNSATISFIABLE\n", "UNSAT"] {
        assert_eq!(read(text), Ok(Report::Unsatisfiable));
    }
    for text in ["", "c UNKNOWN\n", "s UNKNOWN\n", "INDET\n"] {
        assert_eq!(read(text), Ok(Report::Unknown));
    }
    for (text, cause) in [
        ("s SATISFIABLE\n", "gives no model"),
        ("s SATISFIABLE\nv 1 2", "cut short"),
        ("SAT\n1 0\n2 0\n", "after the model's closing 0"),
        ("SAT\n1 -1 0", "both true and false"),
        ("SAT\n4 0", "the formula has only 3"),
        ("v 1 0\ns UNSATISFIABLE\n", "no place in a model"),
        ("Segmentation fault\n", "no line of a solver's answer"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn formats_are_told_apart_by_content() {
    let mut cnf = Cnf::with_variables(3);
    (0..60).for_each(|_| cnf.push(&[1]));
    for (bytes, name) in [
        (&b"c first\n1 2 0\n0\n"[..], "drat"),
        (b"d 1 2 0\n0\n", "drat"),
        (b"0\n", "drat"),
        (b"1 -2 3 0\n0\n", "drat"),
        (b"61 1 0 1 2 0\n", "lrat"),
        (b"60 d 0\n", "lrat"),
        (b"a\x02\x00a\x00", "drat-binary"),
        (b"d\x02\x20\x00a\x00", "drat-binary"),
        (b"a\x7a\x02\x00\x02\x04\x00", "lrat-binary"),
        // Its first hint is clause 50, which is written as `d`.
        (b"a\x7a\x00d\x04\x00", "lrat-binary"),
        (b"c x\ns SATISFIABLE\n", "model"),
        (b"SAT\n", "model"),
        (b"1 -2 3 0\n", "model"),
        (b"1 -2 3", "model"),
        (b"1,-2,3\n", "model"),
        (b"-1\n2\n", "model"),
        (b"[1, -2, 3]\n", "model"),
    ] {
        let (format, _): (Format, _) =
            detect(Cursor::new(bytes), &cnf, None, &Stop::default()).unwrap();
        assert_eq!(format.name(), name, "{}", bytes.escape_ascii());
    }
}

/// With a buffer of one byte no number takes the quick path, so this compares the two.
#[test]
fn steps_survive_writing_and_reading_through_any_buffer() {
    let rng = &mut Rng::with_seed(1);
    let mut numbers = |bits: u32| -> Vec<i64> {
        let count = rng.usize(..6);
        let mut number =
            || (rng.i64(1..1 << bits) >> rng.u32(..bits)).max(1) * (2 * rng.i64(0..2) - 1);
        (0..count).map(|_| number()).collect()
    };
    let lemma = |id| {
        let literals = numbers(31).into_iter().map(|literal| literal as i32).collect();
        Step { deletion: false, id, literals, hints: numbers(62) }
    };
    let steps: Vec<Step> = (1..300).map(lemma).collect();
    let (mut text, mut bytes) = (Vec::new(), Vec::new());
    for step in &steps {
        crate::formats::lrat::write_text(step, &mut text).unwrap();
        crate::formats::lrat::push_binary(step, &mut bytes);
    }
    for (written, binary) in [(text, false), (bytes, true)] {
        for capacity in [1, 7, 64, 1 << 16] {
            let mut reader = Reader::new(BufReader::with_capacity(capacity, &written[..]), binary);
            let mut step = Step::default();
            for expected in &steps {
                assert_eq!((reader.next_step(&mut step), &step), (Ok(true), expected));
            }
            assert_eq!(reader.next_step(&mut step), Ok(false));
        }
    }
}
