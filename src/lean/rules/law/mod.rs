//! A counting law and its proof in a window, for `lean/Avoidsat/Law/`.
//!
//! The certificate gives the signals, folds, lemmas and law. Its refutations are of other formulas
//! than Lean's, so each is found again, which takes milliseconds.

mod resolution;
mod signals;
mod window;

use itertools::Itertools;

use self::resolution::refute;
use self::signals::{ON_BOARD, ONE, Table};
use self::window::{Part, Rule, Summand, Window, guarded};
use crate::encode::law::{Folds, Law, Lemma, Relation, Signal};
use crate::error::Result;
use crate::lean::boards::Boards;
use crate::lean::matrices;
use crate::lean::script::Script;
use crate::lean::syntax::{column, direction, formula, list};
use crate::matrix::Family;
use crate::rules;
use crate::rules::law::{Inequality, Stage, Theorem};

/// The proof so far, and the rules that it has shown to be valid.
struct Induction {
    table: Table,
    window: Window,
    /// The signal of each of the law's rooms.
    rooms: Vec<Signal>,
    known: Vec<Rule>,
    stages: usize,
}

impl super::Rule for Theorem {
    fn prove(&self, script: &mut Script, _: &rules::Lemma, _: Boards) -> Result<String> {
        let induction = Induction::new(script, None, self)?;
        induction.inequality(script, "upper", &self.law, -1, 1)?;
        induction.inequality(script, "lower", &self.law, 1, -1)?;
        let weight = formula(&self.law.weight(script.patterns.dimension()));
        let (names, sides) = (script.names(), script.sides());
        script.add(format!(
            "theorem count ({names} : Nat) (M : Matrix) (board : M.sides = {sides})
    (maximal : M.Maximal patterns) : M.weight = {weight} := by
  have most := upper M board maximal rfl
  have least := lower M board maximal rfl
  sum_rooms [upperLaw, lowerLaw]"
        ));
        Ok("count".into())
    }
}

impl super::Rule for Inequality {
    fn prove(&self, script: &mut Script, _: &rules::Lemma, boards: Boards) -> Result<String> {
        let Self { entry, larger, proof } = self;
        let (sign, reduction) = match (entry, larger) {
            (Relation::AtMost(_), None) => (1, "avoiders_of_maximal"),
            (Relation::AtMost(_), Some(_)) => (
                1,
                "avoiders_of_larger (larger := larger) (by decide +kernel) <| avoiders_of_maximal",
            ),
            _ => (-1, "id"),
        };
        let induction = Induction::new(script, larger.as_ref(), proof)?;
        induction.inequality(script, "bound", &proof.law, -sign * entry.scale(), sign)?;
        script.import("Extremal");
        Ok(format!(
            "(by{}
  refine {reduction} fun M board maximal => ?_
  have sum := bound M board maximal rfl
  clear board maximal
  sum_rooms [boundLaw])",
            boards.opening()
        ))
    }
}

impl Induction {
    fn new(script: &mut Script, larger: Option<&Family>, theorem: &Theorem) -> Result<Self> {
        let mut table = Table::new(&theorem.signals);
        let (blocking, known) =
            blocking(larger.unwrap_or(script.patterns), &mut table, &theorem.folds);
        let rooms = theorem.law.room.iter().map(|room| room.signal(&mut table.signals)).collect();
        let window = Window::new(&theorem.window, &table.signals)?;
        script.import("Law.Count");
        script.data(format!("table : Table := {}", table.written()));
        if let Some(larger) = larger {
            script.data(format!("larger : List Matrix := {}", matrices::family(larger)?));
        }
        let patterns = if larger.is_some() { "larger" } else { "patterns" };
        script.data(format!("setting : Setting := ⟨{patterns}, table, {window}⟩"));
        script.data(format!("blocking : Blocking := {blocking}"));
        script.data("known0 := blocking.rules");
        script
            .add("theorem proved0 : setting.Proves known0 := setting.start _ (by decide +kernel)");
        let mut induction = Self { table, window, rooms, known, stages: 0 };
        theorem.stages.iter().try_for_each(|stage| induction.stage(script, stage))?;
        Ok(induction)
    }

    fn renamed(&self, lemma: &Lemma) -> Rule {
        let rename =
            |signals: &[Signal]| signals.iter().map(|&s| self.table.renamed(s)).collect_vec();
        lemma.iter().map(|p| Part::new(&p.at, &rename(&p.holds), &rename(&p.fails))).collect()
    }

