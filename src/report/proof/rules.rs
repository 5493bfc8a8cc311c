//! The words of each rule: its name, what the checker does, and its argument.

use super::Proof;
use crate::encode::law::Relation;
use crate::error::Result;
use crate::report::law::equation;
use crate::report::words::{counted, located, place};
use crate::rules::ceiling::Reason;
use crate::rules::growth::Ending;
use crate::rules::play::Strategy;
use crate::rules::{Proved, Step};

pub(super) const LOOKS_FOR_COPIES: &str =
    "checks what is said of the matrices shown, by looking for copies in them";
const STRIPS: &str = "builds the graph of a strip, and finds its best walks";
const WALKS: &str = "walks each strategy graph, and confirms that every legal move is answered";
const BLOCKS: &str = "the theorems on spines and direct sums";
const SAT_PROOF: Name = Name::Counted("SAT proof");

type Argument<'a> = Box<dyn FnOnce(&mut Proof) -> Result<()> + 'a>;

pub(super) struct Words<'a> {
    pub name: Name,
    /// The pages of `encodings/` that have the argument in full.
    pub pages: &'static [&'static str],
    /// What the checker works out itself.
    pub task: Option<&'static str>,
    /// For the JSON key `law`.
    pub law: Option<String>,
    /// Writes what follows the step's lemma. A short answer never calls it.
    pub argument: Argument<'a>,
}

