//! Entry points for the fuzzers under `fuzz/`. They exist only in a fuzzing build.
//!
//! Besides looking for panics, each compares what is accepted with a plain check of its own.

mod confirm;

use std::io::Cursor;
use std::path::Path;

use itertools::Itertools;

use crate::encode::Cnf;
use crate::formats::outside::detect::{self, Format};
use crate::formats::outside::{dimacs, model};
use crate::notation::read::{self, Role};
use crate::notation::{named, sizes::Sizes};
use crate::report::figure::{Drawing, Figure};
use crate::rules::{Memo, Session};
use crate::solve::outside::{proof, statement::Statement};
use crate::stop::Stop;
use crate::store::folder;

/// Brute force takes this many variables, or cells.
const SMALL: usize = 12;

/// A file of matrices, or an argument. Whatever is read must survive being printed and read again.
pub fn notation(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if text.len() < 12 {
        let _ = named::parse(&text);
        let _ = Sizes::parse(&text, &"1".parse().expect("a pattern"));
    }
    let read = |bytes: &[u8], role| read::matrices(bytes.into(), role, &[], &Stop::default());
    let _ = read(bytes, Role::Patterns);
    let Ok(matrices) = read(bytes, Role::Matrices) else { return };
    if matrices.iter().all(|matrix| matrix.board().cells() < 1000) {
        let figures = matrices.iter().cloned().map(Figure::from).collect_vec();
        for drawing in [Drawing::Text, Drawing::Latex, Drawing::Svg] {
            assert_eq!(
                read(drawing.render(&figures).as_bytes(), Role::Matrices).as_ref(),
                Ok(&matrices)
            );
        }
    }
}

/// A DIMACS file with the query in its comments, or a solver's model.
pub fn dimacs(bytes: &[u8]) {
    let _ = model::read(bytes, 20);
    if let Ok(read) = dimacs::read(bytes, &Stop::default()) {
        let known =
            |literal: &i32| (1..=read.cnf.variables()).contains(&(literal.unsigned_abs() as usize));
        assert!(read.cnf.clauses().flatten().all(known));
        let _ = Statement::from_comments(&read.comments);
    }
}

/// A formula, and a proof in any format. No proof may refute a satisfiable formula.
pub fn proof(formula: &[u8], bytes: &[u8]) {
    let stop = Stop::default();
    let Ok(dimacs::Dimacs { cnf, .. }) = dimacs::read(formula, &stop) else { return };
    let _ = detect::detect(Cursor::new(bytes.to_vec()), &cnf, None, &Stop::default());
    for format in Format::PROOFS {
        if proof::check(&cnf, bytes, format, &stop).is_ok() && cnf.variables() <= SMALL {
            let _ = proof::convert("proof", &cnf, &[], bytes, format, &stop);
            assert!(!is_satisfiable(&cnf), "a {format} proof refuted a satisfiable formula");
        }
    }
}

fn is_satisfiable(cnf: &Cnf) -> bool {
    (0..1u32 << cnf.variables()).any(|values| {
        let holds = |&literal: &i32| (values >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        cnf.clauses().all(|clause| clause.iter().any(holds))
    })
}

/// A certificate's folder. A claim that is verified must be true on small boards.
pub fn certificate(folder: &Path) {
    let (memo, never) = (Memo::default(), Stop::default());
    if let Ok(verified) = folder::verify(Session::new(&memo, &never), folder) {
        confirm::on_small_boards(verified.fact());
    }
}
