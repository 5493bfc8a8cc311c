//! A certificate as JSON, which is written to a folder of its own each time it is checked.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Mutex;

use serde_json::{Value, json};
use tempfile::TempDir;

use avoidsat_kernel::ErrorKind;
use avoidsat_kernel::claim::INDEX;
use avoidsat_kernel::claim::{self, Verified};
use avoidsat_kernel::error::Result;
use avoidsat_kernel::rules::{Memo, Session};
use avoidsat_kernel::stop::Stop;

use super::{assert_fails, never};

/// Compressed files, named by their contents so that all tests can share them.
static FILES: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());

/// A name under which any certificate can refer to a file with these contents.
pub fn attach(contents: &[u8]) -> String {
    let name = format!("{}.zst", &blake3::hash(contents).to_hex()[..16]);
    FILES.lock().unwrap().insert(name.clone(), zstd::encode_all(contents, 1).unwrap());
    name
}

pub fn verify(folder: &Path, stop: &Stop) -> Result<Verified> {
    claim::verify(Session::new(&Memo::default(), stop), folder, |_, _| Ok(Vec::new()))
}

/// Places in it are named by JSON pointers, such as `/claim/matrices/0`.
#[derive(Clone)]
pub struct Case(pub Value);

impl Case {
    /// A certificate that must be accepted.
    #[track_caller]
    pub fn good(claim: Value, steps: Value) -> Self {
        Self(json!({"format": 2, "claim": claim, "steps": steps})).accepted()
    }

    /// A copy with this value in that place, which may be a new key of an object.
    #[must_use]
    #[track_caller]
    pub fn set(&self, pointer: &str, value: impl Into<Value>) -> Self {
        self.changed(pointer, Some(value.into()))
    }

    #[must_use]
    #[track_caller]
    pub fn without(&self, pointer: &str) -> Self {
        self.changed(pointer, None)
    }

    /// A copy with one more step at the end.
    #[must_use]
    pub fn and(&self, step: Value) -> Self {
        let mut copy = self.clone();
        copy.0["steps"].as_array_mut().unwrap().push(step);
        copy
    }

    /// A copy with the new text wherever a string is the old, as when a matrix or a board is changed
    /// in the claim and in the steps alike.
    #[must_use]
    #[track_caller]
    pub fn renamed(&self, old: &str, new: &str) -> Self {
        let (text, old) = (self.0.to_string(), format!("\"{old}\""));
        assert!(text.contains(&old), "the certificate has no {old}");
        Self(serde_json::from_str(&text.replace(&old, &format!("\"{new}\""))).unwrap())
    }

    #[track_caller]
    fn changed(&self, pointer: &str, value: Option<Value>) -> Self {
        let (mut copy, (parent, key)) = (self.clone(), pointer.rsplit_once('/').unwrap());
        match (copy.0.pointer_mut(parent), value) {
            (Some(Value::Object(keys)), Some(value)) => drop(keys.insert(key.into(), value)),
            (Some(Value::Object(keys)), None) => drop(keys.shift_remove(key).unwrap()),
            (Some(Value::Array(list)), Some(value)) => list[key.parse::<usize>().unwrap()] = value,
            (Some(Value::Array(list)), None) => drop(list.remove(key.parse().unwrap())),
            _ => panic!("the certificate has no {parent}"),
        }
        copy
    }

    #[track_caller]
    pub fn get(&self, pointer: &str) -> Value {
        self.0.pointer(pointer).unwrap().clone()
    }

    pub fn write(&self) -> TempDir {
        let (folder, text) = (TempDir::new().unwrap(), self.0.to_string());
        for (name, bytes) in FILES.lock().unwrap().iter().filter(|file| text.contains(file.0)) {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        fs::write(folder.path().join(INDEX), text).unwrap();
        folder
    }

    pub fn verify(&self, stop: &Stop) -> Result<Verified> {
        verify(self.write().path(), stop)
    }

    /// Asserts that the certificate is verified, and that the fact serialises to its claim.
    #[track_caller]
    pub fn accepted(self) -> Self {
        assert_eq!(json!(self.verify(&never()).unwrap().fact()), self.0["claim"]);
        self
    }

    #[track_caller]
    pub fn rejected(&self, reason: &str) {
        self.fails(ErrorKind::Rejected, reason);
    }

    #[track_caller]
    pub fn fails(&self, kind: ErrorKind, reason: &str) {
        assert_fails(self.verify(&never()), kind, reason);
    }
}
