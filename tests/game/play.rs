//! Games against the solver, typed into standard input.

use std::fs::{self, File};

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
fn a_game_that_cannot_be_played_is_refused() {
    play("11/11", "").refused("give --size or --from");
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
    assert_eq!(run.exits(3).json()["stopped"], "interrupt");
}
