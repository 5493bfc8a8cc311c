//! From arguments to patterns and matrices.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use itertools::Itertools;

use crate::error::{Error, Result, fail, require};
use crate::matrix::{Family, Matrix};
use crate::notation::named;
use crate::notation::read::{self, PLAIN, Role, Way, entry};
use crate::stop::Stop;

/// The file in a certificate's folder that has its claim.
const INDEX: &str = "certificate.json";
/// Bytes of a file of matrices.
const FILE_BYTES: u64 = 16 << 20;
/// A file up to this size is read whatever the limits, so that `--timeout 0` still gets an answer.
const SMALL_BYTES: usize = 1 << 16;
/// How long a pipe is waited for between two looks at the limits.
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) fn family(arguments: &[impl AsRef<str>], stop: &Stop) -> Result<Family> {
    let each = arguments.iter().map(|argument| matrices(argument.as_ref(), Role::Patterns, stop));
    Family::new(each.flatten_ok().try_collect()?)
}

pub(crate) fn matrix(argument: &str, stop: &Stop) -> Result<Matrix> {
    match matrices(argument, Role::Matrices, stop)?.into_iter().exactly_one() {
        Ok(matrix) => Ok(matrix),
        Err(all) => fail!(
            Input,
            "{} holds {} matrices; choose one, as in `{argument}#1`",
            source(argument),
            all.count()
        ),
    }
}

/// The matrices that an argument spells, names, or points to.
pub(crate) fn matrices(argument: &str, role: Role, stop: &Stop) -> Result<Vec<Matrix>> {
    let (ways, argument) =
        if exists(argument) { (Vec::new(), argument) } else { Way::split(argument) };
    chosen(argument, role, &ways, stop)
}

fn chosen(argument: &str, role: Role, ways: &[Way], stop: &Stop) -> Result<Vec<Matrix>> {
    if argument.bytes().all(|byte| b"01/".contains(&byte)) {
        return Ok(vec![argument.parse()?]);
    }
    if let Some(named) = named::parse(argument).filter(|_| !argument.contains(char::is_whitespace))
    {
        return Ok(vec![named?]);
    }
    if exists(argument) {
        let bytes = contents(argument, stop)?;
        let stop = if bytes.len() > SMALL_BYTES { stop } else { &Stop::default() };
        return read::matrices(bytes, role, ways, stop)
            .map_err(|error| error.within(source(argument)));
    }
    if let Some((file, number)) = argument.rsplit_once('#').filter(|(file, _)| exists(file)) {
        let mut all = chosen(file, role, ways, stop)?;
        return match number.parse::<usize>() {
            Ok(number) if (1..=all.len()).contains(&number) => Ok(vec![all.remove(number - 1)]),
            _ => fail!(Input, "{} holds matrices 1 to {}, not `{number}`", source(file), all.len()),
        };
    }
    typed(argument, role, ways)
}

/// An argument that is no file: a matrix in any form that a file may have, a slip, or a file that
/// is missing.
fn typed(text: &str, role: Role, ways: &[Way]) -> Result<Vec<Matrix>> {
    named::refuse_bare_permutation(text)?;
    let ending = text.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_path = ["/", "./", "../"].iter().any(|start| text.starts_with(start))
        || ending.starts_with(entry::is_letter) && ending.chars().all(char::is_alphanumeric);
    let is_structured = text.starts_with(['[', '{', '(', '<'])
        || ["\n", r"\begin", "[[", "([", "{{"].iter().any(|sign| text.contains(sign));
    let signs = [' ', '\t', ',', ';', '[', '(', '=', '/', ']', ')', '|', '"', '\''];
    let is_loose = text.contains(&signs[..7])
        && text.split(signs).any(|word| entry::value(word).is_some() || entry::is_row(word));
    // `x` and `x/x` are more likely files.
    let is_drawn = text.chars().all(|symbol| symbol == '/' || entry::symbol(symbol).is_some())
        && (!text.is_ascii() || text.find('/').is_some_and(|width| width > 1));
    if is_structured || named::is_named(text) || (is_loose || is_drawn) && !is_path {
        // No program writes one line, with no end, that has single spaces or decimal commas.
        let is_plain =
            !is_structured && !text.contains([',', ';', '\t', '|']) && !text.contains("  ");
        let is_rows = !is_structured && text.contains(',') && !text.contains(['[', '(']);
        let text = if is_rows { &text.trim_end_matches(';').replace(';', "/") } else { text };
        let ways = [ways, if is_plain { &[PLAIN] } else { &[] }].concat();
        return read::matrices(text.into(), role, &ways, &Stop::default());
    }
    let digits = text.chars().filter(|c| c.is_ascii_digit() || *c == '/').count();
    match text.split_once(':') {
        _ if 2 * digits > text.chars().count() && !is_path => Ok(vec![text.parse()?]),
        Some((name, _)) if name.len() > 1 && name.chars().all(char::is_alphabetic) => {
            fail!(Input, "`{name}:` names no pattern; the names are perm:, ones: and identity:")
        }
        _ => fail!(Io, "there is no file {text}, and it is not a matrix such as 101/010"),
    }
}

fn exists(argument: &str) -> bool {
    // A file that may not be looked at is reported when it is opened.
    let denied = |cause: io::Error| cause.kind() == io::ErrorKind::PermissionDenied;
    argument == "-" || Path::new(argument).try_exists().unwrap_or_else(denied)
}

fn source(argument: &str) -> &str {
    if argument == "-" { "standard input" } else { argument }
}

/// Standard input is read once, so that it can give both the patterns and a matrix.
fn contents(argument: &str, stop: &Stop) -> Result<Vec<u8>> {
    static STANDARD_INPUT: OnceLock<Result<Vec<u8>>> = OnceLock::new();
    let mut path = Path::new(source(argument)).to_owned();
    if argument == "-" {
        return STANDARD_INPUT.get_or_init(|| bounded(&path, || Ok(io::stdin()), stop)).clone();
    }
    if path.is_dir() {
        path.push(INDEX);
        require!(path.exists(), Input, "{argument} is a folder, and holds no certificate");
    }
    bounded(&path.clone(), move || File::open(path), stop)
}

/// Reads on a thread of its own, so that a pipe that never ends cannot outlast the limits.
fn bounded<R: Read>(
    path: &Path,
    open: impl FnOnce() -> io::Result<R> + Send + 'static,
    stop: &Stop,
) -> Result<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    let read = move || {
        let mut bytes = Vec::new();
        let outcome = open().and_then(|source| source.take(FILE_BYTES + 1).read_to_end(&mut bytes));
        let _ = sender.send(outcome.map(|_| bytes));
    };
    if path.is_file() {
        read();
    } else {
        thread::Builder::new().spawn(read).map_err(|cause| Error::reading(path, &cause))?;
    }
    let bytes = loop {
        match receiver.recv_timeout(PATIENCE) {
            Ok(outcome) => break outcome.map_err(|cause| Error::reading(path, &cause))?,
            Err(_) => stop.poll().map_err(|error| error.within(path.display()))?,
        }
    };
    let (name, most) = (path.display(), FILE_BYTES >> 20);
    require!(
        bytes.len() as u64 <= FILE_BYTES,
        Limit,
        "{name} is larger than the limit of {most} MiB"
    );
    Ok(bytes)
}
