//! The options that all commands share.

use std::path::PathBuf;

use crate::Settings;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub(super) struct Shared {
    /// Print one JSON object a line, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Give the whole account of an answer, with its proof in words
    #[arg(long, global = true)]
    pub explain: bool,
    /// Save the certificate in this folder
    #[arg(long, global = true, value_name = "DIR")]
    pub cert: Option<PathBuf>,
    /// Draw the answer's matrices in this .svg, .tex or .txt file; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub figure: Vec<PathBuf>,
    /// Let -o, --figure and --report replace a file that has been edited or holds other results
    #[arg(long, global = true)]
    pub force: bool,
    #[command(flatten)]
    pub settings: Settings,
    /// Take the certificates in this folder as steps already done; may be repeated
    #[arg(long, global = true, value_name = "DIR")]
    pub using: Vec<PathBuf>,
}
