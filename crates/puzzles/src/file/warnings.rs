//! Keys that are valid, but do less than their author may think.

use std::collections::BTreeSet;

use dlx::text::Diagnostic;
use dlx::text::reading::quoted;

use super::value::Table;
use crate::fault::suggestion;
use crate::puzzle::Puzzle;
use crate::regions::QuotaGroup;
use crate::rule::Groups;

/// A warning about the first mark on the board that no piece has.
pub(super) fn unmatched_mark(puzzle: &Puzzle, table: &Table) -> Option<Diagnostic> {
    let (picture, board) = (table.get("marks")?, &puzzle.board);
    let known = BTreeSet::from_iter(puzzle.stocks.iter().flat_map(|stock| stock.marks()));
    let mut marks = picture.labels(board).ok()?.into_iter();
    let (cell, mark) = marks.find(|&(cell, mark)| board.is_free(cell) && !known.contains(mark))?;
    let message = format!("no piece has the mark {}, so cell {cell} stays empty", quoted(mark));
    Some(picture.error_in(mark, message).with_help(match known.is_empty() {
        true => "add `marks` to a `[[piece]]`".into(),
        false => suggestion(mark, &Vec::from_iter(known)),
    }))
}

/// One warning for all the regions that have a free cell, and that nothing uses.
pub(super) fn unused_region(puzzle: &Puzzle, table: &Table) -> Option<Diagnostic> {
    let (picture, regions) = (table.get("regions")?, &puzzle.regions);
    if puzzle.reads_regions() || puzzle.groups().any(|groups| *groups == Groups::Regions) {
        return None;
    }
    let lists = [table.list("block"), table.list("optional")].concat();
    let listed = BTreeSet::from_iter(
        lists.iter().filter_map(|of| regions.names.get_index_of(of.text().ok()?)),
    );
    let has_quota =
        |region| puzzle.all_quotas().any(|of| of.contains_key(&QuotaGroup::Region(region)));
    let members = regions.members(&puzzle.board, puzzle.board.cells());
    // A calendar gives every cell a name, so that its lists can pick a few.
    let is_cell_name = |region: usize| members[region].len() == 1 && !listed.is_empty();
    let is_unused = |&of: &usize| !(listed.contains(&of) || is_cell_name(of) || has_quota(of));
    let mut unused = regions.open(&puzzle.board).into_iter().filter(is_unused);

    let (name, labels) = (&regions.names[unused.next()?], picture.labels(&puzzle.board).ok()?);
    let (_, label) = labels.into_iter().find(|(_, label)| label == name)?;
    let message = match unused.count() {
        0 => format!("no rule uses region {}", quoted(label)),
        more => format!("no rule uses region {}, or {more} more", quoted(label)),
    };
    let help = "use it in a `[[rule]]`, `within`, `per_region`, `block` or `optional`, or write `.` for its cells";
    Some(picture.error_in(label, message).with_help(help))
}
