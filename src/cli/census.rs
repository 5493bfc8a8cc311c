//! `avoidsat census`

use std::collections::BTreeMap;
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Value, json};

use super::shell::{Answer, Exit, Shell, answer_json};
use crate::certificate::Command;
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Matrix};
use crate::notation::atlas::{self, Tally};
use crate::notation::sizes::Sizes;
use crate::search::OPEN_ENDED_TIME;
use crate::search::census::store::{ATLAS, CSV, FORMAT, JSON_LINES, Store};
use crate::search::census::{self, Entry, Finding, Plan, Scope};
use crate::solve::Budget;

/// The default boards after the first have at most this many cells, so that games end soon.
const SMALL_BOARD: usize = 27;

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
    only: Vec<Question>,
    /// The boards for ex, sat and the game [default: the next one or two squares]
    #[arg(long, value_name = "S")]
    size: Option<String>,
    /// Take every Nth class from the Ith, counting from 0, and write no tables
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Question {
    Fixed,
    Bounded,
    Ex,
    Sat,
    Game,
}

fn shard(text: &str) -> std::result::Result<(usize, usize), String> {
    match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
        Some((Ok(index), Ok(count))) if index < count => Ok((index, count)),
        _ => Err("expected I/N, with I from 0 to N-1".into()),
    }
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let shape = crate::notation::named::shape(&self.shape)?;
        let scope = Scope { shape, exact: self.exact, empty_lines: self.empty_lines };
        let (shapes, plan) = (scope.shapes()?, self.plan(shell, &scope.shape)?);
        let store = Store::open(&self.out)?;
        let budget = Budget::new(None, shell.shared.memory, shell.interrupt.clone());
        let context = shell.context(false)?.with_budget(budget);
        shell.status("listing the classes");
        let (first, step) = self.shard.unwrap_or((0, 1));
        let each = shapes.iter().map(|shape| scope.classes(shape, &shell.interrupt));
        let classes =
            each.flatten_ok().process_results(|all| all.skip(first).step_by(step).collect_vec())?;

        let (mut records, mut early, mut tally) = (Vec::new(), BTreeMap::new(), Tally::default());
        let report = |tally: &Tally| {
            shell.status(format_args!("{} of {} classes: {tally}", tally.classes(), classes.len()));
        };
        report(&tally);
        census::run(&context, &store, &plan, &classes, |index, entry| {
            let (seconds, record) = (entry.time.as_millis() as f64 / 1000.0, record(entry));
            tally.add(&record);
            report(&tally);
            // Lines come in the order of the classes, whichever thread is first.
            early.insert(index, (record, seconds));
            while let Some((record, seconds)) = early.remove(&records.len()) {
                print(shell, &record, seconds)?;
                records.push(record);
            }
            Ok(())
        })?;
        early.values().try_for_each(|(record, seconds)| print(shell, record, *seconds))?;

        if !shell.shared.json {
            shell.write(|out| writeln!(out, "\n{}", tally.summary()))?;
        }
        let (out, left) = (self.out.display(), classes.len() - tally.classes());
        require!(
            left == 0,
            Stopped,
            "interrupted with {left} classes left; run it again to resume"
        );
        if self.shard.is_some() {
            shell.note(format_args!("saved in {out}; run it without --shard to write the tables"));
        } else {
            store.write_table(JSON_LINES, &records.iter().map(|r| format!("{r}\n")).join(""))?;
            store.write_table(CSV, &atlas::csv(&records))?;
            store.write_table(ATLAS, &atlas::html(&title(&scope), &records))?;
            shell.note(format_args!("saved in {out}; open {}", self.out.join(ATLAS).display()));
        }
        Ok(if tally.unknown == 0 { Exit::Answered } else { Exit::Unknown })
    }

    fn plan(&self, shell: &Shell, shape: &Board) -> Result<Plan> {
        let (dimension, longest) =
            (shape.dimension(), shape.sides().iter().copied().fold(0, usize::max));
        let asks = |question| self.only.is_empty() || self.only.contains(&question);
        require!(
            dimension == 2 || !self.only.contains(&Question::Bounded),
            Input,
            "bounded saturation is supported in two dimensions only"
        );
        let boards = match &self.size {
            Some(size) => {
                Sizes::parse(size, &Family::new(vec![Matrix::from_fn(shape, |_| true)?])?)?.boards
            }
            None => {
                let cube = |extra: usize| Board::new(&vec![longest + extra; dimension]);
                let second = cube(2).ok().filter(|board| board.cells() <= SMALL_BOARD);
                [cube(1)?].into_iter().chain(second).collect()
            }
        };
        let all = [
            (Question::Ex, Command::Ex),
            (Question::Sat, Command::Sat),
            (Question::Game, Command::Game),
        ];
        let commands =
            all.into_iter().filter(|&(question, _)| asks(question)).map(|(_, command)| command);
        Ok(Plan {
            bounded: dimension == 2 && asks(Question::Bounded),
            on_boards: commands.cartesian_product(boards).collect(),
            time: shell.shared.timeout.unwrap_or(OPEN_ENDED_TIME),
        })
    }
}

fn title(Scope { shape, exact, empty_lines }: &Scope) -> String {
    let shape = shape.sides().iter().join("×");
    let (extent, lines) = (if *exact { "of shape" } else { "up to" }, ", empty lines included");
    format!("Patterns {extent} {shape}{}", if *empty_lines { lines } else { "" })
}

/// The answer about fixed count, with the other answers inside it.
fn record(entry: Entry) -> Value {
    let object = |Finding { question, answer, slot }: Finding| {
        let mut object = json!(question);
        (object["certified"], object["assumptions"]) = (json!(false), json!([]));
        if let Some(verified) = answer {
            object = answer_json(&Answer::new("census", verified));
            object["certificate"] = json!(slot);
        }
        (question.command, object)
    };
    let mut record = Value::Null;
    for (command, mut object) in entry.findings.into_iter().map(object) {
        if command == Command::Fixed {
            record = object;
            (record["command"], record["format"]) = (json!("census"), json!(FORMAT));
            continue;
        }
        object
            .as_object_mut()
            .into_iter()
            .for_each(|keys| keys.retain(|key, _| key != "command" && key != "patterns"));
        match &mut record[command.to_string()] {
            place if command == Command::Bounded => *place = object,
            Value::Array(earlier) => earlier.push(object),
            place => *place = json!([object]),
        }
    }
    record
}

fn print(shell: &Shell, record: &Value, seconds: f64) -> Result<()> {
    let mut object = record.clone();
    object["seconds"] = json!(seconds);
    match shell.shared.json {
        true => shell.write(|out| writeln!(out, "{object}")),
        false => shell.write(|out| writeln!(out, "{}", atlas::line(record))),
    }
}
