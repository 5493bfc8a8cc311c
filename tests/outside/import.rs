//! `export` and `import`

use crate::common::{Scratch, have, repository};

/// A model of `export maximal 10/01 --size 2` that gives only the cells.
const MODEL: &str = "s SATISFIABLE\nv 1 2 3 -4 0\n";

fn exported(arguments: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("export {arguments} -o q.cnf")).exits(0);
    scratch
}

#[test]
fn a_model_makes_the_round_trip_through_cadical() {
    if !have("cadical") {
        return;
    }
    for (query, weight) in [
        ("heavier 11/11 --size 5 --weight 11", 12),
        ("lighter 11/11 --size 4 --weight 8 --encoding circuit", 7),
        ("maximal identity:2x2x2 --size 3", 19),
        ("maximal 10/01 11/11 --size 3x4 --weight 6", 6),
    ] {
        let scratch = exported(query);
        scratch.sh("cadical --strict q.cnf > out").exits(10);
        let answer = scratch.answer("import q.cnf out --cert c");
        assert_eq!(answer["verdict"], "satisfiable");
        let ones = answer["matrices"][0].as_str().unwrap().matches('1').count();
        assert_eq!(ones, weight, "{query}");
        scratch.run("verify c").exits(0);
    }
}

#[test]
fn a_proof_makes_the_round_trip_through_cadical() {
    if !have("cadical") || !have("rate") {
        return;
    }
    for (query, options) in [
        ("heavier 11/11 --size 5 --weight 12", ""),
        ("lighter 101/010 --size 5 --encoding circuit", "--no-binary"),
        ("lighter 11/11 --size 3 --weight 0", ""),
    ] {
        let scratch = exported(query);
        scratch.sh(&format!("cadical {options} q.cnf proof")).exits(20);
        let answer = scratch.answer("import q.cnf proof --cert c");
        assert_eq!(
            (&answer["verdict"], &answer["certified"]),
            (&"unsatisfiable".into(), &true.into())
        );
        assert_eq!(scratch.rate_accepts("c"), 1);
        let stronger = if query.starts_with("heavier") { 1 } else { 99 };
        scratch.rejects("c", r#"but the evidence shows "unknown""#, |c, _| {
            c["claim"]["weight"] = stronger.into()
        });
        scratch
            .sh("\"$A\" import q.cnf c-emitted/*.lrat --cert again && \"$A\" verify again")
            .exits(0);
        scratch.sh("head -c $(($(wc -c < proof) - 2)) proof > cut").exits(0);
        assert_ne!(scratch.run("import q.cnf cut --cert none").code, 0);
        assert!(!scratch.path("none/certificate.json").exists());
    }
}

#[test]
fn a_proof_of_another_query_is_rejected() {
    if !have("cadical") {
        return;
    }
    let scratch = exported("heavier 11/11 --size 4 --weight 9");
    scratch.sh("cadical q.cnf proof").exits(20);
    scratch.run("export heavier 11/11 --size 4 --weight 8 -o q.cnf").exits(0);
    scratch.rejected("import q.cnf proof", "does not follow");
}

#[test]
fn models_are_checked() {
    let scratch = exported("maximal 10/01 --size 2");
    for model in [MODEL, "SAT\n1 2 3 -4 0\n", "[1, 2, 3, -4]\n", "1 2 3 -4\n"] {
        scratch.put("m", model);
        assert_eq!(scratch.answer("import q.cnf m")["matrices"][0], "11/10");
    }
    for (values, reason) in [
        ("1 2 3 4", "false"),
        ("1 2 3", "no value to variable 4, the cell (2, 2)"),
        ("1 2 3 -4 400", "variable 400"),
    ] {
        scratch.put("m", format!("SAT\n{values} 0\n"));
        scratch.rejected("import q.cnf m", reason);
    }
    scratch.put("m", "s UNSATISFIABLE\n");
    scratch.run("import q.cnf m").refused("its word is no proof");
    scratch.put("m", "s UNKNOWN\n");
    scratch.run("import q.cnf m").refused("no answer");
    // No clause has only cells in it, so it takes the checker to see that this is too light.
    scratch.run("export heavier 10/01 --size 2 --weight 2 -o q.cnf").exits(0);
    scratch.put("m", "SAT\n-1 2 3 -4 0\n");
    scratch.rejected("import q.cnf m", "the matrix is no avoider with more than 2 ones");
}

