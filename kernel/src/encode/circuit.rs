//! "This cell is blocked" as a circuit, by eliminating the pattern's lines one at a time.
//!
//! Each line of the pattern has a shift (see `matrix/contain.rs`). A factor is a table with a
//! literal for every rising choice of shifts for a few lines; at first each 1 but the root is a
//! factor. Eliminating a line replaces the factors that mention it by one that says "some shift
//! between those of its remaining neighbours makes them all true". Any order gives the same function.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Builder, FALSE, Lit};
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Matrix, each_shift_list};

/// An axis, and a line of the pattern along it. Both count from 0.
pub type Line = (usize, usize);
/// The lines that do not pass through the root, in the order in which they are eliminated.
pub type Order = Vec<Line>;

/// One elimination, in terms of lines alone.
struct Step {
    line: Line,
    below: Option<Line>,
    above: Option<Line>,
    /// The factors it consumes: the ones other than the root come first, then each step's result.
    inputs: Vec<usize>,
    /// The other lines of those factors.
    rest: Vec<Line>,
    /// `rest` and the neighbours: the lines of the result.
    scope: Vec<Line>,
}

fn lines_through(point: &[usize]) -> Vec<Line> {
    point.iter().copied().enumerate().collect()
}

/// Works out the steps of an order, which may be incomplete, and the factors that are left.
fn plan(pattern: &Matrix, root: &[usize], order: &[Line]) -> (Vec<Step>, Vec<usize>) {
    let others = pattern.points().into_iter().filter(|point| point != root);
    let mut scopes = others.map(|point| lines_through(&point)).collect_vec();
    let mut live = (0..scopes.len()).collect_vec();
    let mut steps = Vec::new();
    for (done, &line) in order.iter().enumerate() {
        let (axis, index) = line;
        let remains = |&other: &Line| !order[..done].contains(&other);
        let below = (0..index).map(|i| (axis, i)).rfind(remains);
        let above = (index + 1..pattern.board().sides()[axis]).map(|i| (axis, i)).find(remains);
        let inputs = live.extract_if(.., |&mut f| scopes[f].contains(&line)).collect_vec();
        let mentioned = inputs.iter().flat_map(|&factor| &scopes[factor]).copied();
        let rest = mentioned.filter(|&other| other != line).sorted().dedup().collect_vec();
        let scope = rest.iter().copied().chain(below).chain(above).sorted().dedup().collect_vec();
        live.push(scopes.len());
        scopes.push(scope.clone());
        steps.push(Step { line, below, above, inputs, rest, scope });
    }
    (steps, live)
}

/// Roughly how many clauses these eliminations take, if each axis allows `slack + 1` shifts.
pub fn elimination_cost(pattern: &Matrix, root: &[usize], order: &[Line], slack: &[usize]) -> f64 {
    let choices = |lines: &[Line]| lines.iter().map(|l| (slack[l.0] + 1) as f64).product::<f64>();
    let cost = |step: &Step| {
        let anchor = step.above.and(step.below);
        let gates = choices(&step.rest) * choices(&[step.line]) * choices(anchor.as_slice());
        gates.max(choices(&step.scope))
    };
    choices(&lines_through(root)) + plan(pattern, root, order).0.iter().map(cost).sum::<f64>()
}

