//! How fast ex grows.

use super::Statement;
use crate::claim::Verdict;
use crate::claim::growth::Orders;
use crate::matrix::Objective;
use crate::report::formula::{cube, function};
use crate::rules::growth::Order;

impl Statement<'_> {
    pub(super) fn orders(&mut self, orders: &Orders) {
        let Orders { lower_order, upper_order, assumptions } = orders;
        match orders.verdict() {
            Verdict::Linear if lower_order.is_none() => {
                self.around[0] = r"$\operatorname{ex}$ is at most linear: ";
            }
            Verdict::Linear => self.around[0] = r"$\operatorname{ex}$ is linear: ",
            Verdict::Superlinear => self.around[0] = r"$\operatorname{ex}$ is superlinear: ",
            _ => self.leave_open("it was not settled whether ex is linear"),
        }
        self.claim(match *lower_order {
            Some(both) if both == *upper_order => of_order(r"\Theta", both),
            Some(lower) => format!("{} and {}", at_least(lower), of_order("O", *upper_order)),
            None => of_order("O", *upper_order),
        });
        let sources = assumptions.iter().map(|theorem| theorem.source());
        self.remarks.extend(sources.map(|source| format!("this rests on {source}")));
    }
}

pub(in crate::report) fn at_least(order: Order) -> String {
    of_order(r"\Omega", order)
}

pub(in crate::report) fn of_order(symbol: &str, Order { power, logs, ackermann }: Order) -> String {
    let power = match power {
        (1, 1) => "n".into(),
        (whole, 1) => format!("n^{whole}"),
        (above, below) => format!("n^{{({above}/{below})}}"),
    };
    let logs = match logs {
        0 => String::new(),
        1 => r" \log n".into(),
        _ => format!(r" \log^{{{logs}}} n"),
    };
    let alpha = if ackermann { r" \alpha(n)" } else { "" };
    format!("${} = {symbol}({power}{logs}{alpha})$", function(Objective::Ex, &cube(2)))
}
