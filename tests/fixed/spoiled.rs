//! One thing is spoiled in a good certificate, and the reason for the rejection must name it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::common::Scratch;

fn certified(arguments: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.answer(&format!("fixed {arguments} --cert c"));
    scratch.answer("verify c");
    scratch
}

fn half<'a>(certificate: &'a mut Value, name: &str) -> &'a mut Value {
    &mut certificate["steps"][usize::from(name == "lighter")]["refuted"]
}

fn theorem(certificate: &mut Value) -> &mut Value {
    &mut certificate["steps"][0]["law"]
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

fn proof_file(certificate: &mut Value, folder: &Path) -> PathBuf {
    folder.join(half(certificate, "lighter")["refutation"]["proof"].as_str().unwrap())
}

fn rewrite_proof(certificate: &mut Value, folder: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let path = proof_file(certificate, folder);
    let mut bytes = zstd::decode_all(&fs::read(&path).unwrap()[..]).unwrap();
    change(&mut bytes);
    fs::write(path, zstd::encode_all(&bytes[..], 1).unwrap()).unwrap();
}

#[test]
fn a_changed_claim() {
    let scratch = certified("101/010 --size 4 --method counter --encoding direct");
    let rejects = |key: &str, value: Value, reason: &str| {
        scratch.rejects("c", reason, |c, _| c["claim"][key] = value);
    };
    rejects("patterns", json!(["110/101"]), "-heavier-10`: proof step");
    rejects("patterns", json!(["000/000"]), "the pattern has no 1");
    for size in ["4x5", "all"] {
        rejects("size", json!(size), "the claim gives `verdict`");
    }
    rejects("size", json!("4x2x2"), "dimension");
    for (size, reason) in
        [("4x5", "the counter omits cell 17"), ("2x8", "step `2x8-heavier-10`: proof step")]
    {
        scratch.rejects("c", reason, |c, _| {
            c["claim"]["size"] = json!(size);
            for name in ["heavier", "lighter"] {
                half(c, name)["on"] = json!(size);
            }
        });
    }
    rejects("weight", json!(11), "the claim gives `weight` as 11, but the evidence shows 10");
    rejects("verdict", json!("not-fixed"), "the claim gives `verdict`");
    rejects("command", json!("ex"), "the claim gives `verdict`");
    rejects("remark", json!("and more"), "unknown key `remark`");
    scratch.rejects("c", "lacks the key `weight`", |c, _| {
        drop(c["claim"].as_object_mut().unwrap().remove("weight"))
    });
    scratch.rejects("c", "has format 3", |c, _| c["format"] = json!(3));
    scratch.rejects("c", "unknown field `note`", |c, _| c["note"] = json!(""));
    scratch.rejects("c", "a pattern does fit", |c, _| {
        c["steps"] = json!([{ "no-room": { "size": "4x4" } }])
    });
    scratch.rejects("c", "-heavier-9`: proof step", |c, _| {
        c["claim"]["weight"] = json!(9);
        half(c, "heavier")["query"]["goal"]["heavier"] = json!(9);
        half(c, "lighter")["query"]["goal"]["lighter"] = json!(9);
    });
}

#[test]
fn a_repeated_key() {
    let scratch = certified("10/01 --size 3");
    let path = scratch.path("c/certificate.json");
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replacen("\"weight\"", "\"weight\": 6, \"weight\"", 1),
    )
    .unwrap();
    assert!(scratch.run("verify c").exits(1).stdout.contains("repeats the key `weight`"));
}

