//! The state of an optimisation, which both its events and its stop report.

use std::fmt;

/// How far an optimisation has come. The optimum lies between the value and the bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// What is optimised: `cost`, or `k` for a number of pieces.
    pub name: &'static str,
    /// The value of the best solution so far.
    pub value: u128,
    /// It is proven that no solution is better than this.
    pub bound: u128,
}

impl Best {
    /// The name of the total cost.
    pub const COST: &str = "cost";
    /// The name of the number of pieces.
    pub const PIECES: &str = "k";
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, bound } = self;
        let verdict = if value == bound { "optimal" } else { "unproven" };
        write!(f, "the best so far, {name} = {value}, is {verdict}: the bound is {bound}")
    }
}
