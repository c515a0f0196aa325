//! From rules to the constraints that they put on a puzzle's board and kinds as those are now.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use dlx::text::reading::quoted;

use super::groups::{Collector, Group};
use super::{Constraint, Selection};
use crate::kind::EMPTY_NAME;
use crate::rule::{Assignment, Condition, Operation, Rule};
use crate::{Error, Puzzle};

/// A word is suggested for another if their similarity, from 0 to 1, is at least this.
const LEAST_SIMILARITY: f64 = 0.6;
/// A message that lists the choices shows this many at most.
const MOST_CHOICES: usize = 20;

/// A mistake in a rule, with enough of its place for a file's reader to point at it.
pub(crate) struct Fault {
    pub key: &'static str,
    /// The part of the key's value that is wrong, if it is one word.
    pub word: Option<String>,
    pub error: Error,
    pub help: Option<String>,
}

impl Fault {
    pub fn new(key: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { key, word: None, error: Error::Invalid(message.into()), help: Some(help.into()) }
    }

    fn unknown<'w>(
        key: &'static str,
        (what, word): (&str, &str),
        known: impl IntoIterator<Item = &'w str>,
    ) -> Self {
        let message = format!("there is no {what} {}", quoted(word));
        Self { word: Some(word.into()), ..Self::new(key, message, suggestion(word, known)) }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { key: "over", word: None, error, help: None }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.error
    }
}

/// What to write in place of an unknown word: the known one that is most like it, or else any.
pub(crate) fn suggestion<'w>(word: &str, known: impl IntoIterator<Item = &'w str>) -> String {
    let (known, word) = (Vec::from_iter(known), word.chars().take(64).collect::<String>());
    let similarity = |other: &str| {
        strsim::normalized_damerau_levenshtein(&word.to_lowercase(), &other.to_lowercase())
    };
    let nearest = known.iter().map(|&other| (similarity(other), other));
    match nearest.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((similarity, other)) if similarity >= LEAST_SIMILARITY => {
            format!("did you mean {}?", quoted(other))
        }
        _ => {
            let shown: Vec<_> = known.iter().take(MOST_CHOICES).map(|word| quoted(word)).collect();
            let more = if known.len() > MOST_CHOICES { ", …" } else { "" };
            format!("the choices are {}{more}", shown.join(", "))
        }
    }
}

impl Puzzle {
    /// Adds a rule. Add the kinds and the regions that it names first. Its groups follow the board,
    /// so a cell that is blocked later parts a segment.
    ///
    /// # Errors
    ///
    /// If it names what the puzzle lacks, has a list of the wrong length, or needs the value of a
    /// name that is no number; or past 5,000,000 cells in all the groups.
    pub fn add_rule(&mut self, rule: Rule) -> Result<(), Error> {
        Ok(self.try_rule(rule)?)
    }

    pub(crate) fn try_rule(&mut self, rule: Rule) -> Result<(), Fault> {
        let mut cells = self.group_cells;
        self.resolve_rule(self.rules.len(), &rule, &mut cells)?;
        self.group_cells = cells;
        self.rules.push(rule);
        Ok(())
    }

    /// Fails if a rule no longer fits, as when a cell was blocked after it was added.
    pub fn check_rules(&self) -> Result<(), Error> {
        self.rule_constraints().map(drop)
    }

    /// The constraints of the rules, and then those of the quotas.
    pub(crate) fn constraints(&self) -> Result<Vec<Constraint>, Error> {
        if let Some(kept) = &self.kept_constraints {
            return Ok(kept.clone());
        }
        let mut constraints = self.rule_constraints()?;
        constraints.extend(self.quota_constraints());
        Ok(constraints)
    }

    /// Each group that has a condition, rule by rule.
    pub(crate) fn rule_constraints(&self) -> Result<Vec<Constraint>, Error> {
        let (mut constraints, mut cells) = (Vec::new(), 0);
        for (number, rule) in self.rules.iter().enumerate() {
            let in_rule = |fault: Fault| match fault.error {
                Error::Invalid(message) => {
                    Error::Invalid(format!("rule {}: {message}", number + 1))
                }
                other => other,
            };
            constraints.extend(self.resolve_rule(number, rule, &mut cells).map_err(in_rule)?);
        }
        Ok(constraints)
    }

