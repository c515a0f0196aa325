//! The `[[rule]]` tables of a puzzle file.

use std::sync::Arc;

use dlx::text::Diagnostic;
use dlx::text::reading::{fields, quoted};
use dlx_grid::{Board, Error};

use super::around::Around;
use super::cells::not_a_number;
use super::value::{RULE_KEYS, Table, Value};
use crate::constraint::UNKNOWN_CLUE;
use crate::counts::parse_range;
use crate::fault::suggestion;
use crate::puzzle::Puzzle;
use crate::rule::{Assignment, Condition, Groups, Operation, Rule, Site};

#[rustfmt::skip]
const GROUPS: [(&str, Groups); 10] = [
    ("board", Groups::Board), ("rows", Groups::Rows), ("columns", Groups::Columns), ("pillars", Groups::Pillars),
    ("layers", Groups::Layers), ("diagonals", Groups::Diagonals), ("regions", Groups::Regions),
    ("row-segments", Groups::RowSegments), ("column-segments", Groups::ColumnSegments), ("areas", Groups::Areas),
];

/// Reads the condition of one group.
type ReadCondition = fn(Value) -> Result<Condition, Diagnostic>;

/// The keys that may have a value for each group.
const VALUED: [(&str, ReadCondition); 9] = [
    ("count", read_count),
    ("sum", |value| read_arithmetic(value, Operation::Sum)),
    ("product", |value| read_arithmetic(value, Operation::Product)),
    ("difference", |value| read_arithmetic(value, Operation::Difference)),
    ("quotient", |value| {
        let number = value.text().ok().and_then(|text| text.parse().ok());
        number.map(Condition::Quotient).ok_or_else(|| value.expected("a whole number"))
    }),
    ("runs", read_runs),
    ("maxima", |value| value.counts().map(Condition::Maxima)),
    ("match", |value| value.parse().map(Condition::Match)),
    ("avoid", |value| value.parse().map(Condition::Avoid)),
];

