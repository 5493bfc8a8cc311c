//! Finds the lemmas of a window induction, on demand.
//!
//! Each lemma is taken, optimistically, to be provable in the first stage not yet known to be too
//! early for it. To prove the law or a lemma, ask for a window in which it fails. If some part of
//! that window shows a short combination of signals that no example does, its absence becomes a new
//! lemma. Otherwise the window defeats the induction: it becomes an example for that stage, and the
//! lemmas that it breaks move on to a later one. Only lemmas that a refutation used need a proof.
//! The result is what Houdini would find among all short clauses, without ever listing them.

use itertools::Itertools;

use super::examples::{Cube, Examples, Row, bit};
use super::vocabulary::Vocabulary;
use crate::encode::Lit;
use crate::encode::law::{Lemma, Sweep, Window, shifted};
use crate::error::Result;
use crate::solve::{Context, Incremental, Tuning};

/// Thousands of tiny calls: anything but plain search costs more than it saves.
const PLAIN_SEARCH: Tuning = Tuning {
    conflicts: None,
    options: &[
        ("inprocessing", 0),
        ("lucky", 0),
        ("walk", 0),
        ("rephase", 0),
        ("ilb", 2),
        ("stabilize", 0),
        ("profile", 0),
    ],
};
const LEMMAS_PER_WINDOW: usize = 4;

/// The stages of an induction.
type Plan = Vec<(Sweep, Vec<Lemma>)>;

/// The lemmas that a refutation used, each with the last stage in which it may be proved.
type Support = Vec<(usize, usize)>;

struct Candidate {
    scope: usize,
    cube: Cube,
    lemma: Lemma,
    /// The number of stages, if it is given up.
    stage: usize,
    support: Option<Support>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Law,
    Lemma(usize),
}

/// The solver for one stage. Each lemma in it has a switch, and holds everywhere or only behind.
struct StageSolver {
    solver: Incremental,
    switches: Vec<Option<(Lit, bool)>>,
}

pub(super) struct Induction {
    /// That of the latest run.
    context: Context,
    pub vocabulary: Vocabulary,
    window: Window,
    examples: Vec<Examples>,
    candidates: Vec<Candidate>,
    law_support: Option<Support>,
    /// How many more times the solver may be asked before the search is given up.
    calls_left: usize,
    /// One for each stage, and a last one for the law.
    solvers: Vec<Option<StageSolver>>,
    /// For each stage, whether its sweep passes each cell before the centre.
    behind: Vec<Vec<bool>>,
    /// For each scope and cell, the cells that the scope covers there, if it fits in the window.
    covered: Vec<Vec<Option<Vec<usize>>>>,
}

impl Induction {
    pub fn new(
        context: &Context,
        vocabulary: Vocabulary,
        window: Window,
        examples: Vec<Examples>,
        calls: usize,
    ) -> Self {
        let (grid, cells) = (window.grid(), 0..window.grid().cells());
        let behind = |sweep| cells.clone().map(|c| window.swept_before_centre(c, sweep)).collect();
        let cover = |scope: &Vec<Vec<i8>>| {
            cells.clone().map(|c| scope.iter().map(|at| shifted(grid, c, at)).collect()).collect()
        };
        Self {
            context: context.clone(),
            examples,
            candidates: Vec::new(),
            law_support: None,
            calls_left: calls,
            solvers: Vec::new(),
            behind: vocabulary
                .sweeps
                .iter()
                .map(behind)
                .chain([vec![false; cells.len()]])
                .collect(),
            covered: vocabulary.scopes.iter().map(cover).collect(),
            vocabulary,
            window,
        }
    }

    /// The stages of a proof, if this vocabulary has one. A `minimal` one needs all its lemmas.
    /// After a run that was stopped, the next carries on with the lemmas that it had.
    pub fn run(&mut self, context: &Context, minimal: bool) -> Result<Option<Plan>> {
        self.context = context.clone();
        self.solvers = (0..=self.last_stage()).map(|_| None).collect();
        let plan = self.find_plan(minimal);
        self.solvers.clear();
        plan
    }

