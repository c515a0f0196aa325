//! What a reader returns.

use std::collections::HashMap;

use super::Diagnostic;
use super::source::Source;
use crate::{Colour, Problem};

/// A problem that was read from text, with the reader's warnings.
#[derive(Debug)]
pub struct Document {
    pub(super) problem: Problem<String, usize>,
    pub(super) colour_names: HashMap<Colour, String>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Document {
    /// The problem. An item's key is its name. An option's payload is its number in the input,
    /// counted from 1, skipped options included.
    pub fn problem(&self) -> &Problem<String, usize> {
        &self.problem
    }

    /// Gives up everything but the [problem](Self::problem).
    pub fn into_problem(self) -> Problem<String, usize> {
        self.problem
    }

    /// How the text spells a colour, if it uses it.
    pub fn colour_name(&self, colour: Colour) -> Option<&str> {
        self.colour_names.get(&colour).map(String::as_str)
    }

    /// What the reader skipped. Repeats of one kind share a warning.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// Lines that were skipped for one reason.
#[derive(Default)]
pub(super) struct Skipped<'t> {
    first: Option<&'t str>,
    count: usize,
}

impl<'t> Skipped<'t> {
    pub fn add(&mut self, line: &'t str) {
        self.first.get_or_insert(line.trim());
        self.count += 1;
    }

    pub fn warning(&self, source: Source<'t>, what: &str, help: &str) -> Option<Diagnostic> {
        let others = if self.count > 1 {
            format!(", and {} more like it", self.count - 1)
        } else {
            String::new()
        };
        self.first.map(|line| source.at(line, format!("skipped {what}{others}"), help))
    }
}
