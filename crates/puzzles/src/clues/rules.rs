//! The conditions that all the groups of a rule share, in words, for a solver who has only the sheet.

use dlx_chessboard::Piece;
use itertools::Itertools;

use crate::constraint::{Constraint, LINK_NAME, Selection};
use crate::kind::EMPTY_NAME;
use crate::puzzle::Puzzle;
use crate::rule::{Assignment, Groups, Reach, Rule};
use crate::stock::Stock;

/// The values for the cells, which no picture of a piece shows, and then the rim and the rules.
pub(super) fn in_words(puzzle: &Puzzle) -> Vec<String> {
    let is_value = |of: &Stock| of.is_named && of.largest_area == 1 && of.halos.is_empty();
    let has_values = puzzle.links.is_none() && puzzle.stocks.iter().all(is_value);
    let values = || format!("write {} in the cells", puzzle.names().join(", "));
    let mut lines = Vec::from_iter((has_values && puzzle.stocks.len() > 1).then(values));
    lines.extend(puzzle.rim.iter().map(|rim| format!("the rim is {rim}")));
    lines.extend(puzzle.rules.iter().flat_map(|rule| of_rule(puzzle, rule)));
    lines
}

/// Where the cells that a piece reaches lie, as a preposition.
fn reach(piece: &Piece) -> String {
    match &*piece.to_string() {
        "leap:0,1" => "beside".into(),
        name => format!("a {name} move from"),
    }
}

fn of_rule(puzzle: &Puzzle, rule: &Rule) -> Vec<String> {
    let names = || rule.of.iter().flatten().map(String::as_str);
    // The names are not resolved, as `clue` stands for another in each group.
    let marks = names().filter(|&name| name != EMPTY_NAME).map(String::from).collect();
    let (empty, covered) = (names().contains(&EMPTY_NAME), rule.of.is_none());
    let group = Constraint {
        name: rule.over.iter().filter_map(noun).dedup().join(" and "),
        of: Selection { empty, covered, marks, ..Selection::default() }.into(),
        links: names().contains(&LINK_NAME).then(Vec::new),
        ..Constraint::default()
    };
    let conditions = rule.conditions.iter().filter(|_| !group.name.is_empty());
    let lines = conditions.filter_map(|(key, assignment)| match assignment {
        Assignment::All(of) => Some(group.describe(of.as_ref()?, &puzzle.stocks)),
        _ if assignment.conditions().any(|of| of.is_a_number()) => meaning(puzzle, &group, key),
        _ => None,
    });
    lines.collect()
}

/// What the clues mean that give the condition with this key, unless the author's text is there to say so.
pub(super) fn meaning(puzzle: &Puzzle, group: &Constraint, key: &str) -> Option<String> {
    let ([_, counted], name) = (group.nouns(&puzzle.stocks), &group.name);
    puzzle.text.is_empty().then(|| format!("the clues give the {key} of the {counted} in {name}"))
}

/// The groups as one, unless they are listed and so need a line each.
fn noun(groups: &Groups) -> Option<String> {
    let each = match groups {
        Groups::Cells(_) => return None,
        Groups::Board => return Some("the board".into()),
        Groups::Around(piece, _) | Groups::Clues(_, Reach { piece: Some(piece), .. }) => {
            return Some(format!("the area {} each clue", reach(piece)));
        }
        Groups::Clues(_, reach) if reach.is_line => {
            return Some("the line through each clue".into());
        }
        Groups::Clues(..) => return Some("what each clue touches or faces".into()),
        Groups::Windows([rows, columns, 1]) => &format!("{rows}x{columns} window"),
        Groups::Windows(sides) => &format!("{} window", sides.iter().join("x")),
        Groups::Rows => "row",
        Groups::Columns => "column",
        Groups::Pillars => "pillar",
        Groups::Layers => "layer",
        Groups::Diagonals => "diagonal",
        Groups::Regions => "region",
        Groups::RowSegments | Groups::ColumnSegments => "stretch of free cells",
        Groups::Labelled(_) => "cage",
        Groups::Areas => "area",
    };
    Some(format!("each {each}"))
}
