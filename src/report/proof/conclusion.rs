//! How the theorem follows from the steps.

use itertools::{Itertools, chain};

use super::Proof;
use super::rules::LOOKS_FOR_COPIES;
use crate::claim::bounded::Saturation;
use crate::claim::fixed::Count;
use crate::claim::game::Ending;
use crate::claim::ssat::Growth;
use crate::claim::{Conclusion, Question};
use crate::matrix::{Ground, Objective};
use crate::report::figure::Figure;
use crate::report::typeset::Drawing;
use crate::report::words::{ones, place, sentence};
use crate::rules::{Bound, Interval, Lemma, Possible, Proved};

const FILLING: &str = "Ones can be added to any avoider until it is maximal.";

impl Proof<'_> {
    pub(super) fn conclude(&mut self) {
        let (fact, known) = (self.verified.fact(), self.verified.known());
        let all = self.cite(&self.verified.steps().iter().collect_vec()).unwrap_or_default();
        let follows = format!("The theorem follows from {all}.");
        let text = match (&fact.question, &fact.conclusion, fact.question.ground()) {
            (Question::Inspect(..), ..) => return self.inspected(),
            (_, Conclusion::Fixed(Count::NotFixed { .. }), _) => {
                "These two maximal matrices differ in weight.".into()
            }
            (&(Question::Extreme(objective, _) | Question::List(objective, _)), _, Some(on)) => {
                let Interval { lower, upper, .. } = known.interval(objective, on);
                let mut text = self.bounds(on, &format!("{objective} is"), &lower, &upper);
                let is_own = |step: &&Proved| {
                    matches!(step.lemma(), Lemma::Ssat(_) | Lemma::Example { .. })
                };
                if objective == Objective::Ssat && !upper.by.iter().any(is_own) {
                    text += " A maximal matrix is semisaturating.";
                } else if objective == Objective::Ex && known.count().is_some() {
                    text += &format!(" {FILLING}");
                }
                text
            }
            (Question::Fixed(_) | Question::Spectrum(_), _, Some(on)) => {
                let Possible { least, most, gaps } = known.possible(on);
                let text = self.bounds(on, "the weight of a maximal matrix is", &least, &most);
                let gaps = self.cite(&gaps.into_values().collect_vec());
                chain([text], gaps.map(|gaps| format!("See {gaps} for the weights between that do not occur."))).join(" ")
            }
            (_, Conclusion::Growth(_), _) if all.is_empty() => "The board has $n^2$ cells.".into(),
            (_, Conclusion::Formulas(_), _) if known.count().is_some() => format!("{FILLING} {follows}"),
            (_, Conclusion::Formulas(_), _) => {
                let scaled = |l: &Lemma| matches!(l, Lemma::Bound(law) if law.relation.scale() > 1);
                let rounding = ", and a quotient is weakened to have whole coefficients";
                format!(
                    "{follows} On the boards that it names, no factor is cut off at 0, so the \
                     formulas can be multiplied out{}.",
                    if known.lemmas().any(scaled) { rounding } else { "" }
                )
            }
            (_, Conclusion::Game(Ending::Strip(_)), _) => format!(
                "{follows} Any count, pairing or automaton among them treats the empty boards alike, \
                 with some period, from some length on. The checker reads off the winners until a \
                 whole period has passed."
            ),
            (_, Conclusion::Game(Ending::Valued { grundy: Some(_), .. }), _) if !known.lemmas().any(|lemma| matches!(lemma, Lemma::Grundy { .. })) => format!(
                "{follows} A lost position has the Grundy value 0. If all games have the same odd \
                 length, the value is 1 and every legal move wins."
            ),
            (_, Conclusion::Game(Ending::Length { .. }), _) => {
                "Each move adds a 1, and the game ends just when the matrix is maximal. So whatever \
                 is played, the number of moves is the weight of the maximal matrices, and it decides \
                 whose turn it then is."
                    .into()
            }
            (_, Conclusion::Bounded(Saturation::Open { excluded: 1.. } | Saturation::Bounded { excluded: 1.., .. }), _) => format!(
                "Empty rows and columns added beside the blocked ones keep a witness a witness. So \
                 if a board has none, no board that fits in it has one. {follows}"
            ),
            (_, Conclusion::Ssat(Growth::Unbounded { margins }), _) if margins.len() == 2 => {
                "For the upper bound, choose a 1 of some pattern, and take the matrix that is 0 just \
                 where that 1 could sit. It is semisaturating, and its ones lie within a fixed \
                 distance of the border."
                    .into()
            }
            _ => follows,
        };
        self.begin("Conclusion".into(), text);
    }

    /// Each bound with its number, and the steps that give it.
    fn bounds(&self, on: &Ground, subject: &str, lower: &Bound, upper: &Bound) -> String {
        let from_below = self.cite(&lower.by).map(|steps| format!("by {steps}"));
        let from_above = self.cite(&upper.by).map(|steps| format!("by {steps}"));
        let mut text = sentence(&format!(
            "on {}, {subject} at least {} {}, and at most {} {}",
            place(on),
            lower.weight,
            from_below.unwrap_or("trivially".into()),
            upper.weight,
            from_above.unwrap_or(format!("as there is room for just {}", ones(on.available())))
        ));
        if on.shape().is_some() && upper.by.iter().any(|step| step.lemma().ground() != Some(on)) {
            text +=
                " An avoider on $S$ is also one on the full board, so it obeys any bound there.";
        }
        text
    }

    fn inspected(&mut self) {
        self.say(
            "This is seen by looking through the places where a copy could lie. Any marks in the \
             drawing show the ones of the copy, or else the zeros that are not blocked.",
        );
        for Figure { matrix, marks, .. } in Figure::all_of(self.verified) {
            let shape = self.verified.fact().question.shape();
            self.show(Drawing::of("M", &matrix).within(shape).marking(marks));
        }
        self.works_out(LOOKS_FOR_COPIES);
    }
}
