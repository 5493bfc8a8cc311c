//! The default answer is short and true, and `--explain` gives the rest.

use crate::common::{Scratch, repository};

/// The lines of an answer that are neither drawings nor their headings.
fn text_of(output: &str) -> Vec<&str> {
    let is_drawn = |line: &str| {
        let line = line.trim_start();
        line.chars().all(|symbol| " 1.@o#-/".contains(symbol))
            || ["Pattern:", "Patterns:", "Shape:", "weight "].iter().any(|s| line.starts_with(s))
    };
    output.lines().filter(|line| !is_drawn(line)).collect()
}

#[track_caller]
fn assert_short(output: &str) {
    assert!((1..=6).contains(&text_of(output).len()), "{output}");
    assert!(output.lines().all(|line| line.len() <= 100), "{output}");
}

#[test]
fn every_kind_of_answer_is_short() {
    let scratch = Scratch::new();
    for folder in avoidsat::certificates(repository("tests/frozen")).unwrap() {
        let output = scratch.run_args(&["verify", folder.to_str().unwrap()]).exits(0).stdout;
        // The first line names the folder.
        assert_short(output.split_once('\n').unwrap().1);
    }
}

#[test]
fn explain_gives_the_reports_theorem_and_proof() {
    let (scratch, folder) = (Scratch::new(), repository("tests/frozen/fixed-theorem"));
    let output =
        scratch.run_args(&["verify", folder.to_str().unwrap(), "--explain"]).exits(0).stdout;
    for words in ["Theorem. Let P = 101/010.", "X(c) = 1 - [c1 <= h-1, c2 <= w-2] + ", "Stage 2"] {
        assert!(output.contains(words), "{words}: {output}");
    }
    assert!(!output.contains(['$', '\\', '{']), "{output}");
    assert!(output.lines().skip(1).all(|line| line.len() <= 100), "{output}");
}

#[test]
fn a_notebook_gets_the_same_statement_typeset() {
    let answer = avoidsat::verify(repository("tests/frozen/strip-ex")).unwrap();
    assert!(answer.to_string().starts_with("ex(5xn) = n + 14 for every n >= 11."));
    assert!(answer.html().contains("ex(5×<var>n</var>) = <var>n</var> + 14"), "{}", answer.html());
    assert!(answer.latex().starts_with(r"$\operatorname{ex}(5 \times n, P) = n + 14$ for every"));
}

#[cfg(feature = "search")]
mod searched {
    use super::{Scratch, assert_short, text_of};

    #[test]
    fn an_unknown_answer_is_short_and_says_what_to_do() {
        let scratch = Scratch::new();
        scratch.run("game 11/11 --size 2..4 --players 3 --cert games").exits(0);
        for question in [
            "fixed perm:1432",
            "fixed perm:1432 --size 12",
            "ex 1111/1001/1001/1111",
            "sat perm:2413 --size 30",
            "ex 111/111 --size 6xn",
            "spectrum 11/11 --size 9",
            "ex 11/11 --size 9 --list",
            "bounded perm:2413",
            "game 11/11 --players 3 --using games",
            "game 11/11 --size 9",
        ] {
            let output = scratch.run(&format!("{question} --timeout 0")).exits(3).stdout;
            assert_short(&output);
            assert!(text_of(&output).last().unwrap().starts_with("Next: "), "{output}");
        }
    }

    #[test]
    fn more_time_is_not_advised_where_it_cannot_help() {
        for question in ["111/111 --method pairing", "11/11 --size 3 --method pairing"] {
            let output = Scratch::new().run(&format!("game {question}")).exits(3).stdout;
            assert!(output.contains("Next: ") && !output.contains("--timeout"), "{output}");
        }
    }

    #[test]
    fn many_single_boards_leave_an_answer_short() {
        let scratch = Scratch::new();
        scratch.run("game 111/111 --size 1x1..60 --method parity --cert games").exits(0);
        let question = "game 111/111 --size 1xn --using games --timeout 0";
        assert_short(&scratch.run(question).exits(3).stdout);
        let whole = scratch.run(&format!("{question} --explain")).stdout;
        assert!(whole.contains("n = 51 to 60"), "{whole}");
        assert_short(&scratch.run("fixed 11 1/1 --timeout 1").exits(3).stdout);
    }

    #[test]
    fn a_game_that_never_starts_has_a_plain_winner() {
        let scratch = Scratch::new();
        let output = scratch.run("game 1").exits(0).stdout;
        assert_eq!(text_of(&output)[0], "On every h x w board, Player 2 wins.");
        assert!(!output.contains("odd"), "{output}");
        assert_short(&scratch.run("game 1111 --players 3").exits(0).stdout);
    }

    #[test]
    fn no_order_of_growth_is_claimed_for_boards_that_a_bound_leaves_out() {
        let scratch = Scratch::new();
        assert_eq!(scratch.answer("ex 1//0 0//1 --size 1x3x3")["lower"], 9);
        let output = scratch.run("ex 1//0 0//1").stdout;
        let text = text_of(&output);
        assert!(text[0].contains("ex(n1 x n2 x n3)"), "{output}");
        assert!(!output.contains("linear"), "{output}");
        assert!(
            text.iter().all(|l| !l.contains("O(n)") || l.contains("ex(n x n x n)")),
            "{output}"
        );
    }
}
