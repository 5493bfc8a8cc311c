//! Pairings, for `lean/Avoidsat/Pairing/`.
//!
//! Lean needs no refutation of a pairing. It goes through the placements that meet every block of a
//! small board, and is shown the copies that rule out each way to fail.

use itertools::Itertools;

use super::{Rule, uncovered};
use crate::claim::game::rule as kind_of;
use crate::encode::game::{Partners, Uniform};
use crate::error::{Result, require};
use crate::lean::boards::Boards;
use crate::lean::game::variables;
use crate::lean::matrices::copy;
use crate::lean::refutation::{landing, placements};
use crate::lean::script::Script;
use crate::lean::syntax::{batches, column, list};
use crate::matrix::{Board, Matrix, copy_count};
use crate::rules::Lemma;
use crate::rules::uniform::Pairing;

/// On one small board: the placements that Lean goes through, and those that it has to check.
const MOST_PLACEMENTS: f64 = 30_000.0;
const MOST_CHECKED: usize = 3_000;

/// A line of the template, and the number of its block if it is in one.
type Label = (usize, Option<usize>);

struct Axis {
    /// The lines that come first, in each block, in the centre, facing each block, and last.
    runs: [usize; 5],
    least: usize,
}

/// A pairing of every board that is made from a template by repeating blocks of lines.
pub(super) struct Layout {
    axes: Vec<Axis>,
    /// Two axes, counting from 0, or one axis twice.
    exchanged: [usize; 2],
    template: Board,
    partners: Vec<usize>,
    opening: Option<Vec<usize>>,
}

/// A layout on the board with these blocks.
struct Laid<'a> {
    layout: &'a Layout,
    blocks: &'a [usize],
    lines: Vec<Vec<Label>>,
    board: Board,
}

impl Rule for Pairing {
    fn prove(&self, script: &mut Script, lemma: &Lemma, boards: Boards) -> Result<String> {
        let layout = Layout::uniform(script, &self.uniform)?;
        match (boards, lemma) {
            (Boards::One(sides), _) => layout.on_board(script, sides),
            (_, Lemma::Pairing(scheme)) => {
                layout.on_every_board(script, &variables(&kind_of(scheme)))
            }
            _ => uncovered("this pairing"),
        }
    }
}

impl Axis {
    /// An axis without a block is given so many of them that Lean tries no other number.
    fn new(script: &Script, runs: [usize; 5], least: usize) -> Self {
        let plenty = 2 * script.patterns.extent().into_iter().max().unwrap_or(1);
        Self { runs, least: if runs[1] + runs[3] == 0 { plenty } else { least } }
    }

    fn step(&self) -> usize {
        self.runs[1] + self.runs[3]
    }

    fn side(&self, blocks: usize) -> usize {
        self.runs[0] + self.runs[2] + self.runs[4] + blocks * self.step()
    }

    fn lines(&self, blocks: usize) -> Vec<Label> {
        let run = |zone: usize| {
            let indices = match zone {
                1 => (0..blocks).map(Some).collect(),
                3 => (0..blocks).rev().map(Some).collect(),
                _ => vec![None],
            };
            let start: usize = self.runs[..zone].iter().sum();
            indices
                .into_iter()
                .cartesian_product(start..start + self.runs[zone])
                .map(|(i, t)| (t, i))
        };
        (0..5).flat_map(run).collect()
    }
}

impl Layout {
    fn uniform(script: &Script, uniform: &Uniform) -> Result<Self> {
        let axes = uniform.axes.iter().map(|x| {
            let runs = [x.first, x.block, x.centre, x.facing, x.last].map(usize::from);
            Axis::new(script, runs, x.least.into())
        });
        let axes = axes.collect_vec();
        Ok(Self {
            template: Board::new(&axes.iter().map(|axis| axis.side(1)).collect_vec())?,
            axes,
            exchanged: uniform.exchanged.map_or([0, 0], |axes| axes.map(|axis| axis - 1)),
            partners: uniform.partners.0.iter().map(|cell| cell - 1).collect(),
            opening: uniform.opening.as_ref().map(|point| point.iter().map(|x| x - 1).collect()),
        })
    }

