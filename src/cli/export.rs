//! `avoidsat export`

use std::io::Write;
use std::path::PathBuf;

use super::input::Patterns;
use super::shell::{Exit, Shell};
use crate::certificate::folder::write_atomically;
use crate::encode::Goal;
use crate::error::{Result, fail, require};
use crate::formats::{dimacs, qdimacs};
use crate::notation::sizes::Sizes;
use crate::solve::choices;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum QueryName {
    /// An avoider with more than W ones
    Heavier,
    /// A maximal matrix with fewer than W ones
    Lighter,
    /// A maximal matrix, of weight W if given; exactly one model each
    Maximal,
    /// A witness of bounded sat
    Witness,
    /// A winning strategy for Player 1, as QDIMACS
    Game,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The formula is satisfiable iff there is such a thing
    query: QueryName,
    #[command(flatten)]
    patterns: Patterns,
    /// The board: 6, 4x7 or 3x3x3
    #[arg(long, value_name = "S")]
    size: String,
    /// For heavier and lighter, the default is the weight of the pattern's frame
    #[arg(long, value_name = "W")]
    weight: Option<usize>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let family = self.patterns.family()?;
        let board = Sizes::parse_one(&self.size, &family)?;
        let bound = || match self.weight.or(family.frame_weight(&board)) {
            Some(weight) => Ok(weight),
            None => fail!(Input, "a family has no frame weight, so it needs --weight"),
        };
        let weightless = matches!(self.query, QueryName::Witness | QueryName::Game);
        require!(!weightless || self.weight.is_none(), Input, "this query takes no --weight");
        let goal = match self.query {
            QueryName::Heavier => Goal::Heavier(bound()?),
            QueryName::Lighter => Goal::Lighter(bound()?),
            QueryName::Maximal => Goal::Maximal(self.weight),
            QueryName::Witness => Goal::Witness,
            QueryName::Game => {
                let containment =
                    choices::containment(&family, &board, shell.shared.encoding, true);
                let qbf = crate::encode::game::quantified(&family, &board, &containment)?;
                return self.write(shell, |mut out| qdimacs::write(&mut out, &[], &qbf));
            }
        };
        let query = choices::query(&family, &board, goal, shell.shared.encoding)?;
        let formula = query.encode(&family, &board)?;
        self.write(shell, |mut out| dimacs::write(&mut out, &[], &formula.cnf, &[]))
    }

    fn write(
        &self,
        shell: &Shell,
        fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<Exit> {
        match &self.output {
            Some(path) => write_atomically(path, |out| fill(out))?,
            None => shell.write(fill)?,
        }
        Ok(Exit::Answered)
    }
}
