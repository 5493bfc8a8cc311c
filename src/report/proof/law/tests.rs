use itertools::{Itertools, izip};

use super::signals::{Form, Span, Table};
use crate::encode::law::{Direction, Node, Signals, shifted};
use crate::matrix::Board;

fn random_signals(random: &mut fastrand::Rng, dimension: usize) -> Signals {
    let mut nodes = vec![Node::One, Node::True];
    while nodes.len() < 40 {
        let (input, side) = (random.usize(..nodes.len()), random.usize(..dimension));
        let mut inputs = || (0..random.usize(..4)).map(|_| random.usize(..nodes.len())).collect();
        let (all, any) = (inputs(), inputs());
        let seen = Node::Seen(Direction::new(side, random.u8(..4) > 0), input);
        match random.u8(..6) {
            0 => nodes.push(Node::And(all)),
            1 => nodes.push(Node::Or(any)),
            2 => nodes.extend([seen, Node::Or(vec![input, nodes.len()])]),
            _ => nodes.push(seen),
        }
    }
    nodes.into()
}

/// Whether `to` lies in the region around `from`.
fn lies_in(board: &Board, region: &[Span], from: usize, to: usize) -> bool {
    izip!(region, board.point(from), board.point(to)).all(|(span, from, to)| match *span {
        Span::Level => from == to,
        Span::Away(side, lines) => side.sign() * (to as isize - from as isize) >= lines as isize,
    })
}

fn signal_values(signals: &Signals, board: &Board, ones: &[bool]) -> Vec<Vec<bool>> {
    let mut values: Vec<Vec<bool>> = Vec::new();
    for node in signals.nodes() {
        let at = |cell: usize| match node {
            Node::One => ones[cell],
            Node::True | Node::And(_) => node.inputs().iter().all(|&input| values[input][cell]),
            Node::Or(inputs) => inputs.iter().any(|&input| values[input][cell]),
            &Node::Seen(side, input) => {
                let mut step = vec![0; board.dimension()];
                step[side.axis()] = side.sign() as i8;
                let line = std::iter::successors(Some(cell), |&c| shifted(board, c, &step));
                line.skip(1).any(|other| values[input][other])
            }
        };
        values.push((0..board.cells()).map(at).collect());
    }
    values
}

fn form_values(table: &Table, board: &Board, ones: &[bool]) -> Vec<Vec<bool>> {
    let mut values: Vec<Vec<bool>> = Vec::new();
    for form in &table.forms {
        let at = |cell: usize| match form {
            Form::One => ones[cell],
            Form::All(parts) => parts.iter().all(|&part| values[part][cell]),
            Form::Any(parts) => parts.iter().any(|&part| values[part][cell]),
            &Form::Room(side, lines) => {
                let (x, n) = (board.coordinate(cell, side.axis()), board.sides()[side.axis()]);
                lines <= if side.forwards() { n - 1 - x } else { x }
            }
            Form::Seen(region, inner) => (0..board.cells())
                .any(|other| values[*inner][other] && lies_in(board, region, cell, other)),
        };
        values.push((0..board.cells()).map(at).collect());
    }
    values
}

#[test]
fn rewritten_signals_are_equivalent_and_their_implications_hold() {
    let mut implications = 0;
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let dimension = random.usize(2..=3);
        let signals = random_signals(random, dimension);
        let sides = (0..dimension).map(|_| random.usize(1..=9 - 2 * dimension)).collect_vec();
        let (board, table) = (Board::new(&sides).unwrap(), Table::new(&signals, dimension));
        let ones = (0..board.cells()).map(|_| random.u8(..3) == 0).collect_vec();
        let forms = form_values(&table, &board, &ones);
        for (values, &id) in signal_values(&signals, &board, &ones).iter().zip(&table.of_signal) {
            assert_eq!(*values, forms[id], "seed {seed}");
        }
        for (a, b) in (0..forms.len()).cartesian_product(0..forms.len()) {
            let step = (0..dimension).map(|_| random.i8(-1..=1) * random.i8(0..=1)).collect_vec();
            if a != b && table.implies(a, b, &step.iter().map(|&x| x.into()).collect_vec()) {
                let premises = (0..board.cells()).filter(|&cell| forms[a][cell]);
                for there in premises.filter_map(|cell| shifted(&board, cell, &step)) {
                    assert!(forms[b][there], "seed {seed}");
                    implications += 1;
                }
            }
        }
    }
    assert!(implications > 1000, "only {implications} implications were put to the test");
}

#[test]
fn a_signal_holds_in_its_picture() {
    let mut drawn = 0;
    for seed in 0..100 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let dimension = random.usize(2..=3);
        let table = Table::new(&random_signals(random, dimension), dimension);
        for id in 0..table.forms.len() {
            if let Some((matrix, cell)) = super::picture::example(&table, id) {
                let values = form_values(&table, matrix.board(), matrix.entries());
                assert!(values[id][cell], "seed {seed}");
                drawn += 1;
            }
        }
    }
    assert!(drawn > 1000, "only {drawn} pictures were put to the test");
}
