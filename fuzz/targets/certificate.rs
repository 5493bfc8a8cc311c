//! The input is a `certificate.json` and, after a byte 0xff, what `fuzzed.zst` decompresses to.
//! Other attachments come from the folder that `AVOIDSAT_FUZZ_FILES` names.

#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use fastrand::Rng;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use serde_json::{Value, json};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let files =
        env::var_os("AVOIDSAT_FUZZ_FILES").into_iter().flat_map(|p| fs::read_dir(p).unwrap());
    for file in files.map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
});

fn split(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().position(|&byte| byte == 0xff).unwrap_or(bytes.len()))
}

fuzz_target!(|bytes: &[u8]| {
    let (index, rest) = split(bytes);
    fs::write(FOLDER.path().join("certificate.json"), index).unwrap();
    let attachment = zstd::bulk::compress(rest.get(1..).unwrap_or_default(), 1).unwrap();
    fs::write(FOLDER.path().join("fuzzed.zst"), attachment).unwrap();
    avoidsat::fuzz::certificate(FOLDER.path());
});

// Changing bytes seldom gets past the JSON reader, so most changes are made to its values.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = Rng::with_seed(seed.into());
    let (index, rest) = split(&data[..size]);
    let start = index.len() + 1;
    if !rest.is_empty() && start < most && random.bool() {
        return start + fuzzer_mutate(&mut data[start..], size - start, most - start);
    }
    if let Ok(mut value) = serde_json::from_slice::<Value>(index)
        && random.u8(..10) > 0
    {
        let donor = descend(&mut value, &mut random).clone();
        change(descend(&mut value, &mut random), donor, &mut random);
        let changed = [value.to_string().as_bytes(), rest].concat();
        if changed.len() <= most {
            data[..changed.len()].copy_from_slice(&changed);
            return changed.len();
        }
    }
    fuzzer_mutate(data, size, most)
});

fn descend<'a>(value: &'a mut Value, random: &mut Rng) -> &'a mut Value {
    let children = value.as_array().map(Vec::len).or(value.as_object().map(|keys| keys.len()));
    let Some(children) = children.filter(|&count| count > 0 && random.u8(..12) > 0) else {
        return value;
    };
    let child = match value {
        Value::Array(items) => items.get_mut(random.usize(..children)),
        other => {
            other.as_object_mut().and_then(|keys| keys.values_mut().nth(random.usize(..children)))
        }
    };
    descend(child.unwrap(), random)
}

fn change(value: &mut Value, donor: Value, random: &mut Rng) {
    let extremes = [0, -1, i32::MAX.into(), i32::MIN.into(), 1 << 32, 1 << 53, i64::MAX, i64::MIN];
    match (random.u8(..8), &mut *value) {
        (0, _) => *value = donor,
        (1, Value::Number(_)) => *value = json!(u64::MAX),
        (2..4, Value::Number(_)) => *value = json!(random.choice(extremes)),
        (_, Value::Number(n)) => {
            *value = json!(n.as_i64().unwrap_or(0).wrapping_add(random.i64(-2..=2)))
        }
        (_, Value::Bool(truth)) => *truth ^= true,
        (kind, Value::String(text)) if text.is_ascii() && !text.is_empty() => {
            let at = random.usize(..text.len());
            let piece = random.choice(["0", "1", "0", "1", "2", "3", "/", "x1", "99999", ""]);
            text.replace_range(at..at + usize::from(kind > 2), piece.unwrap());
        }
        (kind, Value::Array(items)) if !items.is_empty() => {
            let (first, second) = (random.usize(..items.len()), random.usize(..items.len()));
            match kind {
                1 => items.clear(),
                2..4 => items.insert(first, items[second].clone()),
                4 => items.swap(first, second),
                _ => drop(items.remove(first)),
            }
        }
        (_, Value::Object(keys)) => keys.retain(|_, _| random.u8(..4) > 0),
        _ => *value = donor,
    }
}
