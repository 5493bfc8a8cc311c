//! A claim as a certificate states it: a question, and keys that the checker must arrive at.

use itertools::Itertools;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::unambiguous::Unambiguous;
use super::{Command, Fact, Question, Scope, Verdict};
use crate::encode::Goal;
use crate::error::{Error, ErrorKind, Result, fail, require};
use crate::matrix::{Family, Ground, Matrix, Objective, Shape};

/// Keys that earlier releases did not write. A claim that leaves one out merely says less.
const LATER_KEYS: [&str; 2] = ["count", "rules"];

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Keys")]
pub struct Stated {
    pub patterns: Family,
    pub question: Question,
    pub verdict: Verdict,
    pub matrices: Vec<Matrix>,
    pub keys: Keys,
}

/// Each key with the text of its value, as [`Unambiguous`] writes it.
#[derive(Clone, Debug)]
pub struct Keys(Vec<(String, String)>);

impl Stated {
    /// Confirms that the claim states this fact, key by key, and nothing else.
    pub fn require_states(&self, fact: &Fact) -> Result<()> {
        let proved: Keys = serde_json::from_slice(fact.json().as_bytes())
            .map_err(|cause| Error::new(ErrorKind::Rejected, format!("the fact: {cause}")))?;
        for (key, value) in &proved.0 {
            match self.keys.get(key) {
                Some(claimed) => require!(
                    claimed == value || (key == "rules" && differ_by_repeats(claimed, value)),
                    Rejected,
                    "the claim gives `{key}` as {claimed:.500}, but the evidence shows {value:.500}"
                ),
                None => require!(
                    LATER_KEYS.contains(&key.as_str()),
                    Rejected,
                    "the claim lacks the key `{key}`, which the evidence gives as {value:.500}"
                ),
            }
        }
        match self.keys.0.iter().find(|(key, _)| proved.get(key).is_none()) {
            Some((key, _)) => {
                fail!(Rejected, "the claim has the unknown key `{key}`: no evidence shows it")
            }
            None => Ok(()),
        }
    }
}

impl TryFrom<Keys> for Stated {
    type Error = Error;

    fn try_from(keys: Keys) -> Result<Self> {
        let matrices: Vec<Matrix> = keys.optional("matrices")?.unwrap_or_default();
        let question = keys.question(&matrices)?;
        let (patterns, verdict) = (keys.required("patterns")?, keys.required("verdict")?);
        Ok(Self { patterns, question, verdict, matrices, keys })
    }
}

/// Release 2 listed a rule once for each board that found its pairing, which is now one step.
fn differ_by_repeats(claimed: &str, proved: &str) -> bool {
    match [claimed, proved].map(serde_json::from_str::<Vec<Value>>) {
        [Ok(claimed), Ok(proved)] => claimed.iter().unique().eq(proved.iter().unique()),
        _ => false,
    }
}

impl Keys {
    fn question(&self, matrices: &[Matrix]) -> Result<Question> {
        let (scope, is_list) = (self.scope()?, self.optional("list")? == Some(true));
        let ground = || match &scope {
            Scope::One(on) => Ok(on.clone()),
            _ => fail!(Input, "this question is about one board, but the size is `{scope}`"),
        };
        let extreme = |objective| match is_list {
            true => ground().map(|on| Question::List(objective, on)),
            false => Ok(Question::Extreme(objective, scope.clone())),
        };
        Ok(match self.required("command")? {
            Command::Fixed => Question::Fixed(scope),
            Command::Ex => extreme(Objective::Ex)?,
            Command::Sat => extreme(Objective::Sat)?,
            Command::Ssat => extreme(Objective::Ssat)?,
            Command::Spectrum => Question::Spectrum(ground()?),
            Command::Growth => Question::Growth,
            Command::Bounded => Question::Bounded,
            Command::Game => Question::Game {
                players: self.required("players")?,
                // Of a strip, that key is a length.
                from: if matches!(scope, Scope::Strip(_)) { None } else { self.optional("from")? },
                grundy: self.get("grundy").is_some(),
                scope,
            },
            Command::Inspect => match matrices {
                [matrix] => Question::Inspect(ground()?, matrix.clone()),
                _ => fail!(Input, "the claim must list exactly one matrix"),
            },
            Command::Query => Question::Query(ground()?, self.goal()?),
            Command::Census => Question::Census {
                shape: self.required("shape")?,
                empty_lines: self.required("empty_lines")?,
            },
        })
    }

    fn scope(&self) -> Result<Scope> {
        let size: String = self.required("size")?;
        if let Ok(Some(diagrams)) = self.optional("cells") {
            return Ok(Scope::Diagrams(diagrams));
        }
        if let Some(cells) = self.optional("cells")? {
            let shape = Shape::new(cells, self.required("copies")?);
            let board = shape.board();
            require!(
                board.to_string() == size,
                Input,
                "the shape is {board}, but the size is {size}"
            );
            return Ok(Scope::One(shape.into()));
        }
        Ok(match size.parse() {
            Ok(strip) => Scope::Strip(strip),
            Err(_) if size == "all" => Scope::All,
            Err(_) => Scope::One(Ground::Board(self.required("size")?)),
        })
    }

    fn goal(&self) -> Result<Goal> {
        Ok(match self.required::<String>("query")?.as_str() {
            "heavier" => Goal::Heavier(self.required("weight")?),
            "lighter" => Goal::Lighter(self.required("weight")?),
            "maximal" => Goal::Maximal(self.optional("weight")?),
            "semisaturating" => Goal::Semisaturating(self.required("weight")?),
            "witness" => Goal::Witness,
            other => fail!(Input, "there is no query `{}`", other.escape_debug()),
        })
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, text)| text.as_str())
    }

    pub fn optional<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let unfit = |cause| Error::new(ErrorKind::Input, format!("the claim's `{key}`: {cause}"));
        let read = |text| serde_json::from_str::<Value>(text).and_then(T::deserialize);
        self.get(key).map(|text| read(text).map_err(unfit)).transpose()
    }

    fn required<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        match self.optional(key)? {
            Some(value) => Ok(value),
            None => fail!(Input, "the claim lacks the key `{key}`"),
        }
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match Unambiguous::deserialize(deserializer)? {
            Unambiguous::Object(keys) => Ok(Self(keys)),
            Unambiguous::Other(_) => Err(de::Error::custom("the claim is not an object")),
        }
    }
}
