//! The questions that explain a problem to its author.

use super::{Clue, Search};
use crate::instance::{Instance, ItemId, OptionId};
use crate::model::SearchError;
use crate::plan::Goal;
use crate::plan::clues::{conflicting_clues, conflicting_items, forced};
use crate::reduce::propagate;

/// What all the solutions share. Both lists are in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forced {
    /// The options that every solution has.
    pub always: Vec<OptionId>,
    /// The options that no solution has.
    pub never: Vec<OptionId>,
}

/// Constraints that cannot hold together, none of which can be left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Some of the search's clues. The problem itself has a solution.
    Clues(Vec<Clue>),
    /// Some items, in ascending order. No choice of options suits them all, whatever it does to the
    /// other items.
    Items(Vec<ItemId>),
}

impl<P> Search<'_, P> {
    /// What all the solutions share, if there are any.
    pub fn forced(&mut self) -> Result<Option<Forced>, SearchError> {
        let Some(instance) = self.prepare(Goal::First)? else { return Ok(None) };
        Ok(forced(&instance, &mut self.run)?.map(|of| self.with_verdicts(&instance, of)))
    }

    /// `verdicts` says of each of the instance's options whether it is in every solution or in none.
    fn with_verdicts(&self, instance: &Instance, verdicts: Vec<Option<bool>>) -> Forced {
        let mut of_all = vec![Some(false); self.source.payloads.len()];
        instance.required.iter().for_each(|&option| of_all[option as usize] = Some(true));
        instance.origin.iter().zip(verdicts).for_each(|(&option, is)| of_all[option as usize] = is);
        let with = |verdict| {
            let options = self.source.matrix.option_ids().zip(&of_all);
            options.filter(|(_, is)| **is == Some(verdict)).map(|(option, _)| option).collect()
        };
        Forced { always: with(true), never: with(false) }
    }

    /// The part of what is [`forced`](Self::forced) that follows from one item after another, without any guess.
    /// It takes a few passes over the problem. The result is `None` if those show that there is no solution.
    pub fn deduced(&mut self) -> Result<Option<Forced>, SearchError> {
        self.start_run(Goal::First)?;
        let rest = Instance::under_clues(&self.source.matrix, Default::default(), &self.clues);
        let rest = rest.and_then(|rest| rest.restrict(&propagate(&rest.matrix, &self.run)));
        self.run.limits.check()?;
        Ok(rest.map(|rest| self.with_verdicts(&rest, vec![None; rest.origin.len()])))
    }

    /// Why there is no solution. The result is `None` if there is one.
    ///
    /// Where options [must be connected](crate::Builder::require_connected), or there is a
    /// [rule](Self::rule), it can blame only clues.
    pub fn why(&mut self) -> Result<Option<Conflict>, SearchError> {
        if self.first()?.is_some() {
            return Ok(None);
        }
        let (source, mut solver) = (self.source, self.new_incremental());
        let clues = Vec::from_iter(self.clues.literals());
        let clues = conflicting_clues(&mut solver, &clues, &mut self.run)?;
        if !clues.is_empty() {
            let clues = clues.into_iter().map(|clue| Clue::of(clue, &source.matrix));
            return Ok(Some(Conflict::Clues(clues.collect())));
        } else if self.has_side_constraints() {
            return Err(SearchError::Unsupported(
                "there is no solution that is connected and keeps the rules, and items alone cannot show why",
            ));
        }
        let items = conflicting_items(&source.matrix, &mut self.run)?.into_iter();
        Ok(Some(Conflict::Items(items.map(|item| source.matrix.item_id(item)).collect())))
    }
}
