//! Runs an outside solver on a cube.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use crate::error::{Error, Result, fail, require};
use crate::formats::dimacs;
use crate::formats::outside::model::{self, Report};
use crate::formats::outside::open;
use crate::formats::stoppable::Stoppable;
use crate::solve::outside::import::{Offer, Task};
use crate::stop::Stop;
use crate::store::output;

/// Runs the command `$0` in a process group of its own, which it ends when its standard input
/// closes. So the solver stops with us, even if we are killed outright.
const GUARD: &str = r#"exec 3<&0 </dev/null
(read -r _ <&3; kill -s KILL 0) &
sh -c "$0" solver "$1" "$2" 3<&-
exit $?"#;

/// `command` is a line for `sh`, in which `{cnf}` and `{proof}` stand for two paths. If it has
/// neither, both are appended. A model may go to standard output or to the proof's file.
pub(super) fn solve(command: &str, task: &Task, stop: &Stop) -> Result<Offer> {
    let scratch = tempfile::TempDir::with_prefix("avoidsat-");
    let scratch = scratch.map_err(|cause| Error::writing(&std::env::temp_dir(), &cause))?;
    let [cnf, proof, output] =
        ["cube.cnf", "proof", "output"].map(|name| scratch.path().join(name));
    write_cube(&cnf, task, stop).map_err(|cause| output::failed(&cnf, cause))?;
    let line = match command.contains("{cnf}") || command.contains("{proof}") {
        true => command.replace("{cnf}", "\"$1\"").replace("{proof}", "\"$2\""),
        false => format!("{command} \"$1\" \"$2\""),
    };
    let mut shell = Command::new("sh");
    shell.args(["-c", GUARD, &line]).args([&cnf, &proof]).stdin(Stdio::piped()).process_group(0);
    shell.stdout(File::create(&output).map_err(|cause| Error::writing(&output, &cause))?);
    let status = run(&mut shell, stop)?;
    // MiniSat and others print statistics that are not comments, so the output may be unreadable.
    match (model::read(open(&output)?, task.cnf.variables()), status.code()) {
        (Ok(report @ Report::Satisfiable(_)), _) => task.matrix(report).map(Offer::Matrix),
        (Err(unreadable), Some(10)) if !proof.exists() => {
            Err(unreadable.within("the solver's output"))
        }
        (Ok(Report::Unsatisfiable), Some(0)) | (_, Some(10 | 20)) => {
            require!(
                proof.exists(),
                Input,
                "the solver wrote no proof: its command must name {{proof}}"
            );
            task.read(&proof, None, &stop.flag_only())
        }
        (_, Some(0)) => fail!(Stopped, "the solver gave no answer"),
        _ => fail!(Io, "the solver `{command}` failed ({status})"),
    }
}

fn write_cube(path: &Path, task: &Task, stop: &Stop) -> io::Result<()> {
    let mut out = BufWriter::new(Stoppable::new(File::create(path)?, stop));
    dimacs::write(&mut out, &[], task.cnf, task.extra)?;
    out.flush()
}

fn run(shell: &mut Command, stop: &Stop) -> Result<ExitStatus> {
    let failed = |cause| Error::io("run the solver", &cause);
    let mut child = shell.spawn().map_err(failed)?;
    let lifeline = child.stdin.take();
    while child.try_wait().map_err(failed)?.is_none() {
        if let Err(stopped) = stop.poll() {
            drop(lifeline);
            child.wait().map_err(failed)?;
            return Err(stopped);
        }
        thread::sleep(Duration::from_millis(10));
    }
    child.wait().map_err(failed)
}
