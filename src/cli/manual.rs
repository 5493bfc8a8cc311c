//! `avoidsat completions` and `avoidsat man`

use std::io::{self, Write};

use clap::CommandFactory;

use super::Cli;
use super::shell::{Exit, Shell};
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
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        // The generator panics if a write fails, so it does not get to see a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "avoidsat", &mut script);
        shell.write(|out| out.write_all(&script))?;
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
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        shell.write(page)?;
        Ok(Exit::Answered)
    }
}

/// One page for the whole tool, with a subsection for each command.
fn page(out: &mut dyn Write) -> io::Result<()> {
    let root = Cli::command();
    let man = clap_mangen::Man::new(root.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    writeln!(
        out,
        ".SH SYNOPSIS\n\\fBavoidsat\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR] [\\fIOPTIONS\\fR]"
    )?;
    writeln!(out, ".SH DESCRIPTION")?;
    verbatim(out, &format!("{}\n\n{}", super::TERMS, super::EXAMPLES))?;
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
