//! The questions that explain a problem to its author.

use super::{Clue, Search};
use crate::matrix::{ItemId, OptionId};
use crate::model::SearchError;
use crate::solve::clues::{Incremental, conflicting_clues, conflicting_items, forced};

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
        let Some(prepared) = self.prepare_to_find()? else { return Ok(None) };
        let verdicts = forced(&prepared.matrix, &mut self.run);
        let Some(verdicts) = verdicts.map_err(|reason| SearchError::stopped(reason, 0u64))? else {
            return Ok(None);
        };
        let mut of_all = vec![Some(false); self.source.payloads.len()];
        prepared.required.iter().for_each(|&option| of_all[option as usize] = Some(true));
        prepared.origin.iter().zip(verdicts).for_each(|(&option, is)| of_all[option as usize] = is);
        let with = |verdict| {
            let options = (0..).map(OptionId).zip(&of_all);
            options.filter(|(_, is)| **is == Some(verdict)).map(|(option, _)| option).collect()
        };
        Ok(Some(Forced { always: with(true), never: with(false) }))
    }

    /// Why there is no solution. The result is `None` if there is one.
    pub fn why(&mut self) -> Result<Option<Conflict>, SearchError> {
        if self.first()?.is_some() {
            return Ok(None);
        }
        let (matrix, clues) = (&self.source.matrix, Vec::from_iter(self.literals()));
        let mut explain = || {
            let run = &mut self.run;
            let conflict =
                conflicting_clues(&mut Incremental::new(matrix), &clues, |solver, some| {
                    Ok(!clues.is_empty() && !solver.find(some, 1, run)?.is_empty())
                })?;
            Ok(match conflict.filter(|clues| !clues.is_empty()) {
                Some(clues) => Conflict::Clues(clues.into_iter().map(Clue::of).collect()),
                None => Conflict::Items(
                    conflicting_items(matrix, run)?.into_iter().map(ItemId).collect(),
                ),
            })
        };
        explain().map(Some).map_err(|reason| SearchError::stopped(reason, 0u64))
    }
}
