//! Lower bounds on sat and ssat that need no solver.

use crate::certificate::extremal::Sweep;
use crate::matrix::Board;
use crate::report::paper::Paper;
use crate::report::paper::words::{line, ones};

impl Paper<'_> {
    /// `kind` is the adjective for the matrices that are bounded.
    pub(super) fn rank(&mut self, kind: &str, least: usize, board: &Board) {
        self.say(format!(
            "Every {kind} matrix on this board has at least {}, by linear algebra. Give each place \
             where a copy could lie a vector, indexed by the cells, that is non-zero on exactly the \
             cells of the pattern's ones. Each zero of a {kind} matrix is the only zero of some such \
             place, and the vectors of these places are independent. So there are no more zeros than \
             the rank of all the vectors. For a suitable choice of their entries, that is at most {}.",
            ones(least),
            board.cells().saturating_sub(least)
        ));
        self.works_out("works out the bound on the rank");
        self.rests_on(&["bounds"]);
    }

    pub(super) fn needs_of_lines(&mut self, kind: &str, least: usize) {
        self.say(format!(
            "Every {kind} matrix on this board has at least {}, by counting in each line. A *line* is \
             a set of cells that agree in all coordinates but one. The *need* of a cell is the fewest \
             other ones that a copy through it has in its line, and is infinite if no copy fits. A \
             zero is blocked, so its line has at least as many ones as it needs. Hence a line with \
             $k$ ones has at most $k$ cells that need more than $k$. Take the least such $k$ for each \
             line, and add them up over the lines of the best direction.",
            ones(least)
        ));
        self.works_out("adds up the ones that each line needs");
        self.rests_on(&["bounds"]);
    }

    pub(super) fn sweep(&mut self, &Sweep { axis, reversed, least }: &Sweep) {
        let (dimension, end) = (self.dimension(), if reversed { "last" } else { "first" });
        let (slice, of) = (
            line(dimension, axis),
            if dimension > 2 { format!(" of axis {}", axis + 1) } else { String::new() },
        );
        self.say(format!(
            "Every maximal matrix on this board has at least {}, by dynamic programming. Read a matrix \
             one {slice}{of} at a time, from the {end}. The ways to finish it depend only on the \
             partial copies in what has been read, and they block its zeros only through the partial \
             copies that they hold themselves. For each set of partial copies, the checker keeps \
             the endings that no other beats, and it finds that none gives a lighter maximal matrix.",
            ones(least)
        ));
        self.works_out("sweeps the board for a lighter maximal matrix");
        self.rests_on(&["sweep", "tracks"]);
    }
}
