//! `check-proof`

use std::fs;

use crate::common::{Scratch, shared};

const FULL: &str = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";

#[test]
fn other_checkers_cases_get_their_outcome() {
    let Some(folder) = shared("proof-files") else { return };
    let (scratch, table) = (Scratch::new(), fs::read_to_string(folder.join("cases.tsv")).unwrap());
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let path = |name: &str, or: &str| folder.join(if name == "-" { or } else { name });
        let cnf = path(fields[0], "lrat-trim/check/full2.cnf");
        let proof = path(fields[1], "lrat-trim/trim/full2.lrat");
        let detected = ["check-proof", cnf.to_str().unwrap(), proof.to_str().unwrap()];
        let stated = [&detected[..], &["--format", fields[2]]].concat();
        let codes: &[i32] = match (fields[3], fields[2]) {
            // The one choice of dialect that differs: a DRAT proof must state the empty clause.
            _ if fields[1] == "rate/trivunsat.drat" => &[1],
            ("verified", _) => &[0],
            ("rejected", _) => &[1],
            (_, "dimacs") => &[2],
            _ => &[1, 2],
        };
        for arguments in
            [&detected[..], &stated].into_iter().take(if fields[2] == "dimacs" { 1 } else { 2 })
        {
            let run = scratch.run_args(arguments);
            assert!(codes.contains(&run.code), "{row}\n{}{}", run.stdout, run.stderr);
        }
    }
}

#[test]
fn each_format_is_detected_and_no_proper_prefix_passes() {
    let scratch = Scratch::new();
    scratch.put("f.cnf", FULL);
    for (format, proof) in [
        ("drat", &b"1 0\nd 1 2 0\n0"[..]),
        ("lrat", b"5 1 0 1 2 0\n5 d 1 0\n6 0 5 3 4 0"),
        ("drat-binary", b"a\x02\0d\x02\x04\0a\0"),
        ("lrat-binary", b"a\x0a\x02\0\x02\x04\0d\x02\0a\x0c\0\x0a\x06\x08\0"),
    ] {
        scratch.put("p", proof);
        let answer = scratch.answer("check-proof f.cnf p");
        assert_eq!((&answer["verdict"], &answer["format"]), (&"verified".into(), &format.into()));
        scratch.sh("cat p | \"$A\" check-proof f.cnf -").exits(0);
        scratch.put("p.zst", zstd::encode_all(proof, 1).unwrap());
        scratch.run("check-proof f.cnf p.zst").exits(0);
        for length in 0..proof.len() {
            scratch.put("p", &proof[..length]);
            let run = scratch.run("check-proof f.cnf p");
            assert!([1, 2].contains(&run.code), "{format}, {length} bytes: {}", run.stdout);
        }
    }
}

#[test]
fn what_refutes_nothing_is_rejected() {
    let scratch = Scratch::new();
    scratch.put("f.cnf", FULL);
    for (proof, reason) in [
        ("5 0 0\n", "the empty clause does not follow"),
        ("0\n", "the empty clause does not follow"),
        ("5 1 0 1 2 0\n", "without deriving the empty clause"),
        ("1 0\n", "without deriving the empty clause"),
        ("d 1 2 0\n1 0\n0\n", "step 2: the lemma does not follow"),
        ("", "the proof is empty"),
    ] {
        scratch.put("p", proof);
        scratch.rejected("check-proof f.cnf p", reason);
    }
}

#[test]
fn the_format_can_be_overridden() {
    let scratch = Scratch::new();
    scratch.put("f.cnf", FULL);
    scratch.put("p", "1 0 0\n");
    scratch.rejected("check-proof f.cnf p", "read as lrat");
    scratch.run("check-proof f.cnf p --format drat").exits(0);
}

#[test]
fn unreadable_files_are_bad_input() {
    let scratch = Scratch::new();
    scratch.put("p", "1 0\n0\n");
    for (cnf, cause) in [
        (
            FULL.replace("p cnf 2 4\n", ""),
            "f.cnf: the header line `p cnf VARIABLES CLAUSES` is missing",
        ),
        (FULL.replace("2 4", "2 5"), "the header gives 5 clauses, but there are 4"),
        (FULL.replace("2 4", "1 4"), "the header gives 1 variables"),
        ("BZh9".into(), "compressed with bzip2"),
    ] {
        scratch.put("f.cnf", cnf);
        scratch.run("check-proof f.cnf p").refused(cause);
    }
    scratch.put("f.cnf", FULL);
    scratch.run("check-proof f.cnf nowhere").refused("cannot read nowhere");
    scratch.put("p", "s UNSATISFIABLE\n");
    scratch.run("check-proof f.cnf p").refused("not a DRAT or LRAT proof");
}

#[test]
fn an_endless_proof_meets_the_time_limit() {
    let scratch = Scratch::new();
    scratch.put("f.cnf", FULL);
    let run = scratch.sh("yes '4 d 0' | \"$A\" check-proof f.cnf - --timeout 0.1").exits(3);
    assert!(run.stderr.contains("time ran out"), "{}", run.stderr);
}
