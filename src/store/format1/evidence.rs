//! The `evidence` of format 1, which had a kind for each question. These types may never change.

use serde::Deserialize;

use crate::encode::extremal::{Bound, Shortcuts};
use crate::encode::game::Policy;
use crate::encode::law::{Blocking, Law, Signals};
use crate::encode::{Containment, Query};
use crate::lrat::{Attachment, Refutation};
use crate::matrix::{Board, Matrix, Symmetry};
use crate::rules::law::{Inequality, Theorem};
use crate::rules::linear::Condition;
use crate::rules::play::{Fate, Parity, Point, Strategy};
use crate::rules::stretchable::Stretchable;
use crate::rules::uniform::Pairing;

/// The matrices that the claim lists were evidence too.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Evidence {
    Matrix,
    Query(Box<Answered>),
    Fixed(Box<Fixed>),
    Extremal(Box<Extremal>),
    Game(Box<Played>),
    Ssat(Box<Ssat>),
    Shaped(Box<Shaped>),
    List { value: Box<Evidence>, whole: Option<Whole> },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answered {
    pub query: Query,
    pub refutation: Option<Refutation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exclusion {
    pub query: Query,
    pub shortcuts: Option<Shortcuts>,
    pub refutation: Refutation,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Whole {
    Refuted { solutions: Vec<Matrix>, by: Box<Exclusion> },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum EveryBoard {
    FixedCount(Box<Theorem>),
    Inequality(Box<Inequality>),
    Stretchable(Stretchable),
    SsatWitness(Matrix),
    NoSsatWitness,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fixed {
    Counterexample,
    Theorem(Theorem),
    Board(BoardProof),
    Boards(Vec<ProvedBoard>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProvedBoard {
    pub size: Board,
    pub proof: BoardProof,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum BoardProof {
    NoRoom,
    Counter { heavier: Option<Box<Exclusion>>, lighter: Option<Box<Exclusion>> },
    Law { signals: Signals, law: Law, blocking: Blocking, refutation: Refutation },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Extremal {
    Law(Box<Theorem>),
    Weights(Weights),
    Formulas { theorems: Vec<EveryBoard>, board: Option<Weights> },
    Strip { axis: usize },
    Nothing,
    Witness { excluded: Option<NoWitness> },
    Linear(Condition),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    pub steps: Vec<Upper>,
    pub rank: Option<usize>,
    pub lines: Option<usize>,
    pub sweep: Option<Swept>,
    pub padded: Option<Matrix>,
    pub excluded: Vec<Exclusion>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swept {
    pub axis: usize,
    pub reversed: bool,
    pub least: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upper {
    pub size: Board,
    pub upper: usize,
    pub by: Rule,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Rule {
    Average(Bound),
    Split(Bound, Bound),
    Symmetry { from: Bound, symmetry: Symmetry },
    Counting,
    Refuted(Box<Exclusion>),
    Growing { order: Vec<usize> },
    Strip { axis: usize },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoWitness {
    pub side: usize,
    pub image: Option<Symmetry>,
    pub by: Exclusion,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ssat {
    pub theorems: Vec<EveryBoard>,
    pub rank: Option<usize>,
    pub smaller: Option<Board>,
    pub excluded: Option<Exclusion>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Played {
    Unknown,
    FixedCount { theorem: Theorem, opening: Option<Point> },
    FixedOnBoard { proof: BoardProof, opening: Option<Point> },
    Strategy { opening: Option<Point>, defence: Defence },
    Table,
    Loser { player: usize, parity: Parity },
    Coalitions(Vec<Fate>),
    Boards(Vec<Solved>),
    Paired { pairing: Option<Box<Pairing>>, opening: Option<Point> },
    Rules { pairings: Vec<Pairing>, boards: Vec<Solved> },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solved {
    pub size: Board,
    pub evidence: Played,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Defence {
    /// Parity or a pairing, which were written as a step writes them.
    Formula(Strategy),
    Graph {
        #[serde(default)]
        leaves: Vec<Leaf>,
        steps: Attachment,
    },
    Unrolled {
        policy: Policy,
        rounds: usize,
        containment: Containment,
        refutation: Refutation,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leaf {
    pub position: Matrix,
    pub formula: Strategy,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Shaped {
    Matrix,
    Query(Answered),
    Weights(ShapedWeights),
    Game(ShapedPlay),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShapedWeights {
    pub excluded: Vec<Exclusion>,
    pub on_the_box: Vec<Upper>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum ShapedPlay {
    Unknown,
    FixedCount(ShapedWeights),
    Table,
    Graph { opening: Option<Point>, steps: Attachment },
    Coalitions(Vec<Fate>),
}
