//! The grammar of a whole text: matrices, and the titles, headings and gaps between them.

use std::collections::HashSet;
use std::mem::take;

use itertools::Itertools;

use super::blocks::{Blocks, Columns};
use super::grid::Grid;
use super::line::{Class, Line, Lines};
use super::table::Layout;
use super::{Outcome, Readings, Source, Tokens, before, drawing, indent, inline, list, prose};
use crate::error::Result;
use crate::matrix::{Board, Matrix};

pub(super) fn read(source: &Source) -> Outcome {
    let (lines, (blocks, names, next)) = (Lines::new(source, source.text), Default::default());
    let mut document = Document { source, lines, blocks, names, next };
    while let Some(line) = document.lines.next() {
        source.pace(line.whole.len())?;
        document.line(line)?;
        document.next.after = line.class;
    }
    document.whole(Vec::new())?;
    Ok(document.blocks.found)
}

struct Document<'a> {
    source: &'a Source<'a>,
    lines: Lines<'a>,
    blocks: Blocks<'a>,
    /// The variables that hold a matrix.
    names: HashSet<&'a str>,
    next: Next<'a>,
}

/// What the text since the last matrix says of the next.
#[derive(Default)]
struct Next<'a> {
    /// The kind of the line above.
    after: Class,
    heading: Option<&'a str>,
    /// A line of text that may yet prove to be a header.
    above: &'a str,
    sized: Option<(&'a str, Board)>,
    columns: Option<(usize, usize)>,
    /// Whether a family in the inline notation may go on.
    inline: bool,
}

impl<'a> Document<'a> {
    fn line(&mut self, line: Line<'a>) -> Result<()> {
        let (source, whole) = (self.source, line.whole);
        prose::require_rows(source, whole)?;
        match line.class {
            Class::Gap if whole.starts_with(prose::OCTAVE_NAME) => self.next.heading = Some(whole),
            Class::Gap | Class::Hollow | Class::Joint => {}
            Class::Slashes => source.refuse(whole, "has no layer above it")?,
            Class::Row => self.rows(line)?,
            Class::Text => self.text(line)?,
            Class::List if prose::is_answered(whole, self.lines.rest) => {}
            Class::List => self.statements(line)?,
            Class::Inline => self.inline(line.body)?,
        }
        Ok(())
    }

    fn text(&mut self, line: Line<'a>) -> Result<()> {
        self.pass_above()?;
        let (text, size) = (prose::without_comment(line.whole), prose::size(line.whole));
        self.next.inline = false;
        if let Some(range) = prose::column_range(text) {
            self.next.columns = Some(range);
        } else if prose::is_item(text) {
            self.next.heading = Some(text);
        } else if size.is_some() || prose::is_heading(text) {
            self.next.heading = Some(text);
            self.next.sized = size.map(|size| (text, size)).or(self.next.sized.take());
            let said = if prose::has_prompt(text) { line.body } else { text };
            prose::require_title(self.source, said.trim_end_matches([' ', '=', ':']), &self.names)?;
        } else {
            self.next.above = text;
        }
        Ok(())
    }

    /// Passes over the last line of text, which is no header.
    fn pass_above(&mut self) -> Result<()> {
        prose::require_title(self.source, take(&mut self.next.above), &self.names)
    }

    fn inline(&mut self, text: &str) -> Result<()> {
        self.whole(inline::read(self.source, text).map_err(|e| self.source.locate(text, e))?)?;
        self.next.inline = true;
        Ok(())
    }

