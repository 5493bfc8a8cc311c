//! Formulas for outside solvers, and what those give back. See `docs/cluster.md`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::answer::Answer;
use super::search::Checker;
use crate::encode::{Cnf, Formula, Goal, shaped};
use crate::error::{Error, fail, require};
use crate::formats::dimacs;
use crate::formats::outside::detect::Format;
use crate::formats::outside::{self, Source};
use crate::formats::quantified::{Qbf, quantified};
use crate::matrix::{Board, Family, Ground, Matrix, Shape};
use crate::rules::Memo;
use crate::solve::choices::{self, Encoding};
use crate::solve::outside::import::{self, Offer, Task};
use crate::solve::outside::proof;
use crate::solve::outside::recover::recover;
use crate::solve::outside::statement::{self, Asked, Statement};

/// A query's formula is satisfiable iff there is such a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum QueryKind {
    /// An avoider with more than W ones
    Heavier,
    /// A maximal matrix with fewer than W ones
    Lighter,
    /// A maximal matrix, of weight W if given; exactly one model each
    Maximal,
    /// A semisaturating matrix with fewer than W ones
    Semisaturating,
    /// A witness of bounded sat
    Witness,
    /// A winning strategy for Player 1, as QDIMACS; for export only
    Game,
}

/// A question that is one formula about one board.
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    kind: QueryKind,
    pub(crate) patterns: Family,
    pub(crate) on: Ground,
    weight: Option<usize>,
    pub(super) encoding: Encoding,
}

impl Query {
    /// For `Heavier`, `Lighter` and `Semisaturating`, W is that of the pattern's frame unless it is given.
    pub fn new(kind: QueryKind, patterns: &Family, board: &Board) -> Self {
        let (patterns, on) = (patterns.clone(), board.into());
        Self { kind, patterns, on, weight: None, encoding: Encoding::Auto }
    }

    /// The same on a shaped board, which has no frame.
    pub fn on_shape(kind: QueryKind, patterns: &Family, shape: &Shape) -> Self {
        Self { on: shape.clone().into(), ..Self::new(kind, patterns, shape.board()) }
    }

    /// Gives the weight W.
    pub fn weight(self, weight: usize) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Chooses how containment is encoded.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    pub(super) fn asked(&self) -> Result<Asked, Error> {
        Ok(Asked { patterns: self.patterns.clone(), on: self.on.clone(), goal: self.goal()? })
    }

    fn goal(&self) -> Result<Goal, Error> {
        self.patterns.require_dimension_of(self.on.board())?;
        let frame = self.on.full().ok().and_then(|board| self.patterns.frame_weight(board));
        let bound = || match self.weight.or(frame) {
            Some(weight) => Ok(weight),
            None => fail!(Input, "a family or a shape has no frame weight, so it needs --weight"),
        };
        Ok(match self.kind {
            QueryKind::Heavier => Goal::Heavier(bound()?),
            QueryKind::Lighter => Goal::Lighter(bound()?),
            QueryKind::Semisaturating => Goal::Semisaturating(bound()?),
            QueryKind::Maximal => Goal::Maximal(self.weight),
            QueryKind::Witness if self.weight.is_some() => {
                fail!(Input, "this query takes no --weight")
            }
            QueryKind::Witness => Goal::Witness,
            QueryKind::Game => {
                fail!(Input, "the game is a quantified formula: it can only be exported")
            }
        })
    }
}

/// The formula of a query.
pub struct Encoded(Clauses);

enum Clauses {
    Plain(Box<Statement>, Formula),
    Game(Query, Qbf),
}

impl Encoded {
    /// `None` for a game.
    pub(crate) fn statement(&self) -> Option<&Statement> {
        match &self.0 {
            Clauses::Plain(statement, _) => Some(statement),
            Clauses::Game(..) => None,
        }
    }

    fn cnf(&self) -> &Cnf {
        match &self.0 {
            Clauses::Plain(_, formula) => &formula.cnf,
            Clauses::Game(_, qbf) => &qbf.cnf,
        }
    }

    /// How many variables it has. The first are the cells, in row-major order.
    pub fn variables(&self) -> usize {
        self.cnf().variables()
    }

    /// How many clauses it has.
    pub fn clauses(&self) -> usize {
        self.cnf().len()
    }

    /// Writes it as DIMACS, or a game as QDIMACS. From the `comments`, [`Checker::read_query`]
    /// learns the query.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write(&self, mut out: impl Write, comments: bool) -> io::Result<()> {
        let wanted = |lines: Vec<String>| if comments { lines } else { Vec::new() };
        match &self.0 {
            Clauses::Plain(statement, formula) => {
                dimacs::write(&mut out, &wanted(statement.comments()), &formula.cnf, &[])
            }
            Clauses::Game(Query { patterns, on, .. }, qbf) => {
                let meaning = format!(
                    "True iff Player 1 wins the avoidance game on the {} board.",
                    on.board()
                );
                let lines = [vec![meaning], statement::setting(patterns, on.shape())].concat();
                qbf.write(&mut out, &wanted(lines))
            }
        }
    }
}

