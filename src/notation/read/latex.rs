//! The grammar of LaTeX: the environments that hold a matrix, and the mathematics around them.

use super::blocks::joined;
use super::line::Lines;
use super::readings::LAYERS;
use super::table::{Layout, Table};
use super::token::{is_among, is_in_word};
use super::{Outcome, Source, Tokens, before};
use crate::error::Result;

const MATH: &str = "equation align gather displaymath math multline eqnarray";
const LINKS: [&str; 6] = ["{and}", "{ and }", "{or}", "{ or }", "{, }", "{, and }"];
/// Commands that only make room, or change the size or the face of what follows.
const SPACES: &str = "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr \
    small tiny footnotesize scriptsize displaystyle textstyle scriptstyle centering ensuremath \
    mathbf textbf boldsymbol bm bf mathrm mathtt texttt nonumber notag , ; : ! ";

fn is_command(list: &str, token: &str) -> bool {
    token.strip_prefix('\\').is_some_and(|name| is_among(list, name.trim()))
}

fn is_operator(token: &str) -> bool {
    !token.starts_with(|first| is_in_word(first) || first == '\\')
        || is_command("times otimes oplus ominus odot cdot circ ast neg", token)
}

fn is_matrix(environment: &str) -> bool {
    let name = environment.trim_end_matches('*');
    name.ends_with("matrix") || name.ends_with("Matrix") || matches!(name, "array" | "tabular")
}

pub(super) fn has_matrix(text: &str) -> bool {
    let mut starts = text.split(r"\begin").skip(1);
    text.contains('\\') && starts.any(|rest| Tokens(rest).group("{").is_some_and(is_matrix))
}

/// Passes an option in square brackets.
fn option(tokens: &mut Tokens) {
    if tokens.0.starts_with('[') && tokens.0.bytes().take(64).any(|byte| byte == b']') {
        tokens.until("]");
    }
}