/// It follows "the proof uses".
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Name {
    Phrase(String),
    /// A noun, before which stands the number of such steps.
    Counted(&'static str),
}

pub(super) fn words(proved: &Proved, dimension: usize) -> Words<'_> {
    let lemma = proved.lemma();
    match proved.step() {
        Step::Example(example) => by(Name::Counted("example"), &[])
            .checker(LOOKS_FOR_COPIES)
            .says(|proof| proof.example(&example.matrix, &example.on)),
        Step::Padded(padded) => by("a smaller avoider", &["bounds"])
            .checker(LOOKS_FOR_COPIES)
            .says(|proof| proof.padded(&padded.matrix)),
        Step::Cropped(cropped) => by("matrices for a part of the pattern", &["cropping"])
            .checker("looks for copies of the part in each small matrix, and pads that with ones")
            .tries(|proof| proof.cropped(proved, cropped)),
        Step::Census(census) => {
            let name =
                format!("cropping and {}", counted(census.counterexamples.len(), "counterexample"));
            by(&name, &["census", "cropping"])
                .checker("enumerates the patterns whose parts all survive, and checks each counterexample")
                .says(|proof| proof.census())
        }
        Step::Diagonal(diagonal) => by("a diagonal", &["bounds"])
            .checker("confirms that the ones of no pattern run along the diagonal")
            .says(|proof| proof.diagonal(&diagonal.flipped)),
        Step::Frame(_) => by("the frame", &["bounds"]).says(|proof| proof.frame()),
        Step::Stretchable(matrix) => by("a matrix that can be stretched", &["stretchable"])
            .checker("checks the stretchable matrix, both as it is and stretched")
            .says(|proof| proof.stretchable(matrix)),

        Step::Refuted(refuted) => by(SAT_PROOF, &[]).says(|proof| proof.refuted(proved, refuted)),
        Step::Ceiling(ceiling) => match ceiling.by {
            Reason::Average(_) | Reason::Split(..) | Reason::Symmetry { .. } | Reason::Counting => {
                by("arithmetic", &["bounds"]).checker("checks the arithmetic of each upper bound")
            }
            Reason::Growing { .. } => {
                by("a search for heavier avoiders (no SAT proof)", &["growing", "tracks"])
                    .checker("grows all heavier avoiders, and finds none")
            }
            Reason::Strip { .. } => {
                by("the graph of a strip", &["strips", "tracks"]).checker(STRIPS)
            }
        }
        .tries(|proof| proof.ceiling(proved, ceiling)),
        Step::Rank(rank) => by("linear algebra", &["bounds"])
            .checker("works out the bound on the rank")
            .says(|proof| proof.rank(rank)),
        Step::Boxes(_) => by("linear algebra", &["bounds"])
            .checker("confirms that the ones of each pattern fill a box")
            .says(|proof| proof.boxes()),
        Step::Lines(lines) => by("a count in each line", &["bounds"])
            .checker("adds up the ones that each line needs")
            .says(|proof| proof.needs_of_lines(lines.least)),
        Step::Sweep(sweep) => by("a sweep of the board", &["sweep", "tracks"])
            .checker("sweeps the board for a lighter maximal matrix")
            .says(|proof| proof.sweep(sweep)),
        Step::Strip(every) => by("the graph of a strip", &["strips", "tracks"])
            .checker(STRIPS)
            .says(|proof| proof.strip(&every.strip, every.objective)),
        Step::Shrunk(shrunk) => {
            by("a smaller board", &["semisaturation"]).says(|proof| proof.shrunk(proved, shrunk))
        }
        Step::List(list) => by("a list of classes", &["lists"])
            .checker("checks each listed matrix, and works out its class and the size of that")
            .says(|proof| proof.list(proved, list)),

        Step::NoRoom(_) => by("the fact that no pattern fits", &[]).says(|proof| {
            proof.say("No pattern fits on this board, so its one maximal matrix is all ones.");
        }),
        Step::BoardLaw(on) => by("a counting law", &["law"])
            .law(equation(&on.law, &on.signals, Relation::Equal, dimension))
            .says(move |proof| {
                let ground = (&on.size).into();
                proof.law_on_one_board(&on.signals, &on.law, &place(&ground));
                let weight = on.law.weight(dimension).value(&on.size);
                proof.say(format!("For a {} this is {weight}.", located("matrix", &ground)));
            }),
        Step::Law(theorem) => {
            by("a counting law with an induction over the cells", &["law", "window"])
                .law(equation(&theorem.law, &theorem.signals, Relation::Equal, dimension))
                .tries(|proof| proof.counting_law(theorem))
        }
        Step::Inequality(inequality) => {
            let (proof, pages) = (&inequality.proof, &["inequality", "law", "window"]);
            let law = equation(&proof.law, &proof.signals, inequality.entry, dimension);
            // Such a law need not hold in a matrix that is maximal for the patterns asked about.
            match &inequality.larger {
                Some(larger) => by("a law that bounds each entry for larger patterns", pages)
                    .law(format!("{law}, in a maximal matrix for {larger}"))
                    .checker(LOOKS_FOR_COPIES),
                None => by("a law that bounds each entry", pages).law(law),
            }
            .tries(|proof| proof.inequality(inequality))
        }
        Step::Pure(pure) => by(BLOCKS, &["purity"])
            .checker(
                "confirms that each pattern is built as is said, from blocks that may stand there",
            )
            .says(|proof| proof.pure(proved, pure)),
        Step::PureCount(count) => {
            by(BLOCKS, &["purity"]).says(|proof| proof.pure_count(proved, count))
        }

        Step::Witness(_) => by("a witness", &["witness"])
            .checker(LOOKS_FOR_COPIES)
            .says(|proof| proof.witness(lemma)),
        Step::Expandable(witness) => by(Name::Counted("example"), &["witness"])
            .checker(LOOKS_FOR_COPIES)
            .says(|proof| proof.example(&witness.0, &witness.0.board().into())),
        Step::NoWitness(_) => by(SAT_PROOF, &["witness"]).says(|proof| {
            proof.say(
                "A formula that asks for one is refuted. It is about a reflection or rotation of \
                 $P$, which has a witness on a square board if and only if $P$ has.",
            );
        }),
        Step::Linear(condition) => by("a published theorem", &["witness"])
            .checker("confirms that the pattern meets the condition of the cited theorem")
            .says(|proof| proof.linear(*condition)),
        Step::SsatWitness(_) | Step::Cross(_) => {
            by("a theorem on semisaturation", &["semisaturation"])
                .checker(LOOKS_FOR_COPIES)
                .tries(|proof| proof.semisaturation(lemma))
        }

        Step::Cycles(cycles) => by("a random matrix", &["growth"])
            .checker("counts the ones and the lines of a part of each pattern")
            .tries(|proof| proof.cycles(&cycles.parts)),
        Step::Automatic(automatic) => by(
            if automatic.logs == 0 { "a matrix with n ones" } else { "an automatic matrix" },
            &["automatic", "growth"],
        )
        .checker("searches the automaton's matrices of every size for a copy, and weighs them")
        .tries(|proof| proof.automatic(automatic)),
        Step::Alternation(cited) => by("a published theorem", &["growth"])
            .checker("confirms that the pattern meets the condition of the cited theorem")
            .tries(|proof| proof.alternation(&cited.parts)),
        Step::Reduction(reduction) => {
            let name = match reduction.then {
                Ending::Counting if !reduction.cuts.is_empty() => "the cutting of outer lines",
                Ending::Counting => "a count from above",
                Ending::Bars => "a planar graph",
                Ending::Permutation => "a published theorem",
            };
            by(name, &["growth"])
                .checker("makes each cut, and confirms the form of what is left")
                .tries(|proof| proof.reduction(reduction))
        }

        Step::Uniform(pairing) => by(Name::Counted("pairing"), &["game-pairing", "game-uniform"])
            .tries(|proof| proof.uniform_pairing(pairing)),
        Step::LostSet(_) => by("an automaton of lost positions", &["game-strip", "automata", "tracks"])
            .checker("confirms, for every length at once, that each move out of the automaton's set has a reply into it")
            .says(|proof| proof.lost_set()),
        Step::Grundy(_) => by("a strategy graph for each move", &["game-graph"]).checker(WALKS).says(|proof| proof.grundy()),
        Step::Play(play) => match play.by {
            Strategy::Count => by("the length of every game", &["game"]),
            Strategy::Uniform => by("its replies on this board", &["game-uniform"]),
            Strategy::Automaton => by("its word for this board", &["game-strip"]),
            Strategy::Parity(_) | Strategy::Loser { .. } => by(SAT_PROOF, &["game-parity"]),
            Strategy::Pairing { .. } => by(SAT_PROOF, &["game-pairing"]),
            Strategy::Unrolled { .. } => by(SAT_PROOF, &["game-unrolled"]),
            Strategy::Graph { .. } => {
                by("a strategy graph that answers every move", &["game"]).checker(WALKS)
            }
            Strategy::Table => by("a table of every position", &["game"])
                .checker("solves the whole game, by a table of its positions"),
            Strategy::Coalitions(_) => by("a game of two sides for each player", &["game"])
                .checker(
                    "settles each game of two sides, by a table or by walking a strategy graph",
                ),
        }
        .tries(|proof| proof.play(proved, play)),
    }
}

fn by<'a>(name: impl Into<Name>, pages: &'static [&'static str]) -> Words<'a> {
    Words { name: name.into(), pages, task: None, law: None, argument: Box::new(|_| Ok(())) }
}

impl<'a> Words<'a> {
    fn checker(self, task: &'static str) -> Self {
        Self { task: Some(task), ..self }
    }

    fn law(self, law: String) -> Self {
        Self { law: Some(law), ..self }
    }

    fn says(self, argument: impl FnOnce(&mut Proof) + 'a) -> Self {
        self.tries(|proof| {
            argument(proof);
            Ok(())
        })
    }

    fn tries(self, argument: impl FnOnce(&mut Proof) -> Result<()> + 'a) -> Self {
        Self { argument: Box::new(argument), ..self }
    }
}

impl<T: Into<String>> From<T> for Name {
    fn from(phrase: T) -> Self {
        Self::Phrase(phrase.into())
    }
}
