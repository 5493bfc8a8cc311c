//! Games against the solver, typed into standard input.

use std::fs::{self, File};

use avoidsat::{Board, Family, Game, Search};
use serde_json::json;

use crate::common::{BINARY, Run, Scratch};

fn play(arguments: &str, typed: impl AsRef<[u8]>) -> Run {
    let scratch = Scratch::new();
    fs::write(scratch.path("typed"), typed).unwrap();
    let mut command = scratch.command(BINARY);
    command.arg("play").args(arguments.split(' '));
    command.stdin(File::open(scratch.path("typed")).unwrap()).output().unwrap().into()
}

#[track_caller]
fn says(run: Run, in_order: &[&str]) {
    let run = run.exits(0);
    in_order.iter().fold(run.stdout.as_str(), |rest, text| {
        rest.split_once(text).unwrap_or_else(|| panic!("expected `{text}` in: {}", run.stdout)).1
    });
}

#[test]
fn the_board_marks_ones_and_blocked_cells() {
    let board = "     1  2  3\n  1  1  1  .\n  2  1  -  .\n  3  .  .  .\n";
    says(play("11/11 --from 110/100/000", "quit\n"), &[board, "--from 110/100/000\n"]);
    says(play("identity:2x2x2 --size 2", ""), &["layer, row and column", "layer 1", "layer 2"]);
}

#[test]
fn a_mistyped_move_asks_again() {
    let typed = b"\nfoo\n1\n0 1\n4 1\n99999999999999999999 1\n\xff\n1 1\n2,2\n(3, 3)\n";
    let complaints = ["Type 2 numbers", "off the 3x3 board", "a one already", "(2, 2) is blocked"];
    says(
        play("11/11 --from 110/100/000", typed),
        &[&complaints[..], &["The solver plays"]].concat(),
    );
}

#[test]
fn undo_takes_back_a_move_and_its_reply() {
    let summary = play("11/11 --size 3 --json", "undo\n2 2\nundo\n3 1\n").exits(0);
    assert!(summary.stderr.contains("no move to undo"));
    let summary = summary.json();
    assert_eq!(
        (&summary["moves"][0], summary["moves"].as_array().unwrap().len()),
        (&json!([3, 1]), 2)
    );
    assert_eq!((&summary["verdict"], &summary["winner"]), (&json!("unknown"), &json!(null)));
}

#[test]
fn a_hint_names_a_winning_move_or_says_there_is_none() {
    says(play("11 --from 10/00", "hint\n2 1\n"), &["(2, 1) wins", "You win"]);
    says(play("11 --size 2", "hint\n2 1\n"), &["Every move loses", "The solver wins"]);
    says(
        play("111/111/110 --size 8 --timeout 0.1", "hint\n1 1\n"),
        &["could not settle", "a guess"],
    );
}

#[test]
fn the_solver_wins_a_won_game_against_any_order_of_moves() {
    let mut random = fastrand::Rng::with_seed(4);
    for (game, winner) in [("11/11 --size 4 --second", 1), ("101/110 --size 4", 2)].repeat(3) {
        let mut moves: Vec<String> =
            (0..16).map(|c| format!("{} {}\n", c / 4 + 1, c % 4 + 1)).collect();
        random.shuffle(&mut moves);
        assert_eq!(
            play(&format!("{game} --json"), moves.concat()).exits(0).json()["winner"],
            winner
        );
    }
}

#[test]
fn a_rule_plays_a_board_of_any_size() {
    let typed = "1 1\n1 999999\n500000 2\n500000 1000000\n1 2\nhint\nundo\nquit\n";
    let blocked = "(500000, 1000000) is blocked: it would complete the copy at (1, 1) (1, 2)";
    let replies =
        ["too large to draw", "plays (1, 2).", "plays (1, 1000000).", "plays (500000, 1)."];
    let rest = [
        blocked,
        "a one already",
        "Every move loses",
        "The moves were (1, 1) (1, 2) (1, 999999) (1, 1000000).",
    ];
    says(play("111/111 --size 1000000", typed), &[&replies[..], &rest].concat());
    // By fixed count: each row takes one move, in the last column.
    let whole =
        play("10 --size 3x1000000 --second --json", "1 1\n1 1000000\n2 1000000\n3 1000000\n");
    let whole = whole.exits(0).json();
    assert_eq!((&whole["winner"], whole["moves"].as_array().unwrap().len()), (&json!(1), 3));
}

#[test]
fn a_match_knows_the_legal_moves_however_far_apart_the_ones_are() {
    let mut random = fastrand::Rng::with_seed(7);
    for family in ["11/11", "101", "100/000/001", "0110", "010/000 1/1", "10/00//00/01"] {
        let family: Family = family.parse().unwrap();
        let sides = if family.patterns()[0].board().sides().len() == 2 { "7x11" } else { "3x4x5" };
        let board: Board = sides.parse().unwrap();
        let mut game = Search::new().play(&family, &Game::on(&board)).unwrap();
        loop {
            let (all, some) = (game.legal_moves().unwrap(), game.some_legal_moves());
            assert!(some.iter().all(|at| all.contains(at)) && some.is_empty() == all.is_empty());
            if all.is_empty() {
                break;
            }
            let at: Vec<usize> = board.sides().iter().map(|&side| random.usize(1..=side)).collect();
            assert_eq!(game.play(&at).is_ok(), all.contains(&at), "{family} at {at:?}");
        }
    }
}

#[test]
fn a_game_that_cannot_be_played_is_refused() {
    play("11/11", "").refused("play needs a board");
    play("11/11 --size 3..4", "").refused("not a range");
    play("11/11 --size 1000", "").refused("at most 2500 cells");
    play("11/11 --from 11/11", "").refused("the game is over");
    play("11/11 --size 3 --cert c", "").refused("takes no --cert");
}

#[cfg(unix)]
#[test]
fn an_interrupt_at_the_prompt_leaves_the_position() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;
    let scratch = Scratch::new();
    let mut command = scratch.command(BINARY);
    command.args("play 11/11 --from 110/100/000 --json".split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (_keyboard, mut screen) =
        (child.stdin.take(), BufReader::new(child.stderr.take().unwrap()));
    screen.read_line(&mut String::new()).unwrap();
    scratch.interrupt(&child);
    let mut dialogue = String::new();
    screen.read_to_string(&mut dialogue).unwrap();
    assert!(dialogue.contains("--from 110/100/000"), "{dialogue}");
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!(run.exits(crate::common::INTERRUPTED).json()["stopped"], "interrupt");
}
