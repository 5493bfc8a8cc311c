//! The grammar of LaTeX: the environments that hold a matrix, and the mathematics around them.

use super::line::{Class, classify};
use super::readings::layered;
use super::source::{Source, offset};
use super::table::{Layout, Table};
use super::token::{Kind, Token, Tokens};
use crate::error::{Result, require};
use crate::matrix::Matrix;

const MATH: [&str; 7] =
    ["equation", "align", "gather", "displaymath", "math", "multline", "eqnarray"];

fn is_matrix(environment: &str) -> bool {
    let name = environment.trim_end_matches('*');
    name.ends_with("matrix") || name.ends_with("Matrix") || matches!(name, "array" | "tabular")
}

pub(super) fn has_matrix(text: &str) -> bool {
    let mut starts = text.split(r"\begin").skip(1);
    text.contains('\\') && starts.any(|rest| argument(&mut Tokens(rest)).is_some_and(is_matrix))
}

/// Commands that only make room, or change the size or the face of what follows.
fn is_space(command: &str) -> bool {
    let named = "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr small \
        tiny footnotesize scriptsize displaystyle textstyle scriptstyle centering ensuremath \
        mathbf textbf boldsymbol bm bf mathrm mathtt texttt nonumber notag";
    matches!(command, "~" | r"\ " | r"\," | r"\;" | r"\:" | r"\!" | "\\\n")
        || command
            .strip_prefix('\\')
            .is_some_and(|name| named.split(' ').any(|known| known == name))
}

/// Passes a group in braces, and gives what is inside.
fn argument<'a>(tokens: &mut Tokens<'a>) -> Option<&'a str> {
    tokens.eat("{").then_some(())?;
    let (inside, mut depth) = (tokens.0, 1);
    while depth > 0 {
        let token = tokens.next()?;
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
    }
    Some(&inside[..inside.len() - tokens.0.len() - 1])
}

/// Passes an option in square brackets.
fn option(tokens: &mut Tokens) {
    if tokens.0.starts_with('[') && tokens.0.bytes().take(64).any(|byte| byte == b']') {
        tokens.until("]");
    }
}

/// What stands last before the place that is being read.
#[derive(Clone, Copy)]
enum Before<'a> {
    Nothing,
    /// A name or a number, which room or a new line would part from a matrix.
    Operand(&'a str),
    Operator(&'a str),
    Matrix,
    /// A matrix and some room, after which only an operator still applies to it.
    Room,
}

struct Group<'a> {
    /// What stands before the opening bracket, and so applies to all within.
    applied: Option<&'a str>,
    /// The matrices that were found before it.
    known: usize,
}

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Vec<Matrix>> {
    let (mut tokens, mut pacer) = (Tokens(source.text), source.stop.pacer());
    let (mut found, mut groups) = (Vec::new(), Vec::<Group>::new());
    let (mut before, mut in_math) = (Before::Nothing, false);
    require_no_rows(source, tokens.0)?;
    while let Some(token) = tokens.next() {
        pacer.spend(1)?;
        let applied = match before {
            Before::Operand(text) | Before::Operator(text) => Some(text),
            Before::Matrix => Some(token.text),
            Before::Nothing | Before::Room => groups.last().and_then(|group| group.applied),
        };
        let roomy = match before {
            Before::Matrix | Before::Room => Before::Room,
            Before::Operator(_) => before,
            Before::Nothing | Before::Operand(_) => Before::Nothing,
        };
        before = match token.text {
            "%" => {
                tokens.skip_line();
                before
            }
            "#" if !in_math => {
                tokens.skip_line();
                before
            }
            "\n" if in_math => before,
            "\n" => {
                require_no_rows(source, tokens.0)?;
                if tokens.ahead().ends_line() { Before::Nothing } else { roomy }
            }
            r"\quad" | r"\qquad" | r"\\" | "&" | r"\hfill" => roomy,
            r"\hspace" | r"\vspace" => argument(&mut tokens).map_or(before, |_| roomy),
            "$" | r"\[" | r"\]" | r"\(" | r"\)" => {
                in_math =
                    if token.text == "$" { !in_math } else { token.text.ends_with(['[', '(']) };
                let _ = token.text == "$" && tokens.0.starts_with('$') && tokens.eat("$");
                groups.clear();
                Before::Nothing
            }
            r"\begin" | r"\end" => match argument(&mut tokens).unwrap_or_default() {
                name if is_matrix(name) && token.text == r"\begin" => {
                    if let Some(applied) = applied {
                        return Err(source.operation(applied, "comes before"));
                    }
                    found.extend(environment(source, &mut tokens, token, name)?);
                    Before::Matrix
                }
                name if MATH.contains(&name.trim_end_matches('*')) => {
                    in_math = token.text == r"\begin";
                    Before::Nothing
                }
                _ => {
                    option(&mut tokens);
                    roomy
                }
            },
            r"\label" | r"\tag" | r"\caption" | r"\newcommand" | r"\renewcommand" => {
                let _ = argument(&mut tokens).is_some() || tokens.next().is_some();
                roomy
            }
            r"\text" | r"\mbox" | r"\textrm" if is_conjunction(&tokens) => {
                argument(&mut tokens);
                Before::Nothing
            }
            r"\left" | r"\right" if tokens.eat(".") => before,
            text if is_space(text) => before,
            "(" | "[" | "{" | r"\{" | r"\langle" if !matches!(before, Before::Matrix) => {
                require!(groups.len() < 10_000, Limit, "the brackets nest too deeply");
                groups.push(Group { applied, known: found.len() });
                Before::Nothing
            }
            ")" | "]" | "}" | r"\}" | r"\rangle" => match groups.pop() {
                Some(Group { known, .. }) if known < found.len() => {
                    if token.text == r"\rangle" {
                        let unlike =
                            || Err(source.refusal(token.text, "ends layers of unlike sizes"));
                        let matrix = layered(&found.split_off(known)).unwrap_or_else(unlike)?;
                        found.push(matrix);
                    }
                    Before::Matrix
                }
                _ if matches!(before, Before::Matrix) => before,
                group => {
                    Before::Operand(group.and_then(|group| group.applied).unwrap_or(token.text))
                }
            },
            "," | "." | ";" | ":" | "=" | r"\coloneqq" | r"\colon" => Before::Nothing,
            text => {
                let is_operator = token.kind == Kind::Sign || is_operator(text);
                if matches!(before, Before::Matrix) || is_operator && matches!(before, Before::Room)
                {
                    return Err(source.operation(source.onward(text), "follows"));
                }
                if is_operator { Before::Operator(text) } else { Before::Operand(text) }
            }
        };
    }
    Ok(found)
}

