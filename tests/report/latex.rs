//! The LaTeX compiles, and nothing runs off the page.

use std::fs;

use avoidsat::{Matrix, ReportFormat};
use itertools::Itertools;

use crate::common::{Run, Scratch, have, repository};
use crate::report;

#[track_caller]
pub fn compiles(source: &str) {
    let scratch = Scratch::new();
    fs::write(scratch.path("report.tex"), source).unwrap();
    let mut latex = scratch.command("pdflatex");
    latex.args(["-interaction=nonstopmode", "-halt-on-error", "report.tex"]);
    let log = Run::from(latex.output().unwrap()).exits(0).stdout;
    // A font that has to be made on the way would come from a package that is not required.
    for trouble in ["Overfull", "Missing character", "Font Warning", "pk>"] {
        assert!(!log.contains(trouble), "{trouble}: {log}");
    }
}

fn body(source: &str) -> &str {
    source.split_once(r"\begin{document}").unwrap().1.split_once(r"\end{document}").unwrap().0
}

#[test]
fn a_report_compiles_as_it_is() {
    if have("pdflatex") {
        compiles(&report(repository("proofs/fixed/perm-2143"), ReportFormat::Latex));
    }
}

#[test]
fn every_kind_of_report_can_be_pasted_into_a_narrower_paper() {
    if !have("pdflatex") {
        return;
    }
    let folders = ["tests/frozen", "proofs/fixed", "tests/report/data"]
        .map(|root| avoidsat::certificates(repository(root)));
    let folders = folders.into_iter().flat_map(Result::unwrap);
    let mut reports = folders.map(|folder| report(folder, ReportFormat::Latex)).collect_vec();
    // Wider and higher than a page, and with a command that is longer than a line.
    let rows = (0..70).map(|row| (0..90).map(|column| u8::from(row == 0 || column == 0)).join(""));
    let large: Matrix = rows.format("/").to_string().parse().unwrap();
    let inspected = avoidsat::inspect(&"10/01".parse().unwrap(), &large).unwrap();
    reports.push(inspected.report(ReportFormat::Latex).unwrap());
    compiles(&format!(
        "\\documentclass{{article}}\\usepackage{{amsmath,color}}\\sloppy\
         \\begin{{document}}{}\\end{{document}}",
        reports.iter().map(|report| body(report)).join("\\clearpage")
    ));
}