#[test]
fn a_damaged_proof() {
    let scratch = certified("101/010 --size 4 --method counter");
    let rejects =
        |reason: &str, spoil: &dyn Fn(&mut Value, &Path)| scratch.rejects("c", reason, spoil);
    rejects("is missing", &|c, folder| fs::remove_file(proof_file(c, folder)).unwrap());
    rejects("the proof is empty", &|c, folder| rewrite_proof(c, folder, Vec::clear));
    rejects("cut short", &|c, folder| fs::write(proof_file(c, folder), b"").unwrap());
    rejects("cut short", &|c, folder| {
        rewrite_proof(c, folder, |bytes| bytes.truncate(bytes.len() - 1))
    });
    rejects("cut short", &|c, folder| {
        let path = proof_file(c, folder);
        let bytes = fs::read(&path).unwrap();
        fs::write(path, &bytes[..bytes.len() - 2]).unwrap();
    });
    // The first step alone: a lemma ends at its second zero.
    rejects("ends without deriving the empty clause", &|c, folder| {
        rewrite_proof(c, folder, |bytes| {
            let end = bytes.iter().enumerate().filter(|&(_, &byte)| byte == 0).nth(1).unwrap().0;
            bytes.truncate(end + 1);
        });
    });
    scratch.answer("fixed 110/011 --size 4 --method counter --cert other");
    rejects("step `4x4-lighter-10`: proof step", &|c, folder| {
        let foreign = proof_file(&mut scratch.certificate("other"), &scratch.path("other"));
        fs::copy(foreign, proof_file(c, folder)).unwrap();
    });
    for name in ["../other/a.zst", "/a.zst", "certificate.json"] {
        rejects("not a plain file name", &|c, _| {
            half(c, "lighter")["refutation"]["proof"] = json!(name)
        });
    }
    #[cfg(unix)]
    rejects("not a regular file", &|c, folder| {
        let (link, target) = (proof_file(c, folder), proof_file(c, &scratch.path("c")));
        fs::remove_file(&link).unwrap();
        std::os::unix::fs::symlink(target, link).unwrap();
    });
    rejects("version 2", &|c, _| {
        half(c, "lighter")["refutation"]["encoding"]["version"] = json!(2)
    });
}

#[test]
fn a_wrong_counter_order_or_half() {
    let scratch = certified("10/01 --size 2 --method counter --encoding circuit");
    let counter = |shape: Value, reason: &str| {
        scratch.rejects("c", reason, |c, _| half(c, "heavier")["query"]["counter"] = shape);
    };
    counter(json!([[1, 2], [3]]), "the counter omits cell 4");
    counter(json!([[1, 2], [3, 4, 2]]), "the counter repeats cell 2");
    counter(json!([[1, 2], [3, 4, 5]]), "cell 5, which is off the board");
    counter(Value::Null, "has a counter if and only if");
    let orders = |orders: Value, reason: &str| {
        scratch.rejects("c", reason, |c, _| {
            half(c, "heavier")["query"]["containment"]["circuit"] = orders
        });
    };
    orders(json!([[[[0, 1], [1, 1]]]]), "one elimination order for each 1");
    orders(json!([[[[0, 1], [0, 1]], [[0, 0], [1, 0]]]]), "each line off its root exactly once");
    scratch.rejects("c", "the claim gives `verdict`", |c, _| {
        *half(c, "lighter") = half(c, "heavier").clone()
    });
    scratch.rejects("c", "the claim gives `verdict`", |c, _| drop(list(&mut c["steps"]).pop()));
}

#[test]
fn a_wrong_counterexample() {
    let scratch = certified("11/11 --size 3");
    let matrices = |matrices: Value, reason: &str| {
        scratch.rejects("c", reason, |c, _| {
            let step = |matrix| json!({ "example": { "on": "3x3", "objective": "sat", "matrix": matrix } });
            c["steps"] = matrices.as_array().unwrap().iter().map(step).collect();
            c["claim"]["matrices"] = matrices;
        });
    };
    matrices(json!(["111/100/000", "110/101/011"]), "not maximal: the zero at (3, 1) is open");
    matrices(json!(["111/110/100", "110/101/011"]), "contains the pattern 11/11");
    matrices(json!(["111/100/100", "111/001/001"]), "the claim gives `verdict`");
    matrices(json!(["11/10", "110/101/011"]), "a matrix is 2x2, but the board is 3x3");
    matrices(json!(["110/101/011"]), "the claim gives `verdict`");
    scratch.rejects("c", "`matrices`", |c, _| c["claim"]["matrices"][0] = json!("111/100/000"));
}

