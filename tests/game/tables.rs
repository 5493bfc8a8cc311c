//! `game --table`: lists and grids.

use std::fs;

use crate::common::Scratch;

#[test]
fn a_range_on_one_axis_gives_a_list() {
    let scratch = Scratch::new();
    let table = |options: &str| scratch.run(&format!("game {options}")).exits(0).stdout;
    let csv = "size,winner,verdict\n3x3,1,decided\n4x4,2,decided\n";
    assert_eq!(table("101/110 --size 3..4 --table csv"), csv);
    assert!(table("101/110 --size 3..4 --table bfile").ends_with("\n3 1\n4 2\n"));
    assert!(table("11/11 --size 2x3..4 --table bfile").ends_with("\n3 2\n4 1\n"));
    let latex = table("101/110 --size 3..4 --table latex");
    assert!(
        latex.ends_with("$3 \\times 3$ & 1 \\\\\n$4 \\times 4$ & 2 \\\\\n\\end{tabular}\n"),
        "{latex}"
    );
    let three = "size,can_be_made_to_lose,verdict\n3x3,1 3,decided\n";
    assert_eq!(table("11/11 --size 3 --players 3 --table csv"), three);
}

#[test]
fn a_range_on_two_axes_gives_a_grid() {
    let scratch = Scratch::new();
    let grid = "h\\w,3,4,5\n2,2,1,2\n3,1,2,1\n";
    assert_eq!(scratch.run("game 11/11 --size 2..3x3..5 --table csv").exits(0).stdout, grid);
    let run = scratch.run("game 11/11 --size 2..3x3..5 --table latex -o grid.tex --json").exits(0);
    assert_eq!(run.lines().len(), 6);
    let latex = "{r|ccc}\n$h \\backslash w$ & 3 & 4 & 5 \\\\\n\\hline\n\
                 2 & 2 & 1 & 2 \\\\\n3 & 1 & 2 & 1 \\\\\n\\end{tabular}\n";
    assert!(fs::read_to_string(scratch.path("grid.tex")).unwrap().ends_with(latex));
    let layers = scratch.run("game 1//1 --size 2x1..2x1..2 --table csv").exits(0).stdout;
    assert_eq!(layers, "n2\\n3,1,2\n1,1,2\n2,2,2\n");
}

#[test]
fn a_board_that_is_not_settled_leaves_a_gap() {
    let scratch = Scratch::new();
    let table =
        |options: &str| scratch.run(&format!("game 111/111 --size {options}")).exits(3).stdout;
    assert_eq!(
        table("1000..1001x1000..1002 --table csv"),
        "h\\w,1000,1001,1002\n1000,2,,2\n1001,2,,2\n"
    );
    assert!(
        table("1000..1002 --table bfile").ends_with("\n1000 2\n# a(1001) = ?\n# a(1002) = 2\n")
    );
    assert!(table("1000..1001 --table csv").ends_with("\n1001x1001,,unknown\n"));
}

#[test]
fn a_table_that_cannot_be_written_is_refused() {
    let scratch = Scratch::new();
    for (options, cause) in [
        ("--table csv", "--size"),
        ("--size 2..3 --table csv --json", "both write to standard output"),
        ("--size 2..3x2..3 --table bfile", "one range"),
        ("--size 2..3 --players 3 --table bfile", "two players"),
    ] {
        scratch.run(&format!("game 11/11 {options}")).refused(cause);
    }
}
