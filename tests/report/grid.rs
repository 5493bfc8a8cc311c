//! Matrices, copies and a certificate's signals, straight from their definitions.

use itertools::Itertools;
use serde_json::Value;

pub type Point = Vec<i64>;

pub fn plus(point: &[i64], step: &[i64], times: i64) -> Point {
    point.iter().zip(step).map(|(x, by)| x + times * by).collect()
}

/// Its coordinates count from 1.
pub struct Grid {
    pub sides: Vec<i64>,
    pub cells: Vec<Point>,
    pub ones: Vec<bool>,
}

/// Holds or fails at each cell, in their order.
pub type Values = Vec<bool>;

impl Grid {
    pub fn empty(sides: &[i64]) -> Self {
        let cells = sides.iter().map(|&n| 1..=n).multi_cartesian_product().collect_vec();
        Self { sides: sides.to_vec(), ones: vec![false; cells.len()], cells }
    }

    pub fn index(&self, point: &[i64]) -> Option<usize> {
        let mut axes = point.iter().zip(&self.sides);
        axes.try_fold(0, |i, (&x, &n)| (1..=n).contains(&x).then(|| i * n + x - 1))
            .map(|i| i as usize)
    }

    /// For each place where a copy could lie, the cells of its ones.
    pub fn places(&self, patterns: &avoidsat::Family) -> Vec<Vec<usize>> {
        let mut places = Vec::new();
        for pattern in patterns.patterns() {
            let own = Self::empty(&pattern.board().sides().iter().map(|&k| k as i64).collect_vec());
            let choices =
                self.sides.iter().zip(&own.sides).map(|(&n, &k)| (1..=n).combinations(k as usize));
            for lines in choices.multi_cartesian_product() {
                let ones = own.cells.iter().zip(pattern.entries()).filter(|(_, one)| **one);
                let land =
                    |p: &Point| p.iter().zip(&lines).map(|(&x, l)| l[x as usize - 1]).collect_vec();
                places.push(ones.map(|(p, _)| self.index(&land(p)).unwrap()).collect());
            }
        }
        places
    }

    pub fn is_blocked(&self, places: &[Vec<usize>], cell: usize) -> bool {
        let through = places.iter().filter(|place| place.contains(&cell));
        through.into_iter().any(|place| place.iter().all(|&c| c == cell || self.ones[c]))
    }

    /// Becomes a random maximal matrix.
    pub fn saturate(&mut self, places: &[Vec<usize>], random: &mut fastrand::Rng) {
        let mut order = (0..self.cells.len()).collect_vec();
        random.shuffle(&mut order);
        self.ones.fill(false);
        for cell in order {
            self.ones[cell] = !self.is_blocked(places, cell);
        }
    }

    /// The values of a certificate's signals.
    pub fn signals(&self, signals: &Value) -> Vec<Values> {
        let mut table: Vec<Values> = Vec::new();
        for node in signals.as_array().unwrap() {
            let at = |cell: usize| {
                let parts = |key| numbers(&node[key]).into_iter().map(|s| table[s as usize][cell]);
                match node.as_object().map(|object| object.keys().next().unwrap().as_str()) {
                    None => node == "true" || self.ones[cell],
                    Some("and") => parts("and").all(|holds| holds),
                    Some("or") => parts("or").any(|holds| holds),
                    Some(_) => {
                        let [direction, inner] = numbers(&node["seen"])[..] else { panic!() };
                        let axes = 1..=self.sides.len() as i64;
                        let step =
                            axes.map(|a| direction.signum() * i64::from(a == direction.abs()));
                        let step = step.collect_vec();
                        let mut line =
                            (1..).map_while(|m| self.index(&plus(&self.cells[cell], &step, m)));
                        line.any(|other| table[inner as usize][other])
                    }
                }
            };
            table.push((0..self.cells.len()).map(at).collect());
        }
        table
    }

    /// Where a certificate's lemma is true.
    pub fn lemma(&self, signals: &[Values], lemma: &Value) -> Values {
        let true_at = |cell: &Point| {
            lemma.as_array().unwrap().iter().any(|part| {
                let Some(there) = self.index(&plus(cell, &numbers(&part["at"]), 1)) else {
                    return true;
                };
                let has = |key, value| {
                    numbers(&part[key]).iter().any(|&s| signals[s as usize][there] == value)
                };
                has("holds", true) || has("fails", false)
            })
        };
        self.cells.iter().map(true_at).collect()
    }

    /// A term of a law at one cell, without its coefficient.
    pub fn difference(&self, values: &Values, step: &[i64], cell: usize) -> i64 {
        let neighbour = |times| self.index(&plus(&self.cells[cell], step, times));
        i64::from(neighbour(1).is_some_and(|next| values[next]))
            - i64::from(neighbour(-1).is_some() && values[cell])
    }

    /// The sum of a certificate's rooms and terms at one cell.
    pub fn law(&self, signals: &[Values], law: &Value, cell: usize) -> i64 {
        let room = |room: &Value| {
            let corners = [("before", -1), ("after", 1)];
            let on = |(key, times)| {
                self.index(&plus(&self.cells[cell], &numbers(&room[key]), times)).is_some()
            };
            i64::from(corners.into_iter().all(on))
        };
        let term = |term: &Value| {
            let values = &signals[term["signal"].as_u64().unwrap() as usize];
            self.difference(values, &numbers(&term["step"]), cell)
        };
        let sum = |key, value: &dyn Fn(&Value) -> i64| -> i64 {
            let summands = law[key].as_array().unwrap().iter();
            summands.map(|summand| summand["coefficient"].as_i64().unwrap() * value(summand)).sum()
        };
        sum("room", &room) + sum("terms", &term)
    }
}

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().into_iter().flatten().map(|number| number.as_i64().unwrap()).collect()
}
