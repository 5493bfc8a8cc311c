//! The grammar of a whole text: matrices, and the titles, headings and gaps between them.

use std::collections::HashSet;

use itertools::Itertools;

use super::grid::{Found, Grid};
use super::inline::{self, CELLS};
use super::line::{Class, Line, Lines};
use super::readings::{Readings, joined, layered};
use super::run::Run;
use super::source::{Source, indent};
use super::split::Splitter;
use super::token::Tokens;
use super::{Way, drawing, list, piles, prose, table};
use crate::error::{Result, require};
use crate::matrix::Matrix;

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Vec<Matrix>> {
    let mut document = Document::new(source);
    let mut pacer = source.stop.pacer();
    while let Some(line) = document.lines.next() {
        pacer.spend(line.whole.len() + 64)?;
        document.line(line)?;
    }
    document.pass_above()?;
    document.close()?;
    Ok(document.found)
}

struct Document<'a> {
    source: &'a Source<'a>,
    lines: Lines<'a>,
    splitter: Splitter,
    found: Vec<Matrix>,
    cells: usize,
    /// The variables that hold a matrix.
    names: HashSet<&'a str>,
    /// Blocks that nothing tells apart, and where the first starts.
    blocks: Vec<Matrix>,
    start: &'a str,
    /// The groups of columns of the last block, if a program has wrapped it.
    groups: Vec<Matrix>,
    last: Last,
    next: Next<'a>,
}

/// What is known of the matrix that was read last.
#[derive(Default)]
struct Last {
    class: Option<Class>,
    header: Option<[String; 2]>,
    /// The number of its last column, and whether more must follow.
    column: Option<usize>,
    continues: bool,
}

/// What the text since then says of the next.
#[derive(Default)]
struct Next<'a> {
    heading: Option<&'a str>,
    /// A line of text that may yet prove to be a header.
    above: Option<&'a str>,
    sized: Option<&'a str>,
    columns: Option<(usize, usize)>,
    hollow: bool,
    titled: bool,
    parted: bool,
}

impl<'a> Document<'a> {
    fn new(source: &'a Source<'a>) -> Self {
        Self {
            source,
            lines: Lines::new(source, source.text),
            splitter: Splitter::default(),
            found: Vec::new(),
            cells: 0,
            names: HashSet::new(),
            blocks: Vec::new(),
            start: source.text,
            groups: Vec::new(),
            last: Last::default(),
            next: Next::default(),
        }
    }

    fn line(&mut self, line: Line<'a>) -> Result<()> {
        let source = self.source;
        if line.class != Class::Row || line.whole.starts_with(", , ") || line.whole.ends_with('=') {
            prose::require_rows(source, line.whole)?;
        }
        match line.class {
            Class::Gap if line.whole.starts_with("# name: ") => {
                self.next.heading = Some(line.whole)
            }
            Class::Gap if line.whole.trim().is_empty() => {
                self.next.parted = true;
                self.pass_above()?;
            }
            Class::Gap | Class::Joint => {}
            Class::Hollow => {
                self.next.hollow = !line.whole.contains('|') || line.whole.contains(' ')
            }
            Class::Slashes => return Err(source.refusal(line.whole, "has no layer above it")),
            Class::Row => self.rows(line)?,
            Class::Text => self.text(line)?,
            // The line was typed at a prompt, and the program's answer follows.
            Class::List if prose::has_prompt(line.whole) && self.is_answered() => {
                self.next.heading = Some(line.whole)
            }
            Class::List => self.statements(line)?,
            Class::Inline => {
                self.pass_above()?;
                let matrices =
                    inline::read(source, line.body).map_err(|e| source.locate(line.whole, e))?;
                self.whole(matrices, Class::Inline)?;
            }
        }
        Ok(())
    }

    fn is_answered(&self) -> bool {
        let next = self.lines.rest.lines().find(|line| !line.trim().is_empty());
        next.is_some_and(|next| next.trim_end().ends_with('=') && !prose::has_prompt(next))
    }

    fn text(&mut self, line: Line<'a>) -> Result<()> {
        self.pass_above()?;
        let (source, text) = (self.source, prose::without_comment(line.whole));
        if let Some((drawn, rest)) = drawing::ours(source.onward(text)) {
            self.lines.rest = rest;
            return self.whole(drawn.map_err(|error| source.locate(text, error))?, Class::Text);
        }
        self.next.titled = true;
        self.next.hollow = false;
        if prose::size(text).is_some() {
            prose::require_title(source, text)?;
            self.next.sized = Some(text);
            self.next.heading = Some(text);
        } else if let Some(range) = prose::column_range(text) {
            self.next.columns = Some(range);
        } else if prose::is_heading(text) {
            self.next.heading = Some(text);
            if !prose::is_item(text) {
                let said = if prose::has_prompt(text) {
                    line.body
                } else {
                    text.trim_end_matches([' ', '='])
                };
                prose::require_unchanged(source, said, &self.names)?;
                prose::require_title(source, said)?;
            }
        } else {
            self.next.above = Some(text);
        }
        Ok(())
    }

