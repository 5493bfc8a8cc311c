//! Job folders under failure, and Slurm arrays of any size.

use serde_json::json;

use crate::common::Scratch;

const SPLIT: &str = "split heavier 11/11 --size 4 --weight 9 --cubes 6 --job j";

#[test]
fn a_split_that_failed_or_was_killed_can_be_run_again() {
    let scratch = Scratch::new();
    scratch.shell(&format!("ulimit -f 2; \"$A\" {SPLIT}")).refused("cannot write");
    assert!(scratch.names(".").is_empty());
    scratch.shell("mkdir j; echo mine > j/work.sh").exits(0);
    scratch.run(SPLIT).refused("is not empty");
    scratch.shell("touch j/.partial-job j/.partial-abc").exits(0);
    scratch.run(SPLIT).exits(0);
    scratch.run("work j 0").exits(0);
}

#[test]
fn an_array_of_any_size_does_every_cube_once() {
    let scratch = Scratch::new();
    scratch.run(SPLIT).exits(0);
    // Stand-ins for Slurm and the worker, which only note the cubes.
    let work =
        r#"if [ "$1" = --list ]; then seq 0 5 | grep -vxFf noted || :; else echo $1 >> noted; fi"#;
    std::fs::write(scratch.path("j/work.sh"), work).unwrap();
    scratch.shell("echo : > j/scontrol; chmod +x j/scontrol").exits(0);
    let arrays: [(&[usize], usize); 6] = [
        (&[0, 1], 1),
        (&[3], 1),
        (&[1, 2, 3, 4], 1),
        (&[10, 14, 18], 4),
        (&[0, 1, 5], 1),
        (&[0, 1, 2, 3, 4, 5, 6, 7], 1),
    ];
    for (indices, step) in arrays {
        std::fs::write(scratch.path("j/noted"), "start\n").unwrap();
        let (first, last, count) = (indices[0], indices[indices.len() - 1], indices.len());
        for id in indices {
            let values =
                [("ID", id), ("MIN", &first), ("MAX", &last), ("STEP", &step), ("COUNT", &count)];
            let array =
                values.map(|(name, value)| format!("SLURM_ARRAY_TASK_{name}={value}")).join(" ");
            scratch.shell(&format!("cd j; PATH=$PWD:$PATH {array} sh slurm.sh")).exits(0);
        }
        assert_eq!(
            scratch.shell("sort j/noted | tr -d '\\n'").stdout,
            "012345start",
            "{indices:?}"
        );
    }
}

#[test]
fn collect_prints_an_object_at_a_timeout() {
    let scratch = Scratch::new();
    scratch.run(SPLIT).exits(0);
    assert!(scratch.answer("work j 0")["solver"].as_str().unwrap().starts_with("CaDiCaL"));
    let object = scratch.run("collect j --timeout 0 --json").exits(3).json();
    assert_eq!((&object["verdict"], &object["stopped"]), (&json!("unknown"), &json!("timeout")));
    assert_eq!(object["missing"], json!([1, 2, 3, 4, 5]));
}

#[test]
fn a_missing_temporary_folder_is_named_before_the_work() {
    let scratch = Scratch::new();
    scratch.run(SPLIT).exits(0);
    scratch.shell("TMPDIR=$PWD/none \"$A\" work j 0").refused("TMPDIR: cannot write");
    assert_eq!(scratch.answer("work j --list")["missing"][0], 0);
    let search = scratch.shell("TMPDIR=$PWD/none \"$A\" ex 11/11 --size 3").exits(0);
    assert!(search.stderr.contains("TMPDIR: cannot write"));
}
