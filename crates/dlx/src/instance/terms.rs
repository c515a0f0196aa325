//! What each solution of an instance counts as: the product of its options' terms.

use std::ops::Range;

use super::{Bounds, Instance};
use crate::base::{Count, Polynomial, Term, monomial};

impl Instance {
    pub fn with_terms(self, terms: Vec<Term>) -> Self {
        let are_all_one = terms.iter().all(|&term| term == Term::ONE);
        Self { terms: if are_all_one { Vec::new() } else { terms }, ..self }
    }

    pub fn term(&self, option: u32) -> Term {
        self.terms.get(option as usize).copied().unwrap_or(Term::ONE)
    }

    /// The weight and the degree that a solution counts with.
    pub fn monomial(&self, options: impl Iterator<Item = u32>) -> (Count, usize) {
        monomial(options.map(|option| self.term(option)))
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

    /// The answer for the instance as it was before [`with_counter`](Self::with_counter).
    pub fn ungraded(&self, polynomial: Polynomial) -> Polynomial {
        match self.counter {
            Some(_) => Polynomial::constant(polynomial.sum(self.wanted_degrees())),
            None => polynomial,
        }
    }

    /// Makes the degree count the bounded item with the most options, if the degree is unused and
    /// the item is on half of them. In the state, it would never leave the frontier, and it would
    /// join all components.
    pub fn with_counter(mut self) -> Self {
        let matrix = &self.matrix;
        let has_bounds = matrix.items().any(|item| matrix.bounds(item).most > 1);
        if self.is_graded() || !has_bounds || !self.side.is_empty() {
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
