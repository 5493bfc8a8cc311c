//! The files of an export, which join those of earlier exports and of the user.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::script::{EXPORTS, Script, Statement};
use crate::error::{Error, Result, require};
use crate::store::output;
use crate::store::seal::{Digest, Seal};

static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/lean/Avoidsat");
const TOOLCHAIN: &str = include_str!("../../lean/lean-toolchain");

/// The name and the options are those of `lean/lakefile.toml`, so that a library that was built
/// there need not be built again.
const LAKEFILE: &str = r#"# `lake build` checks every theorem that `avoidsat verify --lean` has put in Certified/.
name = "avoidsat"
defaultTargets = ["Certified"]

[leanOptions]
autoImplicit = false
warningAsError = true

[[lean_lib]]
name = "Avoidsat"

[[lean_lib]]
name = "Certified"
globs = ["Certified.+"]
"#;

pub(super) struct Package<'a> {
    folder: &'a Path,
    /// These are never replaced, so one that is there must be the same.
    constant: BTreeMap<PathBuf, &'a [u8]>,
    /// The evidence and the theorem, which are replaced while their seals are intact.
    sealed: [(PathBuf, String); 2],
}

impl<'a> Package<'a> {
    pub fn of(script: &'a Script, statement: &Statement, folder: &'a Path) -> Self {
        let own = folder.join(script.module().replace('.', "/"));
        let (mut constant, mut pending) = (BTreeMap::new(), Vec::from_iter(script.imports.clone()));
        while let Some(module) = pending.pop() {
            let name = format!("{}.lean", module.replace('.', "/"));
            let text = LIBRARY.get_file(&name).and_then(|file| file.contents_utf8());
            let text = text.expect("the library has all that is imported");
            if constant.insert(folder.join("Avoidsat").join(name), text.as_bytes()).is_none() {
                pending.extend(text.lines().filter_map(|l| l.strip_prefix("import Avoidsat.")));
            }
        }
        constant.extend(script.refutations.iter().map(|r| (own.join(&r.file), &r.text[..])));
        let sealed = [
            (own.join("Evidence.lean"), script.evidence_file(statement)),
            (own.with_extension("lean"), script.theorem_file(statement)),
        ];
        Self { folder, constant, sealed }
    }

    /// Fails if the folder is no place for an export, or if writing would lose an edit.
    pub fn check(&self) -> Result<()> {
        let empty = fs::read_dir(self.folder).map_or(true, |mut entries| entries.next().is_none());
        require!(
            empty || self.lakefile().is_some_and(|text| text.contains(EXPORTS)),
            Input,
            "{} is neither empty nor a Lake project with the libraries `Avoidsat` and `{EXPORTS}`",
            self.folder.display()
        );
        for (path, text) in self.constant.iter().filter(|(path, _)| path.exists()) {
            require!(
                Digest::of_file(path).ok() == Digest::of(|out| out.write_all(text)).ok(),
                Input,
                "{} has been edited, or is of another version; choose another folder",
                path.display()
            );
        }
        for (path, _) in self.sealed.iter().filter(|(path, _)| path.exists()) {
            require!(
                Seal::of(path).is_intact(path).unwrap_or(false),
                Input,
                "{} has been edited; choose another folder, or remove that file",
                path.display()
            );
        }
        Ok(())
    }

    fn lakefile(&self) -> Option<String> {
        let read = |name| fs::read_to_string(self.folder.join(name)).ok();
        read("lakefile.lean").or_else(|| read("lakefile.toml"))
    }

    pub fn write(&self) -> Result<()> {
        self.check()?;
        let lakefile = self.lakefile().is_none().then_some(("lakefile.toml", LAKEFILE));
        let project = lakefile.into_iter().chain([("lean-toolchain", TOOLCHAIN)]);
        let project = project.map(|(name, text)| (self.folder.join(name), text.as_bytes()));
        for (path, text) in project.chain(self.constant.clone()).filter(|(path, _)| !path.exists())
        {
            output::write(placed(&path)?, |out| out.write_all(text))?;
        }
        self.sealed.iter().try_for_each(|(path, text)| {
            output::write(placed(path)?, |out| {
                Seal::of(path).write(out, |out| out.write_all(text.as_bytes()))
            })
        })
    }
}

/// Makes the file's folder.
fn placed(path: &Path) -> Result<&Path> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.map(|()| path).map_err(|cause| Error::writing(path, &cause))
}