#[test]
fn an_edited_formula_is_caught_and_named() {
    let scratch = exported("heavier 10/01 --size 2 --weight 2");
    scratch.put("m", MODEL);
    let text = scratch.read("q.cnf");
    let header = text.lines().find(|line| line.starts_with('p')).unwrap();
    let (start, clauses) = header.rsplit_once(' ').unwrap();
    let longer = format!("{start} {}", clauses.parse::<usize>().unwrap() + 1);
    for (edited, reason) in [
        (text.replace("\n-1 -4 0", "\n-1 4 0"), "clause 1 is `-1 4 0`, and should be `-1 -4 0`"),
        (text.replace(header, &longer) + "1 0\n", &format!("clauses, and should have {clauses}")),
        (text.replace("[\"10/01\"]", "[\"01/10\"]"), "this is not the formula of its query"),
    ] {
        scratch.put("e.cnf", edited);
        scratch.rejected("import e.cnf m", reason);
    }
    scratch.put("e.cnf", format!("c my own note\r\n{}", text.replace('\n', "\r\n")));
    scratch.run("import e.cnf m").exits(0);
}

#[test]
fn without_comments_options_state_the_query() {
    let scratch = exported("maximal 10/01 --size 2 --no-comments --encoding circuit");
    assert!(scratch.read("q.cnf").starts_with("p cnf "));
    scratch.put("m", MODEL);
    scratch.run("import q.cnf m").refused("no comment states the query");
    scratch.run("import q.cnf m --query maximal --pattern 10/01 --size 2").exits(0);
    scratch.rejected("import q.cnf m --query maximal --pattern 01/10 --size 2", "not the formula");
    scratch.run("export maximal 10/01 --size 2 -o q.cnf --force").exits(0);
    let differing = scratch.run("import q.cnf m --query heavier --pattern 10/01 --size 2");
    differing.refused("the options differ from the comments");
}

/// The file's counter goes by columns, which is not what `export` chooses.
#[test]
fn a_frozen_export_is_still_imported() {
    let path = |name: &str| repository("tests/outside/data").join(name).display().to_string();
    let run =
        Scratch::new().run_args(&["import", &path("query.cnf"), &path("query.drat"), "--json"]);
    assert_eq!(run.exits(0).json()["verdict"], "unsatisfiable");
}

#[test]
fn export_keeps_to_its_streams() {
    let scratch = exported("heavier 11/11 --size 4");
    let printed = scratch.run("export heavier 11/11 --size 4").exits(0).stdout;
    assert_eq!(printed, scratch.read("q.cnf").split_once('\n').unwrap().1, "all but the seal");
    assert_eq!(scratch.answer("export heavier 11/11 --size 4 -o q.cnf")["weight"], 7);
    scratch.run("export heavier 11/11 --size 4 --json").refused("needs -o FILE");
    scratch.run("export heavier 11/11 10/01 --size 4").refused("needs --weight");
    // A link is written through, as a device or a pipe is.
    scratch.sh("ln -s real link && \"$A\" export heavier 11/11 --size 4 -o link").exits(0);
    assert_eq!(scratch.read("real"), scratch.read("q.cnf"));
    let full =
        scratch.sh("trap '' XFSZ; ulimit -f 1; \"$A\" export heavier 11/11 --size 6 -o q.cnf");
    full.refused("cannot write q.cnf");
    assert_eq!(scratch.read("real"), scratch.read("q.cnf"));
}
