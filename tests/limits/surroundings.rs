//! What the environment says about limits, solvers and file systems.

use std::fs;

use crate::common::{Scratch, have};

#[test]
#[cfg(target_os = "linux")]
fn every_kind_of_memory_limit_gives_an_unknown_answer() {
    let scratch = Scratch::new();
    for limit in ["ulimit -d 100000;", "SLURM_MEM_PER_NODE=100", "SLURM_MEM_PER_CPU=100"] {
        let search = "fixed 101/010 --size 60 --method counter --threads 1 --timeout 100 --json";
        let run = scratch.shell(&format!("unset SLURM_CPUS_ON_NODE; {limit} \"$A\" {search}"));
        assert_eq!(run.exits(3).json()["stopped"], "memory", "{limit}");
    }
}

#[test]
fn no_variable_changes_the_embedded_solver() {
    let scratch = Scratch::new();
    let search = "\"$A\" fixed 10/01 --size 5 --method counter --threads 1 --cert";
    scratch.shell(&format!("{search} plain")).exits(0);
    let variables = "CADICAL_PHASE=0 CADICAL_SCORE=0 CADICAL_LUCKY=0 CADICAL_CHECK=1 \
                     CADICAL_CHECKFROZEN=1 CADICAL_API_TRACE=trace CADICAL_HOME=somewhere";
    scratch.shell(&format!("{variables} {search} set")).exits(0);
    // A proof's name has its hash.
    assert_eq!(scratch.names("set"), scratch.names("plain"));
    for name in ["CADICAL_LIDRUP_TRACE", "CADICALLIDRUPTRACE"] {
        scratch.shell(&format!("{name}=trace {search} traced")).refused(name);
    }
    assert!(!scratch.path("trace").exists());
}

/// As on a Windows drive, a folder cannot be renamed while a file in it is open.
const WINDOWS_RENAME: &str = r#"
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int rename(const char *old, const char *new) {
    char *folder = realpath(old, NULL), link[64];
    for (int descriptor = 0; folder && descriptor < 256; descriptor++) {
        char file[4096] = "";
        sprintf(link, "/proc/self/fd/%d", descriptor);
        if (readlink(link, file, 4095) > 0 && strstr(file, folder) == file && file[strlen(folder)] == '/')
            return errno = EACCES, -1;
    }
    return renameat(AT_FDCWD, old, AT_FDCWD, new);
}
"#;

#[test]
#[cfg(target_os = "linux")]
fn saving_renames_no_folder_with_an_open_file() {
    if !have("cc") {
        return;
    }
    let scratch = Scratch::new();
    fs::write(scratch.path("drive.c"), WINDOWS_RENAME).unwrap();
    scratch.shell("cc -shared -fPIC -o drive.so drive.c").exits(0);
    for line in [
        "fixed 10/01 --size 4 --method counter --cert c",
        "verify c --emit emitted",
        "split maximal 11 --size 2 --cubes 2 --job j",
        "census --shape 1x2 --only fixed --out d",
    ] {
        scratch.shell(&format!("LD_PRELOAD=$PWD/drive.so \"$A\" {line}")).exits(0);
    }
}