/// What stands last before the place that is being read.
#[derive(Clone, Copy, PartialEq)]
enum Last<'a> {
    Nothing,
    /// A name or a number, which room or a new line would part from a matrix.
    Operand(&'a str),
    Operator(&'a str),
    Matrix,
    /// A matrix and some room, after which only an operator still applies to it.
    Room,
}

pub(super) fn read(source: &Source) -> Outcome {
    let (mut tokens, mut found) = (Tokens(source.text), Vec::new());
    // For each open bracket, what applies to all within, and how many matrices came before it.
    let (mut groups, mut last, mut in_math) = (Vec::new(), Last::Nothing, false);
    require_no_rows(source, tokens.0)?;
    while let Some(token) = tokens.next() {
        source.pace(token.len())?;
        let outer = groups.last().and_then(|&(applied, _)| applied);
        let (applied, after_room) = match last {
            Last::Nothing | Last::Room => (outer, last),
            Last::Operand(text) => (Some(text), Last::Nothing),
            Last::Operator(text) => (Some(text), last),
            Last::Matrix => (Some(token), Last::Room),
        };
        last = match token {
            "%" | "#" if token == "%" || !in_math => {
                tokens.skip_line();
                last
            }
            "\n" if !in_math => {
                require_no_rows(source, tokens.0)?;
                if tokens.clone().eat("\n") { Last::Nothing } else { after_room }
            }
            r"\quad" | r"\qquad" | r"\\" | "&" | r"\hfill" => after_room,
            _ if is_command("hspace vspace label tag caption newcommand renewcommand", token) => {
                tokens.group("{").or_else(|| tokens.next());
                after_room
            }
            "$" | r"\[" | r"\]" | r"\(" | r"\)" => {
                in_math = if token == "$" { !in_math } else { token.ends_with(['[', '(']) };
                tokens.0 = tokens.0.strip_prefix('$').filter(|_| token == "$").unwrap_or(tokens.0);
                groups.clear();
                Last::Nothing
            }
            r"\begin" | r"\end" => match tokens.group("{").unwrap_or_default() {
                name if is_matrix(name) && token == r"\begin" => {
                    applied.map_or(Ok(()), |applied| source.operation(applied, "comes before"))?;
                    found.extend(environment(source, &mut tokens, source.onward(token), name)?);
                    Last::Matrix
                }
                name => {
                    let is_math = is_among(MATH, name.trim_end_matches('*'));
                    in_math = if is_math { token == r"\begin" } else { in_math };
                    option(&mut tokens);
                    if is_math { Last::Nothing } else { after_room }
                }
            },
            r"\text" | r"\mbox" | r"\textrm" if LINKS.iter().any(|l| tokens.eat(l)) => {
                Last::Nothing
            }
            r"\left" | r"\right" if tokens.eat(".") => last,
            _ if matches!(token, "\n" | "~") || is_command(SPACES, token) => last,
            "(" | "[" | "{" | r"\{" | r"\langle" if last != Last::Matrix => {
                source.require(groups.len() < 10_000, token, "nests too deeply")?;
                groups.push((applied, found.len()));
                Last::Nothing
            }
            ")" | "]" | "}" | r"\}" | r"\rangle" => match groups.pop() {
                Some((_, known)) if known < found.len() && token == r"\rangle" => {
                    let matrix = joined(&found.split_off(known), LAYERS);
                    source.require(matrix.is_some(), token, "ends layers of unlike sizes")?;
                    found.extend(matrix.unwrap_or_default());
                    Last::Matrix
                }
                Some((_, known)) if known < found.len() => Last::Matrix,
                _ if last == Last::Matrix => last,
                _ => Last::Operand(outer.unwrap_or(token)),
            },
            "," | "." | ";" | ":" | "=" | r"\coloneqq" | r"\colon" => Last::Nothing,
            _ if last == Last::Matrix || last == Last::Room && is_operator(token) => {
                source.operation(source.onward(token), "follows")?
            }
            _ if is_operator(token) => Last::Operator(token),
            _ => Last::Operand(token),
        };
    }
    Ok(found)
}

/// Refuses a line outside the environments that holds a matrix in another form.
fn require_no_rows(source: &Source, text: &str) -> Result<()> {
    let Some(line) = Lines::new(source, Tokens(text).skip_line()).next() else { return Ok(()) };
    let is_plain = line.body.contains(['0', '1', 'x', '•']) && !line.body.contains(['\\', '$']);
    let cause = "stands beside LaTeX; write all matrices in one form";
    source.require(!(line.has_entries() && is_plain), line.whole, cause)
}

/// The matrix in the environment that starts `at`, of which the tokens have passed the name.
fn environment(source: &Source, tokens: &mut Tokens, at: &str, name: &str) -> Outcome {
    let (bare, numbered) = (!matches!(name, "array" | "tabular"), name == "tabular");
    let mut table = Table::new(at, Layout { typeset: true, bare, numbered, ..Layout::default() });
    option(tokens);
    _ = bare || tokens.group("{").is_some();
    // The first token of the cell, what the cell shows, and whether it has any token.
    let (mut start, mut cell, mut begun) = ("", "", false);
    while let Some(token) = tokens.next() {
        source.pace(token.len())?;
        match token {
            "0" | "1" if cell.is_empty() => (start, cell, begun) = (token, token, true),
            "&" => table.push(std::mem::take(&mut cell)),
            r"\\" | r"\cr" | r"\end" => {
                // A last `\\` starts no row.
                if std::mem::take(&mut begun) || table.column > 0 || token != r"\end" {
                    table.push(std::mem::take(&mut cell));
                    table.end_rows(1);
                }
                option(tokens);
                if token == r"\end" {
                    break;
                }
            }
            r"\begin" => source.refuse(source.onward(token), "stands within a matrix")?,
            "%" => drop(tokens.skip_line()),
            r"\cline" | r"\noalign" => drop(tokens.group("{")),
            r"\midrule" => table.layout.headed |= table.height == 1,
            "\n" | r"\hline" | r"\hdashline" | r"\toprule" | r"\bottomrule" => {}
            _ => match symbol(tokens, token) {
                "" => begun = true,
                symbol if cell.is_empty() => (start, cell, begun) = (token, symbol, true),
                _ => cell = before(source.onward(start), tokens.0),
            },
        }
    }
    source.require(tokens.group("{") == Some(name), at, "never ends")?;
    table.readings(source).choose(source, at)
}

/// What a token in a cell shows.
fn symbol<'a>(tokens: &mut Tokens, token: &'a str) -> &'a str {
    match token {
        "{" | "}" | "$" | "~" => "",
        _ if !token.starts_with('\\') => token,
        _ if is_command("bullet times ast star blacksquare textbullet", token) => "•",
        _ if is_command("cdot circ square cdotp", token) => "·",
        _ if is_command("color textcolor cellcolor phantom hphantom hspace", token) => {
            option(tokens);
            tokens.group("{").map_or(token, |_| "")
        }
        _ if is_command("underline boxed text quad", token) || is_command(SPACES, token) => "",
        _ => token,
    }
}
