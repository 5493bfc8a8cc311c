//! JSON without a repeated key, of which a reader and the checker might take different values.
//!
//! A value is held as text, since a claim can list millions of cells. The text has no spaces, and
//! the keys of an object are sorted, so two values are equal iff their texts are.

use std::fmt;

use itertools::Itertools;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub(super) enum Unambiguous {
    /// Each key, in the order given, with the text of its value.
    Object(Vec<(String, String)>),
    Other(String),
}

impl Unambiguous {
    fn scalar<E>(value: impl Into<Value>) -> Result<Self, E> {
        Ok(Self::Other(value.into().to_string()))
    }

    fn into_text(self) -> String {
        let entry = |(key, text): (String, String)| format!("{}:{text}", Value::String(key));
        match self {
            Self::Object(keys) => format!("{{{}}}", keys.into_iter().sorted().map(entry).join(",")),
            Self::Other(text) => text,
        }
    }
}

impl<'de> Deserialize<'de> for Unambiguous {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader)
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Unambiguous;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value of a claim, whose numbers are whole")
    }

    fn visit_unit<E>(self) -> Result<Unambiguous, E> {
        Unambiguous::scalar(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Unambiguous, E> {
        Unambiguous::scalar(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<Unambiguous, E> {
        Unambiguous::scalar(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Unambiguous, E> {
        Unambiguous::scalar(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<Unambiguous, E> {
        Unambiguous::scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Unambiguous, A::Error> {
        let (mut text, mut separator) = (String::from("["), "");
        while let Some(item) = list.next_element::<Unambiguous>()? {
            text.extend([separator, &item.into_text()]);
            separator = ",";
        }
        Ok(Unambiguous::Other(text + "]"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Unambiguous, A::Error> {
        let mut keys = Vec::new();
        while let Some((key, value)) = object.next_entry::<String, Unambiguous>()? {
            keys.push((key, value.into_text()));
        }
        if let Some(key) = keys.iter().map(|(key, _)| key).duplicates().next() {
            return Err(Error::custom(format!("the claim repeats the key `{key}`")));
        }
        Ok(Unambiguous::Object(keys))
    }
}
