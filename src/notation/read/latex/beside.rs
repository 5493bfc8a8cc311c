//! What stands beside a matrix in LaTeX. Delimiters, names and sentences change nothing; an
//! exponent, a factor or an operator is refused.

use std::iter;

use crate::error::Result;
use crate::notation::read::around::CHANGES;
use crate::notation::read::entry::is_row;
use crate::notation::read::prose::{ends_in_operation, identifiers, is_operation};
use crate::notation::read::source::{Source, first_line, has_blank_line, lines};

/// How far from a matrix its neighbours are looked for.
const REACH: usize = 64;
const DRESSING: &str = r"\left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \Biggl \Biggr
    ( ) [ ] { } | \, \; \! \: ~ \displaystyle \textstyle \scriptstyle \small \footnotesize \scriptsize
    \tiny \large \normalsize \ensuremath \boxed \centering \noindent \lbrack \rbrack \langle \rangle";
const SPACING: &str = r"\\ & \quad \qquad \hfill \hspace \newline \par";
const BOUNDARIES: &str = r"$ \[ \] \( \) = : , ; . \{ \} \begin \end \label \tag \caption \text \mbox \textrm
    \item \colon \scalebox \resizebox \coloneqq \equiv \nonumber \notag \newcommand \renewcommand \def \in \notin \neq \to \mapsto
    \rightarrow \subseteq \prec \preceq \le \leq \vspace \setlength \section \subsection \documentclass";
const OPERATORS: &str =
    r"+ - * / ^ ' \times \cdot \otimes \oplus \odot \circ \top \lor \land \vee \wedge \neg";

fn among(list: &str, token: &str) -> bool {
    list.split_ascii_whitespace().any(|item| item == token)
}

/// Commands, words and single signs. A command such as `\text` comes without its arguments.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        text = text.trim_start();
        let mut symbols = text.chars();
        let (first, second) = (symbols.next()?, symbols.next());
        let start = usize::from(first == '\\');
        let length =
            match text[start..].find(|c: char| !c.is_alphabetic()).unwrap_or(text.len() - start) {
                0 if start == 1 => 1 + second.map_or(0, char::len_utf8),
                0 => first.len_utf8(),
                letters => start + letters,
            };
        let token = &text[..length];
        text = &text[length..];
        if token.len() > 2
            && token.starts_with('\\')
            && (among(BOUNDARIES, token) || token == r"\hspace")
        {
            let math = token == r"\begin" || token == r"\end";
            let argument = text
                .strip_prefix('{')
                .and_then(|rest| rest.get(..rest.bytes().take(400).position(|b| b == b'}')?));
            if let Some(argument) = argument.filter(|argument| {
                !argument.contains('$') && (math || !ends_in_operation(argument))
            }) {
                text = &text[argument.len() + 2..];
                if token == r"\setlength" {
                    text = text.split_once('}').map_or(text, |(_, rest)| rest);
                }
            }
        }
        Some(token)
    })
    .filter(|token| !token.trim_start_matches('\\').trim().is_empty() || *token == r"\\")
}

/// Follows the text between matrices, and whether it is in a formula.
#[derive(Default)]
pub(super) struct Beside {
    in_formula: bool,
}

