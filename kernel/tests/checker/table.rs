//! The game's tuned table against the plain one.

use fastrand::Rng;
use itertools::Itertools;

use avoidsat_kernel::matrix::cells::Cells;
use avoidsat_kernel::scan::game::remaining::{Remaining, Turn};
use avoidsat_kernel::scan::game::table::{plain, tuned};

use crate::support::never;

/// A game on so many of the cells below `64 * W`, with remainders of 2 to `largest` cells.
fn any_game<const W: usize>(rng: &mut Rng, cells: usize, largest: usize) -> Remaining<W> {
    let open = rng.choose_multiple(0..64 * W, cells);
    let count = if cells < 2 { 0 } else { rng.usize(..=2 * cells) };
    let any_set = |_| {
        let size = rng.usize(2..=largest);
        Cells::of(rng.choose_multiple(open.iter().copied(), size))
    };
    let sets = (0..count).map(any_set).unique().collect_vec();
    let least = |set: &Cells<W>| sets.iter().all(|other| other == set || !other.is_within(*set));
    Remaining {
        open: Cells::of(open),
        remainders: sets.iter().copied().filter(least).collect(),
        heap: 0,
    }
}

fn any_turn(rng: &mut Rng) -> Turn {
    let players = rng.choice([2, 2, 3, 4, 5, 100]).unwrap();
    Turn { players, wait: rng.usize(..players.min(6)) }
}

#[test]
fn the_tuned_table_agrees_with_the_plain_one() {
    // Games in which the choice of move matters, of two players and of more.
    let mut telling = [0, 0];
    for seed in 0..450 {
        let rng = &mut Rng::with_seed(seed);
        let (game, turn) = (any_game::<2>(rng, seed as usize % 15, 4), any_turn(rng));
        let moves = plain::winning_moves(&game, turn);
        assert_eq!(tuned::winning_moves(&game, turn, 1, &never()), Ok(moves), "seed {seed}");
        if let Some(wins) = game.mover_wins_regardless(turn) {
            assert_eq!(wins, !moves.is_empty(), "seed {seed}");
        }
        telling[usize::from(turn.players > 2)] +=
            usize::from(!moves.is_empty() && moves != game.open);
    }
    assert!(telling.iter().all(|&games| games > 20), "{telling:?}");
}

/// Threads start at 25 cells, too many for the plain table. But it can settle the game after each
/// first move, if that move blocks enough cells.
#[test]
fn blocks_and_threads_agree_with_the_plain_table_after_each_move() {
    let mut telling = 0;
    for seed in 0..16 {
        let rng = &mut Rng::with_seed(seed);
        let (cells, turn) = ([22, 23, 25, 26][seed as usize % 4], any_turn(rng));
        let turn = Turn { players: turn.players.min(4), wait: turn.wait % 2 };
        let mut game =
            Remaining::<1> { open: Cells::of(0..cells), remainders: Vec::new(), heap: 0 };
        let pairs = (0..cells).combinations(2).filter(|_| rng.u8(..10) < 7).map(Cells::of);
        game.remainders.extend(pairs);
        for triple in (0..cells).combinations(3).filter(|_| rng.bool()).map(Cells::of) {
            if !game.remainders.iter().any(|pair| pair.is_within(triple)) {
                game.remainders.push(triple);
            }
        }
        let wins = |&cell: &usize| {
            let after = game.after(cell, turn.players);
            plain::winning_moves(&after, turn.next()).is_empty() != turn.moves_again()
        };
        let moves = Cells::of((0..cells).filter(wins));
        for threads in [1, 3] {
            assert_eq!(
                tuned::winning_moves(&game, turn, threads, &never()),
                Ok(moves),
                "seed {seed}"
            );
        }
        telling += usize::from(!moves.is_empty() && moves != game.open);
    }
    assert!(telling > 5, "{telling}");
}
