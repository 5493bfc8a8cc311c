//! The formulas: frozen byte for byte, and judged by outside programs.

use std::fs;

use crate::common::{Run, Scratch, census, have, repository};

#[test]
fn the_formulas_are_frozen() {
    let scratch = Scratch::new();
    let frozen = |name: &str| fs::read_to_string(repository("encodings").join(name)).unwrap();
    let exported = scratch.run("export game 11 --size 1x3 --encoding direct").exits(0).stdout;
    let body: String = exported.split_inclusive('\n').filter(|l| !l.starts_with("c ")).collect();
    assert_eq!(body, frozen("game.qdimacs"));
    for (folder, step) in [
        ("game-parity", "parity"),
        ("game-parity-players", "parity"),
        ("game-pairing", "pairing"),
        ("game-pairing-circuit", "pairing"),
        ("game-unrolled", "unrolled"),
        ("game-unrolled-pairing", "unrolled"),
    ] {
        let certificate = repository("tests/frozen").join(folder);
        scratch.run_args(&["verify", certificate.to_str().unwrap(), "--emit", folder]).exits(0);
        let emitted = fs::read_to_string(scratch.path(&format!("{folder}/{step}.cnf"))).unwrap();
        assert_eq!(emitted, frozen(&format!("{folder}.cnf")), "{folder}");
    }
}

#[test]
fn depqbf_agrees_with_the_exported_game() {
    if !have("depqbf") {
        return;
    }
    let scratch = Scratch::new();
    let census = census().into_iter().filter(|row| row.size == "3x3");
    let games = census.map(|row| (format!("{} --size 3", row.pattern), row.winner));
    let more = ["1 --size 1", "11 --size 1", "11 --size 1x2", "111 --size 1x2", "11/11 --size 2x4"];
    let more = more.into_iter().chain(["identity:2x2x2 --size 2", "11 1/1 --size 2x3"]);
    let solved = |game: &str| scratch.answer(&format!("game {game}"))["winner"].as_u64().unwrap();
    let games = games.chain(more.map(|game| (game.into(), solved(game))));
    for ((game, winner), encoding) in games.zip(["direct", "circuit"].iter().cycle()) {
        scratch.run(&format!("export game {game} --encoding {encoding} -o q")).exits(0);
        let run = Run::from(scratch.command("depqbf").arg("q").output().unwrap());
        assert_eq!(run.code, if winner == 1 { 10 } else { 20 }, "{game}: {}", run.stderr);
    }
}

#[test]
fn rate_accepts_unrolled_proofs() {
    if !have("rate") {
        return;
    }
    let scratch = Scratch::new();
    for (folder, game) in [("book", "11/11 --size 4"), ("pairing", "10/01 --size 4")] {
        scratch.answer(&format!("game {game} --unroll --cert {folder}"));
        assert_eq!(scratch.rate_accepts(folder), 1);
    }
}

/// The benchmark unrolls all 69 classes.
#[test]
fn unrolled_strategies_reproduce_the_census() {
    let scratch = Scratch::new();
    for row in census().iter().filter(|row| row.size == "4x4").step_by(9) {
        let answer = scratch.answer(&format!("game {} --size 4 --unroll", row.pattern));
        assert_eq!(answer["winner"], row.winner, "{}", row.pattern);
    }
}
