//! What `--help` says besides the options: the groups of commands, and examples.

use itertools::Itertools;

use crate::Ask;

/// Every command is in one of these. The main job comes first.
const GROUPS: &[(&str, &[&str])] = &[
    ("Prove and check", &["fixed", "verify"]),
    ("Weights", &["ex", "sat", "ssat", "spectrum", "bounded", "growth"]),
    ("The game", &["game", "play"]),
    ("Matrices and patterns", &["inspect", "draw", "census"]),
    (
        "Outside solvers and clusters",
        &["export", "import", "check-proof", "split", "work", "collect"],
    ),
    ("Setup", &["completions", "man"]),
];

pub(super) const TERMS: &str = "\
A matrix contains a pattern if some of its rows and columns, in order, have
a 1 wherever the pattern has one. An avoider is maximal if no 1 can be added.
Every answer is checked before it is printed, and --cert saves its proof.

Examples:
  avoidsat fixed 101/010 --cert proof    Is the count fixed on every board?
  avoidsat verify proof                  Check that certificate
  avoidsat ex 11/11 --size 3..8          The most ones that avoid a 2x2 block
  avoidsat game 11/11 --size 5           Who wins the avoidance game?

Patterns: rows split by /, layers by //; perm:2413, ones:2x3; or a file.
Exit codes: 0 answered, 1 rejected, 2 bad input, 3 unknown.";

/// Lists the commands by group, which clap cannot do.
pub(super) fn grouped(root: clap::Command) -> clap::Command {
    let (heading, literal) = (root.get_styles().get_header(), root.get_styles().get_literal());
    let line = |command: &clap::Command| {
        let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
        format!("  {literal}{name:<13}{literal:#}{about}\n")
    };
    let group = |(title, names): &(&str, &[&str])| {
        let lines = names.iter().filter_map(|name| root.find_subcommand(name)).map(line).join("");
        (!lines.is_empty()).then(|| format!("{heading}{title}:{heading:#}\n{lines}\n"))
    };
    let groups = GROUPS.iter().filter_map(group).join("");
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{groups}\
         {heading}Shared options:{heading:#}\n{{options}}{{after-help}}"
    );
    root.help_template(template)
}

pub(super) fn examples(ask: Ask) -> &'static str {
    match ask {
        Ask::Fixed => {
            "Examples:
  avoidsat fixed 101/010 --cert proof    Every board: a theorem or a counterexample
  avoidsat fixed 1010/0101 --size 4..5   One answer for each board
  avoidsat fixed 10/01 --size 1000000    A theorem makes any size cheap
  avoidsat fixed 11/11 --size 2xn        Every length of a strip
  avoidsat fixed perm:321 --cells skew   Every skew shape"
        }
        Ask::Ex | Ask::Sat | Ask::Ssat => {
            "Examples:
  avoidsat ex 11/11 --size 8 --cert proof
  avoidsat ex 101/110 --size 5xn         Every length of a strip
  avoidsat ex 110/001/010                Every board
  avoidsat ex 11/11 --size 6 --list
  avoidsat ex 11/11 --cells off-diagonal:7
  avoidsat sat perm:2413 --size 4..7
  avoidsat ssat identity:3 --size 4
  avoidsat ex ones:3x3 --size 3..8 --table latex -o table.tex"
        }
        Ask::Spectrum => {
            "Examples:
  avoidsat spectrum 11/11 --size 5 --cert proof
  avoidsat spectrum 1010/0101 --size 4..5 --count"
        }
        Ask::Bounded => {
            "Examples:
  avoidsat bounded perm:3142 --cert proof
  avoidsat bounded 1010/1000/0001/0101

Two dimensions only. The search stops after 60 seconds unless --timeout says otherwise."
        }
        Ask::Growth => {
            "Examples:
  avoidsat growth 101/110 --explain
  avoidsat growth 11/11 --cert proof

Two dimensions only. An answer that rests on a published theorem names it."
        }
        Ask::Game => {
            "\
Players turn a zero into a one in turn. Whoever creates a pattern, or has no zero left, loses.

Examples:
  avoidsat game 11/11 --size 3..6          Who wins on these boards?
  avoidsat game 10/01                      Who wins on every board?
  avoidsat game 111/111 --method pairing   On which kinds of board does a pairing win?
  avoidsat game 11/11 --from 110/000/001   Who wins from this position?
  avoidsat game 11/11 --size 3xn           Who wins on every length?
  avoidsat game 11/11 --size 3 --grundy    The Grundy value, and all winning moves
  avoidsat game 11/11 --size 4 --players 3
  avoidsat game 11/11 --size 2..5x2..8 --table latex -o grid.tex"
        }
        Ask::Inspect => {
            "Examples:
  avoidsat inspect 10/01 --matrix 111/100/100
  avoidsat inspect 11/11 --matrix matrix.csv --figure copy.svg
  avoidsat ex 11/11 --size 5 --json | avoidsat inspect 11/11 --matrix -"
        }
    }
}

#[test]
fn every_command_is_in_a_group() {
    let grouped = GROUPS.iter().flat_map(|(_, names)| *names).collect_vec();
    for command in super::command_line().get_subcommands() {
        assert!(grouped.contains(&&command.get_name()), "{command}");
    }
}
