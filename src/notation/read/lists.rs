//! Nested lists, as Python, NumPy, Sage, Mathematica, MATLAB and Julia write them.

use itertools::Itertools;

use super::{entry, rows};
use crate::error::{Result, fail, require};
use crate::limits;
use crate::matrix::Matrix;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

pub(super) enum Tree {
    Entry(bool),
    /// A string that is a whole matrix, such as `"10/01"`.
    Inline(Matrix),
    List(Vec<Tree>),
}

impl Tree {
    fn depth(&self) -> usize {
        match self {
            Self::List(items) => 1 + items.first().map_or(0, Self::depth),
            _ => 0,
        }
    }

    pub fn matrix(&self) -> Result<Matrix> {
        let (depth, mut text) = (self.depth(), String::new());
        self.spell(depth, &mut text)?;
        if depth > 2 && matches!(self, Self::List(items) if items.len() == 1) {
            text += &"/".repeat(depth - 1);
        }
        text.parse()
    }

    fn spell(&self, depth: usize, text: &mut String) -> Result<()> {
        match self {
            Self::Entry(one) if depth == 0 => text.push(entry::digit(*one)),
            Self::List(items) if items.is_empty() => fail!(Input, "a list is empty"),
            Self::List(items) if depth > 0 => {
                for (index, item) in items.iter().enumerate() {
                    text.extend((1..depth).filter(|_| index > 0).map(|_| '/'));
                    item.spell(depth - 1, text)?;
                }
            }
            _ => fail!(Input, "the lists are not all nested to the same depth"),
        }
        Ok(())
    }
}

/// The matrices, or `None` if any brackets belong to a title.
pub(super) fn read(lines: &[String]) -> Result<Option<Vec<Matrix>>> {
    let text = lines.join("\n");
    // In `array([[1, 0]])` the round brackets are a call, but in `((1, 0), (0, 1))` they are lists.
    let mut kinds = [&OPENERS[..2], &OPENERS[..]].into_iter();
    let Some((openers, first)) = kinds.find_map(|kind| Some((kind, start(&text, kind)?))) else {
        return Ok(None);
    };
    let last = text.rfind(CLOSERS).map_or(text.len(), |at| at.max(first));
    let mut outside = text[..first].lines().chain(text[last..].lines().skip(1));
    if outside.any(rows::is_row) {
        return Ok(None);
    }
    let (mut parser, mut found) = (Parser { rest: &text, rows: 0 }, Vec::new());
    while let Some(at) = start(parser.rest, openers) {
        let (before, list) = parser.rest.split_at(at);
        require!(!before.lines().any(rows::is_row), Input, "only some rows are in brackets");
        parser = Parser { rest: list, rows: 0 };
        let mut trees = parser.siblings()?;
        if trees.len() > 1 && trees.iter().all(|tree| tree.depth() == 1 && !lists_matrices(tree)) {
            trees = vec![Tree::List(trees)];
        }
        let arguments = before.rsplit_once('(').map_or("", |(_, arguments)| arguments);
        let sized = arguments.contains(|c: char| c.is_ascii_digit()) || before.ends_with('c');
        require!(
            !sized || trees[0].depth() > 1,
            Input,
            "the entries come as one list, with the shape apart; write a list for each row"
        );
        parser.require_end()?;
        for tree in trees {
            match tree {
                Tree::List(items) if lists_matrices(&tree) => {
                    found.extend(
                        items.into_iter().map(listed_matrix).try_collect::<_, Vec<_>, _>()?,
                    );
                }
                _ => found.push(tree.matrix()?),
            }
        }
    }
    Ok(Some(found))
}

fn lists_matrices(tree: &Tree) -> bool {
    matches!(tree, Tree::List(items) if items.iter().any(|item| matches!(item, Tree::Inline(_))))
}

fn listed_matrix(item: Tree) -> Result<Matrix> {
    match item {
        Tree::Inline(matrix) => Ok(matrix),
        Tree::Entry(_) => Tree::List(vec![item]).matrix(),
        Tree::List(_) => item.matrix(),
    }
}

fn is_punctuation(symbol: char) -> bool {
    symbol.is_whitespace() || "[]{}()\"',;".contains(symbol)
}

/// Where the first list of entries begins.
fn start(text: &str, openers: &[char]) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find(openers)?;
        let opening = |c: char| c.is_whitespace() || OPENERS.contains(&c) || QUOTES.contains(&c);
        let inside = text[at..].trim_start_matches(opening);
        let word = inside.split(is_punctuation).next().unwrap_or_default();
        let row = !word.is_empty() && word.chars().all(|c| c == '/' || entry::symbol(c).is_some());
        // `In [1]:` and `Out[1]=` are prompts.
        let prompt = ["]:", "]="].iter().any(|end| inside[word.len()..].starts_with(end));
        // A bad first entry must not make a list look like text.
        let nested = text[at + 1..text.len() - inside.len()].contains(['[', '{']);
        let leads = text[..at].trim_end_matches([' ', '\t']).ends_with('\n') || at == 0;
        if (row || entry::value(word).is_some() || nested || leads) && !prompt {
            return Some(at);
        }
        from = text.len() - inside.len();
    }
}

