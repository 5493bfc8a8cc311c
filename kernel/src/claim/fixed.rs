//! Conclusions about fixed count.

use itertools::Itertools;
use serde::Serialize;

use super::{Reader, Scope, Verdict};
use crate::encode::law::Weight;
use crate::matrix::{Board, Ground, Matrix, Objective};
use crate::rules::{Bound, Possible};
use crate::scan::strip::{Linear, Strip};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Count {
    /// On every board, all maximal matrices have the weight that this formula gives.
    Always { count: Weight },
    /// On each length of the question's strip, all maximal matrices have this weight.
    Lengths(Linear),
    /// On each of the question's shapes, all maximal matrices have a zero for each box.
    Pure {},
    /// On the question's board, all maximal matrices have this weight.
    Fixed { weight: usize },
    /// These maximal matrices, on the question's board, differ in weight. The lighter is first.
    NotFixed { matrices: [Matrix; 2] },
    /// On the question's board, the weights of maximal matrices lie within these bounds. Of many
    /// lengths or shapes, it gives none and says nothing.
    Between {
        #[serde(skip_serializing_if = "Option::is_none")]
        lower: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        upper: Option<usize>,
    },
    /// The count is fixed on these boards. Nothing is said of the others.
    OnBoards { boards: Vec<FixedBoard> },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FixedBoard {
    pub size: Board,
    pub weight: usize,
}

impl Count {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Always { .. } | Self::Lengths(_) | Self::Pure {} | Self::Fixed { .. } => {
                Verdict::Fixed
            }
            Self::NotFixed { .. } => Verdict::NotFixed,
            Self::Between { .. } | Self::OnBoards { .. } => Verdict::Unknown,
        }
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn fixed(&mut self, scope: &Scope) -> Count {
        let (known, unknown) = (self.known, Count::Between { lower: None, upper: None });
        match scope {
            Scope::All => self.fixed_everywhere(),
            Scope::One(on) => self.fixed_on(on),
            Scope::Strip(strip) => self.fixed_along(strip).unwrap_or(unknown),
            Scope::Diagrams(diagrams) => {
                let step = known.family().single().and_then(|p| known.pure(p, diagrams.shapes()));
                self.cite(step.map(|step| (Count::Pure {}, step))).unwrap_or(unknown)
            }
        }
    }

    fn fixed_along(&mut self, strip: &Strip) -> Option<Count> {
        let known = self.known;
        if let Some(count) = self.cite(known.count()) {
            return Some(Count::Always { count: count.clone() });
        }
        let [(most, ex), (least, sat)] =
            [self.profile(Objective::Ex, strip)?, self.profile(Objective::Sat, strip)?];
        let linear = (most.linear == least.linear).then(|| most.linear.clone())?;
        self.used.extend([ex, sat]);
        Some(Count::Lengths(linear))
    }

    fn fixed_everywhere(&mut self) -> Count {
        let known = self.known;
        if let Some(count) = self.cite(known.count()) {
            return Count::Always { count: count.clone() };
        }
        let mut boards = Vec::new();
        for on in known.lemmas().filter_map(|lemma| lemma.ground()).unique() {
            let Possible { least, most, .. } = known.possible(on);
            let proved = !least.by.is_empty() && !most.by.is_empty();
            if let (Ground::Board(size), true) = (on, proved && least.weight == most.weight) {
                self.bound(least);
                boards.push(FixedBoard { size: size.clone(), weight: self.bound(most) });
            }
        }
        Count::OnBoards { boards }
    }

    fn fixed_on(&mut self, on: &Ground) -> Count {
        if let [(_, light), .., (_, heavy)] = self.listed(Objective::Sat, on)[..] {
            self.used.extend([light.1, heavy.1]);
            return Count::NotFixed { matrices: [light.0.clone(), heavy.0.clone()] };
        }
        let Possible { least, most, .. } = self.known.possible(on);
        // On a full board, a half that no step speaks of is left out.
        let mut half = |bound: Bound<'a>| {
            (on.shape().is_some() || !bound.by.is_empty()).then(|| self.bound(bound))
        };
        match (half(least), half(most)) {
            (Some(weight), Some(upper)) if weight == upper => Count::Fixed { weight },
            (lower, upper) => Count::Between { lower, upper },
        }
    }
}
