//! The questions that explain a problem to its author.

use super::{Clue, Search, stopped};
use crate::matrix::{ItemId, OptionId};
use crate::model::SearchError;
use crate::solve::clues::{Incremental, conflicting_clues, conflicting_items, forced};
use crate::solve::first::find_first;
use crate::solve::learning::Instance;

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
        let of_all =
            if self.needs_learning() { self.verdicts_by_learning() } else { self.verdicts() };
        let Some(of_all) = of_all? else { return Ok(None) };
        let with = |verdict| {
            let options = self.source.matrix.option_ids().zip(&of_all);
            options.filter(|(_, is)| **is == Some(verdict)).map(|(option, _)| option).collect()
        };
        Ok(Some(Forced { always: with(true), never: with(false) }))
    }

    /// For each option, whether it is in every solution or in none, if either holds.
    fn verdicts(&mut self) -> Result<Option<Vec<Option<bool>>>, SearchError> {
        let Some(prepared) = self.prepare_to_find()? else { return Ok(None) };
        let (matrix, mut found) = (prepared.matrix, Vec::new());
        find_first(&matrix, 2, &mut self.run, &mut found).map_err(stopped)?;
        let instance = Instance { matrix, graphs: Vec::new(), rules: Vec::new() };
        let verdicts = forced(Incremental::new(instance.into()), &[], &found, &mut self.run);
        let Some(verdicts) = verdicts.map_err(stopped)? else { return Ok(None) };
        let mut of_all = vec![Some(false); self.source.payloads.len()];
        prepared.required.iter().for_each(|&option| of_all[option as usize] = Some(true));
        prepared.origin.iter().zip(verdicts).for_each(|(&option, is)| of_all[option as usize] = is);
        Ok(Some(of_all))
    }

    fn verdicts_by_learning(&mut self) -> Result<Option<Vec<Option<bool>>>, SearchError> {
        self.start_run()?;
        let (mut solver, clues) = (Incremental::new(self.instance()), self.literals());
        let found = solver.find(&clues, 2, &mut self.run).map_err(stopped)?;
        forced(solver, &clues, &found, &mut self.run).map_err(stopped)
    }

    /// Why there is no solution. The result is `None` if there is one.
    ///
    /// Where options [must be connected](crate::Builder::require_connected), or there is a
    /// [rule](Self::rule), it can blame only clues.
    pub fn why(&mut self) -> Result<Option<Conflict>, SearchError> {
        if self.first()?.is_some() {
            return Ok(None);
        }
        let (source, mut solver) = (self.source, Incremental::new(self.instance()));
        let conflict = conflicting_clues(&mut solver, &self.literals(), &mut self.run);
        Ok(Some(match conflict.map_err(stopped)?.filter(|clues| !clues.is_empty()) {
            Some(clues) => Conflict::Clues(
                clues.into_iter().map(|clue| Clue::of(clue, &source.matrix)).collect(),
            ),
            None if !self.needs_learning() => {
                let items = conflicting_items(&source.matrix, &mut self.run).map_err(stopped)?;
                Conflict::Items(items.into_iter().map(|item| source.matrix.item_id(item)).collect())
            }
            None => {
                return Err(SearchError::Unsupported(
                    "there is no solution that is connected and keeps the rules, and items alone cannot show why",
                ));
            }
        }))
    }
}
