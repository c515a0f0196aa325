//! The `[[rule]]` tables of a puzzle file.

use std::sync::Arc;

use dlx::text::Diagnostic;
use dlx::text::reading::{fields, quoted};
use dlx_grid::{Board, Cell};
use foldhash::HashMap;

use super::cells::read_numbers;
use super::names::read_names;
use super::value::{RULE_KEYS, Table, Value};
use crate::bounds::{parse_bounds, parse_range};
use crate::fault::{Fault, suggestion};
use crate::puzzle::Puzzle;
use crate::rule::{Assignment, Condition, Groups, Operation, Rule};

#[rustfmt::skip]
const GROUPS: [(&str, Groups); 9] = [
    ("board", Groups::Board), ("rows", Groups::Rows), ("columns", Groups::Columns), ("pillars", Groups::Pillars),
    ("layers", Groups::Layers), ("diagonals", Groups::Diagonals), ("regions", Groups::Regions),
    ("row-segments", Groups::RowSegments), ("column-segments", Groups::ColumnSegments),
];

/// Reads the condition of one group.
type ReadCondition = fn(Value) -> Result<Condition, Diagnostic>;

const VALUED: [(&str, ReadCondition); 5] = [
    ("count", |value| value.bounds().map(|(least, most)| Condition::Count(least..=most))),
    ("sum", |value| read_arithmetic(value, Operation::Sum)),
    ("product", |value| read_arithmetic(value, Operation::Product)),
    ("difference", |value| read_arithmetic(value, Operation::Difference)),
    ("quotient", |value| {
        let number = value.text().ok().and_then(|text| text.parse().ok());
        number.map(Condition::Quotient).ok_or_else(|| value.expected("a whole number"))
    }),
];

pub(super) fn read(puzzle: &mut Puzzle, header: Value) -> Result<(), Diagnostic> {
    let table = header.table(RULE_KEYS)?;
    let mut rule = match table.get("around") {
        Some(picture) => read_around(&puzzle.board, &table, picture)?,
        None => Rule::over(read_groups(&puzzle.board, &table)?),
    };
    if table.get("of").is_some() {
        rule = rule.of(read_names(&table, "of")?.into_iter().map(|(name, _)| name));
    }
    let bare = rule.clone();
    for (key, read) in VALUED {
        if let Some(value) = table.get(key) {
            rule = rule.assign(key, read_assignment(value, read)?);
        }
    }
    if let Some(value) = table.get("runs") {
        rule = rule.assign("runs", read_all_runs(value, &bare.over)?);
    }
    if let Some(value) = table.get("allow") {
        rule = rule.require(read_lists(value)?);
    }
    for condition in [Condition::Distinct, Condition::Increasing, Condition::Connected] {
        if table.flag(condition.key(), false)? {
            rule = rule.require(condition);
        }
    }
    if rule == bare && table.get("around").is_none() {
        let help = "add `count`, `sum`, `product`, `distinct`, `runs`, `allow` or `connected`";
        return Err(header.error("this rule has no condition").with_help(help));
    }
    puzzle.try_rule(rule).map_err(|fault| locate(fault, &table, header))
}

fn read_around(board: &Board, table: &Table, picture: Value) -> Result<Rule, Diagnostic> {
    if let Some(value) = table.get("over").or(table.get("count")) {
        let error = value.error("`around` gives the groups and their counts already");
        return Err(error.with_help("leave this out, or move it to another `[[rule]]`"));
    }
    let moves = table.get("moves").ok_or_else(|| {
        let help = r#"add moves = "king" for all the cells around a number, or "leap:0,1" for those beside it"#;
        picture.error("`around` needs `moves`").with_help(help)
    })?;
    let numbers = read_numbers(board, picture, |text| parse_bounds(text).ok())?;
    let counts = numbers.iter().map(|&(_, (least, most))| Condition::Count(least..=most));
    let centres = numbers.iter().map(|&(cell, _)| cell).collect();
    Ok(Rule::over([Groups::Around(moves.parse()?, centres)]).require_each(counts))
}

fn read_groups(board: &Board, table: &Table) -> Result<Vec<Groups>, Diagnostic> {
    if let Some(moves) = table.get("moves") {
        let error = moves.error("a rule has `moves` only together with `around`");
        return Err(error.with_help("add `around`, or move this below a `[[piece]]`"));
    }
    let Some(over) = table.get("over") else { return Ok(vec![Groups::Board]) };
    let list = table.list("over");
    let is_cell = |value: &Value| value.parse::<Cell>().is_ok();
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
    let read = |value: &Value| {
        let cell = value.parse()?;
        value.check(board.check(cell)).map(|()| cell)
    };
    list.iter().map(read).collect::<Result<_, _>>().map(Groups::Cells)
}

/// The cells with each label of a picture, in the order of the labels' first cells.
fn read_labelled(board: &Board, picture: Value) -> Result<Groups, Diagnostic> {
    let (mut numbers, mut groups) = (HashMap::default(), Vec::new());
    for (cell, label) in picture.labels(board)? {
        let number = *numbers.entry(label).or_insert(groups.len());
        if number == groups.len() {
            groups.push((label.to_owned(), Vec::new()));
        }
        groups[number].1.push(cell);
    }
    Ok(Groups::Labelled(groups))
}

/// Points at the word that is wrong, or else at its key's value.
fn locate(fault: Fault, table: &Table, header: Value) -> Diagnostic {
    let value = table.get(fault.key).unwrap_or(header);
    let place = fault.word.and_then(|word| value.find(&word)).unwrap_or(value);
    fault.help.into_iter().fold(place.error(fault.error), Diagnostic::with_help)
}

fn read_arithmetic(value: Value, operation: Operation) -> Result<Condition, Diagnostic> {
    let ends = value.text().ok().and_then(parse_range);
    let expected = || value.expected(r#"a whole number, or a rising range such as "5..9""#);
    ends.map(|(least, most)| Condition::Arithmetic(operation, least, most)).ok_or_else(expected)
}

/// The condition of one group, or none for `"any"`.
fn read_one(value: Value, read: ReadCondition) -> Result<Option<Arc<Condition>>, Diagnostic> {
    let is_any = value.keyword().trim() == "any";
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
fn read_all_runs(value: Value, over: &[Groups]) -> Result<Assignment, Diagnostic> {
    let is_flat = value.elements().is_some_and(|list| list.iter().all(|of| of.is_number()));
    match over {
        [Groups::Board | Groups::Cells(_)] if is_flat => {
            read_one(value, read_runs).map(Assignment::All)
        }
        _ => read_assignment(value, read_runs),
    }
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
