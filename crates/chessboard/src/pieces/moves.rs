use std::fmt;

use crate::board::transform::AXIS_ORDERS;

/// A displacement along rows, columns and layers.
pub(crate) type Step = [i64; 3];

/// One way to attack, in every direction: the distances may be taken in any order and either sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub(crate) rides: bool,
    /// Ascending, so that equal moves compare equal.
    distances: [u32; 3],
}

impl Move {
    /// A single jump, over anything in between. The knight is `leap(1, 2)`.
    pub fn leap(a: u32, b: u32) -> Self {
        Self::leap_3d(0, a, b)
    }

    /// A jump that is repeated any number of times in one direction. The rook is `ride(0, 1)`.
    pub fn ride(a: u32, b: u32) -> Self {
        Self::ride_3d(0, a, b)
    }

    /// A leap along three axes at once. Unless a distance is 0, it reaches nothing on a flat board.
    pub fn leap_3d(a: u32, b: u32, c: u32) -> Self {
        let mut distances = [a, b, c];
        distances.sort_unstable();
        Self { rides: false, distances }
    }

    /// A ride along three axes at once. Unless a distance is 0, it reaches nothing on a flat board.
    pub fn ride_3d(a: u32, b: u32, c: u32) -> Self {
        Self { rides: true, ..Self::leap_3d(a, b, c) }
    }

    pub(crate) fn goes_nowhere(self) -> bool {
        self.distances == [0; 3]
    }

    /// Every direction, some more than once.
    pub(crate) fn steps(self) -> impl Iterator<Item = Step> {
        AXIS_ORDERS.into_iter().flat_map(move |order| {
            (0..8).map(move |signs: u8| {
                [0, 1, 2].map(|axis| {
                    let distance = i64::from(self.distances[order[axis]]);
                    if signs >> axis & 1 == 1 { -distance } else { distance }
                })
            })
        })
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (kind, distances) = text.split_once(':')?;
        let distances: Vec<u32> =
            distances.split(',').map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
        let leap = match *distances {
            [a, b] => Self::leap(a, b),
            [a, b, c] => Self::leap_3d(a, b, c),
            _ => return None,
        };
        match kind.trim() {
            "leap" => Some(leap),
            "ride" => Some(Self { rides: true, ..leap }),
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.rides { "ride" } else { "leap" };
        match self.distances {
            [0, a, b] => write!(f, "{kind}:{a},{b}"),
            [a, b, c] => write!(f, "{kind}:{a},{b},{c}"),
        }
    }
}