    fn resolve_rule(
        &self,
        number: usize,
        rule: &Rule,
        cells: &mut usize,
    ) -> Result<Vec<Constraint>, Fault> {
        let mut collector = Collector { puzzle: self, groups: Vec::new(), cells };
        rule.over.iter().try_for_each(|groups| collector.add(groups))?;
        let (groups, of) = (collector.groups, Arc::new(self.select(rule.of.as_deref())?));
        let mut conditions = vec![Vec::new(); groups.len()];
        for (key, assignment) in &rule.conditions {
            let assigned = assign(key, assignment, &groups)?;
            self.check_conditions(&assigned, &groups, &of)?;
            conditions.iter_mut().zip(assigned).for_each(|(own, condition)| own.extend(condition));
        }
        let constraint =
            |(position, (group, mut conditions)): (_, (Group, Vec<Arc<Condition>>))| {
                let size = self.free_count(&group);
                conditions.retain(|condition| !condition.is_trivial(size));
                let (Group { name, form, cells, is_loop, .. }, of) = (group, of.clone());
                let id = format!("@rule{}.{position}", number + 1);
                (!conditions.is_empty()).then_some(Constraint {
                    id,
                    name,
                    form,
                    cells,
                    is_loop,
                    is_quota: false,
                    of,
                    conditions,
                })
            };
        Ok((1..).zip(groups.into_iter().zip(conditions)).filter_map(constraint).collect())
    }

    fn free_count(&self, group: &Group) -> usize {
        group.cells.iter().filter(|&&cell| self.board.is_free(cell)).count()
    }

    fn select(&self, names: Option<&[String]>) -> Result<Selection, Fault> {
        let Some(names) = names else { return Ok(Selection::covered_by(None)) };
        if names.is_empty() {
            return Err(Fault::new(
                "of",
                "no cell counts",
                "name a kind or a mark, or leave `of` out",
            ));
        }
        let marks: BTreeSet<_> = self.stocks.iter().flat_map(|stock| stock.marks()).collect();
        let kinds: HashMap<_, _> = self.names().zip(0..).collect();
        let mut of = Selection::default();
        for name in names {
            let (kind, is_mark) = (kinds.get(&**name), marks.contains(&**name));
            if kind.is_none() && !is_mark && name != EMPTY_NAME {
                let known = self.names().chain(marks).chain([EMPTY_NAME]);
                return Err(Fault::unknown("of", ("piece or mark", name), known));
            }
            of.empty |= name == EMPTY_NAME;
            // A domino with one mark has that as its name, but the mark is meant.
            let is_just_mark = |kind: usize| {
                let stock = &self.stocks[kind];
                is_mark && stock.is_named_by_marks && stock.area > 1
            };
            of.kinds.extend(kind.filter(|&&kind| !is_just_mark(kind)));
            of.marks.extend(is_mark.then(|| name.clone()));
        }
        // Equal selections must look alike, for symmetries to be seen.
        if of.kinds.len() == self.stocks.len() {
            of = Selection { empty: of.empty, ..Selection::covered_by(None) };
        }
        Ok(of)
    }

    /// Checks the conditions under one key, of which there is one for each group in order.
    fn check_conditions(
        &self,
        conditions: &[Option<Arc<Condition>>],
        groups: &[Group],
        of: &Selection,
    ) -> Result<(), Fault> {
        let assigned = conditions.iter().zip(groups);
        let assigned = assigned.filter_map(|(condition, group)| Some((condition.as_ref()?, group)));
        if let Some((first, _)) = assigned.clone().next().filter(|(of, _)| of.needs_values()) {
            self.check_values(first.key(), of)?;
        }
        // Many groups share a table of allowed lists, so each table is checked once.
        let mut tables = Vec::<(&Arc<Condition>, Vec<&Group>)>::new();
        for (condition, group) in assigned {
            let (key, size) = (condition.key(), self.free_count(group));
            match &**condition {
                Condition::Arithmetic(Operation::Difference, ..) | Condition::Quotient(_)
                    if size != 2 =>
                {
                    let message = format!("a {key} needs 2 cells, but {} has {size}", group.name);
                    return Err(Fault::new(key, message, "name the pairs in a table by label"));
                }
                Condition::Count(range) if range.is_empty() => return Err(reversed(key)),
                Condition::Arithmetic(_, Some(least), Some(most)) if least > most => {
                    return Err(reversed(key));
                }
                Condition::Runs(runs) if runs.contains(&0) => {
                    return Err(Fault::new(key, "a run has no cells", "leave the 0 out"));
                }
                Condition::Allow(_) => match tables.last_mut() {
                    Some((table, users)) if Arc::ptr_eq(table, condition) => users.push(group),
                    _ => tables.push((condition, vec![group])),
                },
                _ => {}
            }
        }
        tables.into_iter().try_for_each(|(table, users)| match &**table {
            Condition::Allow(lists) => self.check_lists(lists, &users),
            _ => Ok(()),
        })
    }

