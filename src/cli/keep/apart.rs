//! No output of a call is one of its inputs, or another of its outputs.
//!
//! This looks at the arguments as they were typed, so it holds for every command.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command};

use crate::error::{Result, fail, require};
use crate::notation::read::Way;
use crate::store::output;

/// The options that name a file to write, and those that name a folder to write in.
const FILES: [&str; 3] = ["output", "figure", "report"];
const FOLDERS: [&str; 5] = ["cert", "emit", "lean", "job", "out"];

/// `matches` must come from this very `program`, whose subcommand then has the shared options too.
pub(crate) fn require_apart(program: &Command, matches: &ArgMatches) -> Result<()> {
    let Some((name, given)) = matches.subcommand() else { return Ok(()) };
    let command = program.find_subcommand(name).unwrap_or(program);
    let (mut inputs, mut folders, mut files) = (Vec::new(), Vec::new(), Vec::new());
    for argument in command.get_arguments().filter(|a| a.get_possible_values().is_empty()) {
        let values = given.try_get_raw(argument.get_id().as_str()).ok().flatten();
        for path in values.into_iter().flatten().map(Path::new) {
            match argument.get_long() {
                Some(option) if FILES.contains(&option) => files.push((option, path)),
                Some(option) if FOLDERS.contains(&option) => folders.push((option, place(path))),
                _ => inputs.extend(read_by(path)),
            }
        }
    }
    files.retain(|(_, path)| *path != Path::new("-") && !output::is_stream(path));
    let printed = open_as(io::stdout().as_fd());
    for (index, &(option, path)) in files.iter().enumerate() {
        let (name, here, file) = (path.display(), place(path), identity(fs::metadata(path)));
        let is_it = |other: Option<Identity>| file.is_some() && other == file;
        let is_input = inputs.iter().any(|&input| is_it(Some(input)));
        require!(!is_input, Input, "--{option}: {name} is an input; choose another file");
        require!(!is_it(printed), Input, "--{option}: standard output goes to {name} too");
        let twice = files[..index]
            .iter()
            .find(|(_, other)| place(other) == here || is_it(identity(fs::metadata(other))));
        let holding = folders.iter().find(|(_, folder)| folder.starts_with(&here));
        if let Some(other) = twice.map(|pair| pair.0).or(holding.map(|pair| pair.0)) {
            fail!(Input, "--{other} and --{option} both write {name}");
        }
    }
    Ok(())
}

/// A file's device and number, which all its names share.
type Identity = (u64, u64);

fn identity(found: io::Result<Metadata>) -> Option<Identity> {
    found.ok().map(|found| (found.dev(), found.ino()))
}

fn open_as(descriptor: BorrowedFd) -> Option<Identity> {
    identity(descriptor.try_clone_to_owned().and_then(|copy| File::from(copy).metadata()))
}

/// The file that an argument would have read: `FILE`, `FILE#2`, `header:FILE`, or `-`.
fn read_by(argument: &Path) -> Option<Identity> {
    let bare = argument.to_str().map(|text| Way::split(text).1);
    let before_number = bare.and_then(|text| text.rsplit_once('#')).map(|(file, _)| file);
    let names = [Some(argument), bare.map(Path::new), before_number.map(Path::new)];
    names.into_iter().flatten().find_map(|name| match name == Path::new("-") {
        true => open_as(io::stdin().as_fd()),
        false => identity(fs::metadata(name)),
    })
}

/// One spelling for a path, which need not exist.
fn place(path: &Path) -> PathBuf {
    let path = output::regular_file(path).ok().flatten().unwrap_or(path.into());
    let path = std::path::absolute(&path).unwrap_or(path);
    let resolved =
        |known: &Path| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?));
    path.ancestors().find_map(resolved).unwrap_or(path.clone())
}
