//! Values that the checker works out on a strip: the boards of every length along one axis.

use crate::fact::Command;
use crate::report::paper::Paper;
use crate::report::paper::words::line;

impl Paper<'_> {
    pub(super) fn strip(&mut self, axis: usize) {
        let kind = match self.question().command() {
            Command::Ex => "avoiders",
            Command::Ssat => "semisaturating matrices",
            _ => "maximal matrices",
        };
        let slice = line(self.dimension(), axis);
        let of =
            if self.dimension() > 2 { format!(" of axis {}", axis + 1) } else { String::new() };
        let others = match self.dimension() {
            2 => format!("{}s", line(2, 1 - axis)),
            _ => "slices of the other axes".into(),
        };
        self.say(format!(
            "Read a matrix one {slice}{of} at a time. For each pattern, and each choice of where its \
             {others} go, record how many of its {slice}s can be matched in what has been read, \
             and likewise from the other end. These records are the nodes of a finite graph, and the \
             {kind} with $n$ {slice}s are the walks through it that have $n$ edges. The numbers in \
             a record change in one direction only, so the graph has no cycles but loops."
        ));
        self.say(
            "So a best walk is a path with further turns of its best loop, and its weight is linear \
             in $n$. There are finitely many paths. The checker compares them, which gives the exact \
             value for every $n$ at once.",
        );
        self.works_out_strips();
    }

    pub(super) fn works_out_strips(&mut self) {
        self.works_out("builds the graph of a strip, and finds its best walks");
        self.rests_on(&["strips", "tracks"]);
    }
}