/// A formula and a proof from elsewhere, opened for [`Checker::check_proof`].
pub struct Proof {
    cnf: Cnf,
    path: PathBuf,
    format: Format,
    source: Source,
}

impl Proof {
    /// The format in which the proof is read.
    pub fn format(&self) -> Format {
        self.format
    }
}

impl Checker {
    /// Builds a query's formula.
    ///
    /// # Errors
    ///
    /// If the query makes no sense, or its formula is beyond the limits.
    pub fn encode(&self, query: &Query) -> Result<Encoded, Error> {
        let (Query { patterns, on, encoding, .. }, stop) = (query, &self.start());
        if query.kind == QueryKind::Game {
            require!(query.weight.is_none(), Input, "this query takes no --weight");
            let board = on.board();
            patterns.require_dimension_of(board)?;
            let qbf = match on.shape() {
                Some(shape) => {
                    choices::require_direct(*encoding)?;
                    quantified(shape.cells(), stop, |builder, cells| {
                        shaped::blocked(builder, patterns, shape, cells)
                    })?
                }
                None => {
                    let containment = choices::containment(patterns, board, *encoding, true, stop);
                    let full = Matrix::from_fn(board, |_| true)?;
                    quantified(&full, stop, |builder, cells| {
                        containment.blocked(builder, patterns, board, cells)
                    })?
                }
            };
            return Ok(Encoded(Clauses::Game(query.clone(), qbf)));
        }
        let (statement, formula) = Statement::new(&query.asked()?, *encoding, stop)?;
        Ok(Encoded(Clauses::Plain(statement.into(), formula)))
    }

    /// Reads a formula that was exported, and confirms that it is the formula of its query. A file
    /// without comments needs that query to be given.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rejected`](crate::ErrorKind::Rejected) if a clause differs.
    pub fn read_query(
        &self,
        cnf: impl AsRef<Path>,
        query: Option<&Query>,
    ) -> Result<Encoded, Error> {
        let (path, stop) = (cnf.as_ref(), &self.start());
        let stated = query.map(Query::asked).transpose()?;
        let file = outside::read_formula(path, stop)?;
        let recovered = recover(&file, stated, query.map_or(Encoding::Auto, |q| q.encoding), stop);
        let (statement, formula) = recovered.map_err(|error| error.within(path.display()))?;
        Ok(Encoded(Clauses::Plain(statement.into(), formula)))
    }

    /// Turns an outside solver's model or proof into a checked answer. Its format is found from its
    /// content unless it is given.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rejected`](crate::ErrorKind::Rejected) if it does not settle the query.
    pub fn import(
        &self,
        query: &Encoded,
        result: impl AsRef<Path>,
        format: Option<Format>,
    ) -> Result<Answer, Error> {
        let Clauses::Plain(statement, Formula { cnf, .. }) = &query.0 else {
            fail!(Input, "the game is a quantified formula: it can only be exported");
        };
        let (path, checker, memo) = (result.as_ref(), self.started(), Memo::default());
        self.progress.report(format_args!("checking {}", path.display()));
        let task =
            Task { label: statement.query.goal.name(), board: &statement.size, cnf, extra: &[] };
        let step = match task.read(path, format, &checker.stop)? {
            Offer::Matrix(matrix) => statement.satisfied_by(matrix),
            Offer::Proof(proof) => statement.refuted_by(Vec::new(), proof),
        };
        let verified = statement.answer(checker.session(&memo), Some(step))?;
        Ok(Answer::checked(verified, memo))
    }

    /// Reads any formula in DIMACS CNF, and opens a DRAT, LRAT or FRAT proof for it. Its format is
    /// found from its content unless it is given.
    ///
    /// # Errors
    ///
    /// If either cannot be read.
    pub fn open_proof(
        &self,
        cnf: impl AsRef<Path>,
        proof: impl AsRef<Path>,
        format: Option<Format>,
    ) -> Result<Proof, Error> {
        let (cnf, path) = (outside::read_formula(cnf.as_ref(), &self.start())?.cnf, proof.as_ref());
        let (format, source) = import::open(path, &cnf, format, &self.start())?;
        Ok(Proof { cnf, path: path.into(), format, source })
    }

    /// Confirms that the proof refutes its formula.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rejected`](crate::ErrorKind::Rejected), naming the step that fails, if not.
    pub fn check_proof(&self, Proof { cnf, path, format, source }: Proof) -> Result<(), Error> {
        self.progress.report(format_args!("checking {}", path.display()));
        let checked = proof::check(&cnf, source, format, &self.start());
        checked.map_err(|error| error.within(format_args!("{} (read as {format})", path.display())))
    }
}
