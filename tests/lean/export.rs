//! What is written, and what is refused. None of this needs Lean.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::common::{Run, Scratch, repository};
use crate::lake::copy_folder;

/// Exports a certificate of the repository's, or else one in the scratch folder.
pub fn export(scratch: &Scratch, certificate: &str, out: &str) -> Run {
    let kept = repository(certificate);
    let folder = if kept.exists() { kept.to_str().unwrap() } else { certificate };
    scratch.run_args(&["verify", folder, "--lean", out])
}

/// The same for an export that must succeed. Returns its theorem's file.
#[track_caller]
pub fn exported(scratch: &Scratch, certificate: &str, out: &str) -> PathBuf {
    let said = export(scratch, certificate, out).exits(0).stderr;
    let module = said.split_once("`lake build ").unwrap().1.split_once('`').unwrap().0;
    scratch.path(out).join(module.replace('.', "/") + ".lean")
}

/// A frozen certificate, changed into another that is as good.
pub fn varied(scratch: &Scratch, name: &str, vary: impl FnOnce(&mut Value)) -> String {
    let folder = format!("varied-{}", fs::read_dir(scratch.path("")).unwrap().count());
    copy_folder(&repository("tests/frozen").join(name), &scratch.path(&folder));
    let mut certificate = scratch.certificate(&folder);
    vary(&mut certificate);
    fs::write(scratch.path(&folder).join("certificate.json"), certificate.to_string()).unwrap();
    folder
}

fn statement(certificate: &str) -> String {
    let answer = avoidsat::verify(repository(certificate)).unwrap();
    let theorem = avoidsat::Checker::new().lean(&answer, Scratch::new().path("out")).unwrap();
    assert_eq!(avoidsat::Checker::new().lean_theorem(&answer).unwrap(), theorem);
    theorem.statement().into()
}

#[test]
fn the_statement_holds_only_the_patterns_and_the_formula() {
    let scratch = Scratch::new();
    let text = fs::read_to_string(exported(&scratch, "proofs/fixed/identity-2x2", "out")).unwrap();
    let expected = "
def patterns : List Matrix := [
  Matrix.of [2, 2]
    [1, 0,
     0, 1]]

/-- On every board, all maximal matrices have the same weight. -/
theorem main : ∀ (h w : Nat) (M : Matrix), M.sides = [h, w] → M.Maximal patterns →
    M.weight = h * w - (h - 1) * (w - 1) :=
  Evidence.result
";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn each_kind_of_answer_states_its_claim() {
    for (certificate, expected) in [
        (
            "proofs/bounded/q2",
            "∀ h w : Nat, 7 ≤ h → 7 ≤ w → ∃ M : Matrix, M.sides = [h, w] ∧ M.Maximal patterns ∧ M.weight = 26",
        ),
        (
            "proofs/game/identity-3-players",
            "∀ h w players : Nat, AlwaysLoses patterns [h, w] players ((h * w - (h - 1) * (w - 1)) % players + 1)",
        ),
        (
            "tests/frozen/formulas-ex",
            "∀ h w : Nat, 2 ≤ h → 2 ≤ w → IsEx patterns [h, w] (2 * h + 2 * w - 4)",
        ),
        (
            "tests/frozen/formulas-sat",
            "∀ h w : Nat, 5 ≤ h → 4 ≤ w → IsSat patterns [h, w] (2 * h + w - 1)",
        ),
        (
            "tests/frozen/fixed-pure-layers",
            "∀ (n1 n2 n3 : Nat) (M : Matrix), M.sides = [n1, n2, n3] → M.Maximal patterns → M.weight = n1 * n2 * n3 - (n1 - 1) * (n2 - 2) * (n3 - 2)",
        ),
        (
            "tests/frozen/census-unrefuted",
            "∀ P : Matrix, P.UpTo 2 3 → P.NoEmptyLine → P.FixedCount → P.Among unrefuted",
        ),
        ("tests/frozen/game-rules", "(∀ a b : Nat, Loses patterns (.zero [a + 1, 2 * b + 2]))"),
        ("tests/frozen/game-paired", "Wins patterns (.zero [1000000, 1000000])"),
        ("tests/frozen/game-parity-players", "AlwaysLoses patterns [2, 2] 3 3"),
        ("tests/frozen/extremal-law", "IsEx patterns [1000, 1000] 1999"),
        ("tests/frozen/extremal-rank", "IsSat patterns [5, 5] 13"),
        (
            "tests/frozen/query-refutation",
            "∀ M : Matrix, M.sides = [3, 4] → M.Maximal patterns → 6 ≤ M.weight",
        ),
    ] {
        assert_eq!(statement(certificate), expected);
    }
}

#[test]
fn a_package_holds_all_that_it_imports() {
    let scratch = Scratch::new();
    export(&scratch, "proofs/fixed/identity-2x2", "out").exits(0);
    let (mut paths, mut imports) = (vec![scratch.path("out")], 0);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = fs::read_to_string(path).unwrap();
        for module in text.lines().filter_map(|line| line.strip_prefix("import Avoidsat.")) {
            let file = format!("out/Avoidsat/{}.lean", module.replace('.', "/"));
            assert!(scratch.path(&file).exists(), "{file} is missing");
            imports += 1;
        }
    }
    assert!(imports > 10);
}

