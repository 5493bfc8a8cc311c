//! Hand-made certificates, and ways to spoil them.
//!
//! ```ignore
//! let good = Case::good(json!({"command": "ex", ...}), json!([{"rank": ...}]));
//! good.set("/claim/upper", 8).rejected("the claim gives `upper` as 8");
//! good.set("/claim/size", "9999x9999").fails(Limit, "too large");
//! ```
//!
//! Where a step needs a refutation, build the formula with the kernel's encoder and put
//! [`refutation`] of it there. For any other file, put the name that [`attach`] returns.

mod case;
mod solver;

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind;
use avoidsat_kernel::encode::law::{Direction, Folds};
use avoidsat_kernel::encode::{Cnf, Formula, Lit, Query};
use avoidsat_kernel::error::Result;
use avoidsat_kernel::matrix::{Board, Family, Matrix};
use avoidsat_kernel::rules::{Known, Memo, Session, Step};
use avoidsat_kernel::stop::Stop;

pub use case::{Case, attach, verify};

/// A board, matrix or family.
pub fn parse<T: std::str::FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

/// Some data of a step, from its JSON.
pub fn typed<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}

/// A token that never stops anything.
pub fn never() -> Stop {
    Stop::default()
}

/// For each 1 of each pattern, folds that take all the lines of one side after another.
pub fn folds_in_order(family: &Family) -> Folds {
    let folds_of = |pattern: &Matrix| {
        let sides_of = |root: Vec<usize>| {
            let lines = |d: Direction| match d.forwards() {
                true => pattern.board().sides()[d.axis()] - 1 - root[d.axis()],
                false => root[d.axis()],
            };
            Direction::all(root.len()).flat_map(|d| vec![d; lines(d)]).collect()
        };
        pattern.points().into_iter().map(sides_of).collect()
    };
    family.patterns().iter().map(folds_of).collect()
}

#[track_caller]
pub fn assert_fails<T>(outcome: Result<T>, kind: ErrorKind, reason: &str) {
    let error = outcome.err();
    let right = error.as_ref().is_some_and(|e| e.kind() == kind && e.to_string().contains(reason));
    assert!(right, "expected {kind:?} for `{reason}`, got {error:?}");
}

/// The name of a proof that the clauses, followed by the `extra` ones, have no model.
pub fn proof(cnf: &Cnf, extra: &[Vec<Lit>]) -> String {
    attach(&solver::refute(cnf, extra))
}

/// The JSON of a refutation of the formula, which must be small and unsatisfiable.
pub fn refutation(formula: Result<Formula>) -> Value {
    let Formula { encoding, cnf } = formula.unwrap();
    json!({"encoding": encoding, "proof": proof(&cnf, &[])})
}

/// The JSON of a query for a goal such as `{"heavier": 2}` or `"witness"`.
pub fn query(board: &str, goal: Value) -> Value {
    let mut query = json!({"goal": goal, "containment": "direct"});
    if typed::<Query>(&query).goal.weight().is_some() {
        query["counter"] = (1..=parse::<Board>(board).cells()).collect();
    }
    query
}

/// The step that refutes a goal on a board.
pub fn refuted(family: &str, board: &str, goal: Value) -> Value {
    let query = query(board, goal);
    let formula = typed::<Query>(&query).encode(&parse(family), &parse(board), &never());
    json!({"refuted": {"on": board, "query": query, "refutation": refutation(formula)}})
}

/// The step that shows a matrix of this objective's kind on its own board.
pub fn example(objective: &str, matrix: &str) -> Value {
    let on = parse::<Matrix>(matrix).board().clone();
    json!({"example": {"on": on, "objective": objective, "matrix": matrix}})
}

/// What these steps prove.
pub fn proved(family: &Family, steps: impl IntoIterator<Item = Value>) -> Result<Known> {
    let (mut known, session) = (Known::new(family), &mut Session::new(&Memo::default(), &never()));
    steps.into_iter().try_for_each(|step| known.prove(session, typed::<Step>(&step)).map(drop))?;
    Ok(known)
}
