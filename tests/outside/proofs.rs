//! `check-proof`

use std::fs;

use crate::common::{Scratch, repository, shared};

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

#[test]
fn files_are_taken_as_solvers_write_them() {
    let scratch = Scratch::new();
    let path =
        |name| repository(&format!("tests/data/inputs/solvers/{name}")).display().to_string();
    for (name, format) in [
        ("status-line.drat", "drat"),
        ("skippable-frame.drat.zst", "drat"),
        ("cryptominisat.frat", "frat"),
    ] {
        let run = scratch.run_args(&["check-proof", &path("formula.cnf"), &path(name), "--json"]);
        assert_eq!(run.exits(0).json()["format"], format);
    }
    let run =
        scratch.run_args(&["check-proof", &path("wrong-header.cnf"), &path("status-line.drat")]);
    run.refused("the header gives 2 clauses, but there are more: 4");
}

#[test]
fn status_lines_and_headers_neither_spoil_nor_finish_a_proof() {
    let scratch = Scratch::new();
    scratch.put("f.cnf", format!("\u{feff}{FULL}"));
    for (format, lemma, end) in [
        ("drat", &b"1 0\n"[..], &b"0\n"[..]),
        ("lrat", b"5 1 0 1 2 0\n", b"6 0 5 3 4 0\n"),
        ("frat", b"o 1 1 2 0\na 5 1 0 l 1 2 0\nd 1 1 2 0\nr 5 7 0\n", b"a 6 0\nf 6 0\n"),
        ("drat-binary", b"a\x02\0", b"a\0"),
        ("lrat-binary", b"a\x0a\x02\0\x02\x04\0", b"a\x0c\0\x0a\x06\x08\0"),
        ("frat-binary", b"o\x01\x02\x04\0a\x85\x01\x02\0l\x02\x04\0", b"a\x06\0f\x06\0"),
    ] {
        for (before, after) in [
            ("c banner\nc\n", "c done\ns UNSATISFIABLE\nc\nc exit 20\n"),
            ("s UNSATISFIABLE\no proof DRUP\n", ""),
            ("%RUPD32 2 4\n", "s UNSATISFIABLE"),
        ] {
            scratch.put("p", [before.as_bytes(), lemma, end, after.as_bytes()].concat());
            assert_eq!(scratch.answer("check-proof f.cnf p")["format"], format);
            scratch.put("p", [before.as_bytes(), lemma, after.as_bytes()].concat());
            scratch.rejected("check-proof f.cnf p", "without deriving the empty clause");
        }
    }
    // FRAT's own list of original clauses is not believed.
    scratch.put("f.cnf", "p cnf 1 1\n1 0\n");
    scratch.put("p", "o 1 1 0\no 2 -1 0\na 3 0 l 1 2 0\n");
    scratch.rejected("check-proof f.cnf p", "the empty clause does not follow");
}

#[test]
fn any_zstandard_framing_is_unpacked() {
    let scratch = Scratch::new();
    scratch.put("f.cnf", FULL);
    let frame = |text: &str| zstd::encode_all(text.as_bytes(), 1).unwrap();
    let skipped = b"\x5f\x2a\x4d\x18\x02\0\0\0ab".to_vec();
    // One raw block, in a frame that asks for a window of 256 MiB.
    let wide = b"\x28\xb5\x2f\xfd\x00\x90\x11\0\x000\n".to_vec();
    scratch.put(
        "p",
        [skipped.clone(), frame("1"), frame(""), skipped.clone(), frame(" 0\n"), wide, skipped]
            .concat(),
    );
    scratch.run("check-proof f.cnf p").exits(0);
}

#[test]
fn what_is_not_taken_is_named() {
    let scratch = Scratch::new();
    scratch.put("f.cnf", FULL);
    for (proof, cause) in [
        (&b"pseudo-Boolean proof version 2.0\n"[..], "a VeriPB proof"),
        (FULL.as_bytes(), "a formula in DIMACS CNF"),
        (b"1 1 2 0 0\n", "TraceCheck"),
        (b"i 1 2 0\n", "IDRUP"),
        (b"o 1 1 2 0\no x 2 1 2 0\n", "XOR"),
        (b"\x04\x22\x4d\x18\x64", "compressed with lz4"),
        (b"\xff\xfe1\0", "UTF-16"),
        (b"1 0\ns SATISFIABLE\nv 1 2 0\n", "the solver says satisfiable"),
    ] {
        scratch.put("p", proof);
        scratch.run("check-proof f.cnf p").refused(cause);
    }
    scratch.put("p", "d 1 2 0\n1 1 0\n0\n");
    scratch.rejected("check-proof f.cnf p", "may be a PR proof");
}

#[test]
fn an_empty_proof_of_what_units_refute_gets_a_hint() {
    let scratch = Scratch::new();
    scratch.put("f.cnf", "p cnf 1 2\n1 0\n-1 0\n");
    scratch.put("p", "");
    scratch.rejected("check-proof f.cnf p", "a proof of the one line `0` will do");
    scratch.put("p", "0\n");
    scratch.run("check-proof f.cnf p").exits(0);
}

#[test]
fn endless_remarks_meet_the_time_limit() {
    let scratch = Scratch::new();
    scratch.put("f.cnf", FULL);
    scratch.sh("yes 's UNSATISFIABLE' | \"$A\" check-proof f.cnf - --timeout 0.1").exits(3);
    scratch.sh("(echo 1 0; yes c) | \"$A\" check-proof f.cnf - --timeout 0.1").exits(3);
}
