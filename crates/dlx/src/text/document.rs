//! What a reader returns.

use super::Diagnostic;
use crate::base::Lists;
use crate::{Colour, Problem, StopReason};

/// A problem that was read from text, with the reader's warnings.
#[derive(Debug)]
pub struct Document {
    pub(super) problem: Problem<String, usize>,
    /// The names are in the order of the problem's palette, and share one allocation.
    pub(super) colour_names: Lists<u8>,
    pub(super) skipped_options: usize,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Document {
    /// The problem. An item's key is its name. An option's payload is its number in the input,
    /// counted from 1, skipped options included.
    pub fn problem(&self) -> &Problem<String, usize> {
        &self.problem
    }

    /// How many options the text has, with those that were skipped.
    pub fn option_count(&self) -> usize {
        self.problem.options().len() + self.skipped_options
    }

    /// How the text spells a colour, if an option of the problem has it.
    pub fn colour_name(&self, colour: Colour) -> Option<&str> {
        str::from_utf8(self.colour_names.get(self.problem.palette.number(&colour)?)).ok()
    }

    /// What the reader skipped, or may have misread. Repeats of one kind share a warning.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// Why a reader gave no document.
pub(super) enum Halt {
    Fault(Diagnostic),
    Stop(StopReason),
}

/// Tells a stop of a reader from a fault in its text.
pub(super) fn unless_stopped(
    read: Result<Document, Halt>,
) -> Result<Result<Document, Diagnostic>, StopReason> {
    match read {
        Ok(document) => Ok(Ok(document)),
        Err(Halt::Fault(fault)) => Ok(Err(fault)),
        Err(Halt::Stop(reason)) => Err(reason),
    }
}

impl From<Diagnostic> for Halt {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}
