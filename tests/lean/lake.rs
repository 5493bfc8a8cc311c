//! Running Lean, with the library built once and shared.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, Once, PoisonError};

use crate::common::{Run, repository};

/// One build at a time, of a few files at a time, since Lean can take a gigabyte for each.
pub fn lake(package: &Path, arguments: &[&str]) -> Run {
    static RUNNING: Mutex<()> = Mutex::new(());
    let _turn = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4));
    let mut lake = Command::new("lake");
    lake.env("LEAN_NUM_THREADS", threads.to_string());
    lake.args(arguments).current_dir(package).output().unwrap().into()
}

/// Warnings are errors there, and a `sorry` is a warning.
pub fn build_library() {
    static BUILT: Once = Once::new();
    BUILT.call_once(|| drop(lake(&repository("lean"), &["build"]).exits(0)));
}

/// `lake build` in an exported package. Lake takes the built library only if the package's own
/// copy of its sources is the same.
pub fn build(package: &Path) -> Run {
    build_library();
    if !package.join(".lake").exists() {
        copy_folder(&repository("lean/.lake/build"), &package.join(".lake/build"));
    }
    lake(package, &["build"])
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}