    fn check_values(&self, key: &'static str, of: &Selection) -> Result<(), Fault> {
        let message = match of.counted(self).find(|(_, label)| label.value.is_none()) {
            _ if of.empty => "an empty cell has no value".into(),
            Some((kind, label)) if label.name.is_empty() => {
                format!("a cell of piece {} has no mark", quoted(&self.stocks[kind].name))
            }
            Some((_, label)) => format!("the name {} is not a number", quoted(label.name)),
            None => return Ok(()),
        };
        let help = r#"name the pieces by their values, as in name = "1..9", or leave the others out with `of`"#;
        Err(Fault::new(key, format!("`{key}` needs numbers, but {message}"), help))
    }

    fn check_lists(&self, lists: &[Vec<String>], groups: &[&Group]) -> Result<(), Fault> {
        let names = self.covered_states().map(|(kind, mark)| self.stocks[kind].label(mark).name);
        let names: BTreeSet<_> =
            names.filter(|name| !name.is_empty()).chain([EMPTY_NAME]).collect();
        if let Some(name) = lists.iter().flatten().find(|name| !names.contains(name.as_str())) {
            let what = if self.names().any(|kind| kind == name) { "mark" } else { "piece" };
            return Err(Fault::unknown("allow", (what, name), names));
        }
        let lengths: HashSet<_> = lists.iter().map(Vec::len).collect();
        let sizes: HashSet<_> = groups.iter().map(|group| self.free_count(group)).collect();
        let help = "each list needs a name, or `.`, for each free cell of a group";
        let unserved = groups.iter().find(|group| !lengths.contains(&self.free_count(group)));
        let message = match (unserved, lists.iter().position(|list| !sizes.contains(&list.len()))) {
            (Some(group), _) => {
                let size = self.free_count(group);
                format!("{} has {size} cells, but no list has as many names", group.name)
            }
            (_, Some(position)) => {
                let (number, length) = (position + 1, lists[position].len());
                format!("list {number} has {length} names, but no group has as many cells")
            }
            _ => return Ok(()),
        };
        Err(Fault::new("allow", message, help))
    }
}

fn reversed(key: &'static str) -> Fault {
    Fault::new(key, format!("the range of the {key} is empty"), "put the smaller end first")
}

/// The condition of each group.
fn assign(
    key: &'static str,
    assignment: &Assignment,
    groups: &[Group],
) -> Result<Vec<Option<Arc<Condition>>>, Fault> {
    match assignment {
        Assignment::All(condition) => Ok(vec![condition.clone(); groups.len()]),
        Assignment::InOrder(list) if list.len() == groups.len() => Ok(list.clone()),
        Assignment::InOrder(list) => {
            let (given, needed) = (list.len(), groups.len());
            let message =
                format!("`{key}` has a list of {given}, but the rule has {needed} groups");
            let help = match groups.get(given) {
                Some(next) => {
                    format!(r#"{} is the first without a value; "any" gives none"#, next.name)
                }
                None => format!("leave out {}, or check `over`", given - needed),
            };
            Err(Fault::new(key, message, help))
        }
        Assignment::ByLabel(table) => {
            let labels = || groups.iter().filter_map(|group| group.label.as_deref());
            let known: HashSet<_> = labels().collect();
            if known.is_empty() {
                let help = "write one value for all of them, or a list in their order";
                return Err(Fault::new(key, "the groups of this rule have no labels", help));
            }
            if let Some((label, _)) = table.iter().find(|(label, _)| !known.contains(&**label)) {
                return Err(Fault::unknown(key, ("group with the label", label), labels()));
            }
            let table: HashMap<_, _> = table.iter().map(|(label, of)| (label, of)).collect();
            let condition = |group: &Group| (*table.get(group.label.as_ref()?)?).clone();
            Ok(groups.iter().map(condition).collect())
        }
    }
}
