//! Running the `avoidsat` command as a user would.

#![allow(dead_code)] // Each group of tests uses its own part of this.

use std::io::Write;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_avoidsat");

/// The `code` of a command that has ended by Ctrl-C.
pub const INTERRUPTED: i32 = -libc::SIGINT;

pub struct Run {
    /// The exit code, or minus the signal.
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status;
        let code = status.code().unwrap_or_else(|| -status.signal().unwrap());
        Self { code, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        self
    }

    /// Asserts exit code 2, and that standard error names the cause.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        assert!(self.stderr.contains(cause), "expected `{cause}` in: {}", self.stderr);
        self.exits(2);
    }

    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let mut lines = self.lines();
        assert_eq!(lines.len(), 1, "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        lines.remove(0)
    }
}

/// A scratch folder in which commands run.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        // The tests may run in the background of a script, which has them ignore Ctrl-C.
        // SAFETY: `signal` may be called between fork and exec.
        #[allow(unsafe_code)]
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            });
        }
        command
    }

    /// Sends what Ctrl-C does.
    pub fn interrupt(&self, child: &Child) {
        let signal = format!("kill -INT {}", child.id());
        assert!(self.command("sh").args(["-c", &signal]).status().unwrap().success());
    }

    pub fn run_args(&self, arguments: &[&str]) -> Run {
        self.command(BINARY).args(arguments).output().unwrap().into()
    }

    /// Runs `avoidsat` with arguments split at spaces.
    pub fn run(&self, line: &str) -> Run {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    /// The one JSON answer of a command that must exit with 0.
    #[track_caller]
    pub fn answer(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).exits(0).json()
    }

    pub fn certificate(&self, folder: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(folder).join("certificate.json")).unwrap())
            .unwrap()
    }

    /// Spoils a copy of a good certificate, given its JSON and its folder, and asserts that
    /// `verify` rejects it for this reason.
    #[track_caller]
    pub fn rejects(&self, folder: &str, reason: &str, spoil: impl FnOnce(&mut Value, &Path)) {
        let copy = TempDir::new_in(self.0.path()).unwrap();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
        }
        let mut certificate = self.certificate(folder);
        spoil(&mut certificate, copy.path());
        fs::write(copy.path().join("certificate.json"), certificate.to_string()).unwrap();
        let run = self.run_args(&["verify", "--json", copy.path().to_str().unwrap()]);
        let answer = run.exits(1).json();
        assert_eq!(answer["verdict"], "rejected");
        let given = answer["reason"].as_str().unwrap();
        assert!(given.contains(reason), "expected `{reason}`, got: {given}");
    }

    /// Emits a certificate's refutations and has `rate` check each DRAT. Returns how many there are.
    #[track_caller]
    pub fn rate_accepts(&self, folder: &str) -> usize {
        let out = format!("{folder}-emitted");
        self.run(&format!("verify {folder} --emit {out}")).exits(0);
        let files = fs::read_dir(self.path(&out)).unwrap().map(|entry| entry.unwrap().path());
        let formulas: Vec<_> =
            files.filter(|f| f.extension().is_some_and(|e| e == "cnf")).collect();
        for cnf in &formulas {
            let mut rate = self.command("rate");
            let run = Run::from(rate.arg(cnf).arg(cnf.with_extension("drat")).output().unwrap());
            assert!(run.stdout.lines().any(|line| line.trim() == "s VERIFIED"), "{}", run.stdout);
        }
        formulas.len()
    }
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A skip is written past the test harness's capture, so that it is seen. In CI it is a failure.
fn available(found: bool, what: &str) -> bool {
    if !found {
        assert!(env::var_os("AVOIDSAT_REQUIRE_ALL").is_none(), "{what} is missing");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {what} is missing");
    }
    found
}

/// Whether an outside program is on the PATH.
pub fn have(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    available(env::split_paths(&path).any(|folder| folder.join(program).is_file()), program)
}

/// A file of other people's test data, from the `shared` folder beside the checkout.
pub fn shared(path: &str) -> Option<PathBuf> {
    let full = repository("../shared").join(path);
    available(full.exists(), &format!("../shared/{path}")).then_some(full)
}

/// A row of `tests/data/census.csv`, which comes from an independent brute force.
pub struct CensusRow {
    pub pattern: String,
    pub size: String,
    /// Each weight, ascending, with its number of maximal matrices.
    pub counts: Vec<(u64, u64)>,
    pub winner: u64,
}

pub fn census() -> Vec<CensusRow> {
    let text = fs::read_to_string(repository("tests/data/census.csv")).unwrap();
    let row = |line: &str| {
        let fields: Vec<&str> = line.split(',').collect();
        let count = |pair: &str| {
            let (weight, number) = pair.split_once(':').unwrap();
            (weight.parse().unwrap(), number.parse().unwrap())
        };
        CensusRow {
            pattern: fields[0].into(),
            size: fields[1].into(),
            counts: fields[2].split(' ').map(count).collect(),
            winner: fields[3].parse().unwrap(),
        }
    };
    text.lines().skip(1).map(row).collect()
}
