//! The questions about the best solutions.

use std::ops::ControlFlow;

use super::listing::Listing;
use super::{Prepared, Search, stopped};
use crate::base::Count;
use crate::engine::Engine;
use crate::matrix::{OptionId, Unit, WeightedMatrix};
use crate::model::{Incumbent, SearchError, Solution};
use crate::reduce::reduce;
use crate::solve::cheapest::{cheapest, visit_cheapest, with_cost};
use crate::solve::counting;

/// What makes one solution cheaper than another. [`Search::objective`] sets it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The least sum of the options' costs.
    Cost,
    /// The most of these options.
    Most(Vec<OptionId>),
    /// The fewest of these options.
    Fewest(Vec<OptionId>),
}

/// The solutions of least cost.
enum Optimal {
    /// They are all the solutions of this problem, as the cost only counts some options.
    Counted(Prepared),
    /// They are those of this problem that have these costs and this sum.
    Priced(Prepared, Vec<i128>, i128),
    /// Only learning takes the problem, and the least cost is not known yet.
    Learned,
}

impl<'p, P> Search<'p, P> {
    /// Ranks solutions by `objective`, in place of their options' costs, in every question about the
    /// cheapest.
    pub fn objective(mut self, objective: Objective) -> Self {
        if let Objective::Most(options) | Objective::Fewest(options) = &objective {
            options.iter().for_each(|&option| _ = self.number(option));
        }
        Self { objective, ..self }
    }

    /// What each option of the problem adds to the sum that is minimised.
    pub(super) fn costs(&self) -> Vec<i128> {
        let all = self.source.matrix.options();
        let (counted, each) = match &self.objective {
            Objective::Cost => return all.map(|option| self.source.cost(option).into()).collect(),
            Objective::Most(options) => (options, -1),
            Objective::Fewest(options) => (options, 1),
        };
        let mut costs = vec![0; all.len()];
        counted.iter().for_each(|option| costs[option.index()] = each);
        costs
    }