    /// A pairing of one board, which is its own template.
    pub fn single(
        script: &Script,
        board: &Board,
        partners: &Partners,
        opening: Option<usize>,
    ) -> Self {
        Self {
            axes: board
                .sides()
                .iter()
                .map(|&side| Axis::new(script, [side, 0, 0, 0, 0], 0))
                .collect(),
            exchanged: [0, 0],
            template: board.clone(),
            partners: partners.0.iter().map(|cell| cell - 1).collect(),
            opening: opening.map(|cell| board.point(cell)),
        }
    }

    fn winner(&self) -> usize {
        if self.opening.is_some() { 1 } else { 2 }
    }

    fn source(&self, axis: usize) -> usize {
        self.exchanged.iter().position(|&a| a == axis).map_or(axis, |one| self.exchanged[1 - one])
    }

    /// A proof that the winner wins on a board of the kind.
    pub fn on_board(&self, script: &mut Script, sides: &[usize]) -> Result<String> {
        let count = |(axis, side): (&Axis, &usize)| {
            let further = side.saturating_sub(axis.side(axis.least)).checked_div(axis.step());
            axis.least + further.unwrap_or(0)
        };
        let (name, blocks) = (self.prove(script)?, list(self.axes.iter().zip(sides).map(count)));
        Ok(format!(
            "(Uniform.winner {name}Good {blocks} (by decide +kernel)).{} rfl",
            self.winner()
        ))
    }

    /// The same for every board of the kind, whose further blocks these variables count.
    fn on_every_board(&self, script: &mut Script, variables: &[Option<char>]) -> Result<String> {
        let count = |(axis, variable): (&Axis, &Option<char>)| match variable {
            Some(variable) => format!("{variable} + {}", axis.least),
            None => axis.least.to_string(),
        };
        let (name, blocks) =
            (self.prove(script)?, list(self.axes.iter().zip(variables).map(count)));
        let (binders, winner) = (variables.iter().flatten().unique().join(" "), self.winner());
        let proof =
            format!("(Uniform.winner {name}Good {blocks} (by count_blocks {name})).{winner} rfl");
        Ok(if binders.is_empty() { proof } else { format!("fun {binders} => {proof}") })
    }

    /// Returns the pairing's name, and proves `{name}Good`.
    fn prove(&self, script: &mut Script) -> Result<String> {
        let name = script.fresh("pairing");
        script.import("Pairing.Check");
        script.data(format!("{name} : Uniform := {}", self.written()));
        let extent = script.patterns.extent();
        let reach = |(a, axis): (usize, &Axis)| {
            axis.least.max([a, self.source(a)].iter().dedup().map(|&a| extent[a]).sum())
        };
        let most = self.axes.iter().enumerate().map(reach).collect_vec();
        let boards = self.axes.iter().zip(&most).map(|(axis, &most)| axis.least..=most);
        let equal = |blocks: &Vec<usize>| blocks[self.exchanged[0]] == blocks[self.exchanged[1]];
        let boards = boards.multi_cartesian_product().filter(equal).collect_vec();
        let mut checked = "nofun".to_owned();
        for blocks in boards.iter().rev() {
            let hints = format!("{name}_{}", blocks.iter().join("_"));
            script
                .data(format!("{hints} : Uniform.Hints := {}", self.laid(blocks)?.hints(script)?));
            script.add(format!(
                "theorem {hints}Good : {name}.checkBoard patterns {} {hints} = true := by decide +kernel",
                list(blocks)
            ));
            checked = format!("List.forall_mem_cons.2 ⟨⟨_, {hints}Good⟩,\n    {checked}⟩");
        }
        script.add(format!(
            "theorem {name}Good : {name}.Works patterns :=
  Uniform.works {} {} (by decide +kernel) <|\n    {checked}",
            list(most),
            list(boards.iter().map(list))
        ));
        Ok(name)
    }

    fn written(&self) -> String {
        let axes = self
            .axes
            .iter()
            .map(|axis| format!("⟨{}, {}⟩", axis.runs.iter().join(", "), axis.least));
        let point = |cell| list(self.template.point(cell));
        let pairs =
            self.partners.iter().enumerate().map(|(c, &p)| format!("({}, {})", point(c), point(p)));
        let ([a, b], opening) = (self.exchanged, list(self.opening.iter().map(list)));
        format!("⟨{}, ({a}, {b}), {}, {opening}⟩", list(axes), column(pairs))
    }

