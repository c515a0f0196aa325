//! One step of an explanation.

use std::fmt;

use itertools::Itertools;

use crate::stock::Placed;

/// One step of an [explanation](crate::Puzzle::explain). `Display` gives it as a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// The position of the step, counted from 1.
    pub number: usize,
    /// The piece, the link or the cell that is forced, in words.
    pub forced: String,
    /// The piece or the link, if the step places one.
    pub placed: Option<Placed>,
    /// The rules and the givens that force it.
    pub clues: Vec<String>,
    /// The numbers of the earlier steps that it rests on.
    pub premises: Vec<usize>,
    /// Whether it takes trying the opposite, until that fails.
    pub by_trial: bool,
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = match &self.premises[..] {
            [] => self.clues.is_empty().then(|| "nothing else fits".into()),
            [step] => Some(format!("step {step}")),
            steps => Some(format!("steps {}", steps.iter().join(", "))),
        };
        let reasons = self.clues.iter().chain(&steps).join("; ");
        let manner = if self.by_trial { ", by trial" } else { "" };
        write!(f, "{}. {}{manner}: {reasons}", self.number, self.forced)
    }
}
