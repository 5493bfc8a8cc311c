//! `avoidsat census`

use std::path::PathBuf;

use serde_json::json;

use super::console::Console;
use super::exit::Exit;
use super::shell::Shell;
use crate::error::{Result, require};
use crate::notation::named;
use crate::report::atlas;
use crate::{Census, CensusEntry, CensusQuestion, Family, Matrix};

#[derive(clap::Args)]
#[command(after_help = "\
--timeout is the time for each pattern, 60 s by default. Run the same command again to resume,
or with a longer --timeout to retry what is unknown.

Examples:
  avoidsat census --shape 3x3 --out atlas
  avoidsat census --shape 4x4 --exact --only fixed --timeout 10 --out four
  avoidsat census --shape 4x4 --out four --shard $SLURM_ARRAY_TASK_ID/100")]
pub(super) struct Args {
    /// The largest shape of a pattern, such as 3x3 or 2x2x2
    #[arg(long)]
    shape: String,
    /// The folder for the certificates, the tables and the atlas
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Leave out patterns of smaller shapes
    #[arg(long)]
    exact: bool,
    /// Include patterns that have an empty line
    #[arg(long)]
    empty_lines: bool,
    /// Ask only these, split by commas; fixed count is always asked
    #[arg(long, value_name = "QUESTIONS", value_delimiter = ',')]
    only: Vec<CensusQuestion>,
    /// The boards for ex, sat and the game [default: the next one or two squares]
    #[arg(long, value_name = "S")]
    size: Option<String>,
    /// The height of the strips [default: at most 4]
    #[arg(long, value_name = "H")]
    height: Option<usize>,
    /// Take every Nth class from the Ith, counting from 0, and write no tables
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
}

fn shard(text: &str) -> std::result::Result<(usize, usize), String> {
    match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
        Some((Ok(index), Ok(count))) if index < count => Ok((index, count)),
        _ => Err("expected I/N, with I from 0 to N-1".into()),
    }
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let (console, out) = (&shell.console, self.out.display());
        let summary =
            shell.search()?.census(&self.census()?, &self.out, |entry| print(console, entry))?;
        if !console.json {
            console.write(|out| writeln!(out, "\n{summary}"))?;
        }
        let left = summary.left();
        require!(
            left == 0,
            Stopped,
            "interrupted with {left} classes left; run it again to resume"
        );
        match summary.atlas() {
            Some(atlas) => console.note(format_args!("saved in {out}; open {}", atlas.display())),
            None => console
                .note(format_args!("saved in {out}; run it without --shard to write the tables")),
        }
        Ok(if summary.unknown() == 0 { Exit::Answered } else { Exit::Unknown })
    }

    fn census(&self) -> Result<Census> {
        let shape = named::shape(&self.shape)?;
        let mut census =
            Census::up_to(&shape).exact(self.exact).empty_lines(self.empty_lines).only(&self.only);
        if let Some(size) = &self.size {
            let full = Family::new(vec![Matrix::from_fn(&shape, |_| true)?])?;
            census = census.boards(&crate::boards(size, &full)?);
        }
        census = self.height.into_iter().fold(census, Census::height);
        Ok(self.shard.into_iter().fold(census, |census, (index, count)| census.shard(index, count)))
    }
}

fn print(console: &Console, entry: &CensusEntry) -> Result<()> {
    let mut object = entry.record.clone();
    object["seconds"] = json!(entry.time().as_millis() as f64 / 1000.0);
    match console.json {
        true => console.write(|out| writeln!(out, "{object}")),
        false => console.write(|out| writeln!(out, "{}", atlas::line(&entry.record))),
    }
}
