//! Reads a report's sentences and formulas as a person would, and evaluates them on a matrix.
//! It knows only the words, and panics on any that it does not know.

use std::collections::HashMap;

use itertools::{Itertools, izip};

use crate::grid::{Grid, Point, Values, plus};

pub struct Reader<'a> {
    grid: &'a Grid,
    named: HashMap<String, Values>,
}

/// The cells that a sentence has named, by their symbols.
type Cells<'a> = HashMap<&'a str, Point>;

impl<'a> Reader<'a> {
    /// Takes in the definitions of the report's signals.
    pub fn new(report: &str, grid: &'a Grid) -> Self {
        let mut reader = Self { grid, named: HashMap::from([("X".into(), grid.ones.clone())]) };
        for line in report.lines().filter_map(|line| line.strip_prefix("- **$")) {
            let (name, meaning) = line.split_once("$** holds at $c$ just when ").unwrap();
            let values = reader.everywhere(meaning);
            assert!(reader.named.insert(name.into(), values).is_none(), "{name} has two meanings");
        }
        reader
    }

    /// Where a sentence about the cell c is true.
    pub fn everywhere(&self, sentence: &str) -> Values {
        let sentence = sentence.strip_suffix('.').unwrap();
        let (neighbours, claim) =
            sentence.split_once(" be on the board. ").unwrap_or(("", sentence));
        let at = |cell: &Point| {
            let mut cells = Cells::from([("c", cell.clone())]);
            for neighbour in neighbours.split('$').skip(1).step_by(2) {
                let (symbol, step) = neighbour.split_once(" = c+").unwrap();
                cells.insert(symbol, plus(cell, &tuple(step), 1));
            }
            if cells.values().any(|cell| self.grid.index(cell).is_none()) {
                return true;
            }
            match claim.strip_prefix("If ").map(|rest| rest.split_once(", then ").unwrap()) {
                Some((premise, then)) => {
                    !self.clauses(premise, &cells) || self.clauses(then, &cells)
                }
                None => self.clauses(claim.trim_start_matches("In all cases, "), &cells),
            }
        };
        self.grid.cells.iter().map(at).collect()
    }

    fn clauses(&self, text: &str, cells: &Cells) -> bool {
        assert!(!(text.contains(" and ") && text.contains(" or ")), "ambiguous: {text}");
        let parts = text.replace(" and ", ", ").replace(" or ", ", ");
        let values = parts.split(", ").map(|clause| self.clause(clause, cells)).collect_vec();
        if text.contains(" or ") { values.contains(&true) } else { !values.contains(&false) }
    }

    fn clause(&self, text: &str, cells: &Cells) -> bool {
        let value =
            |name: &str, cell: &str| self.named[name][self.grid.index(&cells[cell]).unwrap()];
        match text.split('$').map(str::trim).collect_vec()[..] {
            ["", _, "is on the board"] => true,
            ["", cell, "is 1"] => value("X", cell),
            ["", cell, "is 0"] => !value("X", cell),
            ["", name, "holds at", cell, ""] => value(name, cell),
            ["", name, "fails at", cell, ""] => !value(name, cell),
            ["", comparison, ""] => self.compare(comparison, cells),
            ["", cell, words] => self.near_border(words, &cells[cell]),
            [words, place, ""] => match words.strip_prefix("there is a 1 ") {
                Some(words) => self.seen("X", words, place, cells),
                None => {
                    !self.seen("X", words.strip_prefix("there is no 1 ").unwrap(), place, cells)
                }
            },
            ["", name, words, place, ""] => match words.strip_prefix("holds somewhere ") {
                Some(words) => self.seen(name, words, place, cells),
                None => {
                    !self.seen(name, words.strip_prefix("holds nowhere ").unwrap(), place, cells)
                }
            },
            _ => panic!("unknown words: {text}"),
        }
    }

    /// Such as `is not in the last 2 rows`.
    fn near_border(&self, words: &str, cell: &Point) -> bool {
        let (axis, lines) =
            (usize::from(words.contains("column")), words.split(' ').find_map(|w| w.parse().ok()));
        let from_end = if words.contains("in the last") {
            self.grid.sides[axis] + 1 - cell[axis]
        } else {
            cell[axis]
        };
        (from_end <= lines.unwrap_or(1)) != words.starts_with("is not")
    }