    /// Passes over the last line of text, which is no header.
    fn pass_above(&mut self) -> Result<()> {
        let Some(text) = self.next.above.take() else { return Ok(()) };
        prose::require_unchanged(self.source, text, &self.names)?;
        prose::require_title(self.source, text)
    }

    /// Expressions in brackets, to the end of the line on which one ends.
    fn statements(&mut self, line: Line<'a>) -> Result<()> {
        self.pass_above()?;
        let source = self.source;
        if line.label.is_empty()
            && let Some((family, rest)) = piles::read(source, source.onward(line.whole))?
        {
            self.lines.rest = rest;
            return self.whole(family, Class::List);
        }
        let (mut label, mut text) = (line.label, source.onward(line.body));
        loop {
            let (readings, is_row, rest) = list::read(source, text)?;
            self.name(label);
            let touches_rows = self.last.class == Some(Class::Row) && !self.next.parted;
            if !is_row && !touches_rows {
                self.next.heading.get_or_insert(label);
            }
            self.block(Found { readings, ..Found::default() }, text, Class::List)?;
            let mut tokens = Tokens(rest);
            let parted = self.tail(&mut tokens)?;
            label = prose::label(tokens.0);
            text = &tokens.0[label.len()..];
            if parted && list::starts(text) {
                continue;
            }
            let note = tokens.skip_line().trim();
            self.lines.rest = &tokens.0[tokens.0.len().min(1)..];
            if note.is_empty() || prose::starts_comment(note) {
                return Ok(());
            }
            if !parted {
                return Err(source.operation(note.strip_prefix('.').unwrap_or(note), "follows"));
            }
            self.next.above = Some(prose::without_comment(note));
            return self.pass_above();
        }
    }

    /// Passes what may follow an expression, and tells whether that ends the statement.
    fn tail(&self, tokens: &mut Tokens<'a>) -> Result<bool> {
        let harmless = [".tolist()", ".astype(int)", ".astype(bool)", ".copy()"];
        while harmless.iter().any(|method| tokens.eat(method)) {}
        // Mathematica applies the function after `//`, even on the next line.
        while let Some(function) = prose::function(tokens.0) {
            if !list::is_wrapper(function) {
                return Err(self.source.operation(function, "follows"));
            }
            tokens.0 = &self.source.onward(function)[function.len()..];
        }
        let mut ended = tokens.clone();
        if ([".", ":", "$", ">"].iter().any(|end| ended.eat(end))) && ended.ahead().ends_line() {
            *tokens = ended;
        }
        Ok(tokens.eat(";;") || tokens.eat(";") || tokens.eat(","))
    }

    fn name(&mut self, label: &'a str) {
        if label.ends_with(['=', '-']) {
            let name =
                Tokens(label).filter(|token| token.text.starts_with(char::is_alphabetic)).last();
            self.names.extend(name.map(|name| name.text));
        }
        if !label.is_empty() && label.trim() != ">" {
            self.next.heading = Some(label);
        }
    }

    /// The rows from this line on, as one block or as several.
    fn rows(&mut self, first: Line<'a>) -> Result<()> {
        let source = self.source;
        let run = Run::scan(first, &mut self.lines)?;
        let rows = |text| {
            Lines::new(source, text)
                .filter(|line| matches!(line.class, Class::Row | Class::Slashes))
        };
        let beside_inline = self.last.class == Some(Class::Inline) && !self.next.titled
            || self.lines.clone().next().is_some_and(|line| line.class == Class::Inline);
        if beside_inline
            && run.text.bytes().all(|byte| b"01 \n".contains(&byte))
            && rows(run.text).all(|row| !row.body.trim().contains(' '))
        {
            self.pass_above()?;
            return self
                .whole(run.text.split_whitespace().map(str::parse).try_collect()?, Class::Inline);
        }
        if first.bracketed
            && let Some(above) = self.next.above
            && indent(above) >= first.whole.trim_end().chars().count()
        {
            return Err(source.operation(above, "stands above"));
        }
        self.name(run.label);
        if first.whole.trim_start().starts_with('⎡') {
            self.next.heading.get_or_insert(first.label);
        }
        // MATLAB and Octave leave a blank line under the name, and number no lines.
        let bare = self.next.columns.is_some()
            || !run.label.is_empty()
            || self.next.parted && self.next.heading.is_some_and(|heading| heading.ends_with('='));
        let mut blocks = Lines::new(source, run.text);
        while let Some(block) = run.next_block(&mut blocks) {
            let hollow = run.hollow || self.next.hollow;
            let (separator, above) = (run.separators.separator(), self.next.above);
            let found = Grid {
                source,
                lines: rows(block),
                separator,
                above,
                bare,
                hollow,
                continued: self.last.continues,
            }
            .read(&mut self.splitter)?;
            if found.took_above {
                self.next.above = None;
            }
            self.pass_above()?;
            self.block(found, block, Class::Row)?;
        }
        self.next.parted = run.ends_in_gap;
        Ok(())
    }