    fn find_plan(&mut self, minimal: bool) -> Result<Option<Plan>> {
        loop {
            let open = self.needed().into_iter().filter(|&aim| self.support(aim).is_none());
            let Some(aim) = open.min_by_key(|&aim| self.stage(aim)) else { break };
            if self.calls_left == 0 || !self.attempt(aim)? && aim == Aim::Law {
                return Ok(None);
            }
        }
        // A lemma that was kept for the sake of another becomes spare when that one goes.
        let mut kept = if minimal { usize::MAX } else { self.give_up_unneeded().len() };
        while self.needed().len() < kept {
            kept = self.needed().len();
            self.drop_spare_lemmas()?;
        }
        let stage = |(stage, sweep): (usize, &Sweep)| {
            let own = self.candidates.iter().filter(|candidate| candidate.stage == stage);
            (sweep.clone(), own.map(|candidate| candidate.lemma.clone()).collect_vec())
        };
        let stages = self.vocabulary.sweeps.iter().enumerate().map(stage);
        Ok(Some(stages.filter(|(_, lemmas)| !lemmas.is_empty()).collect()))
    }

    fn last_stage(&self) -> usize {
        self.vocabulary.sweeps.len()
    }

    fn stage(&self, aim: Aim) -> usize {
        match aim {
            Aim::Law => self.last_stage(),
            Aim::Lemma(index) => self.candidates[index].stage,
        }
    }

    /// The aim's support, unless a lemma in it has since moved to too late a stage.
    fn support(&self, aim: Aim) -> Option<&Support> {
        let support = match aim {
            Aim::Law => &self.law_support,
            Aim::Lemma(index) => &self.candidates[index].support,
        };
        support
            .as_ref()
            .filter(|s| s.iter().all(|&(index, last)| self.candidates[index].stage <= last))
    }

    /// The law, and every lemma that it rests on.
    fn needed(&self) -> Vec<Aim> {
        let (mut needed, mut seen) = (vec![Aim::Law], vec![false; self.candidates.len()]);
        let mut next = 0;
        while let Some(&aim) = needed.get(next) {
            let used = self.support(aim).into_iter().flatten().map(|&(index, _)| index);
            needed.extend(used.filter(|&i| !std::mem::replace(&mut seen[i], true)).map(Aim::Lemma));
            next += 1;
        }
        needed
    }

