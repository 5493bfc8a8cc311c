//! `avoidsat check-proof`

use std::path::PathBuf;

use serde_json::json;

use super::export::query;
use super::limited::limited;
use super::shell::{Exit, Shell};
use crate::error::Result;
use crate::formats::outside::{detect::Format, dimacs};
use crate::solve::outside::{import, proof};

const EXAMPLES: &str = "\
Examples:
  avoidsat check-proof query.cnf query.drat
  xzcat proof.xz | avoidsat check-proof query.cnf - --format lrat";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Any formula in DIMACS CNF
    cnf: PathBuf,
    /// The proof, or - for standard input
    proof: PathBuf,
    /// The proof's format [default: found from its content]
    #[arg(long, value_name = "F", value_parser = query::format_among(Format::PROOFS.into()))]
    format: Option<Format>,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let (cnf_name, proof_name) = (self.cnf.display(), self.proof.display());
        let mut object = json!({ "command": "check-proof", "verdict": "rejected" });
        let outcome = limited(shell, &[&self.cnf, &self.proof], |interrupt| {
            let cnf = dimacs::read_file(&self.cnf, interrupt)?.cnf;
            let (format, source) = import::open(&self.proof, &cnf, self.format)?;
            object["format"] = json!(format.name());
            shell.status(format_args!("checking {proof_name}"));
            let checked = proof::check(&cnf, source, format, interrupt);
            checked.map_err(|error| error.within(format_args!("{proof_name} (read as {format})")))
        });
        if let Err(error) = outcome {
            return query::reject(shell, object, error);
        }
        object["verdict"] = json!("verified");
        shell.print(object, &format!("Verified: {proof_name} refutes {cnf_name}.\n"))?;
        Ok(Exit::Answered)
    }
}
