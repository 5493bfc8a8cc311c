//! The statement for each kind of certificate, and the flag itself.

use std::fs;

use avoidsat::ReportFormat;

use crate::common::{Scratch, repository};
use crate::report;

fn frozen(name: &str) -> String {
    report(repository("tests/frozen").join(name), ReportFormat::Markdown)
}

#[test]
fn the_theorem_is_the_claim() {
    let theorems = [
        ("extremal-arithmetic", r"$\operatorname{ex}(4 \times 4, P) = 9$."),
        ("extremal-linear", r"$\operatorname{sat}(n \times n, P) = \Theta(n)$."),
        ("extremal-spectrum", r"maximal $4 \times 4$ matrices are 9, 12, 13, and no other."),
        (
            "extremal-witness",
            r"$\operatorname{sat}(h \times w, P) \le 26$ for $h \ge 7$ and $w \ge 7$.",
        ),
        ("fixed-counterexample", r"maximal $3 \times 3$ matrices can have 5 or 6 ones."),
        ("fixed-no-room", r"every maximal $1 \times 9$ matrix has exactly 9 ones."),
        ("fixed-theorem", r"$hw - (h-1)\max(0, w-2)$ ones. For $w \ge 2$ that is $2h + w - 2$."),
        (
            "formulas-sat",
            r"$\operatorname{sat}(h \times w, P) = 2h + w - 1$ for $h \ge 5$ and $w \ge 4$.",
        ),
        ("game-coalitions", "each of Players 1 and 3 can be made to lose"),
        ("game-graph", "Player 1 wins, by playing (1, 1)."),
        ("game-parity-players", "Player 3 loses, whatever legal moves are played."),
        ("inspect-maximal", "is a maximal avoider"),
    ];
    for (name, theorem) in theorems {
        let text = frozen(name);
        let stated = text.lines().find(|line| line.starts_with("> **Theorem.**")).unwrap();
        assert!(stated.contains(theorem), "{name}: {stated}");
    }
}

#[test]
fn every_kind_has_a_proof_or_says_that_it_is_open() {
    for folder in avoidsat::certificates(repository("tests/frozen")).unwrap() {
        let answer = avoidsat::verify(&folder).unwrap();
        let text = answer.report(ReportFormat::Markdown).unwrap();
        let open = answer.verdict() == avoidsat::Verdict::Unknown;
        assert_eq!(text.contains("does not settle the question"), open, "{text}");
        let proof =
            text.split_once("\n## Proof").map(|(_, rest)| rest.split("\n## ").next().unwrap());
        assert_eq!(proof.is_some(), text.contains("**Theorem.**"), "{text}");
        assert!(
            proof.map_or(open, |proof| proof.trim().contains('\n') || proof.contains('.')),
            "{text}"
        );

        // The table lists just the proofs that `--emit` writes, a row for a formula and its cases.
        let scratch = Scratch::new();
        let emitted = avoidsat::Checker::new().emit(&answer, scratch.path("out")).unwrap();
        let rows = text.lines().filter(|line| line.starts_with("| `"));
        let cases =
            |row: &str| row.split('|').nth(4).and_then(|n| n.trim().parse().ok()).unwrap_or(0);
        assert_eq!(rows.map(|row| 1 + cases(row)).sum::<usize>(), emitted, "{text}");
        // The name of an option says nothing of a formula.
        assert_eq!(text.replace("--unrefuted", "").contains("refut"), emitted > 0, "{text}");
    }
}

#[test]
fn the_report_of_a_law_stands_alone() {
    let text = frozen("fixed-theorem");
    let pattern = r"\left(\begin{smallmatrix} 1 & 0 & 1 \\ 0 & 1 & 0 \end{smallmatrix}\right)";
    assert!(
        text.contains(&format!("**Theorem.** Let $P = {pattern}$. Call a 0-1 matrix *maximal*"))
    );
    // The signal that holds between two ones, and one that holds below such a cell.
    assert!(text.contains(" 1 [.] 1") && text.contains(" . [.] ."), "{text}");
    assert!(text.contains("Left out: 5 lemmas"), "{text}");
    let kept = report(repository("proofs/fixed/perm-2143"), ReportFormat::Markdown);
    assert!(!kept.contains("rows, then $c$ is not in the last row."), "{kept}");
}

#[cfg(feature = "search")]
#[test]
fn a_report_says_whether_lean_can_check_it() {
    assert!(frozen("fixed-counterexample").contains("Lean can check this result"));
    assert!(frozen("game-table").contains("Lean cannot check this result"));
    // Lean would need a new refutation of this one, which only the export looks for.
    assert!(frozen("extremal-growing").contains("or says why it cannot"));
}

#[test]
fn the_hash_is_that_of_one_certificate() {
    let hash = |text: String| {
        let is_hash = |line: &&str| line.len() == 64 && line.bytes().all(|b| b.is_ascii_hexdigit());
        text.lines().find(is_hash).unwrap().to_owned()
    };
    let (scratch, original) = (Scratch::new(), repository("tests/frozen/extremal-query"));
    let copy = avoidsat::verify(original).unwrap().save(scratch.path("copy")).unwrap();
    assert_eq!(hash(frozen("extremal-query")), hash(report(copy, ReportFormat::Markdown)));
    // The same claim, by another proof.
    assert_ne!(hash(frozen("extremal-query")), hash(frozen("extremal-shortcuts")));
}