/// Whether `{and}` or the like comes next.
fn is_conjunction(tokens: &Tokens) -> bool {
    let mut inside = tokens.clone().skip(1).take(3).map(|token| token.text);
    inside.find(|text| !matches!(*text, "and" | "or" | ",")) == Some("}")
}

fn is_operator(command: &str) -> bool {
    let names = ["times", "otimes", "oplus", "ominus", "odot", "cdot", "circ", "ast", "neg"];
    command.strip_prefix('\\').is_some_and(|name| names.contains(&name))
}

/// Refuses a line outside the environments that holds a matrix in another form.
fn require_no_rows(source: &Source, text: &str) -> Result<()> {
    let line = classify(Tokens(text).skip_line(), "", |_| true);
    let has_entries =
        || line.body.contains(['0', '1', 'x', '•']) && !line.body.contains(['\\', '$']);
    if matches!(line.class, Class::Row | Class::Inline | Class::List) && has_entries() {
        return Err(
            source.refusal(line.whole, "stands beside LaTeX; write all matrices in one form")
        );
    }
    Ok(())
}

/// A space keeps two symbols in one cell from passing for one entry.
fn append(cell: &mut String, text: &str) {
    if !cell.is_empty() && !text.is_empty() {
        cell.push(' ');
    }
    cell.push_str(text);
}

/// The matrix in an environment, of which the tokens have passed the name.
fn environment<'a>(
    source: &Source,
    tokens: &mut Tokens<'a>,
    begin: Token<'a>,
    name: &str,
) -> Result<Vec<Matrix>> {
    let (at, is_table) = (source.onward(begin.text), matches!(name, "array" | "tabular"));
    option(tokens);
    if is_table {
        argument(tokens);
    }
    let mut layout = Layout { typeset: true, bare: !is_table, ..Layout::default() };
    let (mut table, mut cell, mut pacer) = (Table::default(), String::new(), source.stop.pacer());
    let (mut rows, mut begun) = (0, false);
    loop {
        pacer.spend(1)?;
        let token = tokens.advance();
        match token.text {
            "" => return Err(source.refusal(at, "never ends")),
            "&" | r"\\" | r"\cr" | r"\end" => {
                // A last `\\` starts no row.
                if token.text != r"\end" || begun {
                    table.at = offset(source.text, token.text);
                    table.push(&cell);
                    cell.clear();
                    begun = token.text == "&";
                    if !begun {
                        table.end_row();
                        rows += 1;
                        option(tokens);
                    }
                }
                if token.text == r"\end" {
                    break;
                }
            }
            text if token.kind == Kind::Word => {
                append(&mut cell, text);
                begun = true;
            }
            "\n" | r"\hline" | r"\hdashline" | r"\bottomrule" => {}
            "%" => drop(tokens.skip_line()),
            r"\toprule" => layout.numbered = true,
            r"\midrule" => layout.headed |= rows == 1,
            r"\begin" => {
                return Err(source.refusal(
                    source.onward(token.text),
                    "stands within a matrix; write one matrix",
                ));
            }
            r"\cline" | r"\noalign" => drop(argument(tokens)),
            r"\color" | r"\textcolor" | r"\cellcolor" | r"\phantom" | r"\hphantom" | r"\hspace" => {
                option(tokens);
                argument(tokens);
                begun = true;
            }
            text => {
                let text = match text {
                    r"\bullet" | r"\times" | r"\ast" | r"\star" | r"\blacksquare"
                    | r"\textbullet" => "•",
                    r"\cdot" | r"\circ" | r"\square" | r"\cdotp" => "·",
                    "{" | "}" | "$" | r"\underline" | r"\boxed" | r"\text" | r"\quad" => "",
                    _ if is_space(text) => "",
                    _ => text,
                };
                append(&mut cell, text);
                begun = true;
            }
        }
    }
    if argument(tokens) != Some(name) {
        return Err(source.refusal(at, "never ends"));
    }
    table.readings(source, at, layout).choose(source, at)
}