#[test]
fn evidence_that_is_not_covered_is_refused_by_name() {
    let scratch = Scratch::new();
    for (certificate, name) in [
        ("game-table", "a game from a given position"),
        ("game-unrolled", "the strategy `unrolled`"),
        ("game-graph", "the strategy `graph`"),
        ("game-coalitions", "the strategy `coalitions`"),
        ("extremal-linear", "a condition under which sat is linear"),
        ("fixed-boards", "only lists some boards"),
        ("fixed-ferrers", "every shape of a kind"),
        ("shaped-pure", "a shaped board"),
        ("strip-ex", "a strip"),
        ("query-model", "query that is satisfiable"),
    ] {
        export(&scratch, &format!("tests/frozen/{certificate}"), "out").refused(name);
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn a_bound_is_not_stated_as_the_fixed_count_that_it_does_not_use() {
    let scratch = Scratch::new();
    let loose = varied(&scratch, "extremal-law", |certificate| {
        let theorem = certificate["evidence"]["extremal"]["law"].take();
        certificate["evidence"]["extremal"] =
            json!({ "formulas": { "theorems": [{ "fixed-count": theorem }] } });
        certificate["claim"] = json!({
            "command": "ex", "patterns": certificate["claim"]["patterns"], "size": "5x5",
            "verdict": "unknown", "lower": 9, "upper": 25, "matrices": [],
        });
    });
    let said = statement(scratch.path(&loose).to_str().unwrap());
    assert!(said.contains("M.weight = 9") && said.contains("M.weight ≤ 25"), "{said}");
    assert!(!said.contains("IsEx"), "{said}");
}

#[test]
fn an_exact_value_is_not_stated_as_one_bound() {
    let scratch = Scratch::new();
    let small = varied(&scratch, "strip-board", |certificate| {
        certificate["claim"] = json!({
            "command": "ex", "patterns": ["11/11"], "size": "3x5",
            "verdict": "exact", "lower": 8, "upper": 8, "matrices": [],
        });
    });
    export(&scratch, &small, "out").refused("no matrix in the certificate attains");
}

#[test]
fn a_refusal_does_not_keep_other_certificates_from_lean() {
    let scratch = Scratch::new();
    let folders =
        ["game-coalitions", "inspect-maximal"].map(|name| repository("tests/frozen").join(name));
    let [first, second] = folders.each_ref().map(|folder| folder.to_str().unwrap());
    scratch.run_args(&["verify", first, second, "--lean", "out"]).refused("`coalitions`");
    assert_eq!(fs::read_dir(scratch.path("out/Certified")).unwrap().count(), 2);
}

#[test]
fn an_export_replaces_nothing_of_the_users() {
    let (scratch, certificate) = (Scratch::new(), "tests/frozen/inspect-maximal");
    let theorem = exported(&scratch, certificate, "out");
    assert_ne!(exported(&scratch, "tests/frozen/inspect-avoids", "out"), theorem);
    let evidence = theorem.with_extension("").join("Evidence.lean");
    let [library, lakefile] =
        ["out/Avoidsat/Basic.lean", "out/lakefile.toml"].map(|n| scratch.path(n));
    for (path, code) in [(&theorem, 2), (&evidence, 2), (&library, 2), (&lakefile, 0)] {
        let before = fs::read_to_string(path).unwrap();
        let edited = before.clone() + "theorem mine : True := trivial\n";
        fs::write(path, &edited).unwrap();
        export(&scratch, certificate, "out").exits(code);
        assert_eq!(fs::read_to_string(path).unwrap(), edited);
        fs::write(path, before).unwrap();
    }
    fs::write(&lakefile, "name = \"mine\"").unwrap();
    export(&scratch, certificate, "out").refused("neither empty nor a Lake project with");
}

#[test]
fn trust_in_the_compiler_is_said() {
    let scratch = Scratch::new();
    for (certificate, trusts) in [("fixed-theorem", false), ("fixed-counter-direct", true)] {
        let certificate = format!("tests/frozen/{certificate}");
        let run = export(&scratch, &certificate, "out").exits(0);
        let text = fs::read_to_string(exported(&scratch, &certificate, "out")).unwrap();
        assert_eq!([run.stderr, text].map(|said| said.contains("Lean's compiler")), [trusts; 2]);
    }
}

#[test]
fn a_matrix_too_large_for_the_kernel_is_refused() {
    let scratch = Scratch::new();
    let zeros = vec!["0".repeat(40); 40].join("/");
    scratch.run(&format!("inspect 10/01 --matrix {zeros} --cert large")).exits(0);
    export(&scratch, "large", "out").refused("up to 1024 cells");
}

#[test]
fn a_census_in_three_dimensions_is_refused() {
    let scratch = Scratch::new();
    scratch.run("census --shape 1x2x2 --unrefuted --out census").exits(0);
    export(&scratch, "census", "out").refused("a census in more than two dimensions");
}
