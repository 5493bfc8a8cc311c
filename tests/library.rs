//! The public API, as a program would use it. These calls must keep compiling in every release.

#![cfg(feature = "search")]

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use avoidsat::{
    Answer, Board, Checker, Copies, Encoding, Error, ErrorKind, Family, GameRule, Matrix,
    ReportFormat, Search, Solver, Strip, Verdict,
};

#[test]
fn each_question_has_a_checked_answer() -> Result<(), Error> {
    let search = Search::new().threads(1).seed(3).memory(8 << 30).timeout(Duration::from_secs(600));
    let search = search.solver(Solver::Varisat).encoding(Encoding::Circuit);
    let (block, board) = (Family::new(vec!["11/11".parse()?])?, Board::new(&[4, 4])?);
    assert_eq!(search.fixed(&block, &board)?.verdict(), Verdict::NotFixed);
    assert_eq!(search.fixed_on_every_board(&block)?.board().map(Board::sides), Some(&[3, 3][..]));
    assert_eq!(search.ex(&block, &board)?.number("upper"), Some(9));
    assert_eq!(search.sat(&block, &board)?.number("lower"), Some(7));
    let weights: Vec<usize> =
        search.spectrum(&block, &board)?.matrices().iter().map(Matrix::weight).collect();
    assert_eq!(weights, [7, 8, 9]);
    assert_eq!(search.bounded(&block)?.verdict(), Verdict::Linear);
    assert_eq!(search.game(&block, &board, 2)?.number("winner"), Some(1));
    let position = Matrix::new("2x2".parse()?, vec![true, false, false, false])?;
    assert_eq!(search.game_from(&block, &position, 2)?.number("winner"), Some(2));
    let rule: Answer = search.game_on_every_board(&"10/01".parse()?, 2)?;
    assert_eq!((rule.verdict(), rule.board()), (Verdict::Decided, None));
    let inspected = avoidsat::inspect(&block, &position)?;
    assert_eq!((inspected.verdict(), inspected.patterns()), (Verdict::Avoids, &block));
    assert_eq!(position.entries().len(), 4);
    Ok(())
}

#[test]
fn a_raised_flag_gives_unknown_and_never_replaces_an_answer() -> Result<(), Error> {
    let (pattern, board) = ("1000/0001/0010/0100".parse()?, "6x6".parse()?);
    let stopped =
        Search::new().stop_when(Arc::new(AtomicBool::new(true))).fixed(&pattern, &board)?;
    assert_eq!(stopped.verdict(), Verdict::Unknown);
    let folder = tempfile::tempdir().unwrap();
    Search::new().fixed(&pattern, &board)?.save(&folder)?;
    stopped.save(&folder)?;
    assert_eq!(avoidsat::verify(&folder)?.number("weight"), Some(27));
    Ok(())
}

#[test]
fn errors_say_what_kind_they_are() -> Result<(), Error> {
    let (search, pattern, cube) = (Search::new(), "11/11".parse()?, "3x3x3".parse()?);
    for outcome in
        [search.fixed(&pattern, &cube), search.ex(&pattern, &cube), search.game(&pattern, &cube, 2)]
    {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Input);
    }
    assert_eq!(Board::new(&[2; 9]).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(avoidsat::verify("no such folder").unwrap_err().kind(), ErrorKind::Io);
    Ok(())
}

#[test]
fn theorems_about_every_board_are_data() -> Result<(), Error> {
    let (search, board) = (Search::new().threads(1), "40x70".parse()?);
    let fixed = search.fixed_on_every_board(&"10/01".parse()?)?;
    assert_eq!(fixed.count().unwrap().on(&board)?, 109);
    assert!(fixed.report(ReportFormat::Markdown)?.contains("h + w - 1"));

    let strip = Strip::along(&"3x1".parse()?, 1)?;
    let culik = search.ex_on_strip(&"11/11".parse()?, &strip)?;
    let values = culik.strip_values().unwrap();
    assert_eq!((values.slope, values.intercept, values.from), (1, 3, 3));

    let rules = search.game_pairings(&"111/111".parse()?)?.rules();
    let winners: Vec<usize> =
        rules.iter().filter(|rule| rule.covers(&board)).map(GameRule::winner).collect();
    assert!(!winners.is_empty() && winners.iter().all(|&winner| winner == 2));
    assert_eq!(search.ssat_on_every_board(&"10/01".parse()?)?.upper(), Some(4));
    Ok(())
}

#[test]
fn shapes_and_lists() -> Result<(), Error> {
    let hexagon = Checker::new().read_shape("staircase:6", Copies::Inside)?;
    let mut study = Search::new().shaped(&"10/01".parse()?, &hexagon)?;
    assert_eq!(study.fixed()?.weight(), Some(9));
    let most = study.ex()?;
    assert_eq!((most.shape(), study.list(&most)?.total()), (Some(&hexagon), Some(14)));
    Ok(())
}

#[test]
fn a_checker_can_be_stopped() {
    let checker = Checker::new().stop_when(Arc::new(AtomicBool::new(true)));
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/fixed-theorem");
    assert_eq!(checker.verify(folder).unwrap_err().kind(), ErrorKind::Stopped);
}

/// Programs rely on these without naming them, so a new field must not take one away.
const _: fn() = || {
    fn crosses_threads<T: Send + Sync + Unpin>() {}
    crosses_threads::<(Answer, Board, Error, Family, Matrix, Search)>();
};
