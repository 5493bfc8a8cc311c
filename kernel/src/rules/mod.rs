//! The rules. A **step** applies one rule to data and to earlier lemmas, and proves a **lemma**.
//!
//! Each rule has its data and its check in one file, and its argument in `encodings/`. A step's
//! data alone says what its lemma is: earlier lemmas only decide whether it is accepted. Nothing in
//! the data is believed, and [`Known::prove`] is the only way to a lemma.

pub mod board;
pub mod ceiling;
pub mod census;
pub mod cropped;
pub mod example;
pub mod growth;
mod interval;
mod known;
pub mod law;
mod lemma;
pub mod linear;
pub mod lines;
pub mod list;
pub mod play;
pub mod purity;
pub mod rank;
pub mod refuted;
pub mod scanned;
mod session;
pub mod ssat;
pub mod stretchable;
pub mod uniform;
pub mod witness;

use serde::{Deserialize, Serialize};

pub use interval::{Bound, Interval, Possible};
pub use known::{Known, Proved};
pub use lemma::{Attained, Lemma, Summed};
pub use session::{Accepted, Memo, Session};

use crate::error::Result;
use known::Check;

trait Rule {
    fn check(&self, check: &mut Check) -> Result<Lemma>;
}

macro_rules! steps {
    ($($name:ident($data:ty),)*) => {
        /// In JSON, an object whose one key names the rule.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Step {
            $($name($data),)*
        }

        impl Step {
            fn rule(&self) -> &dyn Rule {
                match self {
                    $(Self::$name(data) => data,)*
                }
            }
        }

        $(impl From<$data> for Step {
            fn from(data: $data) -> Self {
                Self::$name(data)
            }
        })*
    };
}

impl Step {
    /// As a certificate holds it. Every caller that serialised a step itself would compile this anew.
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("a step's keys are strings")
    }
}

steps! {
    // Matrices that exist.
    Example(example::Example),
    Padded(example::Padded),
    Cropped(cropped::Cropped),
    Diagonal(example::Diagonal),
    Frame(stretchable::Frame),
    Stretchable(stretchable::Stretchable),
    // Weights that do not occur.
    Refuted(refuted::Refuted),
    Ceiling(ceiling::Ceiling),
    Rank(rank::Rank),
    Boxes(rank::Boxes),
    Lines(lines::Lines),
    Sweep(scanned::Sweep),
    Strip(scanned::EveryLength),
    Shrunk(ssat::Shrunk),
    List(list::List),
    // Counting.
    NoRoom(board::NoRoom),
    BoardLaw(board::BoardLaw),
    Law(law::Theorem),
    Inequality(law::Inequality),
    Pure(purity::Pure),
    PureCount(purity::PureCount),
    Census(census::Census),
    // Whether sat and ssat are bounded.
    Witness(witness::Witness),
    Expandable(witness::Expandable),
    NoWitness(witness::NoWitness),
    Linear(linear::Condition),
    SsatWitness(ssat::SsatWitness),
    Cross(ssat::Cross),
    // How fast ex grows.
    Cycles(growth::Cycles),
    Automatic(growth::Automatic),
    Alternation(growth::Alternation),
    Reduction(growth::Reduction),
    // The game.
    Uniform(uniform::Pairing),
    LostSet(play::LostSet),
    Play(play::Play),
    Grundy(play::Grundy),
}
