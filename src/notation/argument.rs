//! From arguments to patterns and matrices.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use itertools::Itertools;

use crate::error::{Error, Result, fail, require};
use crate::matrix::{Family, Matrix};
use crate::notation::named;
use crate::notation::read::{self, FILE_BYTES, Role};
use crate::store::folder::INDEX;

pub(crate) fn family(arguments: &[impl AsRef<str>]) -> Result<Family> {
    let each = arguments.iter().map(|argument| matrices(argument.as_ref(), Role::Patterns));
    Family::new(each.flatten_ok().try_collect()?)
}

pub(crate) fn matrix(argument: &str) -> Result<Matrix> {
    match matrices(argument, Role::Matrices)?.into_iter().exactly_one() {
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
pub(crate) fn matrices(argument: &str, role: Role) -> Result<Vec<Matrix>> {
    if argument.bytes().all(|byte| b"01/".contains(&byte)) {
        return Ok(vec![argument.parse()?]);
    }
    if let Some(named) = named::parse(argument) {
        return Ok(vec![named?]);
    }
    if exists(argument) {
        let bytes = contents(argument)?;
        return read::matrices(&bytes, role).map_err(|error| error.within(source(argument)));
    }
    if let Some((file, number)) = argument.rsplit_once('#').filter(|(file, _)| exists(file)) {
        let mut all = matrices(file, role)?;
        return match number.parse::<usize>() {
            Ok(number) if (1..=all.len()).contains(&number) => Ok(vec![all.remove(number - 1)]),
            _ => fail!(Input, "{} holds matrices 1 to {}, not `{number}`", source(file), all.len()),
        };
    }
    typed(argument, role)
}

/// An argument that is no file: a matrix in a looser form, a slip, or a file that is missing.
fn typed(argument: &str, role: Role) -> Result<Vec<Matrix>> {
    named::refuse_bare_permutation(argument)?;
    let listed = argument.starts_with(['[', '{', '(']) || argument.starts_with(r"\begin");
    let spaced =
        |symbol: char| symbol.is_ascii_digit() || symbol.is_whitespace() || ",;/".contains(symbol);
    if listed || (argument.contains([' ', '\n', ',', ';']) && argument.chars().all(spaced)) {
        return read::matrices(argument.as_bytes(), role);
    }
    let digits = argument.chars().filter(|c| c.is_ascii_digit() || *c == '/').count();
    let extension =
        argument.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    if 2 * digits > argument.chars().count() && !extension && !argument.starts_with(['/', '.']) {
        return argument.parse().map(|matrix| vec![matrix]);
    }
    match argument.split_once(':') {
        Some((name, _)) if name.len() > 1 && name.chars().all(char::is_alphabetic) => {
            fail!(Input, "`{name}:` names no pattern; the names are perm:, ones: and identity:")
        }
        _ => fail!(Io, "there is no file {argument}, and it is not a matrix such as 101/010"),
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
fn contents(argument: &str) -> Result<Vec<u8>> {
    static STANDARD_INPUT: OnceLock<Result<Vec<u8>>> = OnceLock::new();
    let mut path = Path::new(source(argument)).to_owned();
    if argument == "-" {
        return STANDARD_INPUT.get_or_init(|| bounded(&path, || Ok(io::stdin()))).clone();
    }
    if path.is_dir() {
        path.push(INDEX);
        require!(path.exists(), Input, "{argument} is a folder, and holds no certificate");
    }
    bounded(&path, || File::open(&path))
}

fn bounded<R: Read>(path: &Path, open: impl FnOnce() -> io::Result<R>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open()
        .and_then(|source| source.take(FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::reading(path, &cause))?;
    let (name, most) = (path.display(), FILE_BYTES >> 20);
    require!(
        bytes.len() as u64 <= FILE_BYTES,
        Limit,
        "{name} is larger than the limit of {most} MiB"
    );
    Ok(bytes)
}
