//! Which conditions are printed at their groups, and which need words.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::{Clues, GroupClue, rules};
use crate::constraint::{Constraint, Selection};
use crate::puzzle::Puzzle;
use crate::rule::{Assignment, Condition, Form};

/// The parts of the clues that come from the rules and the quotas.
pub(super) fn clues(puzzle: &Puzzle) -> Clues {
    let assignments = puzzle.rules.iter().flat_map(|rule| &rule.conditions);
    let for_all = HashSet::<_>::from_iter(assignments.filter_map(|(_, of)| match of {
        Assignment::All(Some(condition)) => Some(Arc::as_ptr(condition)),
        _ => None,
    }));
    let mut constraints = puzzle.rule_constraints().unwrap_or_default();
    constraints.extend(puzzle.quota_constraints().flatten());
    let mut clues = Clues { rules: rules::in_words(puzzle), ..Clues::default() };
    for groups in constraints.chunk_by(|a, b| a.form == b.form && Arc::ptr_eq(&a.of, &b.of)) {
        let (form, of) = (groups[0].form, counted_names(puzzle, &groups[0].of));
        let is_even = groups[0].is_quota && add_quota(puzzle, groups, &mut clues.rules);
        clues.uses_regions |= form == Form::Region;
        for group in groups.iter().filter(|group| !is_even && group.guards.is_empty()) {
            let Constraint { cells, label, conditions, .. } = group;
            clues.diagonals.extend((form == Form::Diagonal).then(|| cells.clone()));
            for condition in conditions.iter().cloned() {
                let (is_shared, has_number) =
                    (for_all.contains(&Arc::as_ptr(&condition)), condition.is_a_number());
                let is_in_rule = is_shared && label.is_some() && !has_number;
                // A drawn condition may need words too, unless its number or its rule says it all.
                let (is_drawn, is_clear) = match form {
                    _ if *condition == Condition::Increasing && form != Form::Other => (true, true),
                    Form::Cage if !is_cage(puzzle, group) => (false, false),
                    Form::Cage => (has_number || label.is_some(), has_number || is_in_rule),
                    Form::Around(_) => (has_number, has_number || is_shared),
                    Form::Other => (false, is_shared || label.is_some() || condition.is_graph()),
                    _ => (has_number && !is_shared && !cells.is_empty(), has_number || is_shared),
                };
                let words = || spelled_out(group).describe(&condition, &puzzle.stocks);
                clues.rules.extend((!is_clear).then(words));
                let is_off_cells = is_drawn && !is_in_rule && !matches!(form, Form::Around(_));
                clues.groups_in_words.extend((is_off_cells && is_clear).then(words));
                clues.groups.extend(is_drawn.then(|| GroupClue {
                    form,
                    cells: cells.clone(),
                    of: of.clone(),
                    condition,
                }));
            }
        }
    }
    clues
}

/// Adds the line for the quotas of one kind on one form of group, and says whether they are all the same.
fn add_quota(puzzle: &Puzzle, groups: &[Constraint], lines: &mut Vec<String>) -> bool {
    let (board, first) = (&puzzle.board, &groups[0]);
    let (name, all) = match first.form {
        Form::Row => ("each row", board.rows() * board.layers()),
        Form::Column => ("each column", board.columns() * board.layers()),
        _ => ("each region", puzzle.regions.open(board).len()),
    };
    let is_even = groups.len() == all && groups.iter().all(|of| of.conditions == first.conditions);
    let each = Constraint { name: name.into(), ..first.clone() };
    lines.extend(match is_even {
        true => Some(each.describe(&first.conditions[0], &puzzle.stocks)),
        false => rules::meaning(puzzle, &each, "count"),
    });
    is_even
}

/// Whether one outline goes round all the cells of a group.
fn is_cage(puzzle: &Puzzle, group: &Constraint) -> bool {
    let mut apart = HashSet::<_>::from_iter(&group.cells);
    let mut reached = Vec::from_iter(group.cells.first().and_then(|first| apart.take(first)));
    while let Some(&cell) = reached.pop() {
        reached.extend(puzzle.board.neighbours(cell).filter_map(|next| apart.take(&next)));
    }
    apart.is_empty()
}

/// A sheet shows no label of a region or a cage, so in words those go by their cells.
fn spelled_out(group: &Constraint) -> Constraint {
    let name = match group.form {
        Form::Region | Form::Cage => format!("the group {}", group.cells.iter().join(" ")),
        _ => group.name.clone(),
    };
    Constraint { name, ..group.clone() }
}

fn counted_names(puzzle: &Puzzle, of: &Selection) -> Arc<str> {
    if !of.empty && (of.covered || of.kinds.len() == puzzle.stocks.len()) {
        return "".into();
    }
    let words = [of.covered.then_some("covered"), of.empty.then_some("empty")];
    Vec::from_iter(of.names(&puzzle.stocks).into_iter().chain(words.into_iter().flatten()))
        .join("/")
        .into()
}
