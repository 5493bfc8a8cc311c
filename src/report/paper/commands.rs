//! The commands that repeat the search and the check.

use super::Paper;
use super::document::Block;
use crate::fact::{Question, Scope};
use crate::matrix::Copies;

impl Paper<'_> {
    pub(super) fn commands(&mut self, has_formulas: bool) {
        self.section("Repeating it");
        let mut lines = vec!["avoidsat verify DIR".to_owned()];
        let mut text = "With the certificate in the folder `DIR`, this checks it again.".to_owned();
        if has_formulas {
            text = text.replace("this checks", "the first command checks");
            text += " The second writes each formula and its proof to the folder `OUT`, for any \
                other LRAT or DRAT checker.";
            lines.push("avoidsat verify DIR --emit OUT".into());
        }
        self.say(text);
        self.push(Block::Commands(lines));

        if !self.verified.every_board().is_empty() {
            self.say(
                "For many kinds of evidence, this exports the theorem for Lean to check, which takes \
                 no trust in `avoidsat`. It refuses the other kinds by name.",
            );
            self.push(Block::Commands(vec!["avoidsat verify DIR --lean PACKAGE".into()]));
        }

        let (question, patterns) = (self.question(), self.family());
        let options = self.options(question).concat();
        if let Question::Query(_, goal) = question.plain() {
            self.say("This writes the question as a formula for an outside solver.");
            let line = format!("avoidsat export {} {patterns}{options} -o query.cnf", goal.name());
            return self.push(Block::Commands(vec![line]));
        }
        self.say(
            "This asks the question afresh. It may find another proof, and how far it gets may \
             depend on the time that it is given.",
        );
        let line = format!("avoidsat {} {patterns}{options} --cert NEW", question.command());
        self.push(Block::Commands(vec![line]));
    }

    /// Each begins with a space.
    fn options(&self, question: &Question) -> Vec<String> {
        let size = |size: Scope| match (&size, self.question().shape()) {
            (Scope::Board(_) | Scope::Strip(_), None) => vec![format!(" --size {size}")],
            (_, Some(_)) | (Scope::All, _) => Vec::new(),
        };
        let mut options = match question {
            Question::Inspect(_) | Question::Shaped(..) | Question::List(_) => Vec::new(),
            _ => size(question.size()),
        };
        match question {
            Question::Fixed(_)
            | Question::Weights(..)
            | Question::Formulas(_)
            | Question::Strip(..)
            | Question::Bounded
            | Question::Ssat(_) => {}
            Question::Game { size: _, players, from } => {
                options.extend((*players > 2).then(|| format!(" --players {players}")));
                options.extend(from.iter().map(|from| format!(" --from {from}")));
            }
            Question::Inspect(matrix) => options.push(format!(" --matrix {matrix}")),
            Question::Query(_, goal) => {
                options.extend(goal.weight().map(|w| format!(" --weight {w}")))
            }
            Question::Shaped(shape, question) => {
                let copies = if shape.copies() == Copies::Inside { "inside" } else { "anywhere" };
                options.push(format!(" --cells {} --copies {copies}", shape.cells()));
                options.extend(self.options(question));
            }
            Question::List(question) => {
                options.extend(self.options(question));
                options.push(" --list".into());
            }
        }
        options
    }
}