    /// Adds matrices that can be no part of another.
    fn whole(&mut self, matrices: Vec<Matrix>, class: Class) -> Result<()> {
        self.close()?;
        self.cells += matrices.iter().map(|matrix| matrix.board().cells()).sum::<usize>();
        require!(self.cells <= CELLS, Limit, "the matrices have more than {CELLS} cells in all");
        self.found.extend(matrices);
        (self.last, self.next) = (Last { class: Some(class), ..Last::default() }, Next::default());
        Ok(())
    }

    /// Adds a matrix that may belong with the one before it.
    fn block(&mut self, found: Found, at: &'a str, class: Class) -> Result<()> {
        let (source, next) = (self.source, std::mem::take(&mut self.next));
        let Found { mut readings, header, continues, .. } = found;
        if let Some((line, size)) = next.sized.and_then(|line| Some((line, prose::size(line)?)))
            && next.columns.is_none()
        {
            readings.require_size(source, line, &size);
        }
        let matrices = readings.choose(source, at)?;
        let numbers = header
            .as_ref()
            .and_then(|[first, last]| Some((table::numbered(first)?.1, table::numbered(last)?.1)));
        let columns = next.columns.or(numbers);
        let follows =
            columns.zip(self.last.column).is_some_and(|((first, _), last)| first == last + 1);
        if next.columns.is_some_and(|(first, _)| first > 1) && !follows {
            return Err(source
                .refusal(at, "starts a later group of columns; they should start at column 1"));
        }
        if !(self.last.continues || follows && next.heading.is_none()) {
            let restarts = header.is_some()
                && (header == self.last.header || numbers.is_some_and(|(first, _)| first < 2));
            let headed = next.heading.is_some_and(|heading| !prose::heads_a_part(heading));
            self.join_groups()?;
            if headed || restarts || self.blocks.is_empty() {
                self.close()?;
                self.start = at;
            }
        }
        if matrices.len() > 1 {
            return self.whole(matrices, class);
        }
        self.groups.extend(matrices);
        self.last =
            Last { class: Some(class), header, column: columns.map(|(_, last)| last), continues };
        Ok(())
    }

    fn join_groups(&mut self) -> Result<()> {
        let groups = std::mem::take(&mut self.groups);
        if self.last.continues {
            return Err(self.source.refusal(self.start, "lacks its last group of columns"));
        }
        if groups.len() < 2 {
            self.blocks.extend(groups);
            return Ok(());
        }
        let unlike =
            || Err(self.source.refusal(self.start, "has groups of columns of unlike heights"));
        self.blocks.push(joined(&groups, 1).unwrap_or_else(unlike)?);
        Ok(())
    }

    /// Settles what the blocks since the last heading are.
    fn close(&mut self) -> Result<()> {
        self.join_groups()?;
        if self.blocks.len() < 2 {
            self.found.append(&mut self.blocks);
            return Ok(());
        }
        let (blocks, mut readings) = (std::mem::take(&mut self.blocks), Readings::default());
        let wrapped = self.last.header.as_ref().and_then(|_| joined(&blocks, 1));
        let others = [
            (Way::Stacked, joined(&blocks, 0)),
            (Way::Layers, layered(&blocks)),
            (Way::Columns, wrapped),
        ];
        readings.offer_all(Way::Family, Ok(blocks));
        for (way, matrix) in others {
            matrix.into_iter().filter(Result::is_ok).for_each(|matrix| readings.offer(way, matrix));
        }
        readings.doubtful = true;
        self.found.extend(readings.choose(self.source, self.start)?);
        Ok(())
    }
}
