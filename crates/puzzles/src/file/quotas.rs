//! The keys `per_row`, `per_column` and `per_region`.

use std::collections::{BTreeMap, BTreeSet};

use dlx::text::Diagnostic;
use dlx::text::reading::quoted;

use super::Reader;
use super::value::{Table, Value};
use crate::Puzzle;
use crate::kind::{Bounds, Group, Quotas};
use crate::limit::Limit;

impl Reader<'_> {
    /// The quotas of a table that describes this many kinds, each of which gets a copy.
    pub(super) fn read_quotas(
        &mut self,
        table: &Table,
        kinds: usize,
    ) -> Result<Quotas, Diagnostic> {
        let mut quotas = BTreeMap::new();
        let keys =
            [("per_row", Puzzle::row_of as fn(&_, _) -> _), ("per_column", Puzzle::column_of)];
        for (key, line_of) in keys {
            if let Some(value) = table.get(key) {
                let mut lines = BTreeSet::new();
                for cell in self.puzzle.board.cells() {
                    if lines.insert(line_of(&self.puzzle, cell)) && lines.len() > Limit::QUOTAS.most
                    {
                        break;
                    }
                }
                self.count_quotas(value, lines.len() * kinds)?;
                let counts = read_lines(value, lines.len())?;
                quotas.extend(lines.into_iter().zip(counts));
            }
        }
        if let Some(value) = table.get("per_region") {
            let regions = self.read_regions_quotas(value)?;
            self.count_quotas(value, regions.len() * kinds)?;
            quotas.extend(
                regions.into_iter().map(|(region, bounds)| (Group::Region(region), bounds)),
            );
        }
        Ok(quotas.into())
    }

    fn count_quotas(&mut self, value: Value, more: usize) -> Result<(), Diagnostic> {
        self.quotas += more;
        Limit::QUOTAS.check(self.quotas).map_err(|error| value.error(error))
    }

    fn read_regions_quotas(&self, value: Value) -> Result<Vec<(usize, Bounds)>, Diagnostic> {
        if self.regions.is_empty() {
            return Err(value.error("the puzzle has no `regions`"));
        }
        let Some(entries) = value.entries() else {
            let bounds = value.bounds()?;
            return Ok(self.open_regions.iter().map(|&region| (region, bounds)).collect());
        };
        let read_entry = |(name, bounds): (&str, Value)| match self.regions.get(name) {
            Some(&region) => Ok((region, bounds.bounds()?)),
            None => Err(bounds.error(format!("there is no region {}", quoted(name)))),
        };
        entries.map(read_entry).collect()
    }
}

fn read_lines(value: Value, count: usize) -> Result<Vec<Bounds>, Diagnostic> {
    match value.elements() {
        None => Ok(vec![value.bounds()?; count]),
        Some(list) if list.len() == count => list.into_iter().map(Value::bounds).collect(),
        Some(list) => {
            Err(value.expected(&format!("one count or a list of {count}, not {}", list.len())))
        }
    }
}
