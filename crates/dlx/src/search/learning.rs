//! The questions about a problem that [requires connectivity](crate::Builder::require_connected) or
//! has a [rule](Search::rule). They come down to finding some solutions or going through all of them.
//! Any other is refused when its run is prepared.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::listing::Listing;
use super::{Frequencies, Prepared, Search, stopped};
use crate::base::{Count, Polynomial, Random, StopReason, Term, monomial};
use crate::engine::Run;
use crate::matrix::OptionId;
use crate::model::{SearchError, Solution};
use crate::solve::learning::{Enumerator, Finder, Instance};
use crate::solve::symmetry::{Group, Symmetry};

/// The samples of one pass over the solutions are held until it ends, so they are at most this many.
const SAMPLES_IN_A_PASS: usize = 1 << 16;

pub(super) const NEEDS_LEARNING: SearchError = SearchError::Unsupported(
    "only conflict learning checks that a solution is connected or keeps a rule, so this cannot run \
     on the links, bitset or sweep engines, or be traced, estimated, compiled, sharded or \
     resumed",
);

impl<'p, P> Search<'p, P> {
    pub(super) fn needs_learning(&self) -> bool {
        !self.source.graphs.is_empty() || !self.rules.is_empty()
    }

    pub(super) fn instance(&self) -> Arc<Instance> {
        let (matrix, graphs) = (self.source.matrix.clone(), self.source.graphs.clone());
        Arc::new(Instance { matrix, graphs, rules: self.rules.clone() })
    }

    fn finder(&mut self) -> Result<Finder, SearchError> {
        Finder::new(self.instance(), self.literals(), &self.run).map_err(stopped)
    }

    /// As [`find`](Self::find).
    pub(super) fn find_by_learning(
        &mut self,
        wanted: usize,
        fill: impl FnOnce(Finder, &mut Run, &mut Vec<Vec<u32>>) -> Result<(), StopReason>,
    ) -> Result<Vec<Solution<'p, P>>, SearchError> {
        self.start_run()?;
        let mut found = Vec::new();
        if wanted > 0 {
            fill(self.finder()?, &mut self.run, &mut found)
                .map_err(|reason| SearchError::stopped(reason, found.len() as u64))?;
        }
        Ok(found.into_iter().map(|found| Solution::new(self.source, found)).collect())
    }

    pub(super) fn list_by_learning(&mut self) -> Result<Listing, SearchError> {
        self.start_run()?;
        let group = self.up_to_symmetry.then(|| self.group_for_learning()).transpose()?;
        let options = self.source.matrix.options().collect();
        Ok(Listing::enumerated(Enumerator::new(self.finder()?), options, group))
    }

    /// The learner sees the whole matrix, so the symmetries must keep that, the clues and the graphs.
    fn group_for_learning(&mut self) -> Result<Group, SearchError> {
        let (matrix, graphs) = (self.source.matrix.clone(), &self.source.graphs);
        let whole = Prepared { origin: matrix.options().collect(), matrix, required: Vec::new() };
        let generators = self.verified(&self.symmetries, &whole, true)?;
        let mapped = |image: &dyn Fn(u32) -> u32| -> BTreeSet<_> {
            graphs.iter().map(|graph| graph.mapped(image)).collect()
        };
        let keeps_all = |symmetry: &Symmetry| {
            let image = |option| symmetry.images()[option as usize];
            symmetry.within(&self.clues.required).is_some()
                && symmetry.within(&self.clues.forbidden).is_some()
                && (!symmetry.is_of_items() || mapped(&image) == mapped(&|option| option))
        };
        if !self.symmetries.iter().all(keeps_all) {
            return Err(SearchError::NotASymmetry);
        }
        self.group(generators, &whole.matrix)
    }

    /// Shows `visitor` each solution of least cost, until it breaks.
    pub(super) fn visit_cheapest_by_learning(
        &mut self,
        visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let Some(best) = self.cheapest()? else { return Ok(()) };
        let options: Vec<_> = self.source.matrix.options().collect();
        let costs = self.costs();
        let least = best.options().iter().map(|option| costs[option.index()]).sum();
        let (finder, visitor) =
            (self.finder()?.with_costs(&costs, least), self.source.with_ids(visitor));
        Listing::enumerated(Enumerator::new(finder), options, None).visit(&mut self.run, visitor)
    }

    fn for_each_solution(&mut self, mut see: impl FnMut(&[OptionId])) -> Result<(), SearchError> {
        self.visit(|options| {
            see(options);
            ControlFlow::Continue(())
        })
    }

    pub(super) fn evaluate_by_listing(
        &mut self,
        term: impl Fn(OptionId) -> Term,
    ) -> Result<Polynomial, SearchError> {
        let matrix = &self.source.matrix;
        let keeps_terms = |symmetry: &Symmetry| {
            symmetry.permutes(self.source.payloads.len())
                && (0..)
                    .zip(symmetry.images())
                    .all(|(a, &b)| term(matrix.option_id(a)) == term(matrix.option_id(b)))
        };
        if self.up_to_symmetry && !self.symmetries.iter().all(keeps_terms) {
            return Err(SearchError::NotASymmetry);
        }
        let mut sum = Polynomial::default();
        self.for_each_solution(|options| {
            let (weight, degree) = monomial(options.iter().map(|&option| term(option)));
            sum.add_at(degree, &weight);
        })?;
        Ok(sum)
    }

    pub(super) fn frequencies_by_listing(&mut self) -> Result<Frequencies, SearchError> {
        let (mut solutions, mut uses) = (0u64, vec![0u64; self.source.payloads.len()]);
        self.for_each_solution(|options| {
            solutions += 1;
            options.iter().for_each(|option| uses[option.index()] += 1);
        })?;
        let of_options = uses.into_iter().map(Count::from).collect();
        Ok(Frequencies { solutions: solutions.into(), of_options })
    }

    /// Draws the numbers of solutions, and picks those from a listing.
    pub(super) fn sample_by_listing(
        &mut self,
        mut samples: usize,
        seed: u64,
        mut visitor: impl FnMut(Solution<'p, P>) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let (total, mut random) = (self.count()?, Random::new(seed));
        while samples > 0 && !total.is_zero() {
            let size = samples.min(SAMPLES_IN_A_PASS);
            let draw = |_| random.big_below(&total.0).iter_u64_digits().next().unwrap_or(0);
            let draws: Vec<u64> = (0..size).map(draw).collect();
            let mut picked: BTreeMap<_, _> = draws.iter().map(|&draw| (draw, Vec::new())).collect();
            let (mut number, options) = (0, self.source.matrix.options().collect());
            let listing = Listing::enumerated(Enumerator::new(self.finder()?), options, None);
            listing.visit(&mut self.run, |options| {
                picked.entry(number).and_modify(|slot| *slot = options.to_vec());
                number += 1;
                ControlFlow::Continue(())
            })?;
            for options in draws.iter().map(|draw| &picked[draw]) {
                if visitor(Solution::new(self.source, options.iter().copied())).is_break() {
                    return Ok(());
                }
            }
            samples -= size;
        }
        Ok(())
    }
}