    /// Gives the aim a support, adding lemmas as needed, or returns false if its stage is too early.
    fn attempt(&mut self, aim: Aim) -> Result<bool> {
        let stage = self.stage(aim);
        while !self.refute(aim, None)? {
            let cells = self.read_window(stage);
            if self.calls_left == 0 || !self.explain_away(&cells, stage)? {
                if aim != Aim::Law {
                    self.postpone(&cells, stage);
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the aim follows from the lemmas open to it, less one. If so, records its support.
    fn refute(&mut self, aim: Aim, without: Option<usize>) -> Result<bool> {
        let stage = self.stage(aim);
        let failure = match aim {
            Aim::Law => vec![self.window.law_fails()],
            Aim::Lemma(index) => {
                let clause =
                    self.window.clause(&self.candidates[index].lemma, self.window.centre());
                clause.into_iter().flatten().map(|literal| -literal).collect()
            }
        };
        self.calls_left = self.calls_left.saturating_sub(1);
        let mut own = self.updated_solver(stage)?;
        let switches = own.switches.iter().enumerate().filter(|&(index, _)| Some(index) != without);
        let switches =
            switches.filter_map(|(index, switch)| Some((index, (*switch)?))).collect_vec();
        let assumptions =
            switches.iter().map(|&(_, (switch, _))| switch).chain(failure).collect_vec();
        let refuted = !own.solver.solve(&assumptions, None)?;
        if refuted {
            let used = switches.into_iter().filter(|&(_, (switch, _))| own.solver.needed(switch));
            let support =
                used.map(|(index, (_, everywhere))| (index, stage - usize::from(everywhere)));
            *match aim {
                Aim::Law => &mut self.law_support,
                Aim::Lemma(index) => &mut self.candidates[index].support,
            } = Some(support.collect());
        }
        self.solvers[stage] = Some(own);
        Ok(refuted)
    }

    /// Takes out the stage's solver, with each lemma assumed just where the stage may assume it.
    fn updated_solver(&mut self, stage: usize) -> Result<StageSolver> {
        let mut own = match self.solvers[stage].take() {
            Some(own) => own,
            None => StageSolver {
                solver: Incremental::new(&self.context, self.window.cnf(), &PLAIN_SEARCH)?,
                switches: Vec::new(),
            },
        };
        own.switches.resize(self.candidates.len(), None);
        for (candidate, switch) in self.candidates.iter().zip(&mut own.switches) {
            let usable = candidate.stage <= stage && candidate.stage < self.last_stage();
            let wanted = usable.then_some(candidate.stage < stage);
            if wanted == switch.map(|(_, everywhere)| everywhere) {
                continue;
            }
            if let Some((old, _)) = switch.take() {
                own.solver.add(&[-old]);
            }
            let Some(everywhere) = wanted else { continue };
            let new = own.solver.fresh();
            for cell in self.behind[stage].iter().positions(|&behind| behind || everywhere) {
                if let Some(mut clause) = self.window.clause(&candidate.lemma, cell) {
                    clause.push(-new);
                    own.solver.add(&clause);
                }
            }
            *switch = Some((new, everywhere));
        }
        Ok(own)
    }

    /// From the stage's latest model, the signals of each cell that is on the board.
    fn read_window(&mut self, stage: usize) -> Vec<Option<Row>> {
        let Some(StageSolver { solver, .. }) = &mut self.solvers[stage] else { return Vec::new() };
        let read = |cell: usize| {
            solver.value(self.window.on(cell)).then(|| {
                let mut row = vec![0; self.vocabulary.words];
                for (position, &atom) in self.vocabulary.atoms.iter().enumerate() {
                    let value = solver.value(self.window.value(atom, cell));
                    row[position / 64] |= u64::from(value) << (position % 64);
                }
                row
            })
        };
        (0..self.window.grid().cells()).map(read).collect()
    }

    fn row(&self, cells: &[Option<Row>], scope: usize, cell: usize) -> Option<Row> {
        let mut row = Vec::new();
        for &cell in self.covered[scope][cell].as_ref()? {
            row.extend_from_slice(cells[cell].as_ref()?);
        }
        Some(row)
    }

    /// Adds the shortest lemmas that this stage may assume and that rule the window out, if any.
    fn explain_away(&mut self, cells: &[Option<Row>], stage: usize) -> Result<bool> {
        for (size, scopes) in &self.vocabulary.wishes {
            let mut found = Vec::new();
            for (&scope, cell) in scopes.iter().cartesian_product(0..cells.len()) {
                self.context.stop.poll()?;
                let last = stage.checked_sub(usize::from(!self.behind[stage][cell]));
                let (Some(last), Some(row)) = (last, self.row(cells, scope, cell)) else {
                    continue;
                };
                if let Some(cube) = self.examples[scope].unseen(&row, last, *size) {
                    found.push((self.examples[scope].first_stage_without(&cube, 0), scope, cube));
                }
            }
            let before = self.candidates.len();
            for (stage, scope, cube) in found.into_iter().sorted().dedup().take(LEMMAS_PER_WINDOW) {
                let lemma = self.vocabulary.lemma(scope, &cube);
                self.candidates.push(Candidate { scope, cube, lemma, stage, support: None });
            }
            if self.candidates.len() > before {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves on every lemma of this stage that fails at the window's centre.
    fn postpone(&mut self, cells: &[Option<Row>], stage: usize) {
        for scope in 0..self.examples.len() {
            let Some(row) = self.row(cells, scope, self.window.centre()) else { continue };
            self.examples[scope].add(&row, stage..stage + 1);
            for candidate in
                self.candidates.iter_mut().filter(|c| c.scope == scope && c.stage == stage)
            {
                if candidate.cube.iter().all(|&(position, value)| bit(&row, position) == value) {
                    candidate.stage =
                        self.examples[scope].first_stage_without(&candidate.cube, stage);
                    candidate.support = None;
                }
            }
        }
    }

    /// Gives up every lemma that the others can do without, the latest first.
    fn drop_spare_lemmas(&mut self) -> Result<()> {
        let latest_first =
            (0..self.candidates.len()).sorted_by_key(|&i| self.candidates[i].stage).rev();
        for spare in latest_first {
            let needed = self.give_up_unneeded();
            if !needed.contains(&Aim::Lemma(spare)) {
                continue;
            }
            let uses =
                |aim: Aim| self.support(aim).is_some_and(|s| s.iter().any(|used| used.0 == spare));
            let users = needed.into_iter().filter(|&aim| aim != Aim::Lemma(spare) && uses(aim));
            for user in users.collect_vec() {
                if !self.refute(user, Some(spare))? {
                    break;
                }
            }
        }
        self.give_up_unneeded();
        Ok(())
    }

    fn give_up_unneeded(&mut self) -> Vec<Aim> {
        let (needed, last) = (self.needed(), self.last_stage());
        let mut stages = vec![last; self.candidates.len()];
        for &aim in &needed {
            if let Aim::Lemma(index) = aim {
                stages[index] = self.candidates[index].stage;
            }
        }
        self.candidates
            .iter_mut()
            .zip(stages)
            .for_each(|(candidate, stage)| candidate.stage = stage);
        needed
    }
}
