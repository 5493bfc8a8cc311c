//! The command line: `ask.rs` for the questions, and a file for each other command.
//! See `docs/commands.md`.

mod ask;
mod check_proof;
mod console;
mod describe;
mod draw;
mod exit;
mod export;
mod help;
mod import;
mod keep;
mod manual;
mod options;
mod paint;
mod progress;
mod query;
mod shell;
mod signals;
mod table;
mod verify;

#[cfg(feature = "search")]
mod census;
#[cfg(feature = "search")]
mod collect;
#[cfg(feature = "search")]
mod play;
#[cfg(feature = "search")]
mod split;
#[cfg(feature = "search")]
mod work;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::exit::Exit;
use self::options::Shared;
use self::shell::Shell;
use crate::error::{Result, require};

/// Certified answers about forbidden patterns in 0-1 matrices.
#[derive(Parser)]
#[command(name = "avoidsat", version, after_help = help::TERMS, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    #[command(skip)]
    Ask(ask::Args),
    /// Play the avoidance game against the solver
    #[cfg(feature = "search")]
    Play(play::Args),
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
            Self::Ask(_) | Self::Import(_) => true,
            #[cfg(feature = "search")]
            Self::Collect(_) => true,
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

    fn run(self, shell: &mut Shell) -> Result<Exit> {
        let shared = &shell.shared;
        let draws = self.certifies() || matches!(self, Self::Draw(_) | Self::Verify(_));
        require!(self.certifies() || shared.cert.is_none(), Input, "this command takes no --cert");
        require!(draws || shared.figure.is_empty(), Input, "this command takes no --figure");
        require!(draws || !shared.explain, Input, "this command takes no --explain");
        shell.keeper.claim(shared)?;
        match self {
            Self::Ask(args) => args.run(shell),
            #[cfg(feature = "search")]
            Self::Play(args) => {
                // A status line would run into the player's typing.
                shell.console.progress.silence();
                args.run(shell)
            }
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
            Self::Completions(args) => args.run(&shell.console, command_line()),
            Self::Man(args) => args.run(&shell.console, command_line()),
        }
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

fn command_line() -> clap::Command {
    let root = Cli::command().subcommands(ask::commands());
    help::grouped(root.subcommand_required(true).arg_required_else_help(true))
}

/// Runs the `avoidsat` command, and returns its exit code. It takes over the process's signals.
///
/// `program` is what starts the command again, if that is not this process's own executable.
pub fn run_command_line(
    arguments: impl IntoIterator<Item = OsString>,
    program: Option<PathBuf>,
) -> ExitCode {
    #[cfg(feature = "search")]
    if let Some(program) = program {
        crate::solve::cubes::scripts::PROGRAM.get_or_init(|| program);
    }
    #[cfg(not(feature = "search"))]
    drop(program);
    let mut cli = command_line().long_version(versions());
    let matches = cli.try_get_matches_from_mut(arguments).unwrap_or_else(|e| e.exit());
    let Cli { command, shared } = Cli::from_arg_matches(&matches).unwrap_or_else(|e| e.exit());
    let (name, own) = matches.subcommand().expect("a command is required");
    let command = ask::Args::of(name, own).map(Command::Ask).or(command).expect("it is known");
    let mut shell = Shell::new(name, shared, command.is_timed_in_parts());
    let outcome = keep::apart::require_apart(&cli, &matches).and_then(|()| command.run(&mut shell));
    let exit = shell.finish(outcome);
    signals::pass_on();
    exit
}
