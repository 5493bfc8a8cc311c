//! In two dimensions: which lines can lead to enough ones, to judge by the weights of the rows and
//! columns alone. See "Looking ahead" in `encodings/growing.md`.

use std::array::from_fn;

/// The most lines on an axis, and so the most ones in a line.
pub const LONGEST_SIDE: usize = 24;

/// A weight for the new line.
#[derive(Clone, Copy)]
pub struct Choice {
    pub ones: u8,
    /// Bit `w` of `barred[e]`: the new line may not have the entry `e` in a line of weight `w`.
    pub barred: [u32; 2],
}

/// For each t, how many ones the lines of an axis lack to have t each.
#[derive(Clone, Copy)]
struct Lack([i16; LONGEST_SIDE + 1]);

impl Lack {
    fn of<'a>(weights: impl IntoIterator<Item = &'a u8>) -> Self {
        weights.into_iter().fold(Self([0; _]), |lack, &weight| lack.with_line(weight))
    }

    fn with_line(self, weight: u8) -> Self {
        Self(from_fn(|t| self.0[t] + (t as i16 - i16::from(weight)).max(0)))
    }

    /// After the lightest lines, so many of them, have each gained a 1.
    fn crossed(self, ones: u8) -> Self {
        Self(from_fn(|t| (self.0[t] - i16::from(ones)).max(self.0[t.saturating_sub(1)])))
    }

    fn lightest(self) -> u8 {
        self.0[1..].iter().filter(|&&lack| lack == 0).count() as u8
    }
}

/// The most ones that later lines can bring. `later` says of each whether it is on the first axis.
fn reach(mut lacks: [Lack; 2], later: &[bool]) -> usize {
    let mut gained = 0;
    for &is_first in later {
        let (own, other) = (usize::from(!is_first), usize::from(is_first));
        let ones = lacks[own].lightest();
        (lacks[own], lacks[other]) = (lacks[own].with_line(ones), lacks[other].crossed(ones));
        gained += usize::from(ones);
    }
    gained
}

/// How a line with so many `ones` can join those with the weights `own`, and cross those with the
/// weights `across`, if the later lines are to bring the `wanted` ones.
pub fn choice(
    own: &[u8],
    across: &[u8],
    ones: u8,
    later: &[bool],
    wanted: usize,
) -> Option<Choice> {
    let own = Lack::of(own).with_line(ones);
    let enough = |across: Lack| reach([own, across], later) >= wanted;
    if !enough(Lack::of(across).crossed(ones)) {
        return None;
    }
    let mut barred = [0; 2];
    for (i, &weight) in across.iter().enumerate().filter(|&(i, w)| !across[..i].contains(w)) {
        let others = Lack::of(across[..i].iter().chain(&across[i + 1..]));
        for entry in [0, 1] {
            let rest = ones.checked_sub(entry).filter(|&rest| usize::from(rest) < across.len());
            if !rest.is_some_and(|rest| enough(others.crossed(rest).with_line(weight + entry))) {
                barred[usize::from(entry)] |= 1 << weight;
            }
        }
    }
    Some(Choice { ones, barred })
}
