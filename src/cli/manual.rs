//! `avoidsat completions` and `avoidsat man`

use std::io::{self, Write};

use super::console::Console;
use super::exit::Exit;
use crate::error::Result;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  avoidsat completions bash > ~/.local/share/bash-completion/completions/avoidsat
  avoidsat completions fish > ~/.config/fish/completions/avoidsat.fish")]
pub(super) struct Completions {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, console: &Console, mut root: clap::Command) -> Result<Exit> {
        // The generator panics if a write fails, so it does not get to see a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut root, "avoidsat", &mut script);
        console.write(|out| out.write_all(&script))?;
        Ok(Exit::Answered)
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  avoidsat man | man -l -
  avoidsat man > ~/.local/share/man/man1/avoidsat.1")]
pub(super) struct Man {}

impl Man {
    pub fn run(self, console: &Console, root: clap::Command) -> Result<Exit> {
        console.write(|out| page(out, root))?;
        Ok(Exit::Answered)
    }
}

/// One page for the whole tool, with a subsection for each command.
fn page(out: &mut dyn Write, root: clap::Command) -> io::Result<()> {
    let man = clap_mangen::Man::new(root.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    writeln!(
        out,
        ".SH SYNOPSIS\n\\fBavoidsat\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR] [\\fIOPTIONS\\fR]"
    )?;
    writeln!(out, ".SH DESCRIPTION")?;
    verbatim(out, &root.get_after_help().unwrap_or_default().to_string())?;
    writeln!(out, ".SH COMMANDS")?;
    for command in root.get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = command.get_name();
        let command = command.clone().bin_name(format!("avoidsat {name}"));
        writeln!(out, ".SS {}", name.replace('-', "\\-"))?;
        let help = command.disable_help_flag(true).term_width(72).render_long_help();
        verbatim(out, &help.to_string())?;
    }
    man.render_options_section(out)
}

fn verbatim(out: &mut dyn Write, text: &str) -> io::Result<()> {
    writeln!(out, ".nf")?;
    for line in text.lines() {
        writeln!(out, "\\&{}", line.trim_end().replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(out, ".fi")
}
