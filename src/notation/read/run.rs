//! Where a run of rows ends, and the blocks into which gaps part it.

use super::line::{Class, Line, Lines};
use super::source::{column, indent, offset};
use super::split::Separators;
use crate::error::Result;

/// Rows, with nothing but gaps among them.
pub(super) struct Run<'a> {
    pub text: &'a str,
    pub label: &'a str,
    pub separators: Separators,
    /// Whether gaps part the rows into blocks. Rows that all stand apart are one matrix.
    in_blocks: bool,
    pub hollow: bool,
    pub ends_in_gap: bool,
}

impl<'a> Run<'a> {
    /// Takes the lines that belong with the first.
    pub fn scan(first: Line<'a>, lines: &mut Lines<'a>) -> Result<Self> {
        let (source, mut pacer) = (lines.source, lines.source.stop.pacer());
        let (mut separators, mut label, mut end) = (Separators::default(), first.label, lines.rest);
        let (mut walk, mut parted, mut joined, mut blank, mut hollow) =
            (Walk::default(), false, false, false, false);
        separators.note(&first);
        walk.parts(&first);
        loop {
            let before = lines.clone();
            let Some(line) = lines.next() else { break };
            pacer.spend(line.whole.len() + 8)?;
            let place = |line: &Line| {
                column(line.whole, line.body) + if line.bracketed { 0 } else { indent(line.body) }
            };
            // Maple names a matrix beside its middle row.
            let relabels =
                !line.label.is_empty() && (!label.is_empty() || place(&line) != place(&first));
            let announces =
                ["⎡", "# name: ", ", , "].iter().any(|start| line.whole.starts_with(start));
            if relabels
                || announces
                || matches!(line.class, Class::Text | Class::List | Class::Inline)
            {
                *lines = before;
                break;
            }
            if label.is_empty() {
                label = line.label;
            }
            let apart = walk.parts(&line);
            match line.class {
                Class::Row | Class::Slashes => {
                    separators.note(&line);
                    hollow |= blank && line.class == Class::Row && apart == Some(true);
                    parted |= apart == Some(true);
                    joined |= apart == Some(false);
                    (end, blank) = (lines.rest, false);
                }
                Class::Hollow => hollow = true,
                _ => blank |= line.whole.trim().is_empty(),
            }
        }
        let text = source.span(first.whole, end);
        Ok(Self {
            text,
            label,
            separators,
            in_blocks: parted && joined,
            hollow,
            ends_in_gap: blank,
        })
    }

    pub fn next_block(&self, lines: &mut Lines<'a>) -> Option<&'a str> {
        let start = Some(lines.rest).filter(|rest| !rest.is_empty())?;
        let mut walk = Walk::default();
        let mut ahead = lines.clone().take_while(|_| self.in_blocks);
        let next = ahead.find(|line| walk.parts(line) == Some(true));
        let length = next.map_or(start.len(), |next| offset(start, next.whole));
        lines.rest = &start[length..];
        Some(&start[..length])
    }
}

/// Follows the gaps among rows.
#[derive(Default)]
struct Walk {
    rows: usize,
    gap: bool,
    layer: bool,
}

impl Walk {
    /// For a row after another of its layer, whether a gap parts the two.
    fn parts(&mut self, line: &Line) -> Option<bool> {
        match line.class {
            Class::Row => {
                let (gap, layer) = (std::mem::take(&mut self.gap), std::mem::take(&mut self.layer));
                self.rows += 1;
                return (self.rows > 1 && !layer).then_some(gap);
            }
            Class::Slashes => self.layer = true,
            // The rule under a table's first row neither parts nor joins.
            Class::Gap
                if self.rows == 1
                    && line.whole.contains(['-', '=', '─'])
                    && line.whole.contains(['|', '+', '┼']) =>
            {
                self.layer = true
            }
            Class::Gap | Class::Hollow => self.gap = true,
            _ => {}
        }
        None
    }
}
