//! Keys that are valid, but do less than their author may think.

use std::collections::BTreeSet;

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, quoted};

use super::Reader;
use super::value::Table;
use crate::puzzle::Group;

impl Reader<'_> {
    /// A piece of several cells on a torus.
    pub(super) fn unwrapped_shape(&self, table: &Table) -> Option<Diagnostic> {
        let stock = self.puzzle.stocks.iter().find(|stock| self.puzzle.torus && stock.area > 1)?;
        Some(table.get("torus")?.error(format!(
            "`torus` wraps only attacks: piece {} has several cells, and never lies across an edge",
            stock.name
        )))
    }

    /// One warning for all the regions that have a free cell, and that no rule uses.
    pub(super) fn unused_region(&self, table: &Table) -> Option<Diagnostic> {
        let (puzzle, picture) = (&self.puzzle, table.get("regions")?);
        let listed: BTreeSet<usize> = (table.list("block").into_iter())
            .chain(table.list("optional"))
            .filter_map(|value| self.regions.get(value.text().ok()?).copied())
            .collect();
        let quotas = puzzle.stocks.iter().map(|stock| &stock.rules.quotas).chain([&puzzle.quotas]);
        let has_quota = |region| quotas.clone().any(|of| of.contains_key(&Group::Region(region)));
        let mut sizes = vec![0; self.regions.len()];
        puzzle.region_of.iter().flatten().for_each(|&region| sizes[region as usize] += 1);
        // A calendar gives every cell a name, so that its lists can pick a few.
        let is_cell_name = |region: usize| sizes[region] == 1 && !listed.is_empty();
        let mut unused = self.open_regions.iter().filter(|&&region| {
            !(listed.contains(&region) || is_cell_name(region) || has_quota(region))
        });

        let (label, _) = self.regions.get_key_value(&*puzzle.region_names[*unused.next()?])?;
        let message = match unused.count() {
            0 => format!("no rule uses region {}", quoted(label)),
            more => format!("no rule uses region {}, or {more} more", quoted(label)),
        };
        let help = "use it in `per_region`, `block` or `optional`, or write `.` for its cells";
        picture.read(|text| Err::<(), _>(Source(text).at(label, message).with_help(help))).err()
    }
}