    /// A solution of least cost, if there is any. If a limit stops the search, the
    /// [error](SearchError::Stopped) has the best solution so far and a bound.
    ///
    /// ```
    /// let mut builder = dlx::Problem::builder();
    /// builder.primary('a')?;
    /// builder.primary('b')?;
    /// for (items, cost) in [("ab", 9), ("a", 3), ("b", 4)] {
    ///     let option = builder.option(items, items.chars())?;
    ///     builder.set_cost(option, cost)?;
    /// }
    /// assert_eq!(builder.build().search().cheapest()?.unwrap().cost(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest(&mut self) -> Result<Option<Solution<'p, P>>, SearchError> {
        Ok(self.cheapest_few(1, |_, _| ())?.pop())
    }

    /// The `count` cheapest solutions, cheapest first, or all if there are fewer.
    ///
    /// `improved` gets the best solution so far and a proven bound on the objective, each time that
    /// either improves.
    pub fn cheapest_few(
        &mut self,
        count: usize,
        mut improved: impl FnMut(&Solution<'p, P>, u128),
    ) -> Result<Vec<Solution<'p, P>>, SearchError> {
        self.check_options(&self.clues)?;
        let (source, costs, mut incumbent) = (self.source, self.costs(), None);
        let mut outcome = self.minimise(&costs, count, &mut |options, bound| {
            let value: i128 = options.iter().map(|&option| costs[option as usize]).sum();
            let (value, bound) = (value.unsigned_abs(), bound.unsigned_abs());
            let solution = Solution::new(source, options.iter().copied());
            improved(&solution, bound);
            incumbent = Some(Incumbent { options: solution.options().to_vec(), value, bound });
        });
        if let Err(SearchError::Stopped { best, .. }) = &mut outcome {
            *best = incumbent.map(Box::new);
        }
        outcome
    }

    fn minimise(
        &mut self,
        costs: &[i128],
        count: usize,
        improved: &mut dyn FnMut(&[u32], i128),
    ) -> Result<Vec<Solution<'p, P>>, SearchError> {
        let cost = |&option: &u32| costs[option as usize];
        if self.needs_learning() {
            return self.find_by_learning(count, |finder, run, found| {
                finder.cheapest(costs, count, run, found, improved)
            });
        }
        let is_swept = self.run.engine == Engine::Sweep && count == 1;
        let prepared = if is_swept { self.prepare() } else { self.prepare_to_find() }?;
        let start = prepared.as_ref().and_then(|prepared| prepared.narrow(self.start.as_ref()?));
        self.find(prepared, count, |prepared, run, found| {
            let costs: Vec<_> = prepared.origin.iter().map(cost).collect();
            let of_required: i128 = prepared.required.iter().map(cost).sum();
            let mut best = Vec::new();
            let outcome = cheapest(
                &prepared.matrix,
                &costs,
                count,
                start.as_deref(),
                run,
                &mut |options, bound| {
                    best = vec![options.to_vec()];
                    improved(&Vec::from_iter(prepared.complete(options)), of_required + bound);
                },
            );
            *found = outcome.clone().unwrap_or(best);
            outcome.map(drop)
        })
    }

    /// Shows `visitor` the options of each solution of least cost, ascending, until it breaks.
    pub fn visit_cheapest(
        &mut self,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        self.optimal()?.map_or(Ok(()), |optimal| self.visit_optimal(optimal, &mut visitor))
    }

    /// The number of solutions of least cost.
    pub fn count_cheapest(&mut self) -> Result<Count, SearchError> {
        let mut seen = 0u64;
        match self.optimal()? {
            Some(Optimal::Counted(prepared)) if !self.enumerate => {
                let weighted = WeightedMatrix::new(prepared.matrix, Vec::new());
                return match counting::count(weighted, &[], &mut self.run) {
                    Ok(polynomial) => Ok(polynomial.total()),
                    Err(partial) => {
                        Err(SearchError::stopped(partial.reason, partial.so_far.total()))
                    }
                };
            }
            Some(optimal) => self.visit_optimal(optimal, &mut |_| {
                seen += 1;
                ControlFlow::Continue(())
            })?,
            None => {}
        }
        Ok(seen.into())
    }

    fn optimal(&mut self) -> Result<Option<Optimal>, SearchError> {
        if self.up_to_symmetry {
            return Err(SearchError::Unsupported(
                "the cheapest solutions are not taken up to symmetry",
            ));
        }
        if self.needs_learning() {
            return Ok(Some(Optimal::Learned));
        }
        let Some(prepared) = self.prepare_to_visit()? else { return Ok(None) };
        let of_all = self.costs();
        let costs: Vec<_> = prepared.origin.iter().map(|&option| of_all[option as usize]).collect();
        let start = self.start.as_ref().and_then(|options| prepared.narrow(options));
        let found =
            cheapest(&prepared.matrix, &costs, 1, start.as_deref(), &mut self.run, &mut |_, _| ());
        let Some(best) = found.map_err(stopped)?.pop() else {
            return Ok(None);
        };
        let least = best.iter().map(|&option| costs[option as usize]).sum();
        let counted = with_cost(&prepared.matrix, &costs, least);
        Ok(Some(
            match counted
                .and_then(|matrix| reduce(&matrix, &Unit::whole(), !self.enumerate, &mut self.run))
            {
                Some((matrix, origin)) => {
                    let origin =
                        origin.iter().map(|&option| prepared.origin[option as usize]).collect();
                    Optimal::Counted(Prepared { matrix, origin, required: prepared.required })
                }
                None => Optimal::Priced(prepared, costs, least),
            },
        ))
    }

    fn visit_optimal(
        &mut self,
        optimal: Optimal,
        visitor: &mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let (prepared, costs, least) = match optimal {
            Optimal::Counted(prepared) => {
                return Listing::whole(prepared, None)
                    .visit(&mut self.run, self.source.with_ids(visitor));
            }
            Optimal::Learned => return self.visit_cheapest_by_learning(visitor),
            Optimal::Priced(prepared, costs, least) => (prepared, costs, least),
        };
        let (source, mut seen) = (self.source, 0u64);
        let outcome =
            visit_cheapest(&prepared.matrix, &costs, least, &mut self.run, &mut |options| {
                seen += 1;
                visitor(Solution::new(source, prepared.complete(options)).options())
            });
        outcome.map_err(|reason| SearchError::stopped(reason, seen))
    }
}
