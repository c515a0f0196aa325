//! Gives each group of a rule its conditions, and checks that they fit the group and the kinds.

use std::collections::BTreeSet;
use std::sync::Arc;

use dlx::text::reading::quoted;
use dlx_grid::Board;
use foldhash::{HashMap, HashSet};

use super::{Constraint, Selection, covered_states};
use crate::fault::Fault;
use crate::kind::EMPTY_NAME;
use crate::rule::{Assignment, Condition, Operation, Rule};
use crate::stock::Stock;

/// A group's name, its number of free cells, and one of its conditions.
type Assigned<'a> = (&'a str, usize, &'a Arc<Condition>);

/// The `groups` of the rule with this `number`, each with its conditions. A group whose conditions
/// always hold is left out.
pub(crate) fn with_conditions(
    mut groups: Vec<Constraint>,
    (number, rule): (usize, &Rule),
    board: &Board,
    stocks: &[Stock],
) -> Result<Vec<Constraint>, Fault> {
    let named = rule.of.as_ref().map(|names| Selection::named(names, stocks));
    let of = Arc::new(named.unwrap_or(Ok(Selection::covered_by(None)))?);
    let sizes = Vec::from_iter(groups.iter().map(|group| group.free_cells(board).len()));
    for (key, assignment) in &rule.conditions {
        let conditions = assign(key, assignment, &groups)?;
        let assigned = |at: usize| Some((&*groups[at].name, sizes[at], conditions[at].as_ref()?));
        check(key, &Vec::from_iter((0..groups.len()).filter_map(assigned)), &of, stocks)?;
        for ((group, &size), condition) in groups.iter_mut().zip(&sizes).zip(conditions) {
            group.conditions.extend(condition.filter(|condition| !condition.is_trivial(size)));
        }
    }
    for (position, group) in (1..).zip(&mut groups) {
        (group.id, group.of) = (format!("@rule{}.{position}", number + 1), of.clone());
    }
    groups.retain(|group| !group.conditions.is_empty());
    Ok(groups)
}

/// The condition that each group has under one key.
fn assign(
    key: &'static str,
    assignment: &Assignment,
    groups: &[Constraint],
) -> Result<Vec<Option<Arc<Condition>>>, Fault> {
    match assignment {
        Assignment::All(condition) => Ok(vec![condition.clone(); groups.len()]),
        Assignment::InOrder(list) if list.len() == groups.len() => Ok(list.clone()),
        Assignment::InOrder(list) => {
            let (given, needed) = (list.len(), groups.len());
            let message =
                format!("`{key}` has a list of {given}, but the rule has {needed} groups");
            let help = match groups.get(given).map(|next| &next.name) {
                Some(next) => format!(r#"{next} is the first without a value; "any" gives none"#),
                None => format!("leave out {}, or check `over`", given - needed),
            };
            Err(Fault::new(key, message, help))
        }
        Assignment::ByLabel(table) => {
            let labels = Vec::from_iter(groups.iter().filter_map(|group| group.label.as_deref()));
            if labels.is_empty() {
                let help = "write one value for all of them, or a list in their order";
                return Err(Fault::new(key, "the groups of this rule have no labels", help));
            }
            let known = HashSet::from_iter(labels.iter().copied());
            if let Some((label, _)) = table.iter().find(|(label, _)| !known.contains(&**label)) {
                return Err(Fault::unknown(key, "group with the label", label, &labels));
            }
            let table = HashMap::from_iter(table.iter().map(|(label, value)| (label, value)));
            let condition = |group: &Constraint| (*table.get(group.label.as_ref()?)?).clone();
            Ok(groups.iter().map(condition).collect())
        }
    }
}

/// Checks the conditions under one key.
fn check(
    key: &'static str,
    all: &[Assigned],
    of: &Selection,
    stocks: &[Stock],
) -> Result<(), Fault> {
    if all.first().is_some_and(|(.., condition)| condition.needs_values()) {
        check_values(key, of, stocks)?;
    }
    // Many groups may share a condition, which is then checked only once.
    for alike in all.chunk_by(|a, b| Arc::ptr_eq(a.2, b.2)) {
        let reversed = (format!("the range of the {key} is empty"), "put the smaller end first");
        let (message, help) = match (&**alike[0].2, alike.iter().find(|&&(_, size, _)| size != 2)) {
            (
                Condition::Arithmetic(Operation::Difference, ..) | Condition::Quotient(_),
                Some((group, size, _)),
            ) => {
                let message = format!("a {key} needs 2 cells, but {group} has {size}");
                (message, "name the pairs in a table by label")
            }
            (Condition::Count(range), _) if range.is_empty() => reversed,
            (Condition::Arithmetic(_, Some(least), Some(most)), _) if least > most => reversed,
            (Condition::Runs(runs), _) if runs.contains(&0) => {
                ("a run has no cells".into(), "leave the 0 out")
            }
            (Condition::Allow(lists), _) => {
                check_lists(lists, alike, stocks)?;
                continue;
            }
            _ => continue,
        };
        return Err(Fault::new(key, message, help));
    }
    Ok(())
}

/// Refuses a selection in which a cell could count without having a value.
fn check_values(key: &'static str, of: &Selection, stocks: &[Stock]) -> Result<(), Fault> {
    let message = match of.counted(stocks).find(|(_, label)| label.value.is_none()) {
        _ if of.empty => "an empty cell has no value".into(),
        Some((kind, label)) if label.name.is_empty() => {
            format!("a cell of piece {} has no mark", quoted(&stocks[kind].name))
        }
        Some((_, label)) => format!("the name {} is not a number", quoted(label.name)),
        None => return Ok(()),
    };
    let help = r#"name the pieces by their values, as in name = "1..9", or leave the others out with `of`"#;
    Err(Fault::new(key, format!("`{key}` needs numbers, but {message}"), help))
}

/// Refuses a table of `allow` that has an unknown name, or whose lists and groups differ in length.
fn check_lists(lists: &[Vec<String>], groups: &[Assigned], stocks: &[Stock]) -> Result<(), Fault> {
    let names = covered_states(stocks).map(|(kind, mark)| stocks[kind].label(mark).name);
    let names = BTreeSet::from_iter(names.filter(|name| !name.is_empty()).chain([EMPTY_NAME]));
    if let Some(name) = lists.iter().flatten().find(|name| !names.contains(name.as_str())) {
        let what = if stocks.iter().any(|stock| stock.name == *name) { "mark" } else { "piece" };
        return Err(Fault::unknown("allow", what, name, &Vec::from_iter(names)));
    }
    let lengths = HashSet::from_iter(lists.iter().map(Vec::len));
    let sizes = HashSet::from_iter(groups.iter().map(|&(_, size, _)| size));
    let unserved = groups.iter().find(|(_, size, _)| !lengths.contains(size));
    let unused = (1..).zip(lists).find(|(_, list)| !sizes.contains(&list.len()));
    let message = match (unserved, unused) {
        (Some((group, size, _)), _) => {
            format!("{group} has {size} cells, but no list has as many names")
        }
        (_, Some((number, list))) => {
            format!("list {number} has {} names, but no group has as many cells", list.len())
        }
        _ => return Ok(()),
    };
    Err(Fault::new(
        "allow",
        message,
        "each list needs a name, or `.`, for each free cell of a group",
    ))
}
