//! What is named as output stays what it is, and a failure leaves nothing.

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

use serde_json::json;

use crate::common::{Scratch, repository};
use crate::ended;

/// Commands that write the file `f.txt`, each with a part of what they write.
const WRITERS: [(&str, &str); 3] = [
    ("ex 11/11 --size 2..3 --table csv -o f.txt", "verdict\n2x2,3,3,exact\n3x3,6,6,exact\n"),
    ("inspect 11 --matrix 10/01 --figure f.txt", "  1 .\n  . 1\n"),
    ("export maximal 11 --size 2 -o f.txt", "p cnf "),
];

#[test]
fn a_pipe_is_written_through_once() {
    for (line, part) in WRITERS {
        let scratch = Scratch::new();
        scratch.shell("mkfifo f.txt").exits(0);
        let child = scratch.start(line);
        assert_eq!(scratch.text("f.txt").matches(part).count(), 1, "{line}");
        ended(child).exits(0);
        assert!(fs::symlink_metadata(scratch.path("f.txt")).unwrap().file_type().is_fifo());
    }
}

#[test]
fn links_lead_to_the_new_content_and_the_mode_stays() {
    for (line, part) in WRITERS {
        for link in ["cp -p real f.txt", "ln real f.txt", "ln -s real step; ln -s step f.txt"] {
            let scratch = Scratch::new();
            fs::write(scratch.path("real"), "old\n".repeat(1000)).unwrap();
            fs::set_permissions(scratch.path("real"), Permissions::from_mode(0o600)).unwrap();
            scratch.shell(link).exits(0);
            let before = scratch.names(".");
            scratch.run(&format!("{line} --force")).exits(0);
            let (text, found) =
                (scratch.text("f.txt"), fs::metadata(scratch.path("f.txt")).unwrap());
            assert!(text.contains(part) && !text.contains("old\n"), "{line}; {link}");
            assert_eq!(scratch.text("real") == text, link.starts_with("ln"), "{line}; {link}");
            assert_eq!((found.permissions().mode() & 0o777, scratch.names(".")), (0o600, before));
        }
    }
}

#[test]
fn a_link_to_nothing_makes_its_target_and_a_loop_is_refused() {
    let (scratch, (line, part)) = (Scratch::new(), WRITERS[0]);
    symlink("target", scratch.path("f.txt")).unwrap();
    scratch.run(line).exits(0);
    assert!(scratch.text("target").contains(part) && scratch.path("f.txt").is_symlink());
    scratch.shell("rm target; ln -s f.txt target").exits(0);
    scratch.run(line).refused("too many links");
}

#[test]
fn a_certificate_and_a_census_table_keep_their_mode() {
    let scratch = Scratch::new();
    for (line, file) in [
        ("inspect 11 --matrix 10 --cert c", "c/certificate.json"),
        ("census --shape 1x2 --only fixed --out d", "d/census.csv"),
    ] {
        scratch.run(line).exits(0);
        fs::set_permissions(scratch.path(file), Permissions::from_mode(0o600)).unwrap();
        scratch.run(line).exits(0);
        assert_eq!(fs::metadata(scratch.path(file)).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_write_that_fails_changes_nothing() {
    let scratch = Scratch::new();
    scratch.run("fixed 10/01 --size 4 --method counter --cert c").exits(0);
    scratch.shell("echo old > f.svg; echo old > linked; ln linked g.svg").exits(0);
    let before = scratch.names(".");
    for line in [
        "export maximal 11/11 --size 6 -o f.svg",
        "inspect 11 --matrix identity:40 --figure f.svg",
        "inspect 11 --matrix identity:40 --figure g.svg",
        "fixed 10/01 --size 5 --method counter --cert new/deep",
        "verify c --emit new/deep",
    ] {
        scratch.shell(&format!("ulimit -f 1; \"$A\" {line} --force")).refused("cannot write");
        assert_eq!(scratch.names("."), before, "{line}");
        assert_eq!(scratch.text("f.svg") + &scratch.text("g.svg"), "old\nold\n");
    }
}

#[test]
fn a_table_is_not_replaced_before_there_is_a_row() {
    let scratch = Scratch::new();
    fs::write(scratch.path("t"), "old").unwrap();
    scratch.run("ex 11/11 --size 3 --table csv -o t --using none --force").exits(2);
    assert_eq!(scratch.text("t"), "old");
    scratch.run("ex 11/11 --size 3 --table csv -o no/t").refused("there is no folder no");
}

#[test]
fn a_long_table_is_complete() {
    let scratch = Scratch::new();
    scratch.run("ex 11 --size 1x1..230 --table csv -o t").exits(0);
    assert_eq!(scratch.text("t").lines().count(), 231);
}

#[test]
fn the_census_has_columns_that_a_spreadsheet_leaves_alone() {
    let scratch = Scratch::new();
    scratch.run("census --shape 2x2 --only fixed --out c").exits(0);
    let mut table = csv::Reader::from_path(scratch.path("c/census.csv")).unwrap();
    let header = table.headers().unwrap().clone();
    assert_eq!(header.iter().take(3).collect::<Vec<_>>(), ["pattern", "shape", "ones"]);
    let mut matrices = 0;
    for row in table.records().map(Result::unwrap) {
        let field = |name: &str| &row[header.iter().position(|found| found == name).unwrap()];
        for name in ["pattern", "lighter", "heavier"].into_iter().filter(|n| !field(n).is_empty()) {
            assert!(field(name).starts_with("[["));
            let size =
                avoidsat::Checker::new().read_matrix(field(name)).unwrap().board().to_string();
            assert_eq!(size, field(if name == "pattern" { "shape" } else { "board" }));
            matrices += 1;
        }
    }
    assert!(matrices > 5);
}

#[test]
fn the_solver_is_named_but_is_no_part_of_the_claim() {
    let scratch = Scratch::new();
    let versions = scratch.run("--version").exits(0).stdout;
    let [program, cadical, varisat] = versions.lines().collect::<Vec<_>>()[..] else {
        panic!("{versions}")
    };
    assert_eq!(program, concat!("avoidsat ", env!("CARGO_PKG_VERSION")));
    assert!(cadical.strip_prefix("CaDiCaL ").unwrap().starts_with(|c: char| c.is_ascii_digit()));
    let locked = format!("name = \"varisat\"\nversion = \"{}\"", &varisat["varisat ".len()..]);
    assert!(fs::read_to_string(repository("Cargo.lock")).unwrap().contains(&locked));
    for (flag, solver) in [("cadical", cadical), ("varisat", varisat)] {
        let answer = scratch.answer(&format!("ex 11/11 --size 3 --solver {flag} --cert {flag}"));
        let certificate = scratch.certificate(flag);
        assert_eq!(answer["solver"], solver);
        assert_eq!(certificate["made_by"], json!({ "program": program, "solver": solver }));
        assert!(certificate["claim"].get("solver").is_none());
    }
    assert!(scratch.answer("inspect 11 --matrix 10").get("solver").is_none());
}