impl Beside {
    /// Judges the text that follows one matrix, precedes another, or both.
    pub fn judge(
        &mut self,
        source: Source,
        gap: &str,
        follows: bool,
        precedes: bool,
    ) -> Result<()> {
        let was_in_formula = self.in_formula;
        let mut last = std::collections::VecDeque::new();
        for token in tokens(gap) {
            source.poll()?;
            let display = || {
                ["{equation", "{align", "{gather", "{display", "{multline", "{math", "{eqnarray"]
                    .iter()
                    .any(|name| source.after(token).starts_with(name))
            };
            self.in_formula = match token {
                "$" if source.before(token).ends_with('$') => self.in_formula,
                "$" => !self.in_formula,
                r"\[" | r"\(" => true,
                r"\]" | r"\)" => false,
                r"\begin" | r"\end" if display() => token == r"\begin",
                _ => self.in_formula,
            };
            last.push_front(token);
            last.truncate(REACH);
        }
        let refuse = |token: &str, place: &str| {
            Err(source.refusal(token, format_args!("{place} the matrix, and {CHANGES}")))
        };
        let after = Side { source, edge: &gap[..0], in_formula: was_in_formula };
        if follows && let Some(token) = after.culprit(tokens(gap).take(REACH)) {
            return refuse(source.span(token, gap), "follows");
        }
        let before = Side { source, edge: &gap[gap.len()..], in_formula: self.in_formula };
        if precedes && let Some(token) = before.culprit(last.iter().copied()) {
            return refuse(token, "comes before");
        }
        let touching = tokens(gap).all(|token| among(DRESSING, token));
        if follows && precedes && touching && (self.in_formula || !gap.contains('\n')) {
            return Err(source.refusal(
                source.after(gap),
                "makes a product with the matrix before it; put a comma between them",
            ));
        }
        match lines(gap).find(|line| holds_entries(line)) {
            Some(row) => Err(source.refusal(row, "stands outside the LaTeX matrices")),
            None => Ok(()),
        }
    }
}

/// Whether a line without LaTeX could belong to a matrix in another form.
fn holds_entries(line: &str) -> bool {
    let binary = identifiers(line).filter(|word| word.bytes().all(|b| b"01".contains(&b))).count();
    let mostly = binary > 3 || (binary > 1 && 2 * binary >= identifiers(line).count());
    !line.contains(['\\', '$', '&', '_', '^']) && (mostly || (binary > 0 && is_row(line)))
}

/// The text's last line, or the end of a long one.
fn end_of_line(text: &str) -> &str {
    let symbols = text.char_indices().rev().take(200).take_while(|&(_, symbol)| symbol != '\n');
    &text[symbols.last().map_or(text.len(), |(at, _)| at)..]
}

struct Side<'a> {
    source: Source<'a>,
    /// Where the matrix ends or begins.
    edge: &'a str,
    in_formula: bool,
}

impl<'a> Side<'a> {
    /// The token that acts on the matrix, if any does. They come nearest first.
    fn culprit(&self, tokens: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let mut apart = false;
        for token in tokens {
            let backwards = token.as_ptr() < self.edge.as_ptr();
            let way = if backwards {
                self.source.between(token, self.edge)
            } else {
                self.source.between(self.edge, token)
            };
            let word = token.chars().all(char::is_alphabetic) && token.len() > 1;
            let line = end_of_line(self.source.before(token));
            let defines = backwards && (line.contains(r"\newcommand") || line.contains(r"\def"));
            // A line of prose may begin or end with any sign.
            let ahead = self.source.after(&token[..0]);
            let beyond = if backwards {
                line
            } else {
                first_line(ahead.char_indices().nth(200).map_or(ahead, |(end, _)| &ahead[..end]))
            };
            let titled = !beyond.contains('\\')
                && identifiers(beyond).any(|word| word.len() > 2 && !is_operation(word))
                && !(word && backwards);
            let applied = backwards && way.starts_with(['(', '{', '}']) && !way.contains('\n');
            let size = token == "_"
                && self
                    .source
                    .after(token)
                    .split('}')
                    .next()
                    .is_some_and(|s| s.contains(r"\times"));
            match token {
                _ if has_blank_line(way) && !among(OPERATORS, token) => return None,
                _ if among(BOUNDARIES, token)
                    || size
                    || (defines && way.trim_start().starts_with(['}', '{'])) =>
                {
                    return None;
                }
                _ if among(SPACING, token) => apart = true,
                _ if among(DRESSING, token) => {}
                "ex" | "sat" | r"\ex" | r"\sat" => return None,
                _ if titled && !self.in_formula && way.contains('\n') => return None,
                _ if among(OPERATORS, token) || is_operation(token.trim_start_matches('\\')) => {
                    return Some(token);
                }
                "of" if backwards && ends_in_operation(self.source.span(line, token)) => {
                    return Some(token);
                }
                _ if apart
                    || (!self.in_formula
                        && ((word && !applied)
                            || (way.contains('\n') && !way.contains(['{', '('])))) =>
                {
                    return None;
                }
                _ => return Some(token),
            }
        }
        None
    }
}
