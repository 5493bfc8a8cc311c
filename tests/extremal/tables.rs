//! A size range as CSV, LaTeX or a b-file.

use std::fs;

use crate::common::Scratch;

#[test]
fn each_format_is_written() {
    let scratch = Scratch::new();
    let table = |line: &str| scratch.run(line).exits(0).stdout;
    assert_eq!(
        table("ex 11/11 --size 2..3 --table csv"),
        "size,lower,upper,verdict\n2x2,3,3,exact\n3x3,6,6,exact\n"
    );
    assert_eq!(table("ex 11/11 --size 3x4..5 --table bfile"), "# ex for 11/11\n4 7\n5 8\n");
    let latex = "% sat for 11/11\n\\begin{tabular}{lr}\nboard & $\\mathrm{sat}$ \\\\\n\\hline\n\
                 $4 \\times 4$ & 7 \\\\\n\\end{tabular}\n";
    assert_eq!(table("sat 11/11 --size 4 --table latex"), latex);
    assert_eq!(scratch.answer("sat 11/11 --size 4 --table latex -o table.tex")["upper"], 7);
    assert_eq!(fs::read_to_string(scratch.path("table.tex")).unwrap(), latex);
}

#[test]
fn a_b_file_holds_no_unknown_term() {
    let run = Scratch::new().run("ex 101/110 --size 15..16 --table bfile --timeout 0.1").exits(3);
    assert_eq!(run.stdout.lines().filter(|line| line.contains("<= a(1")).count(), 2);
    assert!(run.stdout.lines().all(|line| line.starts_with('#')), "{}", run.stdout);
}

#[test]
fn a_table_that_cannot_be_written_is_refused_before_the_work() {
    let scratch = Scratch::new();
    scratch.run("ex 11/11 --size 2..3x2..3 --table bfile").refused("only one range");
    scratch.run("ex 11/11 --size 2..3 --table csv --json").refused("give the table a file");
    scratch
        .run("ex 101/110 --size 30 --table csv -o missing/table.csv")
        .refused("no folder missing");
}