pub(super) fn read(puzzle: &mut Puzzle, header: Value) -> Result<(), Diagnostic> {
    let (table, board) = (header.table(RULE_KEYS)?, &puzzle.board);
    let around = table.get("around").map(|value| Around::read(board, &table, value)).transpose()?;
    let mut rule =
        Rule::over(if around.is_some() { Vec::new() } else { read_groups(board, &table)? });
    let names = |key| {
        table
            .names(key)
            .map(|names| table.get(key).map(|_| names.into_iter().map(|of| of.0).collect()))
    };
    (rule.of, rule.until) = (names("of")?, names("until")?);
    for (key, read) in VALUED {
        let Some(value) = table.get(key) else { continue };
        let assignment = match &around {
            Some(around) if value.keyword() == "clue" => read_clues(around, read)?,
            None if value.keyword() == "clue" => {
                return Err(value.error("this rule has no clues").with_help("add `around`"));
            }
            _ if key == "runs" && is_one_list_of_runs(value, &rule.over) => {
                Assignment::All(read_one(value, read)?)
            }
            _ => read_assignment(value, read)?,
        };
        rule = rule.assign(key, assignment);
    }
    if let Some(value) = table.get("allow") {
        rule = rule.require(read_lists(value)?);
    }
    for condition in [Condition::Distinct, Condition::Increasing, Condition::Consecutive] {
        if table.flag(condition.key(), false)? {
            rule = rule.require(condition);
        }
    }
    match table.get("connected").filter(|value| value.text().is_ok()) {
        Some(value) if value.keyword() == "rim" => rule = rule.require(Condition::ConnectedToRim),
        Some(value) => return Err(value.expected(r#"true, false or "rim""#)),
        None if table.flag("connected", false)? => rule = rule.require(Condition::Connected),
        None => {}
    }
    if let Some(around) = around {
        rule = with_clues(puzzle, rule, around, &table)?;
    } else if rule.conditions.is_empty() {
        let help =
            "add `count`, `sum`, `product`, `distinct`, `runs`, `allow`, `match` or `connected`";
        return Err(header.error("this rule has no condition").with_help(help));
    }
    puzzle.try_rule(rule).map_err(|fault| table.locate(fault, header))
}

/// Gives a rule the groups of its clues. Unless the rule has another use for them, they are its counts.
fn with_clues(
    puzzle: &Puzzle,
    mut rule: Rule,
    around: Around,
    table: &Table,
) -> Result<Rule, Diagnostic> {
    let gives_use = |&(key, _): &(&str, _)| {
        let is_by_clue = |value: Value| value.keyword() == "clue" || value.entries().is_some();
        ["count", "match", "avoid", "maxima"].contains(&key)
            || table.get(key).is_some_and(is_by_clue)
    };
    let is_number = |(_, value): (&str, Value)| value.counts().is_ok();
    let is_clue = |name: &String| name.starts_with("clue") && puzzle.kind_named(name).is_err();
    let is_of_clue = rule.of.iter().flatten().any(is_clue);
    let are_counts = rule.conditions.is_empty()
        || (!rule.conditions.iter().any(gives_use) && around.values().all(is_number))
            && !is_of_clue
            && around.clues.iter().all(|clue| clue.0 != Site::Piece);
    if let Some((label, value)) = around.values().find(|&clue| are_counts && !is_number(clue)) {
        return Err(not_a_number(value, label));
    } else if are_counts {
        rule.conditions.insert(0, ("count", read_clues(&around, read_count)?));
    }
    let has_condition = |label: &str| {
        let is_for_all = |(_, of): &(_, Assignment)| !matches!(of, Assignment::ByLabel(_));
        label == UNKNOWN_CLUE || table.has_label(label) || rule.conditions.iter().any(is_for_all)
    };
    if let Some((label, value)) = around.values().find(|(label, _)| !has_condition(label)) {
        let error = value.error(format!("no table of this rule has the clue {}", quoted(label)));
        return Err(error.with_help("add it to one, or write `.` in its place"));
    }
    // Numbers that count the cells which a piece reaches are drawn by their conditions.
    let centre = |(site, label, _): &(Site, String, _)| match site {
        Site::Cell(centre) if are_counts && !is_of_clue && label != UNKNOWN_CLUE => Some(*centre),
        _ => None,
    };
    let piece = around.reach.piece.clone().filter(|piece| around.reach == piece.clone().into());
    rule.over = vec![match piece.zip(around.clues.iter().map(centre).collect()) {
        Some((piece, centres)) => Groups::Around(piece, centres),
        None => Groups::Clues(
            around.clues.into_iter().map(|(site, label, _)| (site, label)).collect(),
            around.reach,
        ),
    }];
    Ok(rule)
}

/// The condition of each clue, where its label is the value of a key.
fn read_clues(around: &Around, read: ReadCondition) -> Result<Assignment, Diagnostic> {
    let conditions = around.values().map(|(_, value)| read_one(value, read));
    conditions.collect::<Result<_, _>>().map(Assignment::InOrder)
}

fn read_count(value: Value) -> Result<Condition, Diagnostic> {
    if value.keyword() == "name" {
        Ok(Condition::CountIsName)
    } else {
        value.counts().map(Condition::counting)
    }
}

fn read_groups(board: &Board, table: &Table) -> Result<Vec<Groups>, Diagnostic> {
    let help = "add `around`, or move this below a `[[piece]]`";
    table.refuse("moves", "a rule has `moves` only together with `around`", help)?;
    let Some(over) = table.get("over") else { return Ok(vec![Groups::Board]) };
    let list = table.list("over");
    let is_cell = |value: &Value| {
        !matches!(
            value.text().map(|text| board.cell_named(text)),
            Err(_) | Ok(Err(Error::Syntax { .. }))
        )
    };
    match list.first() {
        None => Err(over.expected("some groups of cells")),
        Some(first) if is_cell(first) => Ok(vec![read_listed(board, &list)?]),
        _ => list.into_iter().map(|value| read_group(board, value)).collect(),
    }
}

fn read_group(board: &Board, value: Value) -> Result<Groups, Diagnostic> {
    if let Some(cells) = value.elements() {
        return read_listed(board, &cells);
    }
    let text = value.text()?;
    let word = text.trim().to_lowercase().replace(['_', ' '], "-");
    if let Some((_, groups)) = GROUPS.iter().find(|(known, _)| *known == word) {
        return Ok(groups.clone());
    }
    match text.parse::<Board>() {
        Ok(size) if text.contains(['x', 'X', '×']) && !text.contains('\n') => {
            Ok(Groups::Windows([size.rows(), size.columns(), size.layers()]))
        }
        _ if text.contains(['\n', '\r']) || board.rows() == 1 => read_labelled(board, value),
        _ => {
            let help = suggestion(text, &[&GROUPS.map(|(known, _)| known)[..], &["2x2"]].concat());
            Err(value.error(format!("there are no groups {}", quoted(text))).with_help(help))
        }
    }
}

fn read_listed(board: &Board, list: &[Value]) -> Result<Groups, Diagnostic> {
    list.iter().map(|value| value.cell(board)).collect::<Result<_, _>>().map(Groups::Cells)
}

/// The cells with each label of a picture, in the order of the labels' first cells.
fn read_labelled(board: &Board, picture: Value) -> Result<Groups, Diagnostic> {
    let groups = picture.regions(board)?;
    let members = groups.members(board, board.cells());
    Ok(Groups::Labelled(groups.names.into_iter().zip(members).collect()))
}

fn read_arithmetic(value: Value, operation: Operation) -> Result<Condition, Diagnostic> {
    let ends = value.text().ok().and_then(parse_range);
    let expected = || value.expected(r#"a whole number, or a rising range such as "5..9""#);
    ends.map(|(least, most)| Condition::Arithmetic(operation, least, most)).ok_or_else(expected)
}

/// The condition of one group, or none for `"any"` and `"?"`.
fn read_one(value: Value, read: ReadCondition) -> Result<Option<Arc<Condition>>, Diagnostic> {
    let is_any = value.keyword().trim() == "any" || value.is_blank();
    if is_any { Ok(None) } else { read(value).map(|condition| Some(condition.into())) }
}

/// One value for all the groups, a list in their order, or a table by label.
fn read_assignment(value: Value, read: ReadCondition) -> Result<Assignment, Diagnostic> {
    if let Some(list) = value.elements() {
        let conditions = list.into_iter().map(|value| read_one(value, read));
        return conditions.collect::<Result<_, _>>().map(Assignment::InOrder);
    }
    let Some(table) = value.entries() else { return read_one(value, read).map(Assignment::All) };
    let entries = table.map(|(label, value)| Ok((label.to_owned(), read_one(value, read)?)));
    entries.collect::<Result<_, _>>().map(Assignment::ByLabel)
}

/// A list has the runs of each group in turn. But a list of numbers for a single group is that group's runs.
fn is_one_list_of_runs(value: Value, over: &[Groups]) -> bool {
    let is_flat = value.elements().is_some_and(|list| list.iter().all(|of| of.is_number()));
    is_flat && matches!(over, [Groups::Board | Groups::Cells(_)])
}

/// A list of lengths, or a text of them. A lone 0 is the usual way to write no runs.
fn read_runs(value: Value) -> Result<Condition, Diagnostic> {
    let mut runs = Vec::new();
    for part in value.elements().unwrap_or(vec![value]) {
        let mistake = || part.expected("lists of lengths, such as [[2, 1], [], [3]]");
        for length in fields(part.text().map_err(|_| mistake())?) {
            runs.push(length.parse().map_err(|_| mistake())?);
        }
    }
    Ok(Condition::Runs(if runs == [0] { Vec::new() } else { runs }))
}

fn read_lists(value: Value) -> Result<Condition, Diagnostic> {
    let mistake = |place: Value| place.expected("lists of names, such as [[1, 2], [2, 3]]");
    let mut lists =
        value.elements().filter(|lists| !lists.is_empty()).ok_or_else(|| mistake(value))?;
    if lists.iter().all(|list| list.elements().is_none()) {
        lists = vec![value];
    }
    let read = |list: Value| {
        let names = list.elements().ok_or_else(|| mistake(list))?;
        names.into_iter().map(Value::parse).collect()
    };
    lists.into_iter().map(read).collect::<Result<_, _>>().map(Condition::Allow)
}
