//! `avoidsat export`

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::exit::Exit;
use super::keep::output;
use super::query::{self, Patterns, Place};
use super::shell::Shell;
use crate::QueryKind;
use crate::error::{Result, require};
use crate::formats::stoppable::Stoppable;
use crate::store::guarded::OutputFile;
use crate::store::seal::Seal;

const EXAMPLES: &str = "\
Examples:
  avoidsat export heavier 11/11 --size 5 --weight 12 -o query.cnf
  avoidsat export maximal 10/01 --size 4 --no-comments";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The formula is satisfiable iff there is such a thing
    query: QueryKind,
    #[command(flatten)]
    patterns: Patterns,
    #[command(flatten)]
    place: Place,
    /// For heavier and lighter, the default is the weight of the pattern's frame
    #[arg(long, value_name = "W")]
    weight: Option<usize>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the comments, from which import would learn the query
    #[arg(long)]
    no_comments: bool,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        require!(
            self.file().is_some() || !shell.shared.json,
            Input,
            "with --json, the formula needs -o FILE"
        );
        let (seal, force) = ((!self.no_comments).then_some(Seal::DIMACS), shell.shared.force);
        let file =
            self.file().map(|path| OutputFile::claim_sealed(path, seal, force)).transpose()?;
        let checker = shell.checker().started();
        let query = self.place.query(shell, self.query, &self.patterns.patterns, self.weight)?;
        let encoded = checker.encode(&query)?;
        let fill = |out: &mut dyn Write| {
            encoded.write(Stoppable::new(out, &checker.stop), !self.no_comments)
        };
        let Some(file) = file else { return shell.console.write(fill).map(|()| Exit::Answered) };
        output::fill(&file, false, fill)?;
        let mut summary = match encoded.statement() {
            Some(statement) => query::about("export", "unknown", statement),
            None => json!({
                "command": "export", "patterns": query.patterns, "size": query.on.board(),
                "verdict": "unknown", "query": "game", "certified": false, "assumptions": [],
            }),
        };
        query::add_shape(&mut summary, query.on.shape());
        summary["variables"] = json!(encoded.variables());
        summary["clauses"] = json!(encoded.clauses());
        summary["file"] = json!(file.path.display().to_string());
        shell.console.print(summary, "")?;
        Ok(Exit::Answered)
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }
}
