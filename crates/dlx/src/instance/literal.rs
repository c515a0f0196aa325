//! A variable with a value.

use std::ops::Not;

/// Says that an option is taken, or that it is left. Inside the engine, it may be about any
/// variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal(pub u32);

impl Literal {
    pub fn taken(option: u32) -> Self {
        Self(2 * option)
    }

    pub fn option(self) -> u32 {
        self.0 / 2
    }

    pub fn is_taken(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn new(variable: usize, value: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!value))
    }

    pub fn variable(self) -> usize {
        self.option() as usize
    }

    /// The literal's place in a table with two entries for each variable.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