    /// Expressions in brackets, to the end of the line on which one ends.
    fn statements(&mut self, line: Line<'a>) -> Result<()> {
        let source = self.source;
        if let Some((family, rest)) = drawing::listed(source.onward(line.whole)) {
            self.lines.rest = rest;
            return self.whole(family);
        }
        let (mut label, mut tokens) = (line.label, Tokens(source.onward(line.body)));
        let mut parted = true;
        while parted && list::starts(tokens.0) {
            let (at, (readings, is_row)) = (tokens.0, list::read(source, &mut tokens)?);
            self.name(label, !is_row && self.next.after != Class::Row);
            self.block(readings, Columns::default(), at)?;
            parted = tokens.eat(";;") || tokens.eat(";") || tokens.eat(",");
            label = prose::label(tokens.0);
            tokens.0 = &tokens.0[label.len()..];
        }
        let note = prose::without_comment(Tokens(source.onward(label)).skip_line()).trim();
        self.lines.rest = &tokens.0[tokens.0.find('\n').unwrap_or(tokens.0.len())..];
        match note {
            "" | "." | ":" | "$" | ">" => Ok(()),
            _ if prose::starts_comment(note) => Ok(()),
            _ if parted => prose::require_title(source, note, &self.names),
            _ => source.operation(note.trim_start_matches('.'), "follows"),
        }
    }

    /// Notes the label of a matrix, which shows that it is new, unless that is known anyway.
    fn name(&mut self, label: &'a str, is_new: bool) {
        let name = Tokens(label).filter(|token| token.starts_with(char::is_alphabetic)).last();
        self.names.extend(name.filter(|_| label.ends_with(['=', '-'])));
        if !matches!(label.trim(), "" | ">") || is_new && self.next.heading.is_none() {
            self.next.heading = Some(label);
        }
    }

    /// The rows from this line on, as one block or as several.
    fn rows(&mut self, first: Line<'a>) -> Result<()> {
        let (source, mut hollow) = (self.source, self.next.after == Class::Hollow);
        let (cuts, label) = self.lines.run(first, &mut hollow)?;
        let text = before(cuts[0], self.lines.rest);
        let below = self.lines.clone().map(|line| line.class).find(|&class| class != Class::Gap);
        let is_word = |line: &str| line.trim().bytes().all(|byte| b"01".contains(&byte));
        if (self.next.inline || below == Some(Class::Inline)) && text.lines().all(is_word) {
            return text.split_whitespace().try_for_each(|row| self.inline(row));
        }
        // So SymPy prints an exponent.
        if first.bracketed && indent(self.next.above) >= first.whole.trim_end().chars().count() {
            return source.operation(self.next.above, "stands above");
        }
        self.name(label, first.whole.trim_start().starts_with('⎡'));
        // MATLAB and Octave leave a gap under the name, and number no lines.
        let is_name = |heading: &str| heading.ends_with('=') || heading.starts_with('#');
        let is_named = self.next.after == Class::Gap && self.next.heading.is_some_and(is_name);
        let numbered = self.next.columns.is_none() && label.is_empty() && !is_named;
        let layout = Layout { numbered, hollow, bare: first.bracketed, ..Layout::default() };
        for block in cuts.iter().tuple_windows().map(|(start, end)| before(start, end)) {
            let grid = Grid { lines: Lines::new(source, block), layout };
            let (readings, columns) = grid.read(&mut self.next.above)?;
            self.block(readings, columns, block)?;
        }
        Ok(())
    }

    /// Adds matrices that can be no part of another.
    fn whole(&mut self, matrices: Vec<Matrix>) -> Result<()> {
        self.pass_above()?;
        self.blocks.close(self.source)?;
        self.blocks.found.extend(matrices);
        self.next = Next::default();
        Ok(())
    }

    fn block(&mut self, mut readings: Readings, mut columns: Columns, at: &'a str) -> Result<()> {
        self.pass_above()?;
        let (source, next) = (self.source, take(&mut self.next));
        if let Some((line, size)) = next.sized.filter(|_| next.columns.is_none()) {
            readings.require_size(source, line, &size);
        }
        let matrices = readings.choose(source, at)?;
        if matrices.len() > 1 {
            return self.whole(matrices);
        }
        columns.numbers = next.columns.or(columns.numbers);
        let is_first = next.columns.is_none_or(|(first, _)| first < 2);
        let cause = "starts a later group of columns; they should start at column 1";
        source.require(is_first || self.blocks.goes_on_with(columns), at, cause)?;
        columns.are_new = next.heading.is_some_and(|heading| !prose::heads_a_part(heading));
        self.blocks.begin(source, at, columns)?;
        self.blocks.groups.extend(matrices);
        Ok(())
    }
}
