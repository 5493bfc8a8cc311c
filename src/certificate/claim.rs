//! What a certificate says is true.

use std::fmt;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::unambiguous::Unambiguous;
use crate::error::{Error, ErrorKind, Result, fail};
use crate::matrix::{Board, Family, Matrix, Size};

/// The short answer to a question. It prints as in JSON, such as `not-fixed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// The search ended early. Any values that come with this verdict are still proved.
    Unknown,
    /// All maximal matrices on a board have the same weight.
    Fixed,
    /// Two maximal matrices on one board differ in weight.
    NotFixed,
    /// The value, or the set of weights, is known exactly.
    Exact,
    /// The saturation number stays below a constant.
    Bounded,
    /// The saturation number grows linearly.
    Linear,
    /// The game's outcome is known.
    Decided,
    /// The matrix contains a pattern.
    Contains,
    /// The matrix avoids the patterns, and is not maximal.
    Avoids,
    /// The matrix avoids the patterns, and no 1 can be added.
    Maximal,
    /// The matrix that a query asks for exists.
    Satisfiable,
    /// The matrix that a query asks for does not exist.
    Unsatisfiable,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The question that a claim answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Command {
    Fixed,
    Ex,
    Sat,
    Spectrum,
    Bounded,
    Game,
    Inspect,
    /// One formula, settled by `import` or `collect`.
    Query,
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Claim {
    pub command: Command,
    pub patterns: Family,
    pub size: Size,
    pub verdict: Verdict,
    /// The further keys. The checker works each out again, and rejects any other.
    #[serde(flatten)]
    pub values: Map<String, Value>,
}

impl Claim {
    /// A claim that as yet says nothing: its verdict is `unknown`.
    pub fn about(command: Command, patterns: &Family, size: Size) -> Self {
        let (verdict, values) = (Verdict::Unknown, Map::new());
        Self { command, patterns: patterns.clone(), size, verdict, values }
    }

    pub fn on_board(command: Command, patterns: &Family, board: &Board) -> Self {
        Self::about(command, patterns, Size::Board(board.clone()))
    }

    /// The same question, with no answer.
    pub fn blank(&self) -> Self {
        Self::about(self.command, &self.patterns, self.size.clone())
    }

    pub fn with_verdict(self, verdict: Verdict) -> Self {
        Self { verdict, ..self }
    }

    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.values.insert(key.into(), serde_json::json!(value));
        self
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let unfit = |cause| Error::new(ErrorKind::Input, format!("the claim's `{key}`: {cause}"));
        self.values.get(key).map(|value| T::deserialize(value).map_err(unfit)).transpose()
    }

    pub fn matrices(&self) -> Result<Vec<Matrix>> {
        Ok(self.get("matrices")?.unwrap_or_default())
    }

    pub fn board(&self) -> Result<&Board> {
        match &self.size {
            Size::Board(board) => Ok(board),
            Size::All => fail!(Input, "this evidence is for one board, but the size is `all`"),
        }
    }
}

impl<'de> Deserialize<'de> for Claim {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let Unambiguous(Value::Object(mut values)) = Unambiguous::deserialize(deserializer)? else {
            return Err(de::Error::custom("the claim is not an object"));
        };
        Ok(Claim {
            command: take(&mut values, "command")?,
            patterns: take(&mut values, "patterns")?,
            size: take(&mut values, "size")?,
            verdict: take(&mut values, "verdict")?,
            values,
        })
    }
}

fn take<T: DeserializeOwned, E: de::Error>(
    values: &mut Map<String, Value>,
    key: &'static str,
) -> std::result::Result<T, E> {
    let value = values.shift_remove(key).ok_or_else(|| E::missing_field(key))?;
    T::deserialize(value).map_err(|cause| E::custom(format!("the claim's `{key}`: {cause}")))
}