struct Parser<'a> {
    rest: &'a str,
    /// How many rows have been read, for messages.
    rows: usize,
}

impl Parser<'_> {
    /// Lists that follow each other, such as Sage's rows.
    fn siblings(&mut self) -> Result<Vec<Tree>> {
        let mut trees = vec![self.list(1)?];
        loop {
            let next =
                self.rest.trim_start_matches(|c: char| c.is_whitespace() || ",;".contains(c));
            if !next.starts_with(OPENERS) {
                return Ok(trees);
            }
            self.rest = next;
            trees.push(self.list(1)?);
        }
    }

    /// Refuses such endings as `.T` or `.reshape(2, 3)`, which would change the matrix.
    fn require_end(&mut self) -> Result<()> {
        let line = self.rest.lines().next().unwrap_or_default();
        let tail = line.trim_matches(|c: char| c.is_whitespace() || "),;.".contains(c));
        let harmless = tail.is_empty() || (tail.starts_with("dtype") && !tail.contains(')'));
        let shown: String = tail.chars().take(30).collect();
        require!(harmless, Input, "`{}` follows the matrix; remove it", shown.escape_debug());
        self.rest = &self.rest[line.len()..];
        Ok(())
    }

    /// Reads the list whose opening bracket comes next.
    fn list(&mut self, depth: usize) -> Result<Tree> {
        let most = *limits::DIMENSIONS.end();
        require!(depth <= most, Limit, "the lists are nested beyond dimension {most}");
        let kind = OPENERS.iter().position(|&opener| self.rest.starts_with(opener)).unwrap_or(0);
        self.rest = &self.rest[1..];
        let (mut lists, mut rows, mut words) = (Vec::new(), Vec::new(), Vec::new());
        // Whether a comma has come since the last item, or no item has come.
        let mut awaited = true;
        loop {
            let Some(next) = self.rest.chars().next() else {
                fail!(Input, "a `{}` is never closed", OPENERS[kind]);
            };
            if OPENERS.contains(&next) {
                lists.push(self.list(depth + 1)?);
                awaited = false;
                continue;
            }
            if !is_punctuation(next) {
                let (word, rest) =
                    self.rest.split_at(self.rest.find(is_punctuation).unwrap_or(self.rest.len()));
                words.push(word);
                (self.rest, awaited) = (rest, false);
                continue;
            }
            self.rest = &self.rest[next.len_utf8()..];
            if next == ',' && std::mem::replace(&mut awaited, true) {
                return Err(entry::unfit(self.rows + 1, words.len() + 1, ""));
            }
            let closes = CLOSERS.contains(&next);
            require!(
                !closes || next == CLOSERS[kind],
                Input,
                "`{next}` closes a `{}`",
                OPENERS[kind]
            );
            // MATLAB ends a row at a line's end; Python may wrap a long one after a comma.
            let breaks = next == ';' || (next == '\n' && depth == 1 && !awaited);
            if (closes || breaks) && !words.is_empty() {
                rows.push(self.row(&std::mem::take(&mut words))?);
            }
            if closes {
                break;
            }
        }
        require!(lists.is_empty() || rows.is_empty(), Input, "a list mixes entries and lists");
        Ok(match rows.len() {
            0 => Tree::List(lists),
            1 => rows.remove(0),
            _ => Tree::List(rows),
        })
    }

    /// A row of entries, or else a list of rows or matrices that are written as words.
    fn row(&mut self, words: &[&str]) -> Result<Tree> {
        let spelled = |word: &&str| word.len() > 1 && word.bytes().all(|b| b"01/".contains(&b));
        let drawn = |word: &&str| {
            entry::value(word).is_none() && word.chars().all(|c| entry::symbol(c).is_some())
        };
        if words.iter().any(|word| spelled(word) && word.contains('/')) {
            return words.iter().map(|w| w.parse().map(Tree::Inline)).try_collect().map(Tree::List);
        }
        if words.iter().all(drawn) {
            let rows = words.iter().map(|word| self.entries(&entry::spread(word)));
            let mut rows: Vec<Tree> = rows.try_collect()?;
            return Ok(if rows.len() == 1 { rows.remove(0) } else { Tree::List(rows) });
        }
        self.entries(words)
    }

    fn entries(&mut self, words: &[&str]) -> Result<Tree> {
        self.rows += 1;
        let entry = |(column, word): (usize, &&str)| {
            entry::value(word).map(Tree::Entry).ok_or_else(|| entry::unfit(self.rows, column, word))
        };
        (1..).zip(words).map(entry).try_collect().map(Tree::List)
    }
}
