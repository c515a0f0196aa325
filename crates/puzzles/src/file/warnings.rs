//! Keys that are valid, but do less than their author may think.

use std::collections::BTreeSet;

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, quoted};
use dlx_grid::text::read_labels;

use super::Reader;
use super::value::Table;
use crate::Groups;
use crate::kind::Group;
use crate::puzzle::suggestion;

impl Reader<'_> {
    /// The first mark on the board that no piece has.
    pub(super) fn unmatched_mark(&self, table: &Table) -> Option<Diagnostic> {
        let (puzzle, picture) = (&self.puzzle, table.get("marks")?);
        let known: BTreeSet<_> = puzzle.stocks.iter().flat_map(|stock| stock.marks()).collect();
        let is_unknown = |&cell: &_| puzzle.mark(cell).is_some_and(|mark| !known.contains(mark));
        let cell = puzzle.board.free_cells().find(is_unknown)?;
        let warn = |text| {
            let mark = read_labels(text, &puzzle.board)?[puzzle.board.index(cell)];
            let message =
                format!("no piece has the mark {}, so cell {cell} stays empty", quoted(mark));
            let help = match known.is_empty() {
                true => "add `marks` to a `[[piece]]`".into(),
                false => suggestion(mark, known),
            };
            Err::<(), _>(Source(text).at(mark, message).with_help(help))
        };
        picture.read(warn).err()
    }

    /// One warning for all the regions that have a free cell, and that no rule uses.
    pub(super) fn unused_region(&self, table: &Table) -> Option<Diagnostic> {
        let (puzzle, picture) = (&self.puzzle, table.get("regions")?);
        if puzzle.stocks.iter().any(|stock| stock.rules.within_region)
            || puzzle.rules.iter().any(|rule| rule.over.contains(&Groups::Regions))
        {
            return None;
        }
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
        let help = "use it in a `[[rule]]`, `within`, `per_region`, `block` or `optional`, or write `.` for its cells";
        picture.read(|text| Err::<(), _>(Source(text).at(label, message).with_help(help))).err()
    }
}
