//! Large input in little memory, and the limit on it.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Read};
use std::process::Stdio;

use avoidsat::{Checker, Drawing, ErrorKind};

use crate::common::{BINARY, Scratch};

/// Runs a command that must succeed and print a megabyte or more, last of all. Returns its peak
/// resident size in MB, which Linux shows while the command waits for the end to be read.
fn peak(scratch: &Scratch, line: &str, ending: &str) -> u64 {
    let mut command = scratch.command(BINARY);
    let mut child = command.args(line.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
    let (mut out, mut peak, mut last) = (child.stdout.take().unwrap(), 0, Vec::new());
    loop {
        let mut chunk = Vec::new();
        if out.by_ref().take(1 << 18).read_to_end(&mut chunk).unwrap() == 0 {
            break;
        }
        last = [&last[last.len().saturating_sub(100)..], &chunk].concat();
        let status =
            File::open(format!("/proc/{}/status", child.id())).and_then(io::read_to_string);
        let kilobytes = status.unwrap().lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok()
        });
        peak = peak.max(kilobytes.unwrap_or(0) * 1024 / 1_000_000);
    }
    assert!(child.wait().unwrap().success() && peak > 0, "{line}");
    assert!(String::from_utf8_lossy(&last).contains(ending), "{line}");
    peak
}

/// A quarter of the largest matrix, in a quarter of 200 MB and what the program itself takes.
#[test]
#[cfg(target_os = "linux")]
fn a_large_matrix_is_inspected_saved_and_drawn_in_little_memory() {
    let scratch = Scratch::new();
    scratch.square("zeros", 1024, |_, _| false);
    for (line, ending, most) in [
        ("inspect 11 --matrix zeros --json --cert c", "[1024,1024]]", 65),
        ("verify c --json", "[1024,1024]]", 90),
        ("draw ones:700x700 --format svg", "</svg>", 40),
    ] {
        let megabytes = peak(&scratch, line, ending);
        assert!(megabytes < most, "{line}: {megabytes} MB");
    }
}

#[test]
fn a_list_of_cells_that_would_pass_the_limit_is_not_made() {
    let scratch = Scratch::new();
    scratch.square("zeros", 2048, |_, _| false);
    let run = scratch.run("inspect 11 --matrix zeros --memory 32M --json").exits(3);
    assert_eq!(run.json()["stopped"], "memory");
}

#[test]
fn the_limit_can_leave_out_what_the_host_holds() {
    let held = black_box(vec![1u8; 300 << 20]);
    let matrices = avoidsat::Checker::new().read_matrices("ones:100x100").unwrap();
    let draw =
        |checker: Checker| checker.memory(250 << 20).draw(&matrices, Drawing::Svg, io::sink());
    assert_eq!(draw(Checker::new()).unwrap_err().kind(), ErrorKind::Stopped);
    draw(Checker::new().exclude_held_memory(true)).unwrap();
    drop(held);
}

#[test]
fn shards_hold_only_their_own_classes_and_together_have_all() {
    let scratch = Scratch::new();
    let classes = |shard: &str| {
        let run = scratch
            .run(&format!("census --shape 2x3 --only fixed --timeout 0 --out c --json{shard}"));
        run.lines().iter().map(|line| line["patterns"][0].to_string()).collect::<Vec<_>>()
    };
    let all = classes("");
    assert!(all.len() > 10);
    for first in 0..3 {
        let expected: Vec<_> = all.iter().skip(first).step_by(3).cloned().collect();
        assert_eq!(classes(&format!(" --shard {first}/3")), expected);
    }
}
