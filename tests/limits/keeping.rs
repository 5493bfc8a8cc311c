//! No output replaces an input, a certificate, another output, the user's edits or better results.

use std::fs;

use crate::common::Scratch;

const PAPER: &str = "\\begin{pmatrix} 1 & 1 \\\\ 1 & 1 \\end{pmatrix}\n";

impl Scratch {
    /// Asserts a refusal before any answer, which leaves this file and the folder as they were.
    #[track_caller]
    fn keeps(&self, file: &str, line: &str, cause: &str) {
        let before = (self.text(file), self.names("."));
        let run = self.shell(&format!("\"$A\" {line}"));
        assert_eq!(run.stdout, "", "{line}");
        run.refused(cause);
        assert_eq!((self.text(file), self.names(".")), before, "{line}");
    }
}

#[test]
fn no_input_is_replaced_under_any_name_even_by_force() {
    let scratch = Scratch::new();
    fs::write(scratch.path("p.tex"), PAPER).unwrap();
    scratch.shell("ln p.tex hard.tex; ln -s p.tex soft.tex; mkdir d").exits(0);
    for line in [
        "ex p.tex --size 3 --figure p.tex",
        "--figure d/../p.tex ex p.tex#1 --size 3",
        "ex p.tex --size 2..3 --table csv -o hard.tex",
        "ex - --size 3 --figure soft.tex < p.tex",
        "ex 11 --cells p.tex --figure p.tex",
        "game 11/11 p.tex --size 2 --table csv -o p.tex",
        "inspect 11 --matrix soft.tex --figure p.tex",
        "export maximal p.tex --size 2 -o p.tex",
        "draw p.tex --figure p.tex",
        "draw plain:p.tex#1 --figure p.tex",
    ] {
        scratch.keeps("p.tex", &format!("{line} --force"), "is an input");
    }
}

#[test]
fn no_certificate_is_replaced_even_by_force() {
    let scratch = Scratch::new();
    scratch.run("fixed 10/01 --size 4 --method counter --cert k").exits(0);
    let proof = scratch.names("k").into_iter().find(|name| name.ends_with(".zst")).unwrap();
    scratch.shell("ln -s k/certificate.json link; mkdir new").exits(0);
    for file in ["k/certificate.json", "link", &format!("k/{proof}"), "new/certificate.json"] {
        let line = format!("ex 11/11 --size 3 --cert new --table csv -o {file} --force");
        scratch.keeps("k/certificate.json", &line, "part of a certificate");
    }
    scratch.run("verify k").exits(0);
}

#[test]
fn two_outputs_never_share_a_file() {
    let scratch = Scratch::new();
    scratch.shell("touch empty.tex; ln -s new.tex link.tex").exits(0);
    for (options, cause) in [
        ("--table latex -o new.tex --figure ./new.tex", "both write"),
        ("--figure new.tex --figure link.tex", "both write"),
        ("--cert new.tex/k --figure new.tex", "both write"),
        ("--cert k --table csv -o k", "both write"),
        ("--figure empty.tex > empty.tex", "standard output goes to"),
    ] {
        scratch.keeps("empty.tex", &format!("ex 11/11 --size 3 {options}"), cause);
    }
}

#[test]
fn an_output_is_replaced_until_it_is_edited() {
    let scratch = Scratch::new();
    scratch.run("inspect 11 --matrix 10 --cert k").exits(0);
    for (line, file) in [
        ("draw 10/01 --figure", "f.tex"),
        ("draw 10/01 --figure", "f.svg"),
        ("draw 10/01 --figure", "f.txt"),
        ("verify k --report", "r.tex"),
        ("verify k --report", "r.md"),
        ("export maximal 10/01 --size 2 -o", "q.cnf"),
        ("ex 11/11 --size 2..3 --table csv -o", "t.csv"),
        ("ex 11/11 --size 2..3 --table latex -o", "t.tex"),
        ("ex 11/11 --size 2..3 --table bfile -o", "b.txt"),
        ("game 11/11 --size 2..3 --table csv -o", "g.csv"),
        ("game 11/11 --size 2..3 --players 3 --table latex -o", "g.tex"),
        ("game 11/11 --size 2..3x2..3 --table csv -o", "grid.csv"),
        ("game 11/11 --size 2..3x2..3 --table latex -o", "grid.tex"),
    ] {
        let (line, path) = (format!("{line} {file}"), scratch.path(file));
        scratch.run(&line.replace("10/01", "11")).exits(0);
        fs::write(&path, scratch.text(file).replace('\n', "\r\n")).unwrap();
        scratch.run(&line).exits(0);
        let written = scratch.text(file);
        for edited in [format!("{written}My remark\n"), format!("% Mine\n{written}"), PAPER.into()]
        {
            fs::write(&path, edited).unwrap();
            scratch.keeps(file, &line, "has been edited");
        }
        scratch.run(&format!("{line} --force")).exits(0);
        assert_eq!(scratch.text(file), written);
    }
    assert!(!scratch.names(".").iter().any(|name| name.contains("also")));
    for figure in ["f.tex", "f.svg", "f.txt"] {
        assert_eq!(scratch.answer(&format!("draw {figure}"))["matrices"][0], "10/01");
    }
}

