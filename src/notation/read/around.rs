//! The text before, between and after matrices. A title or a note is passed over. Text that would
//! make another matrix of the one that is written is refused.

use rustc_hash::FxHashSet;

use super::entry;
use super::prose::{self, identifiers, is_operation, without_prompt};
use super::source::{Source, balance, indent, offset};
use crate::error::Result;
use crate::matrix::Matrix;

pub(super) const CHANGES: &str = "could change the matrix; write out the matrix that is meant";
const OPERATORS: [char; 14] =
    ['+', '-', '*', '/', '^', '@', '~', '!', '&', '\\', '−', '⊗', '⋅', '¬'];

pub(super) struct Around<'a> {
    source: Source<'a>,
    /// The latest line of text, unless a matrix has come since.
    above: Option<&'a str>,
    /// The line that left a bracket open, and how many are.
    unclosed: Option<(&'a str, isize)>,
    follows_matrix: bool,
    /// The variables that matrices were assigned to.
    names: FxHashSet<&'a str>,
    /// A heading that gives the next matrix's size.
    sized: Option<&'a str>,
}

impl<'a> Around<'a> {
    pub fn new(source: Source<'a>) -> Self {
        let names = FxHashSet::default();
        Self { source, above: None, unclosed: None, follows_matrix: false, names, sized: None }
    }

    /// Passes over a line of text.
    pub fn pass(&mut self, line: &'a str) -> Result<()> {
        self.source.poll()?;
        if let Some(cause) = prose::warning(line) {
            return Err(self.source.refusal(line, cause));
        }
        let text = without_prompt(line);
        if (self.follows_matrix && continues(text)) || self.alters_variable(text) {
            return Err(self.source.refusal(line, CHANGES));
        }
        let (opener, open) = self.unclosed.unwrap_or((line, 0));
        let open = open + balance(text, b"([", b")]");
        self.unclosed = (open > 0).then_some((opener, open));
        self.sized = prose::stated_size(line).map(|_| line).or(self.sized);
        (self.above, self.follows_matrix) = (Some(line), false);
        Ok(())
    }

    /// Judges the text above a matrix, whose first line this is.
    pub fn begin(&mut self, first_line: &str) -> Result<()> {
        let applies = |line: &&str| {
            let text = without_prompt(line);
            // SymPy and Maple draw an exponent on the line above.
            let exponent =
                text.chars().count() <= 2 && indent(line) >= first_line.trim_end().chars().count();
            let decorated = text.chars().next() == text.chars().next_back() && text.len() > 1;
            exponent
                || (text.ends_with(OPERATORS)
                    && !text.ends_with("<-")
                    && !decorated
                    && !text.ends_with("import *")
                    && !is_address(text)
                    && !is_exclamation(text))
                || (prose::ends_in_operation(text) && !prose::has_prompt(line))
        };
        match self.unclosed.map(|(line, _)| line).or(self.above.take().filter(applies)) {
            Some(line) => Err(self
                .source
                .refusal(line, format_args!("comes before the matrix, and {CHANGES}"))),
            None => Ok(()),
        }
    }

    /// Judges what stands before a matrix on its line. `flat` says that the matrix is one list.
    pub fn lead(&mut self, lead: &'a str, flat: bool) -> Result<()> {
        let text = without_prompt(lead);
        let assigned = ["<-", "->", ":=", "="].iter().find_map(|sign| text.strip_suffix(sign));
        let label = assigned.or(text.strip_suffix(':')).filter(|label| {
            !label.ends_with(OPERATORS)
                && !label.ends_with(['=', '<', '>', '|', '.', '%'])
                && balance(label, b"([{", b")]}") == 0
        });
        let Some(label) = label.map(str::trim) else {
            let listed = is_bullet(text) && lead.ends_with(' ') && !flat;
            return match text.is_empty() || listed || (lead.ends_with(' ') && introduces(text)) {
                true => Ok(()),
                false => Err(self
                    .source
                    .refusal(text, format_args!("comes before the matrix, and {CHANGES}"))),
            };
        };
        // As in `A = B = …`, or after a prompt such as `Out[1]:`.
        let label = label
            .rsplit_once('=')
            .or(label.rsplit_once("]: "))
            .map_or(label, |(_, last)| last.trim());
        let (name, index) = label.split_at(label.find(['[', '(']).unwrap_or(label.len()));
        let declared = name.trim().contains(' ') || name == "Out";
        let numbers_row = name.to_lowercase().starts_with("row") && !name.starts_with("rows")
            || name.parse::<usize>().is_ok();
        let part = !index.is_empty()
            && !declared
            && (flat || index.contains(':') || self.names.contains(name));
        if part || (flat && numbers_row) {
            return Err(self.source.refusal(text, "gives only a part of a matrix; write it whole"));
        }
        if assigned.is_some() && index.is_empty() {
            self.names.extend(identifiers(name).next_back());
        }
        Ok(())
    }

