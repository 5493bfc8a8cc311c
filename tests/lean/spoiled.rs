//! Lean refuses an export in which one thing is changed.

use std::fs;

use itertools::Itertools;

use crate::common::{Scratch, have};
use crate::export::exported;
use crate::lake::build;

const IDENTITY: &str = "proofs/fixed/identity-2x2";
const BLOCKS: &str = "tests/frozen/fixed-pure";
const CROPPED: &str = "tests/frozen/fixed-cropped";
const CENSUS: &str = "tests/frozen/census-unrefuted";
const FALSE: &str = "= true is false";

fn without(text: &str, dropped: &str) -> String {
    text.lines().filter(|line| !line.contains(dropped)).map(|line| format!("{line}\n")).collect()
}

/// A name, a certificate, the reason that Lean must give, and the change. That is made to both
/// files alike, so that it is the proof that fails, and not just their agreement.
type Case = (&'static str, &'static str, &'static str, fn(&str) -> String);

const CASES: &[Case] = &[
    ("ChangedConstant", IDENTITY, "`grind` failed", |text| text.replace("(h - 1)", "(h - 2)")),
    ("AnAxiom", "tests/frozen/inspect-contains", "`#guard_msgs` does not match", |text| {
        let axiom = "axiom anything : False\n\ntheorem result";
        text.replace("theorem result", axiom).replace("And.intro claim", "And.intro anything.elim")
    }),
    ("ChangedLaw", IDENTITY, FALSE, |text| {
        text.replace("upperLaw : Law := ⟨-1,", "upperLaw : Law := ⟨-2,")
    }),
    ("AnotherPattern", IDENTITY, FALSE, |text| text.replace("[1, 0,\n", "[1, 1,\n")),
    ("AnotherStatement", IDENTITY, "Type mismatch", |text| match text.contains("theorem main") {
        true => text.replace("[1, 0,\n", "[1, 1,\n"),
        false => text.into(),
    }),
    ("DroppedLemma", IDENTITY, FALSE, |text| without(text, "step2_1),")),
    ("ReversedSweep", IDENTITY, FALSE, |text| {
        text.replace("⟨[⟨0, true⟩, ⟨1, true⟩]", "⟨[⟨0, false⟩, ⟨1, false⟩]")
    }),
    ("StretchedElsewhere", "proofs/bounded/q2", FALSE, |text| {
        text.replace("\n  [3, 3], ", "\n  [2, 3], ")
    }),
    ("AnotherBoard", "tests/frozen/fixed-counter-direct", FALSE, |text| {
        text.replace("true,\n  [], ", "false,\n  [], ")
    }),
    ("DroppedBlock", BLOCKS, FALSE, |text| without(text, ".bent")),
    ("SpineOnAllShapes", BLOCKS, FALSE, |text| {
        text.replace("⟨true, false⟩, .holed", "⟨false, false⟩, .holed")
    }),
    ("OneOutsideTheBlocks", BLOCKS, FALSE, |text| text.replace("[0, 0, 0, 0,", "[1, 0, 0, 0,")),
    ("PartElsewhere", CROPPED, FALSE, |text| {
        text.replace("Cropped := ⟨[1, 1]", "Cropped := ⟨[0, 1]")
    }),
    ("ZeroInThePadding", CROPPED, FALSE, |text| text.replace("[1, 1, 1, 1,", "[0, 1, 1, 1,")),
    ("DroppedClass", CENSUS, FALSE, |text| without(text, "0b110_011⟩,")),
    ("DroppedCounterexample", CENSUS, FALSE, |text| without(text, "(⟨2, 2, 0b11_11⟩")),
    ("CounterexampleWithOpenCell", CENSUS, FALSE, |text| text.replace("0b101_110_", "0b100_110_")),
    ("FrameAsCounterexample", CENSUS, FALSE, |text| text.replace("0b101_110_011", "0b001_001_111")),
];

#[test]
fn each_change_is_refused_for_its_reason() {
    if !have("lake") {
        return;
    }
    let scratch = Scratch::new();
    // Under its own name, each can share one package and one build with the others.
    for (name, certificate, _, spoil) in CASES {
        let old = exported(&scratch, certificate, "out");
        let (new, module) = (old.with_file_name(name), old.file_stem().unwrap().to_str().unwrap());
        fs::rename(old.with_extension(""), &new).unwrap();
        fs::rename(&old, new.with_extension("lean")).unwrap();
        let changed = [new.join("Evidence.lean"), new.with_extension("lean")].map(|path| {
            let text = fs::read_to_string(&path).unwrap().replace(module, name);
            fs::write(path, spoil(&text)).unwrap();
            spoil(&text) != text
        });
        assert!(changed.contains(&true), "{name} changes nothing");
    }
    let output = build(&scratch.path("out")).exits(1).stdout.split_whitespace().join(" ");
    for (name, _, reason, _) in CASES {
        let mut errors = output.split("error: Certified/").filter(|error| error.starts_with(name));
        assert!(errors.any(|error| error.contains(reason)), "{name} lacks `{reason}`: {output}");
    }
}