#[test]
fn a_file_that_can_hold_no_seal_is_replaced_only_by_itself() {
    let scratch = Scratch::new();
    let export = |size| scratch.run(&format!("export maximal 11 --size {size} --no-comments -o q"));
    export(2).exits(0);
    let first = export(2).exits(0).stdout + &scratch.text("q");
    export(3).refused("q.also-1 was written");
    assert!(scratch.text("q") == first && scratch.text("q.also-1").starts_with("p cnf"));

    scratch.run("fixed 10/01 --size 4 --method counter --cert k").exits(0);
    scratch.run("verify k --emit out").exits(0);
    scratch.run("verify k --emit out").exits(0);
    let emitted = format!("out/{}", scratch.names("out").pop_last().unwrap());
    fs::write(scratch.path(&emitted), "mine").unwrap();
    scratch.run("verify k --emit out").refused("holds something else");
    assert_eq!(scratch.text(&emitted), "mine");
}

#[test]
fn a_table_gives_way_only_to_one_that_says_as_much() {
    for format in ["csv", "latex", "bfile"] {
        let scratch = Scratch::new();
        let table = |rest: &str| format!("ex {rest} --table {format} -o t.x");
        scratch.run(&table("11/11 --size 2..4 --timeout 0")).exits(3);
        scratch.run(&table("11/11 --size 2..5")).exits(0);
        let best = scratch.text("t.x");
        assert_eq!(scratch.names(".").len(), 1);
        scratch.keeps("t.x", &table("11/11 --size 3..5"), "has a result for 2");
        scratch.run(&table("11/11 --size 2..5 --timeout 0")).refused("t.also-1.x was written");
        scratch.run(&table("10/01 --size 2..5")).refused("t.also-2.x was written");
        assert_eq!(scratch.text("t.x"), best);
        assert_eq!(scratch.text("t.also-2.x").lines().count(), best.lines().count());
    }
}

#[test]
fn the_figure_of_an_unknown_answer_replaces_none() {
    let scratch = Scratch::new();
    scratch.run("ex 11/11 --size 5 --figure f.svg").exits(0);
    let best = scratch.text("f.svg");
    scratch.run("ex 11/11 --size 5 --timeout 0 --figure f.svg").refused("f.also-1.svg was written");
    assert_eq!(scratch.text("f.svg"), best);
}

#[test]
fn a_census_neither_shrinks_its_tables_nor_replaces_edited_ones() {
    let scratch = Scratch::new();
    let census = |options: &str| format!("census --out c --size 2 --shape {options}");
    scratch.run(&census("1x2 --only fixed")).exits(0);
    scratch.run(&census("2x2 --only ex")).exits(0);
    for smaller in ["1x2 --only ex", "2x2 --only fixed", "2x2 --exact --only ex,sat"] {
        scratch.keeps("c/census.csv", &census(smaller), "does not ask for");
        scratch.run(&census(&format!("{smaller} --shard 0/1"))).exits(0);
    }
    for table in ["c/census.csv", "c/census.jsonl", "c/atlas.html"] {
        fs::write(scratch.path(table), scratch.text(table) + "Mine\n").unwrap();
        scratch.keeps(table, &census("2x2 --only ex"), "has been edited");
        fs::remove_file(scratch.path(table)).unwrap();
    }
    scratch.run(&census("2x2 --only ex")).exits(0);
}