/// Adds to each cell's reasons a literal for each 1 of each pattern that could sit there.
pub(super) fn add_reasons(
    builder: &mut Builder,
    family: &Family,
    orders: &[Vec<Order>],
    board: &Board,
    cells: &[Lit],
    reasons: &mut [Vec<Lit>],
) -> Result<()> {
    require!(
        orders.iter().map(Vec::len).eq(family.patterns().iter().map(Matrix::weight)),
        Input,
        "the circuit needs one elimination order for each 1 of each pattern"
    );
    let mut roots = Vec::new();
    for (pattern, orders) in family.patterns().iter().zip(orders) {
        let sides = pattern.board().sides();
        let slack: Option<Vec<usize>> =
            board.sides().iter().zip(sides).map(|(n, k)| n.checked_sub(*k)).collect();
        for (root, order) in pattern.points().into_iter().zip(orders) {
            let lines = (0..sides.len()).flat_map(|axis| (0..sides[axis]).map(move |i| (axis, i)));
            require!(
                lines.filter(|&(axis, i)| root[axis] != i).eq(order.iter().copied().sorted()),
                Input,
                "an elimination order does not list each line off its root exactly once"
            );
            roots.extend(slack.clone().map(|slack| (pattern, root, order, slack)));
        }
    }
    // Planning adds no clause, yet takes long for a heavy pattern, so it asks whether to stop.
    let mut clauses = 0.0;
    for (pattern, root, order, slack) in &roots {
        builder.stop().poll()?;
        clauses += elimination_cost(pattern, root, order, slack);
        builder.expect(clauses)?;
    }
    for (pattern, root, order, slack) in roots {
        builder.stop().poll()?;
        let others = pattern.points().into_iter().filter(|point| *point != root);
        let entry = |point: &[usize], at: &Shifts| cells[board.cell(&at.place(point))];
        let mut factors = others
            .map(|point| Factor::new(lines_through(&point), &slack, |at| entry(&point, at)))
            .collect_vec();
        let (steps, left) = plan(pattern, &root, order);
        for step in &steps {
            factors.push(eliminate(builder, step, &factors, &slack));
            builder.expect(0.0)?;
        }
        each_choice(&lines_through(&root), &slack, |at| {
            let all = builder.and(left.iter().map(|&factor| factors[factor].get(at, &slack)));
            reasons[board.cell(&at.place(&root))].push(all);
        });
    }
    Ok(())
}

/// The shifts of some lines. A line listed later hides an earlier entry.
struct Shifts(Vec<(Line, usize)>);

impl Shifts {
    fn of(&self, line: Line) -> usize {
        self.0.iter().rfind(|entry| entry.0 == line).expect("the line is in scope").1
    }

    fn place(&self, point: &[usize]) -> Vec<usize> {
        point.iter().enumerate().map(|(axis, &i)| i + self.of((axis, i))).collect()
    }

    fn index(&self, scope: &[Line], slack: &[usize]) -> usize {
        scope.iter().fold(0, |index, &line| index * (slack[line.0] + 1) + self.of(line))
    }
}

fn each_choice(scope: &[Line], slack: &[usize], mut visit: impl FnMut(&mut Shifts)) {
    let mut at = Shifts(Vec::new());
    each_shift_list(&scope.iter().map(|line| line.0).collect_vec(), slack, |shifts| {
        at.0.clear();
        at.0.extend(scope.iter().copied().zip(shifts.iter().copied()));
        visit(&mut at);
        ControlFlow::Continue(())
    });
}

struct Factor {
    scope: Vec<Line>,
    table: Vec<Lit>,
}

impl Factor {
    fn new(scope: Vec<Line>, slack: &[usize], mut entry: impl FnMut(&mut Shifts) -> Lit) -> Self {
        let mut table = vec![FALSE; scope.iter().map(|line| slack[line.0] + 1).product()];
        each_choice(&scope, slack, |at| {
            let index = at.index(&scope, slack);
            table[index] = entry(at);
        });
        Self { scope, table }
    }

    fn get(&self, at: &Shifts, slack: &[usize]) -> Lit {
        self.table[at.index(&self.scope, slack)]
    }
}

/// A running OR along the line's axis: upwards from the neighbour below, or from 0, unless there
/// is no neighbour above; then downwards from the end.
fn eliminate(builder: &mut Builder, step: &Step, factors: &[Factor], slack: &[usize]) -> Factor {
    let mut runs: FxHashMap<(usize, usize), Vec<Lit>> = FxHashMap::default();
    Factor::new(step.scope.clone(), slack, |at| {
        let low = step.below.map_or(0, |line| at.of(line));
        let high = step.above.map_or(slack[step.line.0], |line| at.of(line));
        let upwards = step.above.is_some();
        let start = if upwards { low } else { high };
        let run = runs.entry((at.index(&step.rest, slack), start)).or_default();
        while run.len() <= high - low {
            at.0.push((step.line, if upwards { start + run.len() } else { start - run.len() }));
            let here = builder.and(step.inputs.iter().map(|&input| factors[input].get(at, slack)));
            at.0.pop();
            run.push(builder.or([run.last().copied().unwrap_or(FALSE), here]));
        }
        run[high - low]
    })
}