    fn laid<'a>(&'a self, blocks: &'a [usize]) -> Result<Laid<'a>> {
        let lines = self.axes.iter().zip(blocks).map(|(axis, &n)| axis.lines(n)).collect_vec();
        let board = Board::new(&lines.iter().map(Vec::len).collect_vec())?;
        Ok(Laid { layout: self, blocks, lines, board })
    }
}

impl Laid<'_> {
    /// The cell for a point of the template, in these blocks.
    fn place(&self, point: &[usize], block: impl Fn(usize) -> Option<usize>) -> usize {
        let line =
            |(a, &t): (usize, &usize)| self.lines[a].iter().position(|&l| l == (t, block(a)));
        self.board.cell(&point.iter().enumerate().map(|x| line(x).unwrap_or(0)).collect_vec())
    }

    fn partner(&self, cell: usize) -> usize {
        let label = |a: usize| self.lines[a][self.board.coordinate(cell, a)];
        let Layout { template, partners, .. } = self.layout;
        let source = template.cell(&(0..self.lines.len()).map(|a| label(a).0).collect_vec());
        self.place(&template.point(partners[source]), |a| label(self.layout.source(a)).1)
    }

    /// The ones of a shape, in each placement that leaves out no block that it could.
    fn tight(&self, shape: &Matrix) -> Result<Vec<Vec<usize>>> {
        let (board, points) = (&self.board, shape.points());
        let too_many = || format!("the pairing has too many cases on {board} for Lean's kernel");
        let all = copy_count(&Matrix::from_fn(shape.board(), |_| true)?, board);
        require!(all <= MOST_PLACEMENTS, Limit, "{}", too_many());
        let tight = |lines: &Vec<Vec<usize>>| {
            let meets = |a: usize, i| lines[a].iter().any(|&line| self.lines[a][line].1 == Some(i));
            self.blocks.iter().enumerate().all(|(a, &count)| {
                let met = |i| meets(a, i) || meets(self.layout.source(a), i);
                count <= self.layout.axes[a].least || (0..count).all(met)
            })
        };
        let ones = |lines: Vec<_>| points.iter().map(|p| landing(board, &lines, p)).collect();
        let copies =
            placements(shape.board().sides(), board.sides()).filter(tight).map(ones).collect_vec();
        require!(copies.len() <= MOST_CHECKED, Limit, "{}", too_many());
        Ok(copies)
    }

    fn hints(&self, script: &Script) -> Result<String> {
        let opening = self.layout.opening.as_ref().map(|point| self.place(point, |_| None));
        let later = |cell: &usize| Some(*cell) != opening;
        let paired = |cell: &usize| {
            let partner = self.partner(*cell);
            partner != *cell && later(cell) && later(&partner)
        };
        let copy_among = |ones: Vec<usize>| {
            let matrix =
                Matrix::from_fn(&self.board, |cell| ones.contains(&cell) || !later(&cell))?;
            copy(script, script.patterns, &matrix)
        };
        let dead = |cell: Vec<usize>| match later(&cell[0]) && !paired(&cell[0]) {
            true => Ok(list([copy_among(cell)?.0])),
            false => Ok("[]".into()),
        };
        let spoilers = |copy: Vec<usize>| {
            let closure = copy.iter().copied().filter(later).flat_map(|c| [c, self.partner(c)]);
            let (mut replies, mut copies) =
                (copy.iter().copied().filter(paired).collect_vec(), vec![]);
            while let Some(reply) = replies.pop() {
                let (written, cells) =
                    copy_among(closure.clone().filter(|&c| c != reply).collect())?;
                replies.retain(|other| cells.contains(other));
                copies.push(written);
            }
            Ok(list(copies))
        };
        let cell = Matrix::from_fn(&Board::new(&vec![1; self.lines.len()])?, |_| true)?;
        if script.solver.is_none() {
            script.patterns.patterns().iter().try_for_each(|shape| self.tight(shape).map(drop))?;
            return Ok(String::new());
        }
        let mut shapes =
            vec![self.tight(&cell)?.into_iter().map(dead).collect::<Result<Vec<_>>>()?];
        for pattern in script.patterns.patterns() {
            shapes.push(self.tight(pattern)?.into_iter().map(spoilers).collect::<Result<_>>()?);
        }
        Ok(list(shapes.into_iter().map(batches)))
    }
}
