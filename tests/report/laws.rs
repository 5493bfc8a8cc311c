//! Each sentence about a law means what the certificate says, and is true of maximal matrices.

use std::fs;
use std::path::Path;

use avoidsat::{Family, ReportFormat};
use itertools::Itertools;
use serde_json::Value;

use crate::common::repository;
use crate::grid::Grid;
use crate::reader::{Reader, related};
use crate::report;

const MATRICES: usize = 8;

/// A report's law, beside the certificate's.
struct Law {
    text: String,
    proof: Value,
    /// The patterns that the law is about.
    patterns: Family,
}

fn find<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    match value {
        Value::Object(object) if object.contains_key(key) => Some(value),
        Value::Object(object) => object.values().find_map(|inner| find(inner, key)),
        Value::Array(list) => list.iter().find_map(|inner| find(inner, key)),
        _ => None,
    }
}

impl Law {
    fn of(folder: &Path) -> Self {
        let json = fs::read(folder.join("certificate.json")).unwrap();
        let json: Value = serde_json::from_slice(&json).unwrap();
        let patterns = find(&json, "larger").map_or(&json["claim"]["patterns"], |at| &at["larger"]);
        Self {
            text: report(folder, ReportFormat::Markdown),
            proof: find(&json, "stages").unwrap().clone(),
            patterns: serde_json::from_value(patterns.clone()).unwrap(),
        }
    }

    /// The two sides and the relation of the law, and then of its sum.
    fn displays(&self) -> [(&str, &str, &str); 2] {
        let displays = self.text.split("$$\n").skip(1).step_by(2);
        let sides =
            displays.map(|text| text.trim_end_matches(['.', '\n']).splitn(3, ' ').collect_tuple());
        sides.map(Option::unwrap).collect_array().unwrap()
    }

    /// The bullets that follow these words.
    fn bullets(&self, words: &str) -> Option<Vec<&str>> {
        let list = self.text.split_once(words)?.1.split("\n\n").nth(1)?;
        Some(list.lines().map(|line| line.strip_prefix("- ").unwrap()).collect())
    }

    fn boards(&self, random: &mut fastrand::Rng) -> Vec<Grid> {
        let dimension = self.patterns.dimension();
        let longest = [6, 4, 3][dimension - 2];
        // Half of them are large enough for the patterns, and half may be thin.
        let sides = |i: usize| {
            (0..dimension).map(|_| random.i64([1, longest - 1][i % 2]..=longest)).collect_vec()
        };
        (0..MATRICES).map(sides).map(|sides| Grid::empty(&sides)).collect()
    }

    /// On matrices that need not be maximal, where lemmas do fail, words and data must fail alike.
    fn means_what_was_checked(&self, random: &mut fastrand::Rng) {
        let stages = self.text.split("### Stage ").skip(1).collect_vec();
        let mut failures = 0;
        for mut grid in self.boards(random) {
            let density = random.f64();
            grid.ones.fill_with(|| random.f64() < density * density);
            let (reader, signals) =
                (Reader::new(&self.text, &grid), grid.signals(&self.proof["signals"]));
            for (text, stage) in stages.iter().zip_eq(self.proof["stages"].as_array().unwrap()) {
                let mut said = lemmas(text).map(|lemma| reader.everywhere(lemma)).collect_vec();
                // Those that are left out must hold in every matrix.
                let unsaid = text.split_once("Left out: ").map_or("0 ", |(_, rest)| rest);
                let unsaid: usize = unsaid.split(' ').next().unwrap().parse().unwrap();
                said.extend(vec![vec![true; grid.cells.len()]; unsaid]);
                let checked =
                    stage["lemmas"].as_array().unwrap().iter().map(|l| grid.lemma(&signals, l));
                assert!(
                    said.iter().cloned().sorted().eq(checked.sorted()),
                    "{}\n{text}",
                    self.patterns
                );
                failures += said.iter().filter(|values| values.contains(&false)).count();

                let order = stage["sweep"].as_array().unwrap().iter().map(|d| d.as_i64().unwrap());
                let mut order =
                    order.map(|d| format!("{}c_{{{}}}", if d < 0 { "-" } else { "" }, d.abs()));
                assert!(text.contains(&format!("order of $({})$", order.join(","))));
            }
            let ([(_, _, sum), _], places) = (self.displays(), grid.places(&self.patterns));
            let any = |words| {
                let cases = self.bullets(words)?.into_iter().map(|case| reader.everywhere(case));
                cases.reduce(|a, b| a.iter().zip(b).map(|(a, b)| a | b).collect())
            };
            let exactly = any("blocked if and only if one");
            let possibly = exactly.clone().or(any("is blocked only if one")).unwrap();
            let surely = exactly.or(any("Conversely, $c$ is blocked if"));
            for cell in 0..grid.cells.len() {
                assert_eq!(reader.formula(sum, cell), grid.law(&signals, &self.proof["law"], cell));
                let blocked = grid.is_blocked(&places, cell);
                assert!(
                    possibly[cell] >= blocked && surely.as_ref().is_none_or(|s| s[cell] <= blocked)
                );
            }
        }
        assert!(failures > 0, "no lemma of {} ever failed, so nothing was compared", self.patterns);
    }

    fn is_true(&self, random: &mut fastrand::Rng) {
        for mut grid in self.boards(random) {
            grid.saturate(&grid.places(&self.patterns), random);
            let reader = Reader::new(&self.text, &grid);
            for lemma in lemmas(&self.text) {
                assert!(!reader.everywhere(lemma).contains(&false), "{}: {lemma}", self.patterns);
            }
            for ((left, relation, right), cell) in
                self.displays().into_iter().cartesian_product(0..grid.cells.len())
            {
                let holds =
                    related(reader.formula(left, cell), relation, reader.formula(right, cell));
                assert!(holds, "{}: {left} {relation} {right}", self.patterns);
            }
            if let Some((_, claim)) = self.text.split_once("$ matrix has $") {
                let weight = grid.ones.iter().filter(|&&one| one).count() as i64;
                assert_eq!(reader.formula(claim.split('$').next().unwrap(), 0), weight);
            }
        }
    }
}

fn lemmas(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| Some(line.strip_prefix("- **(")?.split_once(")** ")?.1))
}

pub fn check(folder: &Path) {
    let (law, random) = (Law::of(folder), &mut fastrand::Rng::with_seed(1));
    law.means_what_was_checked(random);
    law.is_true(random);
}

#[test]
fn the_kept_laws_are_reported_truly() {
    let mut folders = avoidsat::certificates(repository("proofs/fixed")).unwrap();
    let frozen = ["fixed-theorem", "formulas-ex", "formulas-sat"];
    folders.extend(frozen.map(|name| repository("tests/frozen").join(name)));
    folders.iter().for_each(|folder| check(folder));
}

#[test]
fn laws_for_a_cube_and_for_empty_lines_are_reported_truly() {
    let folders = avoidsat::certificates(repository("tests/report/data")).unwrap();
    folders.iter().for_each(|folder| check(folder));
}