    /// Notes the matrices that have just been read.
    pub fn end(&mut self, found: &[Matrix]) -> Result<()> {
        self.follows_matrix = true;
        let Some(line) = self.sized.take() else { return Ok(()) };
        match found {
            [only]
                if prose::stated_size(line).is_some_and(|sides| sides == only.board().sides()) =>
            {
                Ok(())
            }
            [only] => {
                Err(self.source.refusal(line, format_args!("heads a {} matrix", only.board())))
            }
            _ => Err(self.source.refusal(line, "heads several matrices")),
        }
    }

    /// Whether a statement assigns to a matrix's variable, or turns or complements it.
    fn alters_variable(&self, text: &str) -> bool {
        if self.names.is_empty() {
            return false;
        }
        let code = text.contains(['(', '[', '=', '/', '@']) && !text.ends_with('.');
        let operates = code && identifiers(text).any(is_operation);
        identifiers(text).filter(|word| self.names.contains(word)).any(|name| {
            let at = offset(text, name);
            let (before, touching) = (text[..at].trim_end(), &text[at + name.len()..]);
            let after = touching.trim_start();
            let member = touching
                .strip_prefix('.')
                .and_then(|rest| identifiers(rest).next().filter(|_| !rest.starts_with(' ')));
            let inspects = member.is_some_and(|m| {
                ["shape", "sum", "nrows", "ncols", "rank", "tolist", "str"].contains(&m)
            });
            let displays = after
                .strip_prefix("//")
                .is_some_and(|f| f.trim_end_matches([' ', ';']).ends_with("Form"));
            let assigns = before.is_empty()
                && (touching.starts_with(['[', '('])
                    || after.starts_with(['=', '<', ':']) && !after.starts_with(": ")
                    || after.starts_with(OPERATORS)
                    || member.is_some());
            let turned = member == Some("T")
                || touching.starts_with(".'")
                || touching.starts_with('^')
                || (touching.starts_with('\'')
                    && !touching[1..].starts_with('s')
                    && !before.ends_with('\''))
                || before
                    .strip_suffix("t(")
                    .is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
            (assigns && !inspects && !displays)
                || turned
                || operates
                || before.ends_with(['~', '!', '-'])
        })
    }
}

/// Whether a line goes on with the expression above it.
fn continues(text: &str) -> bool {
    let rest = text.trim_start_matches(OPERATORS).trim_start();
    // A bullet or a footnote has words after its sign.
    let wordy = identifiers(rest)
        .any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 2)
        && !identifiers(rest).take(1).any(is_operation)
        && !text.starts_with("//")
        && !rest.contains(['(', '[', '_']);
    let bullet = text.starts_with(['-', '*', '/']) && wordy;
    let only_operation =
        identifiers(text).take(2).map(is_operation).eq([true]) && !text.ends_with([':', '=']);
    let quoted = text.len() > 2 && text.ends_with('\'');
    (text.starts_with(OPERATORS) && !bullet)
        || (text.starts_with('.') && !(text.starts_with("...") && wordy))
        || text.starts_with([')', ']', '|', '%', 'ᵀ'])
        || (text.starts_with('\'') && !quoted)
        || only_operation
}

/// Whether the text ends in a web address or a comment of C, whose slash divides nothing.
fn is_address(text: &str) -> bool {
    text.ends_with("*/") || text.contains("://")
}

fn is_exclamation(text: &str) -> bool {
    text.strip_suffix('!').is_some_and(|rest| rest.ends_with(entry::is_letter))
}

/// The mark of an item in a list: `-`, `2.`, `2)` or `(b)`.
fn is_bullet(text: &str) -> bool {
    let counter = text.strip_suffix(['.', ')']).map(|rest| rest.trim_start_matches('('));
    text == "-"
        || counter
            .is_some_and(|c| (1..=3).contains(&c.len()) && c.chars().all(char::is_alphanumeric))
}

/// Whether these are words such as "the pattern is", which only present what follows.
fn introduces(text: &str) -> bool {
    let presenting = [
        "is", "be", "are", "matrix", "pattern", "patterns", "avoid", "avoids", "avoiding",
        "forbid", "consider", "return", "example", "witness", "input",
    ];
    let mut words = text
        .split_whitespace()
        .rev()
        .skip_while(|word| word.chars().count() == 1 && word.chars().all(char::is_alphabetic));
    text.chars().all(|c| c.is_alphanumeric() || " ,.:'".contains(c))
        && !identifiers(text).any(is_operation)
        // In Mathematica and Haskell, `B m` multiplies and `t m` applies a function.
        && (text.len() > 1 || text == "P")
        && words.next().is_none_or(|last| presenting.iter().any(|word| last.eq_ignore_ascii_case(word)))
}
