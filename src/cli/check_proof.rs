//! `avoidsat check-proof`

use std::path::PathBuf;

use serde_json::json;

use super::exit::Exit;
use super::query;
use super::shell::Shell;
use super::signals::while_reading;
use crate::ResultFormat as Format;
use crate::error::Result;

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
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let mut object = json!({ "command": "check-proof", "verdict": "rejected" });
        let checker = shell.checker().started();
        let outcome = while_reading(&[&self.cnf, &self.proof], || {
            let proof = checker.open_proof(&self.cnf, &self.proof, self.format)?;
            object["format"] = json!(proof.format().name());
            checker.check_proof(proof)
        });
        if let Err(error) = outcome {
            return query::reject(&shell.console, object, error);
        }
        object["verdict"] = json!("verified");
        let (cnf, proof) = (self.cnf.display(), self.proof.display());
        shell.console.print(object, &format!("Verified: {proof} refutes {cnf}.\n"))?;
        Ok(Exit::Answered)
    }
}