    fn seen(&self, name: &str, words: &str, place: &str, cells: &Cells) -> bool {
        let (cell, relations) = match place.split_once('[') {
            Some((cell, relations)) => (cell, relations.replace(['{', '}', ']'], "")),
            None => {
                let axis = |less, more| match (words.contains(less), words.contains(more)) {
                    (true, _) => "<",
                    (_, true) => ">",
                    _ => "=",
                };
                (place, format!("{},{}", axis("north", "south"), axis("west", "east")))
            }
        };
        let lines = izip!(relations.split(','), &cells[cell], &self.grid.sides).map(
            |(relation, &c, &n)| match relation
                .split_once('_')
                .map(|(sign, gap)| (sign, gap.parse::<i64>().unwrap()))
            {
                Some(("<", gap)) => (1..=c - gap).collect_vec(),
                Some((_, gap)) => (c + gap..=n).collect(),
                None => (1..=n).filter(|&x| related(x, relation, c)).collect(),
            },
        );
        let values = &self.named[name];
        lines.multi_cartesian_product().any(|x| values[self.grid.index(&x).unwrap()])
    }

    /// Such as `1 < c_{2} \le w-2`.
    fn compare(&self, chain: &str, cells: &Cells) -> bool {
        let number = |word: &str| match word.strip_prefix("c_{") {
            Some(rest) => {
                cells[&*format!("c{}", &rest[2..])][rest[..1].parse::<usize>().unwrap() - 1]
            }
            None => self.formula(word, 0),
        };
        let words = chain.split(' ').collect_vec();
        words.windows(3).step_by(2).all(|w| related(number(w[0]), w[1], number(w[2])))
    }

    /// A sum of products, at the cell with this index.
    pub fn formula(&self, text: &str, cell: usize) -> i64 {
        let (mut sum, mut product, mut rest) = (0, None, text.trim());
        while let Some(first) = rest.chars().next() {
            let until = |end: &str| rest.find(end).unwrap() + end.len();
            let (length, factor) = match first {
                '+' | '-' => {
                    sum += product.take().unwrap_or(0);
                    (1, if first == '-' { -1 } else { 1 })
                }
                '0'..='9' => {
                    let digits = rest.chars().take_while(char::is_ascii_digit).count();
                    (digits, rest[..digits].parse().unwrap())
                }
                'h' | 'w' => (1, self.grid.sides[usize::from(first == 'w')]),
                'n' => (5, self.grid.sides[rest[3..4].parse::<usize>().unwrap() - 1]),
                '(' => (until(")"), self.formula(&rest[1..until(")") - 1], cell)),
                '[' => {
                    let cells = Cells::from([("c", self.grid.cells[cell].clone())]);
                    let mut needs = rest[1..until("]") - 1].split(", ");
                    (
                        until("]"),
                        needs.all(|need| self.compare(&need[1..need.len() - 1], &cells)).into(),
                    )
                }
                'X' => (until("(c)"), self.grid.ones[cell].into()),
                _ if rest.starts_with(r"\max(0, ") => {
                    (until(")"), self.formula(&rest[8..until(")") - 1], cell).max(0))
                }
                _ if rest.starts_with(r"\operatorname{weight}(X)") => {
                    (until(")"), self.grid.ones.iter().filter(|&&one| one).count() as i64)
                }
                _ => {
                    let term = rest[..until("(c)") - 3].strip_prefix(r"\Delta_{").expect(text);
                    let (step, name) = term.split_once('}').unwrap();
                    (until("(c)"), self.grid.difference(&self.named[name], &tuple(step), cell))
                }
            };
            product = Some(product.unwrap_or(1) * factor);
            rest = rest[length..].trim_start();
        }
        sum + product.unwrap_or(0)
    }
}

pub fn related(a: i64, relation: &str, b: i64) -> bool {
    match relation {
        "<" => a < b,
        r"\le" => a <= b,
        "=" => a == b,
        r"\ge" => a >= b,
        ">" => a > b,
        _ => panic!("unknown relation {relation}"),
    }
}

fn tuple(text: &str) -> Vec<i64> {
    text.trim_matches(['(', ')']).split(',').map(|number| number.parse().unwrap()).collect()
}
