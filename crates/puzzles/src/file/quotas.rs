//! The keys `per_row`, `per_column` and `per_region`.

use std::collections::{BTreeMap, BTreeSet};

use dlx::text::Diagnostic;
use dlx::text::reading::quoted;

use super::value::{Table, Value};
use crate::counts::Counts;
use crate::limit::Limit;
use crate::puzzle::Puzzle;
use crate::regions::{QuotaGroup, Quotas};

/// The quotas of a table that describes this many new `kinds`, each of which has its own copy of them.
pub(super) fn read(puzzle: &Puzzle, table: &Table, kinds: usize) -> Result<Quotas, Diagnostic> {
    let (board, mut quotas) = (&puzzle.board, BTreeMap::new());
    let earlier: usize = puzzle.all_quotas().map(|quotas| quotas.len()).sum();
    let check = |own: usize| Limit::QUOTAS.check(own.saturating_mul(kinds).saturating_add(earlier));
    for (axis, key) in ["per_row", "per_column"].into_iter().enumerate() {
        let Some(value) = table.get(key) else { continue };
        let mut lines = BTreeSet::new();
        for cell in board.cells() {
            lines.insert(QuotaGroup::lines_through(board, cell)[axis]);
            value.check(check(quotas.len() + lines.len()))?;
        }
        quotas.extend(lines.iter().copied().zip(read_lines(value, lines.len())?));
    }
    if let Some(value) = table.get("per_region") {
        let regions = read_regions(puzzle, value)?.into_iter();
        quotas.extend(regions.map(|(at, counts)| (QuotaGroup::Region(at), counts)));
        value.check(check(quotas.len()))?;
    }
    Ok(quotas.into())
}

fn read_lines(value: Value, count: usize) -> Result<Vec<Counts>, Diagnostic> {
    let Some(list) = value.elements() else { return Ok(vec![value.counts()?; count]) };
    if list.len() != count {
        return Err(value.expected(&format!("one count or a list of {count}, not {}", list.len())));
    }
    list.into_iter().map(Value::counts).collect()
}

/// One count for each region that has a free cell, or a table of counts by name.
fn read_regions(puzzle: &Puzzle, value: Value) -> Result<Vec<(usize, Counts)>, Diagnostic> {
    if puzzle.regions.names.is_empty() {
        return Err(value.error("the puzzle has no `regions`"));
    }
    let Some(entries) = value.entries() else {
        let (open, counts) = (puzzle.regions.open(&puzzle.board), value.counts()?);
        return Ok(open.into_iter().map(|of| (of, counts.clone())).collect());
    };
    let read_entry = |(name, counts): (&str, Value)| match puzzle.regions.names.get_index_of(name) {
        Some(region) => Ok((region, counts.counts()?)),
        None => Err(counts.error(format!("there is no region {}", quoted(name)))),
    };
    entries.map(read_entry).collect()
}
