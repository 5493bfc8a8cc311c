//! The command line: a file for each command. See `docs/commands.md`.

mod check_proof;
mod console;
mod describe;
mod draw;
mod exit;
mod export;
mod import;
mod input;
mod inspect;
mod keep;
mod manual;
mod options;
mod paint;
mod progress;
mod query;
mod shape;
mod shell;
mod signals;
mod verify;

#[cfg(feature = "search")]
mod bounded;
#[cfg(feature = "search")]
mod census;
#[cfg(feature = "search")]
mod collect;
#[cfg(feature = "search")]
mod extremal;
#[cfg(feature = "search")]
mod fixed;
#[cfg(feature = "search")]
mod game;
#[cfg(feature = "search")]
mod play;
#[cfg(feature = "search")]
mod range;
#[cfg(feature = "search")]
mod shaped;
#[cfg(feature = "search")]
mod spectrum;
#[cfg(feature = "search")]
mod split;
#[cfg(feature = "search")]
mod work;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::ensure;
#[cfg(feature = "search")]
use avoidsat_kernel::scan::strip::Optimum;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::exit::Exit;
use self::options::Shared;
use self::shell::Shell;

const TERMS: &str = "\
A matrix contains a pattern if some of its rows and columns, in order, have
a 1 wherever the pattern has one. An avoider is maximal if no 1 can be added.
Every answer is checked before it is printed, and --cert saves its proof.";

const EXAMPLES: &str = "\
Examples:
  avoidsat fixed 101/010 --cert proof    Is the count fixed on every board?
  avoidsat verify proof                  Check that certificate
  avoidsat ex 11/11 --size 3..8          The most ones that avoid a 2x2 block
  avoidsat game 11/11 --size 5           Who wins the avoidance game?

Patterns: rows split by /, layers by //; perm:2413, ones:2x3; or a file.
Exit codes: 0 answered, 1 rejected, 2 bad input, 3 unknown.";

/// Certified answers about forbidden patterns in 0-1 matrices.
#[derive(Parser)]
#[command(name = "avoidsat", version, after_help = format!("{TERMS}\n\n{EXAMPLES}"), max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    /// Do all maximal matrices have the same number of ones?
    #[cfg(feature = "search")]
    Fixed(fixed::Args),
    /// The most ones in a matrix that avoids the patterns
    #[cfg(feature = "search")]
    Ex(extremal::Args),
    /// The fewest ones in a maximal matrix
    #[cfg(feature = "search")]
    Sat(extremal::Args),
    /// The fewest ones in a matrix in which every further 1 makes a new copy
    #[cfg(feature = "search")]
    Ssat(extremal::Args),
    /// Which weights do maximal matrices have?
    #[cfg(feature = "search")]
    Spectrum(spectrum::Args),
    /// Does sat stay below a constant as the board grows?
    #[cfg(feature = "search")]
    Bounded(bounded::Args),
    /// Who wins the avoidance game?
    #[cfg(feature = "search")]
    Game(game::Args),
    /// Play the avoidance game against the solver
    #[cfg(feature = "search")]
    Play(play::Args),
    /// Does this matrix contain the patterns, avoid them, or avoid them maximally?
    Inspect(inspect::Args),
    /// Write matrices as a drawing, LaTeX, SVG or inline notation
    Draw(draw::Args),
    /// Answer the questions for every pattern up to a shape
    #[cfg(feature = "search")]
    Census(census::Args),
    /// Write a query as a formula for an outside solver
    Export(export::Args),
    /// Turn an outside solver's model or proof into a checked answer
    Import(import::Args),
    /// Split a hard query into cubes, in a job folder for a cluster
    #[cfg(feature = "search")]
    Split(split::Args),
    /// Solve one cube of a job
    #[cfg(feature = "search")]
    Work(work::Args),
    /// Check a job's results, and answer its query
    #[cfg(feature = "search")]
    Collect(collect::Args),
    /// Does this certificate prove its claim?
    Verify(verify::Args),
    /// Does this DRAT or LRAT proof refute this DIMACS file?
    CheckProof(check_proof::Args),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::Man),
}

impl Command {
    /// Whether it gives answers that `--cert` can save.
    fn certifies(&self) -> bool {
        match self {
            Self::Inspect(_) | Self::Import(_) => true,
            #[cfg(feature = "search")]
            Self::Fixed(_) | Self::Ex(_) | Self::Sat(_) | Self::Ssat(_) | Self::Spectrum(_) => true,
            #[cfg(feature = "search")]
            Self::Bounded(_) | Self::Game(_) | Self::Collect(_) => true,
            _ => false,
        }
    }