#[test]
fn a_wrong_law_on_a_board() {
    let scratch = certified("101/010 --size 6 --method law");
    let law = |reason: &str, spoil: &dyn Fn(&mut Value)| {
        scratch.rejects("c", reason, |c, _| spoil(&mut c["steps"][0]["board-law"]["law"]));
    };
    law("step `6x6-law`: proof step", &|law| law["terms"][0]["coefficient"] = json!(2));
    law("step `6x6-law`: proof step", &|law| drop(list(&mut law["terms"]).pop()));
    law("step `6x6-law`: proof step", &|law| law["room"][0]["coefficient"] = json!(2));
    law("there is no signal 99", &|law| law["terms"][0]["signal"] = json!(99));
    law("must be -1, 0 or 1", &|law| law["terms"][0]["step"] = json!([2, 0]));
    law("a margin for each axis", &|law| law["room"][0]["before"] = json!([0]));
    law("expected i32", &|law| law["room"][0]["coefficient"] = json!(1u64 << 40));
    law("expected i32", &|law| law["room"][0]["coefficient"] = json!(0.5));
}

#[test]
fn a_wrong_theorem() {
    let scratch = certified("101/010");
    let rejects = |reason: &str, spoil: &dyn Fn(&mut Value)| {
        scratch.rejects("c", reason, |c, _| spoil(theorem(c)))
    };
    let first = "step `stage-1`: proof step";
    rejects(first, &|t| t["stages"][0]["lemmas"][0] = json!([{ "at": [0, 0], "fails": [0] }]));
    rejects(first, &|t| list(&mut t["stages"]).reverse());
    rejects(first, &|t| drop(list(&mut t["stages"]).remove(0)));
    rejects(first, &|t| {
        list(&mut t["stages"][0]["sweep"]).iter_mut().for_each(|d| *d = json!(-d.as_i64().unwrap()))
    });
    rejects("step `law`: proof step", &|t| drop(list(&mut t["stages"]).pop()));
    rejects("proof step", &|t| t["law"]["room"][0]["coefficient"] = json!(2));
    rejects("proof step", &|t| drop(list(&mut t["law"]["room"]).remove(0)));
    rejects("proof step", &|t| drop(list(&mut t["law"]["terms"]).pop()));
    rejects("missing field `room`", &|t| drop(t["law"].as_object_mut().unwrap().remove("room")));
    rejects("each axis exactly once", &|t| t["stages"][0]["sweep"] = json!([1, -1]));
    rejects("3 is no direction", &|t| t["stages"][0]["sweep"] = json!([1, 3]));
    rejects("0 is no direction", &|t| list(&mut t["signals"]).push(json!({ "seen": [0, 0] })));
    rejects("does not come before it", &|t| t["signals"][0] = json!({ "or": [0] }));
    rejects("does not fit in the window", &|t| {
        t["stages"][0]["lemmas"][0][0]["at"] = json!([9, 0])
    });
    rejects("a number for each axis", &|t| t["stages"][0]["lemmas"][0][0]["at"] = json!([0]));
    rejects("not listed", &|t| t["stages"][0]["lemmas"][0][0]["holds"] = json!([999]));
    rejects("at least one line each way", &|t| t["window"]["after"] = json!([0, 1]));
    rejects("do not reduce the pattern", &|t| drop(list(&mut t["folds"][0][0]).pop()));
    rejects("one list for each 1", &|t| drop(list(&mut t["folds"][0]).pop()));
    let moved = |patterns: Value, reason: &str| {
        scratch.rejects("c", reason, |c, _| c["claim"]["patterns"] = patterns)
    };
    moved(json!(["110/101"]), "the folds do not match");
    moved(json!(["010/101"]), "do not reduce the pattern");
    moved(json!(["101/010", "11/11"]), "the folds do not match");
}

#[test]
fn a_theorem_moved_to_a_pattern_with_the_same_folds() {
    let scratch = certified("110/001");
    scratch.answer("fixed 101/010 --cert other");
    scratch.rejects("c", "step `stage-1`: proof step", |c, _| {
        c["claim"]["patterns"] = json!(["101/010"]);
        theorem(c)["folds"] = theorem(&mut scratch.certificate("other"))["folds"].clone();
    });
}
