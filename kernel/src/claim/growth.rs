//! Conclusions about how fast ex grows.

use serde::Serialize;

use super::{Reader, Verdict};
use crate::error::{Result, require};
use crate::rules::growth::{Order, Rate, Theorem, require_plane};
use crate::rules::{Known, Lemma, Proved};

/// Up to constant factors, ex on large square boards lies between these orders.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Orders {
    /// None, where ex is not even known to grow.
    pub lower_order: Option<Order>,
    pub upper_order: Order,
    pub assumptions: Vec<Theorem>,
}

impl Orders {
    pub fn verdict(&self) -> Verdict {
        match self.lower_order > Some(Order::LINEAR) {
            true => Verdict::Superlinear,
            false if self.upper_order == Order::LINEAR => Verdict::Linear,
            false => Verdict::Unknown,
        }
    }

    /// The best orders that are known, and the steps that give them.
    pub fn of(known: &Known, may_cite: bool) -> (Self, Vec<&Proved>) {
        let usable = |rate: &Rate| (may_cite || rate.assumes.is_none()).then_some(*rate);
        let lower = known.general(|l| if let Lemma::AtLeast(r, _) = l { usable(r) } else { None });
        let upper = known.general(|l| if let Lemma::AtMost(r) = l { usable(r) } else { None });
        let lower = lower.max_by_key(|(rate, _)| rate.order);
        let upper = upper.min_by_key(|(rate, _)| (rate.order, rate.assumes.is_some()));
        let both = || lower.iter().chain(&upper);
        let orders = Self {
            lower_order: lower.map(|(rate, _)| rate.order),
            upper_order: upper.map_or(Order::SQUARE, |(rate, _)| rate.order),
            assumptions: both().filter_map(|(rate, _)| rate.assumes).collect(),
        };
        (orders, both().map(|&(_, step)| step).collect())
    }
}

impl Reader<'_, '_> {
    /// A published theorem is used only where the verdict needs it.
    pub(super) fn orders(&mut self) -> Result<Orders> {
        require_plane(self.known.family())?;
        let [own, cited] = [false, true].map(|may_cite| Orders::of(self.known, may_cite));
        let agree = cited.0.lower_order <= Some(cited.0.upper_order);
        require!(agree, Rejected, "the orders contradict each other: please report this");
        let (orders, steps) = if own.0.verdict() == cited.0.verdict() { own } else { cited };
        self.used.extend(steps);
        Ok(orders)
    }

    /// An order above n that ex reaches, with no assumption.
    pub(super) fn superlinear(&mut self) -> Option<Order> {
        let (orders, steps) = Orders::of(self.known, false);
        let order = orders.lower_order.filter(|&order| order > Order::LINEAR)?;
        self.used.push(steps[0]);
        Some(order)
    }
}