#[test]
fn steps_give_their_numbers() {
    let text = frozen("strip-step");
    for words in [
        r"strip $5 \times n$, no walk of 15 edges has more than 29 ones",
        r"from step 1, over the 16 columns gives $\lfloor{16 \cdot 29/15}\rfloor = 30$",
        "ex is at least 60 by step 32, and at most 96 by step 31",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
    let text = frozen("strip-board");
    assert!(
        text.contains(r"$\operatorname{ex}(5 \times n, P) = n + 14$ for every $n \ge 11$"),
        "{text}"
    );
    assert!(text.contains("at most 1000014 by step 1"), "{text}");
}

#[test]
fn the_steps_of_a_growth_give_their_numbers() {
    // k 2^(k-1) ones
    assert!(frozen("growth-automatic").contains("for $k = 1$ to 5 is 1, 4, 12, 32 and 80."));
    let text = frozen("growth-cycles");
    assert!(text.contains("$(m, r, c)$ is $(4, 2, 2)$") && text.contains("Here $s = 2$"), "{text}");
}

#[cfg(feature = "search")]
#[test]
fn the_report_of_a_sum_defines_its_terms_before_it_uses_them() {
    let scratch = Scratch::new();
    scratch.answer("fixed perm:1432 --cert sum");
    let text = report(scratch.path("sum"), ReportFormat::Markdown);
    assert!(text.find("is *pure* on").unwrap() < text.find("is pure on").unwrap(), "{text}");
    assert!(text.contains("*direct sum*"), "{text}");
}

#[test]
fn a_cited_theorem_is_not_passed_off_as_checked() {
    assert!(frozen("extremal-linear").contains("That theorem is cited, and not machine-checked."));
}

#[cfg(feature = "search")]
#[test]
fn the_printed_command_gives_the_same_theorem() {
    let questions = [
        "fixed 10/01",
        "ex 11/11 10/01 --size 3x4",
        "sat 11/11 --size 3xn",
        "spectrum 11/11 --size 3",
        "bounded 11/11",
        "game 11 --size 2 --players 3 --from 10/00",
        "inspect 10/01 --matrix 110/100",
        "ssat 10/01 --size 4",
        "ex 11/11 --size 3 --list",
        "fixed 10/01 --cells staircase:4 --copies inside",
    ];
    for question in questions {
        let scratch = Scratch::new();
        scratch.run(&format!("{question} --cert first")).exits(0);
        let first = report(scratch.path("first"), ReportFormat::Markdown);
        let command = first.lines().rev().find_map(|line| line.strip_prefix("avoidsat ")).unwrap();
        scratch.run(command).exits(0);
        let result = |text: &str| text.split("\n## ").take(3).collect::<String>();
        assert_eq!(result(&first), result(&report(scratch.path("NEW"), ReportFormat::Markdown)));
    }
}

#[test]
fn the_files_name_chooses_the_format() {
    let (scratch, folder) = (Scratch::new(), repository("tests/frozen/fixed-theorem"));
    for (file, format) in [("a.tex", ReportFormat::Latex), ("a.md", ReportFormat::Markdown)] {
        scratch.run_args(&["verify", folder.to_str().unwrap(), "--report", file]).exits(0);
        let written = fs::read_to_string(scratch.path(file)).unwrap();
        let seal = written.strip_prefix(&report(&folder, format)).unwrap();
        assert!(seal.contains("Written by avoidsat") && seal.lines().count() <= 2, "{seal}");
    }
}

#[test]
fn no_report_is_written_for_bad_input() {
    let scratch = Scratch::new();
    let (all, one) = (repository("tests/frozen"), repository("tests/frozen/inspect-maximal"));
    let run = |folder: &std::path::Path, file| {
        scratch.run_args(&["verify", folder.to_str().unwrap(), "--report", file, "--force"])
    };
    fs::write(scratch.path("kept.md"), "earlier").unwrap();
    run(&one, "a.pdf").refused("must end in .tex or .md");
    run(&one, "nowhere/a.md").refused("there is no folder nowhere");
    run(&all, "kept.md").refused("--report is for one certificate");

    let forged =
        fs::read_to_string(one.join("certificate.json")).unwrap().replace("maximal", "avoids");
    fs::create_dir(scratch.path("forged")).unwrap();
    fs::write(scratch.path("forged/certificate.json"), forged).unwrap();
    run(&scratch.path("forged"), "kept.md").exits(1);
    assert_eq!(fs::read_to_string(scratch.path("kept.md")).unwrap(), "earlier");
}

#[test]
fn a_weight_is_typeset() {
    let count = |name| avoidsat::verify(repository(name)).unwrap().count().unwrap().latex();
    assert_eq!(count("tests/frozen/fixed-theorem"), r"hw - (h-1)\max(0, w-2)");
    let cube = "n_{1}n_{2}n_{3} - (n_{1}-1)(n_{2}-1)(n_{3}-1)";
    assert_eq!(count("proofs/fixed/identity-2x2x2"), cube);
}
