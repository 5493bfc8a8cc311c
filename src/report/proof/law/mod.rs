//! A counting law: its signals, the law itself, its lemmas, and its sum.

mod lemma;
mod phrases;
mod picture;
mod signals;
#[cfg(test)]
mod tests;

use itertools::{Itertools, izip};

use self::lemma::Implication;
use self::phrases::Phrases;
use self::signals::{Form, Id, Table};
use super::Proof;
use crate::encode::law::{Blocked, Direction, Law, Offset, Relation, Room, Signals};
use crate::error::Result;
use crate::matrix::Family;
use crate::report::formula::{self, related, signed_sum, times, tuple};
use crate::report::typeset::Block;
use crate::report::words::{counted, listed};
use crate::rules::law::{Stage, Theorem};

/// A coefficient, a step and a signal.
type Term = (i128, Offset, Id);

impl Proof<'_> {
    /// A law that holds on every board. `matrix` says of which matrices, without an article.
    pub(super) fn law_on_every_board(
        &mut self,
        family: &Family,
        theorem: &Theorem,
        relation: Relation,
        matrix: &str,
    ) -> Result<()> {
        let Theorem { signals, folds, law, window, stages, conclusion: _ } = theorem;
        let mut signals = signals.clone();
        let blocked =
            Blocked::new(&mut signals, family, folds, relation != Relation::Equal, self.stop)?;
        let table = Table::new(&signals, self.dimension());
        let [surely, possibly] = [blocked.surely, blocked.possibly].map(|s| cases(&table, s));
        let essential = |stage: &Stage| {
            let all = stage.lemmas.iter().map(|lemma| Implication::of(lemma, &table));
            all.filter(|lemma| !lemma.is_routine(&table)).collect_vec()
        };
        let lemmas = stages.iter().map(essential).collect_vec();
        let in_lemmas = lemmas.iter().flatten().flat_map(|l| l.signals());
        let mentioned = surely.iter().chain(&possibly).flatten().copied().chain(in_lemmas);
        let terms = terms(law, &table);
        let phrases = Phrases::new(table, &terms.iter().map(|t| t.2).collect_vec(), mentioned);

        self.say(format!(
            "Let $X$ be a {matrix} on any board, with the entry $X(c)$ at the cell $c$."
        ));
        self.signals(&phrases);
        self.maximality(&phrases, &surely, &possibly);
        self.law(law, &terms, &phrases, relation);
        self.sum(law, &terms, relation);

        self.subsection("Why the law holds");
        let sides =
            izip!(&window.before, &window.after).map(|(&a, &b)| 1 + a as usize + b as usize);
        let centre = tuple(window.before.iter().map(|&lines| usize::from(lines) + 1));
        self.say(format!(
            "The argument looks only at a *window* of ${}$ places, laid so that its place \
             ${centre}$ is on a cell $c$. Parts of it may hang off the board. Whatever the board, \
             the values in the window obey these *local rules*: the board is a box; the signals \
             obey their definitions, where looking in a direction means looking at the next cell \
             and beyond it; and each cell on the board obeys what was said above of blocked cells. \
             What is seen beyond the window is left free, so nothing is assumed about the size of \
             the board or the position of $c$.",
            times(sides),
        ));
        self.stages(stages, &lemmas, &phrases);
        Ok(())
    }

    /// A law that was checked on one board. `ground` names that board.
    pub(super) fn law_on_one_board(&mut self, signals: &Signals, law: &Law, ground: &str) {
        let table = Table::new(signals, self.dimension());
        let terms = terms(law, &table);
        let named = terms.iter().map(|term| term.2).collect_vec();
        let phrases = Phrases::new(table, &named, std::iter::empty());
        self.say(format!("Let $X$ be a maximal matrix on {ground}, with the entry $X(c)$ at $c$."));
        self.signals(&phrases);
        self.law(law, &terms, &phrases, Relation::Equal);
        self.say(format!(
            "A formula says that the law fails at some cell of some maximal matrix on {ground}, \
             and it is refuted."
        ));
        self.sum(law, &terms, Relation::Equal);
    }

    fn signals(&mut self, phrases: &Phrases) {
        let mut text = "A *signal* is a statement about a cell of $X$. In a sum it counts as 1 \
            where it holds and as 0 where it fails."
            .to_owned();
        if phrases.compass {
            text += " A cell is *north* of $c$ if it is in the same column and an earlier row, and \
                *west* of $c$ if it is in the same row and an earlier column. It is *north-west* \
                of $c$ if both its row and its column are earlier. The other directions are alike.";
        }
        if phrases.brackets {
            let further = 3..=self.dimension();
            let brackets = r",{=}".repeat(further.clone().count());
            let needs = [r"$x_{1} < c_{1}$".into(), r"$x_{2} \ge c_{2}$".into()];
            let needs =
                needs.into_iter().chain(further.map(|i| format!("$x_{{{i}}} = c_{{{i}}}$")));
            text += &format!(
                " A region of the board is written with a relation for each axis: \
                 $c[{{<}},{{\\ge}}{brackets}]$ is the set of cells $x$ with {}.",
                listed(needs, "and")
            );
            if phrases.distances {
                text += " An index, as in $<_{2}$, asks for a difference of at least that much.";
            }
        }
        self.say(text);
        let definitions = phrases.definitions();
        self.push_unless_empty(definitions, Block::Labelled);
        let pictures = phrases.pictures();
        if !pictures.is_empty() {
            self.say(
                "In each picture the signal holds at the marked cell, and it still does if ones or \
                 lines are added.",
            );
            self.push(Block::Drawings(pictures));
        }
        self.rewrote_signals = true;
    }

    fn maximality(&mut self, phrases: &Phrases, surely: &[Vec<Id>], possibly: &[Vec<Id>]) {
        let bullets = |cases: &[Vec<Id>]| {
            let case = |all: &Vec<Id>| match all.is_empty() {
                true => "$c$ is on the board.".into(),
                false => listed(all.iter().map(|&id| phrases.say(id, true, "c")), "and") + ".",
            };
            Block::Bullets(cases.iter().map(case).collect())
        };
        if surely == possibly {
            self.say(
                "As $X$ is maximal, its zeros are exactly its blocked cells. Going through the ones \
                 of a pattern that it could be, we find that $c$ is blocked if and only if one of these holds:",
            );
            return self.push(bullets(surely));
        }
        self.say(
            "As $X$ is maximal, its zeros are exactly its blocked cells. Going through the ones of \
             a pattern that it could be, we find that $c$ is blocked only if one of these holds:",
        );
        self.push(bullets(possibly));
        if !surely.is_empty() {
            self.say("Conversely, $c$ is blocked if one of these holds:");
            self.push(bullets(surely));
        }
    }

    fn law(&mut self, law: &Law, terms: &[Term], phrases: &Phrases, relation: Relation) {
        self.subsection("The law");
        let mut notation =
            "Write $[\\ldots]$ for 1 if all that stands in the brackets is true, and for 0 if not."
                .to_owned();
        if !terms.is_empty() {
            notation += " For a signal $T$ and a step $\\delta$, let $\\Delta_{\\delta}T(c) = a - b$, \
                where $a$ is $T(c+\\delta)$ if $c+\\delta$ is on the board, $b$ is $T(c)$ if \
                $c-\\delta$ is on the board, and each is 0 otherwise.";
        }
        self.say(notation + " The law is that at every cell $c$,");
        let rooms = law.room.iter().map(|room| (room.coefficient.into(), bracket(room)));
        let terms = terms.iter().map(|(coefficient, step, id)| {
            (*coefficient, format!(r"\Delta_{{{}}}{}(c)", tuple(step), phrases.name(*id)))
        });
        let sum = signed_sum(rooms.chain(terms), "");
        self.push(Block::Formula(format!("{} {sum}.", related("X(c)", relation))));
    }

    fn sum(&mut self, law: &Law, terms: &[Term], relation: Relation) {
        let cancelling = if terms.is_empty() {
            ""
        } else {
            " Each $\\Delta_{\\delta}T$ sums to 0: both $a$ and $b$ run through the values of $T$ at \
             those cells $x$ for which $x-\\delta$ is on the board too."
        };
        self.say(format!(
            "Now sum over the ${}$ board.{cancelling} A constant counts all cells, and a bracket \
             those of a smaller box, which may be empty. So",
            formula::any_size(self.dimension())
        ));
        let weight = related(r"\operatorname{weight}(X)", relation);
        let sum = formula::general(&law.weight(self.dimension()));
        self.push(Block::Formula(format!("{weight} {sum}.")));
    }

    fn stages(&mut self, stages: &[Stage], lemmas: &[Vec<Implication>], phrases: &Phrases) {
        if stages.is_empty() {
            return self.say(
                "A formula says that the local rules hold and the law fails at $c$. It is refuted.",
            );
        }
        self.say(format!(
            "The law follows from lemmas, each of which is claimed for every cell $c$. They come in \
             {}. The lemmas of a stage are proved together, by induction over the cells in some \
             order. If one of them were false, there would be a first cell $c$ at which one is. In \
             the window there, the local rules and the lemmas of earlier stages would hold, and \
             those of this stage would hold at all places before $c$, as far as each fits in the \
             window. A formula says just this, and it is refuted. That covers the first cell of the board too.",
            counted(stages.len(), "stage")
        ));
        let mut numbers = 1..;
        for (stage, Stage { sweep, lemmas: all, .. }, lemmas) in izip!(1.., stages, lemmas) {
            let key = |side: &Direction| {
                format!("{}c_{{{}}}", if side.forwards() { "" } else { "-" }, side.axis() + 1)
            };
            let order = tuple(sweep.iter().map(key));
            self.subsection(format!("Stage {stage}, in the lexicographic order of ${order}$"));
            let item = |(lemma, n): (&Implication, _)| (format!("({n})"), lemma.sentence(phrases));
            let items = lemmas.iter().zip(&mut numbers).map(item).collect_vec();
            self.push_unless_empty(items, Block::Labelled);
            if all.len() > lemmas.len() {
                self.say(format!(
                    "Left out: {}, true of any matrix by the definitions alone.",
                    counted(all.len() - lemmas.len(), "lemma")
                ));
            }
        }
        self.subsection("The last step");
        self.say(
            "One more formula says that the local rules and all the lemmas hold in the window, and \
             that the law fails at $c$. It too is refuted, so the law holds.",
        );
    }
}