    /// Whether `--timeout` is for each certificate, pattern or move, and not for the whole command.
    fn is_timed_in_parts(&self) -> bool {
        match self {
            Self::Verify(_) => true,
            #[cfg(feature = "search")]
            Self::Census(_) | Self::Play(_) => true,
            _ => false,
        }
    }

    fn run(self, shell: &mut Shell) -> anyhow::Result<Exit> {
        let shared = &shell.shared;
        let draws = self.certifies() || matches!(self, Self::Draw(_) | Self::Verify(_));
        ensure!(self.certifies() || shared.cert.is_none(), "this command takes no --cert");
        ensure!(draws || shared.figure.is_empty(), "this command takes no --figure");
        shell.keeper.claim(shared)?;
        Ok(match self {
            #[cfg(feature = "search")]
            Self::Fixed(args) => args.run(shell),
            #[cfg(feature = "search")]
            Self::Ex(args) => args.run(shell, Optimum::Avoiding),
            #[cfg(feature = "search")]
            Self::Sat(args) => args.run(shell, Optimum::Saturating),
            #[cfg(feature = "search")]
            Self::Ssat(args) => args.run(shell, Optimum::Semisaturating),
            #[cfg(feature = "search")]
            Self::Spectrum(args) => args.run(shell),
            #[cfg(feature = "search")]
            Self::Bounded(args) => args.run(shell),
            #[cfg(feature = "search")]
            Self::Game(args) => args.run(shell),
            #[cfg(feature = "search")]
            Self::Play(args) => {
                // A status line would run into the player's typing.
                shell.console.progress.silence();
                args.run(shell)
            }
            Self::Inspect(args) => args.run(shell),
            Self::Draw(args) => args.run(shell),
            #[cfg(feature = "search")]
            Self::Census(args) => args.run(shell),
            Self::Export(args) => args.run(shell),
            Self::Import(args) => args.run(shell),
            #[cfg(feature = "search")]
            Self::Split(args) => args.run(shell),
            #[cfg(feature = "search")]
            Self::Work(args) => args.run(shell),
            #[cfg(feature = "search")]
            Self::Collect(args) => args.run(shell),
            Self::Verify(args) => args.run(shell),
            Self::CheckProof(args) => args.run(shell),
            Self::Completions(args) => args.run(&shell.console, Cli::command()),
            Self::Man(args) => args.run(&shell.console, Cli::command()),
        }?)
    }
}

/// The program's version, and on further lines those of its solvers.
fn versions() -> &'static str {
    #[cfg(feature = "search")]
    let solvers = [crate::Solver::Cadical, crate::Solver::Varisat].map(|s| s.name_and_version());
    #[cfg(not(feature = "search"))]
    let solvers = ["no solver: this build only checks"];
    format!("{}\n{}", env!("CARGO_PKG_VERSION"), solvers.join("\n")).leak()
}

/// Runs the `avoidsat` command on this process's arguments, and returns its exit code.
pub fn run_command_line() -> ExitCode {
    run(std::env::args_os())
}

/// The same in an interpreter, whose own path and arguments are not the command's. The first
/// argument starts the command again. For the Python package, and no part of the stable interface.
#[cfg(feature = "search")]
#[doc(hidden)]
pub fn run_command_line_as(arguments: Vec<OsString>) -> ExitCode {
    if let Some(program) = arguments.first() {
        crate::solve::cubes::scripts::PROGRAM.get_or_init(|| program.into());
    }
    run(arguments)
}

fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let mut cli = Cli::command().long_version(versions());
    let matches = cli.try_get_matches_from_mut(arguments).unwrap_or_else(|e| e.exit());
    let Cli { command, shared } = Cli::from_arg_matches(&matches).unwrap_or_else(|e| e.exit());
    let name = matches.subcommand_name().unwrap_or_default();
    let mut shell = Shell::new(name, shared, command.is_timed_in_parts());
    input::read_within(shell.preparing());
    let apart = keep::apart::require_apart(&cli, &matches).map_err(anyhow::Error::from);
    let outcome = apart.and_then(|()| command.run(&mut shell));
    let exit = shell.finish(outcome);
    signals::pass_on();
    exit
}
