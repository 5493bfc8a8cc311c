//! Evidence about a shaped board. See `encodings/shapes.md`.
//!
//! No rule that assumes a full box can be written in these types.

use serde::{Deserialize, Serialize};

use super::extremal::Step;
use super::game::Fate;
use super::{Attachment, QueryEvidence, RefutedQuery};
use crate::fact::game::Point;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Evidence {
    /// The claim's one matrix is checked as it stands.
    Matrix,
    Query(QueryEvidence),
    /// For `fixed`, `ex`, `sat`, `ssat` and `spectrum`.
    Weights(Weights),
    Game(Play),
}

/// Which weights no matrix on the shape has. The claim's matrices show those that occur.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excluded: Vec<RefutedQuery>,
    /// Upper bounds on ex of the whole box. Where copies count anywhere, an avoider on the shape
    /// is one on the box too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub on_the_box: Vec<Step>,
}

/// Why a game on the shape ends as it does.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Play {
    Unknown,
    /// All maximal matrices have one weight, so all games have one length.
    FixedCount(Weights),
    /// Two players: the checker works out every position itself.
    Table,
    /// Two players: after the opening, if there is one, whoever is to move loses to this strategy.
    Graph {
        opening: Option<Point>,
        steps: Attachment,
    },
    /// More players: for each in turn, whether all the others together can make them lose.
    Coalitions(Vec<Fate>),
}