/// A signal as a choice of conjunctions.
fn cases(table: &Table, signal: usize) -> Vec<Vec<Id>> {
    let id = table.of_signal[signal];
    match &table.forms[id] {
        Form::Any(cases) => cases.iter().map(|&case| table.conjuncts(case)).collect(),
        _ => vec![table.conjuncts(id)],
    }
}

/// The law's terms, with like ones joined and without those that are always 0.
fn terms(law: &Law, table: &Table) -> Vec<Term> {
    let mut terms: Vec<Term> = Vec::new();
    for term in law.terms.iter().filter(|term| term.step.iter().any(|&lines| lines != 0)) {
        let (coefficient, id) = (term.coefficient.into(), table.of_signal[term.signal]);
        match terms.iter_mut().find(|(_, step, other)| *step == term.step && *other == id) {
            Some(like) => like.0 += coefficient,
            None => terms.push((coefficient, term.step.clone(), id)),
        }
    }
    terms.retain(|term| term.0 != 0);
    terms
}

/// Empty for the room that every cell has.
fn bracket(room: &Room) -> String {
    let need = |(i, &before, &after, side): (usize, &u8, &u8, String)| match (before, after) {
        (0, 0) => None,
        (_, 0) => Some(format!("c_{{{i}}} > {before}")),
        (0, _) => Some(format!(r"c_{{{i}}} \le {side}-{after}")),
        (_, _) => Some(format!(r"{before} < c_{{{i}}} \le {side}-{after}")),
    };
    let axes = izip!(1.., &room.before, &room.after, formula::sides(room.before.len()));
    // In braces, a line of the formula does not end within one condition.
    match axes.filter_map(need).map(|need| format!("{{{need}}}")).join(r",\allowbreak ") {
        none if none.is_empty() => none,
        needs => format!("[{needs}]"),
    }
}
