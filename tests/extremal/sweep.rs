//! sat by a sweep, against brute force and against the solver.

use avoidsat_kernel::scan::sweep::{Reading, tuned};
use avoidsat_kernel::stop::Stop;
use itertools::iproduct;
use serde_json::json;

use crate::common::{Scratch, census};
use crate::last;

#[test]
fn sweeps_in_every_direction_reproduce_the_census() {
    for row in census() {
        let (family, board) = (row.pattern.parse().unwrap(), row.size.parse().unwrap());
        let sat = row.counts[0].0 as usize;
        for (axis, reversed) in iproduct!(0..2, [false, true]) {
            let reading = Reading::new(&family, &board, axis, reversed).unwrap();
            let slices = tuned::lightest(&reading, sat + 1, &Stop::default(), &mut |_| Ok(()));
            let lightest = reading.matrix(slices.unwrap().unwrap()).unwrap();
            assert_eq!(lightest.weight(), sat, "{} on {}", row.pattern, row.size);
        }
    }
}

#[test]
fn the_sweep_and_the_solver_agree_beyond_the_census() {
    let scratch = Scratch::new();
    for pattern in ["110/101/001", "111/100/100", "110/100/001", "110/001/010"] {
        let sat = &scratch.answer(&format!("sat {pattern} --size 6 --method solver"))["upper"];
        let reading =
            Reading::new(&pattern.parse().unwrap(), &"6x6".parse().unwrap(), 1, false).unwrap();
        let slices = tuned::lightest(&reading, usize::MAX, &Stop::default(), &mut |_| Ok(()));
        assert_eq!(json!(reading.matrix(slices.unwrap().unwrap()).unwrap().weight()), *sat);
    }
}

#[test]
fn a_sweep_is_certified_and_can_be_used_again() {
    let scratch = Scratch::new();
    let answer = scratch.answer("sat 101/010/100 --size 9 --cert c");
    assert_eq!((&answer["lower"], &answer["upper"]), (&json!(32), &json!(32)));
    assert_eq!(last(&mut scratch.certificate("c"), "sweep")["least"], 32);
    assert!(scratch.run("verify c").exits(0).stdout.contains("sweep"));
    assert_eq!(scratch.answer("sat 101/010/100 --size 9 --using c --timeout 0")["lower"], 32);
    scratch.rejects("c", "the sweep shows only sat >= 32, not 33", |certificate, _| {
        last(certificate, "sweep")["least"] = json!(33);
    });
}
