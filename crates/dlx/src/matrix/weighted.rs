//! A matrix, and what each of its solutions counts as.

use std::ops::Range;

use super::{Bounds, Matrix, Residual};
use crate::base::Term;

#[derive(Clone)]
pub(crate) struct WeightedMatrix {
    pub matrix: Matrix,
    /// Each option's term. The list is empty if all are 1.
    terms: Vec<Term>,
    /// An item whose options are just those of degree 1, the rest having degree 0. Only the
    /// coefficients within its bounds mean anything, and a sweep can leave it out of the state.
    pub counter: Option<u32>,
    /// Whether the coefficients will only be added up, so that a search need not tell them apart.
    is_summed: bool,
}

impl WeightedMatrix {
    pub fn new(matrix: Matrix, mut terms: Vec<Term>) -> Self {
        if terms.iter().all(|&term| term == Term::ONE) {
            terms = Vec::new();
        }
        Self { matrix, terms, counter: None, is_summed: false }
    }

    pub fn term(&self, option: u32) -> Term {
        self.terms.get(option as usize).copied().unwrap_or(Term::ONE)
    }

    /// A part of the matrix, whose options keep their terms.
    pub fn for_part(&self, Residual { matrix, origin, .. }: Residual) -> Self {
        let terms = origin.iter().filter_map(|&option| self.terms.get(option as usize));
        Self::new(matrix, terms.copied().collect())
    }

    /// A matrix that has these options first, and then others that count for nothing.
    pub fn extended_to(&self, matrix: Matrix) -> Self {
        let mut terms = self.terms.clone();
        terms.resize(if terms.is_empty() { 0 } else { matrix.option_count() }, Term::ONE);
        Self { matrix, terms, ..*self }
    }

    /// The parts that share no item but the counter, smallest first; `None` if there is only one.
    pub fn components(&self) -> Option<impl ExactSizeIterator<Item = Self>> {
        Some(self.matrix.components(self.counter)?.map(|part| {
            let mut part = self.for_part(part);
            if let Some(counter) = self.counter {
                // The other parts may make up the lower bound.
                part.matrix.set_bounds(0, Bounds { least: 0, ..self.matrix.bounds(counter) });
                part.counter = Some(0);
            }
            part
        }))
    }

    pub fn has_same_terms_under(&self, images: &[u32]) -> bool {
        self.terms.iter().zip(images).all(|(&term, &image)| term == self.term(image))
    }

    pub fn has_weights(&self) -> bool {
        self.terms.iter().any(|term| term.weight != 1)
    }

    fn is_graded(&self) -> bool {
        self.terms.iter().any(|term| term.degree != 0)
    }

    /// A degree at which every solution may be counted, if there is one.
    pub fn sole_degree(&self) -> Option<usize> {
        let wanted = self.wanted_degrees();
        if self.is_graded() {
            (wanted.len() == 1 || self.is_summed).then_some(wanted.start)
        } else {
            Some(0)
        }
    }

    /// How many coefficients the polynomial of a part can need.
    pub fn coefficient_count(&self) -> usize {
        if self.is_graded() { self.wanted_degrees().end } else { 1 }
    }

    pub fn wanted_degrees(&self) -> Range<usize> {
        self.counter.map_or(0..usize::MAX, |item| {
            let Bounds { least, most } = self.matrix.bounds(item);
            least as usize..most as usize + 1
        })
    }

    /// Makes the degree count the bounded item with the most options, if the degree is unused and
    /// the item is on half of them. In the state, it would never leave the frontier, and it would
    /// join all components.
    pub fn with_counter(mut self) -> Self {
        let matrix = &self.matrix;
        if self.is_graded() || matrix.items().all(|item| matrix.bounds(item).most <= 1) {
            return self;
        }
        let columns = matrix.columns();
        let bounded = matrix.items().filter(|&item| matrix.bounds(item).most > 1);
        let widest = bounded.max_by_key(|&item| columns.get(item).len());
        self.counter = widest.filter(|&item| 2 * columns.get(item).len() >= matrix.option_count());
        if let Some(item) = self.counter {
            self.is_summed = true;
            self.terms.resize(matrix.option_count(), Term::ONE);
            columns
                .get(item)
                .iter()
                .for_each(|member| self.terms[member.option as usize].degree = 1);
        }
        self
    }
}
