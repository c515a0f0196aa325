//! The model of a puzzle under only some of its demands, and the facts that those force.

use dlx::{Clue, OptionId, SearchError, StopReason};
use foldhash::HashMap;

use super::facts::Fact;
use crate::demands::{Demand, with_only};
use crate::error::Error;
use crate::model::{self, Model};
use crate::puzzle::Puzzle;
use crate::run::Run;

pub(super) struct Relaxed {
    model: Model,
    /// For each fact, an option, and whether the fact says that it is taken.
    options: Vec<(OptionId, bool)>,
}

impl Relaxed {
    pub fn new(puzzle: &Puzzle, kept: &[Demand], facts: &[Fact], run: &Run) -> Result<Self, Error> {
        let mut options = Vec::new();
        let model = model::build_with(&with_only(puzzle, kept), false, &run.limits, |encoding| {
            let places = HashMap::from_iter(encoding.places.iter().zip(0..));
            for fact in facts {
                let (option, is_taken) = match fact {
                    Fact::Cell(cell, need) => (encoding.indicator_of(*cell, *need), true),
                    Fact::Part(part, is_taken) => (places.get(part).copied(), *is_taken),
                };
                let option = option.expect("fewer demands leave at least the same options");
                options.push((OptionId::new(option as usize), is_taken));
            }
        })?;
        Ok(Self { model, options })
    }

    /// The clue that a fact is true, or that it is false.
    fn clue(&self, fact: usize, is_true: bool) -> Clue {
        let (option, is_taken) = self.options[fact];
        if is_taken == is_true { Clue::Require(option) } else { Clue::Forbid(option) }
    }

    /// Those of the `open` facts that follow from the `known` ones in a trial of this many nodes, or with 0
    /// by propagation.
    pub fn forced(
        &self,
        known: &[usize],
        open: &[usize],
        nodes: u64,
        run: &mut Run,
    ) -> Result<Vec<usize>, Error> {
        let (known, mut open) = (known.iter().map(|&fact| self.clue(fact, true)), open.to_vec());
        let limits = run.limits.clone().threads(1).node_limit(nodes.max(1));
        let (mut search, mut proven) = (self.model.search().limits(limits), 0);
        if nodes == 0 {
            let found = search.assume(known.clone()).deduced()?.expect("the puzzle has a solution");
            open.retain(|&fact| {
                let (option, is_taken) = self.options[fact];
                if is_taken { &found.always } else { &found.never }.binary_search(&option).is_ok()
            });
        }
        while let Some(&fact) = open.get(proven).filter(|_| nodes > 0) {
            match search.assume(known.clone().chain([self.clue(fact, false)])).first() {
                Ok(None) => proven += 1,
                Ok(Some(other)) => open.retain(|&fact| {
                    let (option, is_taken) = self.options[fact];
                    other.options().binary_search(&option).is_ok() == is_taken
                }),
                Err(SearchError::Stopped { reason: StopReason::NodeLimit, .. }) => {
                    _ = open.remove(proven)
                }
                Err(error) => return Err(error.into()),
            }
            run.stats.absorb(search.stats());
        }
        Ok(open)
    }
}
