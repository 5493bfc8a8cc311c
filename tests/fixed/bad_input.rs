use crate::common::Scratch;

#[test]
fn bad_input_exits_with_2_and_names_its_cause() {
    let scratch = Scratch::new();
    for (arguments, cause) in [
        ("fixed 101/01 --size 4", "row 2 has 2 entries, row 1 has 3"),
        ("fixed 101/021 --size 4", "row 2, column 2 holds `2`"),
        ("fixed 00/00 --size 4", "the pattern has no 1"),
        ("fixed 10/01 --size 3x3x3", "has dimension 3, but the pattern has dimension 2"),
        ("fixed 10/01 10//01 --size 3", "differ in dimension"),
        ("fixed 10/01 --size 0", "at least 1"),
        ("fixed 10/01 --size 8..3", "runs backwards"),
        ("fixed 10/01 --size four", "not a size"),
        ("fixed 10/01 --size 100000000", "more than 2^53 cells"),
        ("fixed 10/01 --size 99999999999999999999999", "more than 2^53 cells"),
        ("fixed perm:1224 --size 4", "not a permutation"),
        ("fixed identity:2x3 --size 4", "equal sides"),
        ("fixed perm:1432 --size 300 --method counter", "too large to build"),
        ("fixed perm:1432 ones:5x5 --size 1000000", "too large to build"),
        ("fixed 11/11 --size 2000", "too large to build"),
        ("export maximal perm:25314 --size 60 --encoding direct", "too large to build"),
        ("export maximal ones:64x64 --size 66", "too large to build"),
        ("export heavier 10/01 11 --size 4", "--weight"),
        ("inspect 10/01 --matrix 1//0", "dimension"),
        ("fixed 10/01 --timeout soon", "expected a time"),
        ("verify nowhere", "nowhere"),
    ] {
        scratch.run(arguments).refused(cause);
    }
}

#[test]
fn an_export_beyond_its_time_or_memory_leaves_no_file() {
    let scratch = Scratch::new();
    for (limit, cause) in [("--timeout 0", "time ran out"), ("--memory 30M", "memory limit")] {
        for query in ["maximal 11/11 --size 45 --encoding direct", "game 11/11 --size 12"] {
            let run = scratch.run(&format!("export {query} -o formula {limit}")).exits(3);
            assert!(run.stderr.contains(cause), "{}", run.stderr);
            assert!(!scratch.path("formula").exists());
        }
    }
}
