//! The public API, as a program would use it. What the manual shows must keep compiling.

#![cfg(feature = "search")]

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use avoidsat::{
    Answer, Ask, Board, Checker, Copies, Encoding, Error, ErrorKind, ExtremalMethod, Family,
    GameRule, Matrix, Method, ReportFormat, Request, Search, Solver, Strip, Verdict,
};

fn answer(request: Request) -> Result<Answer, Error> {
    Search::new().threads(1).answer(&request)?.single()
}

#[test]
fn each_question_has_a_checked_answer() -> Result<(), Error> {
    let search = Search::new().threads(1).seed(3).memory(8 << 30).timeout(Duration::from_secs(600));
    let search = search.solver(Solver::Varisat).encoding(Encoding::Circuit);
    let (block, board) = (Family::new(vec!["11/11".parse()?])?, Board::new(&[4, 4])?);
    assert_eq!(search.fixed(&block, &board)?.verdict(), Verdict::NotFixed);
    assert_eq!(search.fixed_on_every_board(&block)?.board().map(Board::sides), Some(&[3, 3][..]));
    assert_eq!(search.ex(&block, &board)?.number("upper"), Some(9));
    assert_eq!(search.sat(&block, &board)?.number("lower"), Some(7));
    let weights: Vec<usize> = search
        .study(&block)
        .spectrum_by(&board, ExtremalMethod::Solver)?
        .matrices()
        .iter()
        .map(Matrix::weight)
        .collect();
    assert_eq!(weights, [7, 8, 9]);
    let ask = |question| Request::new(question, block.patterns());
    assert_eq!(answer(ask(Ask::Bounded))?.verdict(), Verdict::Linear);
    assert_eq!(answer(ask(Ask::Game).on(&board))?.number("winner"), Some(1));
    let position = Matrix::new("2x2".parse()?, vec![true, false, false, false])?;
    let from = Some(position.to_string());
    assert_eq!(answer(Request { from, ..ask(Ask::Game) })?.number("winner"), Some(2));
    let rule: Answer = answer(Request::new(Ask::Game, ["10/01"]))?;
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
    for outcome in [
        search.fixed(&pattern, &cube),
        search.ex(&pattern, &cube),
        answer(Request::new(Ask::Game, ["11/11"]).on(&cube)),
    ] {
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

    let rules =
        answer(Request { method: Method::Pairing, ..Request::new(Ask::Game, ["111/111"]) })?
            .rules();
    let winners: Vec<usize> =
        rules.iter().filter(|rule| rule.covers(&board)).map(GameRule::winner).collect();
    assert!(!winners.is_empty() && winners.iter().all(|&winner| winner == 2));
    assert_eq!(answer(Request::new(Ask::Ssat, ["10/01"]))?.upper(), Some(4));
    Ok(())
}

#[test]
fn shapes_and_lists() -> Result<(), Error> {
    let hexagon = Checker::new().read_shape("staircase:6", Copies::Inside)?;
    let (cells, copies) = (Some("staircase:6".into()), Some(Copies::Inside));
    let fixed = Request { cells, copies, ..Request::new(Ask::Fixed, ["10/01"]) };
    assert_eq!(answer(fixed.clone())?.value(), Some(9));
    let most = answer(Request { question: Ask::Ex, list: true, ..fixed })?;
    assert_eq!((most.shape(), most.total()), (Some(&hexagon), Some(14)));
    Ok(())
}

#[test]
fn a_request_is_read_from_json() -> Result<(), Error> {
    let text = r#"{"question": "ex", "patterns": ["11/11"], "size": ["2..3", "3x5"]}"#;
    let request: Request = serde_json::from_str(text).unwrap();
    let answers: Vec<_> = Search::new().answer(&request)?.collect::<Result<_, _>>()?;
    assert_eq!(Vec::from_iter(answers.iter().flat_map(Answer::value)), [3, 6, 8]);
    assert_eq!(answer(request).unwrap_err().kind(), ErrorKind::Input);
    assert!(serde_json::from_str::<Request>(r#"{"sise": ["4"]}"#).is_err());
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
