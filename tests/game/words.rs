//! What is said about a game is true on its own, and limits are kept as the manual states them.

use std::fs;

use avoidsat_kernel::ErrorKind;
use avoidsat_kernel::claim::{self, Question};
use avoidsat_kernel::rules::play::Game;
use avoidsat_kernel::rules::{Known, Memo, Session};
use avoidsat_kernel::stop::Stop;
use itertools::Itertools;

use crate::common::{Scratch, repository};

fn account(scratch: &Scratch, folder: &str) -> Vec<String> {
    serde_json::from_value(scratch.answer(&format!("verify {folder}"))["account"].take()).unwrap()
}

#[test]
fn under_a_claim_about_every_board_each_sentence_names_its_boards() {
    let scratch = Scratch::new();
    scratch.run("fixed 11/11 --size 1..2 --cert given").exits(0);
    scratch.run("game 11/11 --size 2..4 --using given --cert given-games").exits(0);
    scratch.run("game 11/11 --using given-games --timeout 0 --cert c").exits(3);
    let sentences = account(&scratch, "c");
    assert_eq!(sentences[0], "Unknown: no rule was found for how the game ends on every board.");
    assert_eq!(sentences[1], "On 2x2, 3x3 and 4x4, Player 1 wins.");

    scratch.answer("game 1111 --players 3 --cert three");
    for sentence in account(&scratch, "three").iter().filter(|s| !s.starts_with("The proof")) {
        assert!(sentence.contains("every h x w") || sentence.contains("every side"), "{sentence}");
        assert_eq!(sentence.contains("Player"), sentence.contains("with 3 players"), "{sentence}");
    }
}

#[test]
fn a_refusal_cites_the_manuals_limit_and_no_other() {
    let (scratch, manual) =
        (Scratch::new(), fs::read_to_string(repository("docs/methods.md")).unwrap());
    for (game, refusal, stated) in [
        (
            "11/11 --size 23 --method graph",
            "529 open cells, and the limit is 512\n",
            "512 open cells",
        ),
        (
            "111/111 --size 41 --method graph",
            "1681 open cells, and the limit is 512\n",
            "512 open cells",
        ),
        ("11/11 --size 20 --method graph", "the limit is 20000 live copies", "20,000 live copies"),
        ("ones:4x4 --size 21 --method graph", "the limit is 20000000\n", "20,000,000 copies"),
        ("11/11 --size 7 --method table", "the limit is 36\n", "36 open cells"),
        ("11/11 --size 99 --method pairing", "the limit is 20000000\n", "20,000,000 cells"),
        ("11/11 --size 101", "beyond 10000 cells", "10,000 cells"),
    ] {
        scratch.run(&format!("game {game}")).refused(refusal);
        assert!(manual.contains(stated), "{stated}");
    }
}

/// Ones in the first row and the first column.
fn hook(side: usize) -> String {
    let rest = format!("1{}", "0".repeat(side - 1));
    std::iter::once("1".repeat(side)).chain(vec![rest; side - 1]).join("/")
}

#[test]
fn the_check_of_a_large_position_ends_at_the_timeout() {
    let scratch = Scratch::new();
    fs::write(scratch.path("hook"), hook(1400)).unwrap();
    // The check takes some 10^10 steps, and no time is allowed for it.
    let answer = scratch.run("game 10/01 --from hook --timeout 0 --json").exits(3).json();
    assert!(answer["verdict"] == "unknown" && answer["stopped"] == "timeout", "{answer}");
    assert!(answer.get("from").is_none(), "the position was checked to its end");
}

#[test]
fn the_last_check_does_not_survey_the_position_again() {
    let (family, from) =
        (&"10/01".parse().unwrap(), hook(150).parse::<avoidsat::Matrix>().unwrap());
    let game = Game { on: from.board().into(), from: Some(from.clone()), players: 2 };
    let (memo, raised) = (Memo::default(), Stop::default());
    raised.raise();
    let last = || {
        let question = Question::Game {
            scope: from.board().into(),
            players: 2,
            from: game.from.clone(),
            grundy: false,
        };
        claim::answer(&Known::new(family), question, &Session::new(&memo, &raised))
    };
    assert_eq!(last().unwrap_err().kind(), ErrorKind::Stopped);
    game.start(family, &Session::new(&memo, &Stop::default())).unwrap();
    last().unwrap();
    // What is kept is for that family alone.
    assert!(game.start(&"11".parse().unwrap(), &Session::new(&memo, &Stop::default())).is_err());
}
