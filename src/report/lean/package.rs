//! The files of an exported package.

use std::fs;
use std::path::Path;

use crate::error::{Error, Result, require};
use crate::store::output;

macro_rules! carried {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../../lean/", $path)))),*]
    };
}

/// The files of `lean/` that an exported theorem may import.
const LIBRARY: &[(&str, &str)] = carried![
    "lean-toolchain",
    "Avoidsat/Definitions.lean",
    "Avoidsat/Basic.lean",
    "Avoidsat/Board.lean",
    "Avoidsat/Extremal.lean",
    "Avoidsat/Frame.lean",
    "Avoidsat/Game.lean",
    "Avoidsat/Inspect.lean",
    "Avoidsat/Placement.lean",
    "Avoidsat/Resolution.lean",
    "Avoidsat/Stretch.lean",
    "Avoidsat/Law/Blocked.lean",
    "Avoidsat/Law/Count.lean",
    "Avoidsat/Law/Fold.lean",
    "Avoidsat/Law/Point.lean",
    "Avoidsat/Law/Rule.lean",
    "Avoidsat/Law/Signal.lean",
    "Avoidsat/Law/Stage.lean",
    "Avoidsat/Law/Sum.lean",
    "Avoidsat/Law/Window.lean",
    "Avoidsat/Pairing/Axis.lean",
    "Avoidsat/Pairing/Check.lean",
    "Avoidsat/Pairing/Strategy.lean",
    "Avoidsat/Pairing/Uniform.lean",
];

/// Its first line marks a folder as one that an export may replace. The name and the options are
/// those of `lean/lakefile.toml`, so that a library that was built there need not be built again.
const LAKEFILE: &str = r#"# Written by `avoidsat verify --lean`. `lake build` checks Theorem.lean.
name = "avoidsat"
defaultTargets = ["Theorem"]

[leanOptions]
autoImplicit = false
warningAsError = true

[[lean_lib]]
name = "Avoidsat"

[[lean_lib]]
name = "Evidence"

[[lean_lib]]
name = "Theorem"
"#;

/// Fails if writing a package here could replace a file of the user's.
pub(super) fn require_vacant(folder: &Path) -> Result<()> {
    let empty = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    let lakefile = fs::read_to_string(folder.join("lakefile.toml")).unwrap_or_default();
    require!(
        empty || lakefile.lines().next() == LAKEFILE.lines().next(),
        Input,
        "{} is neither empty nor an earlier export to Lean",
        folder.display()
    );
    Ok(())
}

/// Writes the library, and these files beside it.
pub(super) fn write<'a>(
    folder: &Path,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> Result<()> {
    let library = [("lakefile.toml", LAKEFILE)].iter().chain(LIBRARY);
    for (name, text) in library.map(|(name, text)| (*name, text.as_bytes())).chain(files) {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|cause| Error::writing(parent, &cause))?;
        output::write(&path, |out| out.write_all(text))?;
    }
    Ok(())
}