    fn stage(&mut self, script: &mut Script, stage: &Stage) -> Result<()> {
        let (last, number) = (self.stages, self.stages + 1);
        let lemmas = stage.lemmas.iter().map(|lemma| self.renamed(lemma)).collect_vec();
        let rules = lemmas.iter().map(guarded).collect_vec();
        let given = [
            self.window.own(&self.table.signals),
            self.window.known(&self.known),
            self.window.earlier(&rules, &stage.sweep),
        ];
        let mut listed = Vec::new();
        for (index, (lemma, rule)) in (1..).zip(lemmas.iter().zip(&rules)) {
            let denials = self.window.denials(rule);
            let proof = refute(script.solver, given.iter().flatten().chain(&denials).collect())?;
            script.data(format!("step{number}_{index} : Refutation (Premise Nat) := {proof}"));
            listed.push(format!("({}, step{number}_{index})", list(lemma)));
        }
        let sweep = list(stage.sweep.iter().copied().map(direction));
        script.data(format!("stage{number} : Stage := ⟨{sweep}, {}⟩", column(listed)));
        script.data(format!("known{number} := known{last} ++ stage{number}.rules"));
        script.add(format!(
            "theorem proved{number} : setting.Proves known{number} :=
  proved{last}.stage stage{number} (by decide +kernel)"
        ));
        self.known.extend(rules);
        self.stages = number;
        Ok(())
    }

    /// Proves that `entry` times the weight, plus `sign` times the law's rooms, is not negative.
    fn inequality(
        &self,
        script: &mut Script,
        name: &str,
        law: &Law,
        entry: i64,
        sign: i64,
    ) -> Result<()> {
        let mut summands: Vec<Summand> = vec![(entry, vec![(Vec::new(), ONE)])];
        let (mut terms, mut rooms) = (Vec::new(), Vec::new());
        for term in &law.terms {
            let (b, s) = (sign * i64::from(term.coefficient), self.table.renamed(term.signal));
            summands.push((b, vec![(term.step.clone(), s)]));
            summands.push((-b, vec![(term.step_back(), ON_BOARD), (Vec::new(), s)]));
            terms.push(format!("⟨{b}, {s}, {}⟩", list(&term.step)));
        }
        for (room, &s) in law.room.iter().zip(&self.rooms) {
            let a = sign * i64::from(room.coefficient);
            summands.push((a, vec![(Vec::new(), s)]));
            let margins = room.before.iter().zip(&room.after).map(|(p, q)| format!("({p}, {q})"));
            rooms.push(format!("⟨{a}, {}, {s}⟩", list(margins)));
        }
        let given = [
            self.window.own(&self.table.signals),
            self.window.known(&self.known),
            self.window.negative(&summands)?,
        ];
        let proof = refute(script.solver, given.iter().flatten().collect())?;
        script.data(format!("{name}Law : Law := ⟨{entry}, {}, {}⟩", column(rooms), column(terms)));
        script.data(format!("{name}Step : Refutation (Premise Negative) := {proof}"));
        script.add(format!(
            "theorem {name} : setting.Bounds {name}Law :=
  proved{}.law {name}Law {name}Step (by decide +kernel)",
            self.stages
        ));
        Ok(())
    }
}

/// The `Blocking`, and its rules.
fn blocking(family: &Family, table: &mut Table, folds: &Folds) -> (String, Vec<Rule>) {
    let mut rooted = Vec::new();
    for (pattern, folds) in family.patterns().iter().zip(folds) {
        for (root, folds) in pattern.points().iter().zip(folds) {
            let others = pattern.points().into_iter().filter(|point| point != root).collect_vec();
            rooted.push(table.fold(pattern.board().sides(), root, &others, folds));
        }
    }
    let signals = rooted.iter().map(|rooted| rooted.signal).collect_vec();
    let exact = rooted.iter().filter(|r| r.exact).map(|rooted| rooted.signal).collect_vec();
    let avoids = exact.iter().map(|&signal| Part::new(&[], &[], &[ONE, signal]));
    let fills = Part::new(&[], &[&[ONE], &signals[..]].concat(), &[ON_BOARD]);
    let rules = avoids.chain([fills]).map(|part| vec![part]).collect();
    let (rooted, signals) = (column(rooted.iter().map(|rooted| &rooted.written)), list(&signals));
    (format!("⟨{rooted},\n  {}, [{signals}]⟩", list(exact)), rules)
}
