//! The claim and the files of a certificate, whatever its question.

use std::fs;

use serde_json::json;

use avoidsat_kernel::ErrorKind::{Input, Io, Limit, Rejected};
use avoidsat_kernel::claim::{self, INDEX};
use avoidsat_kernel::limits::CERTIFICATE_BYTES;
use avoidsat_kernel::lrat::Attachment;
use avoidsat_kernel::rules::{Memo, Session};

use crate::query::unsatisfiable;
use crate::support::*;

fn inspection() -> Case {
    Case::good(
        json!({"command": "inspect", "patterns": ["10/01"], "size": "2x2", "verdict": "avoids",
            "matrices": ["10/00"], "weight": 1, "open": [[1, 2], [2, 1]]}),
        json!([]),
    )
}

#[test]
fn a_claim_states_the_fact_and_nothing_else() {
    let good = inspection();
    good.set("/claim/weight", 2).rejected("gives `weight` as 2, but the evidence shows 1");
    good.set("/claim/verdict", "maximal").rejected(r#"gives `verdict` as "maximal""#);
    good.set("/claim/size", "3x3").rejected("a matrix is 2x2, but the board is 3x3");
    good.without("/claim/open").rejected("lacks the key `open`, which the evidence gives as");
    good.set("/claim/lower", 1).rejected("the unknown key `lower`");
    good.set("/claim/count", json!([])).rejected("the unknown key `count`");
}

#[test]
fn an_inspection_tells_copies_and_maximal_matrices() {
    let maximal = inspection().set("/claim/matrices/0", "11/10").set("/claim/weight", 3);
    maximal.set("/claim/verdict", "maximal").set("/claim/open", json!([])).accepted();
    let full = maximal.set("/claim/matrices/0", "11/01").set("/claim/verdict", "contains");
    let full = full.without("/claim/open").set("/claim/copy", [[1, 1], [2, 2]]).accepted();
    full.set("/claim/copy/1", [1, 2]).rejected("gives `copy` as [[1,1],[1,2]]");
}

#[test]
fn a_claim_must_ask_a_question_that_its_evidence_answers() {
    let good = inspection();
    good.set("/claim", 1).rejected("the claim is not an object");
    for key in ["command", "patterns", "verdict"] {
        good.without(&format!("/claim/{key}")).rejected(&format!("lacks the key `{key}`"));
        good.set(&format!("/claim/{key}"), 1).rejected(&format!("the claim's `{key}`: "));
    }
    good.set("/claim/weight", 1.0).rejected("whose numbers are whole");
    good.set("/claim/matrices", ["10/00", "10/00"]).rejected("must list exactly one matrix");
    good.without("/claim/matrices").rejected("must list exactly one matrix");
    for command in ["fixed", "ex", "sat", "spectrum"] {
        good.set("/claim/command", command).rejected(r#"but the evidence shows "unknown""#);
    }
}

#[test]
fn the_index_must_be_a_plain_file_of_this_format() {
    let good = inspection();
    good.set("/format", 3).rejected("the certificate has format 3");
    good.set("/format", 0).rejected("the certificate has format 0");
    good.and(json!({"trust": {}})).rejected("unknown variant `trust`");
    let deep = (0..200).fold(json!(1), |counter, _| json!([counter]));
    unsatisfiable().set("/steps/0/refuted/query/counter", deep).fails(Limit, "recursion limit");
    good.set("/note", "").rejected("unknown field `note`");
    let folder = good.write();
    let (index, outcome) = (folder.path().join(INDEX), || verify(folder.path(), &never()));
    let twice = good.0.to_string().replace(r#""weight":1"#, r#""weight":2,"weight":1"#);
    fs::write(&index, twice).unwrap();
    assert_fails(outcome(), Rejected, "the claim repeats the key `weight`");
    fs::File::create(&index).unwrap().set_len(CERTIFICATE_BYTES + 1).unwrap();
    assert_fails(outcome(), Limit, "is larger than");
    fs::remove_file(&index).unwrap();
    assert_fails(outcome(), Io, "cannot read");
    fs::create_dir(&index).unwrap();
    assert_fails(outcome(), Rejected, "certificate.json is not a regular file");
}

#[test]
fn an_attachment_must_be_a_plain_file_in_the_folder() {
    let (good, place) = (unsatisfiable(), "/steps/0/refuted/refutation/proof");
    for name in ["../a.zst", "a/b.zst", ".a.zst", "a.lrat", &format!("{}.zst", "a".repeat(197))] {
        good.set(place, name).rejected("is not a plain file name that ends in .zst");
    }
    let folder = good.write();
    let file = folder.path().join(good.get(place).as_str().unwrap());
    let outcome = || verify(folder.path(), &never());
    fs::write(&file, "not compressed").unwrap();
    assert_fails(outcome(), Rejected, "the file is cut short or damaged");
    fs::remove_file(&file).unwrap();
    assert_fails(outcome(), Rejected, ".zst is missing");
    fs::create_dir(&file).unwrap();
    assert_fails(outcome(), Rejected, ".zst is not a regular file");
    assert_fails(parse::<Attachment>("a.zst").open_raw(), Input, "the file a.zst is missing");
}

#[test]
fn an_earlier_format_is_believed_no_further_than_its_steps() {
    let earlier = unsatisfiable().set("/format", 1);
    earlier.rejected(r#"but the evidence shows "unknown""#);
    let (folder, session) = (earlier.write(), Session::new(&Memo::default(), &never()));
    let verified = claim::verify(session, folder.path(), |_, _| Ok(typed(&earlier.get("/steps"))));
    assert_eq!(json!(verified.unwrap().fact()), earlier.get("/claim"));
}

/// Values are compared as text, so this must not depend on how they are spelled.
#[test]
fn only_the_values_of_a_claim_matter() {
    let folder = inspection().write();
    let (index, text) = (folder.path().join(INDEX), inspection().0.to_string());
    let with = |old: &str, new: &str| {
        assert!(text.contains(old), "{text}");
        fs::write(&index, text.replace(old, new)).unwrap();
        verify(folder.path(), &never())
    };
    with("[[1,2],[2,1]]", "[ [1, 2],\n [2, 1] ]").unwrap();
    with(r#""10/00""#, r#""\u00310\/00""#).unwrap();
    with(r#""format":2"#, r#""format":2,"made_by":{"solver":"any"}"#).unwrap();
    for other in [r#""[[1,2],[2,1]]""#, "[[2,1],[1,2]]", "[[1,2,2,1]]", "[[12],[21]]", "[1,2,2,1]"]
    {
        assert_fails(with("[[1,2],[2,1]]", other), Rejected, "gives `open` as");
    }
    assert_fails(with("[[1,2],[2,1]]", r#"[{"a":1,"a":1}]"#), Rejected, "repeats the key `a`");
}
