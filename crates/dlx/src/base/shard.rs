//! One of several equal shares of a run.

use std::fmt;
use std::str::FromStr;

use super::ParseError;

/// One of `count` shares of a run. It prints and parses as people write it, counted from 1: `3/64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole run.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    /// The most shards that a run can have.
    pub const MAX_COUNT: u32 = 100_000;

    /// `None` unless `index < count <= MAX_COUNT`.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        (index < count && count <= Self::MAX_COUNT).then_some(Self { index, count })
    }

    /// Which share this is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shares there are.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

impl FromStr for Shard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = |digits: &str| digits.trim().parse::<u32>().ok();
        text.split_once('/')
            .and_then(|(ordinal, count)| {
                Self::new(number(ordinal)?.checked_sub(1)?, number(count)?)
            })
            .ok_or(ParseError("I/N with 1 ≤ I ≤ N ≤ 100000, such as 3/64"))
    }
}
