//! The rules of a puzzle in words, for a solver who has only the printed sheet.

use dlx_chessboard::Piece;
use dlx_grid::Shape;
use itertools::Itertools;

use super::printed;
use crate::constraint::{Constraint, LINK_NAME, Selection};
use crate::counts::{ANY, amount};
use crate::kind::{EMPTY_NAME, Targets};
use crate::puzzle::Puzzle;
use crate::rule::{Assignment, Groups, Reach, Rule};
use crate::stock::{Role, Stock};

/// What holds of the pieces, the cells and the links, and then of the groups of each rule.
pub(super) fn in_words(puzzle: &Puzzle) -> Vec<String> {
    let pieces = puzzle.stocks.iter().zip(puzzle.letters());
    let pieces = Vec::from_iter(pieces.filter(|(stock, _)| stock.role == Role::Piece));
    let alike = pieces.chunk_by(|(a, _), (b, _)| (a.count, &a.traits) == (b.count, &b.traits));
    let mut lines = Vec::from_iter(alike.map(|kinds| of_kinds(kinds, pieces.len() > 1)));
    lines.extend(puzzle.fill.then(|| "every cell is covered".into()));
    lines.extend(puzzle.dominate.then(|| "every cell is attacked or covered".into()));
    if let Some(links) = &puzzle.links {
        let (degree, is_usual) = (&links.degree, links.points.is_none() && links.ends.is_empty());
        let is_bound = is_usual && degree.as_bounds() != Some(ANY);
        lines.extend(links.moves.iter().map(|piece| format!("a link is a {piece} move")));
        lines.extend(
            is_bound.then(|| format!("each point has {}", degree.describe("link", "links"))),
        );
        lines
            .extend(links.points.as_ref().map(|_| "a number counts the links at its point".into()));
        lines.extend(
            (links.most > 1).then(|| format!("up to {} links join two points", links.most)),
        );
        lines.extend((links.cross == Some(false)).then(|| "links do not cross".into()));
        lines.extend(links.ends.first().map(|_| "a line joins each pair of ends".into()));
        lines.extend(links.connected.then(|| "all links hang together".into()));
        lines.extend(links.acyclic.then(|| "the links close no loop".into()));
    }
    lines.extend(puzzle.rim.iter().map(|rim| format!("the rim is {rim}")));
    lines.extend(puzzle.rules.iter().flat_map(|rule| of_rule(puzzle, rule)));
    lines
}

/// Some kinds that differ only in shape, each with its letter. The puzzle's only kind may do without that.
fn of_kinds(kinds: &[(&Stock, String)], has_several: bool) -> String {
    let Stock { count, is_max, is_named, orientations, traits, .. } = kinds[0].0;
    let copies = match *count {
        _ if *is_max => "as many as fit".into(),
        ANY => "any number".into(),
        count => amount(count, "copy", "copies"),
    };
    let attacks = traits.moves.as_ref().filter(|_| *traits.may_attack != Targets::All);
    let victim =
        if *traits.may_attack == Targets::Others { "a piece of its kind" } else { "another" };
    let is_rectangle =
        |shape: &Shape| shape.area() == shape.sides().iter().product::<i32>() as usize;
    let shape = if orientations.iter().all(is_rectangle) { "rectangle" } else { "shape" };
    let demands = [
        Some(copies + if kinds.len() > 1 { " of each" } else { "" }),
        traits
            .sizes
            .as_ref()
            .map(|_| format!("each a {shape} on one clue, as large as any number there")),
        traits.is_symmetric.then(|| "each unchanged by a half turn about its dot".into()),
        traits.within_region.then(|| "each within one region".into()),
        attacks.map(|piece| format!("none {} {victim}", reach(piece))),
    ];
    let letters = kinds.iter().map(|(_, letter)| letter).join(", ");
    let names = if has_several || *is_named { &letters } else { "pieces" };
    format!("place {names}: {}", demands.into_iter().flatten().join("; "))
}

/// Where the cells that a piece reaches lie, as a preposition.
fn reach(piece: &Piece) -> String {
    match &*piece.to_string() {
        "leap:0,1" => "beside".into(),
        "king" => "beside or diagonally next to".into(),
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
    let is_word = |(label, _): &(String, _)| label.starts_with(char::is_alphabetic);
    let conditions = rule.conditions.iter().filter(|_| !group.name.is_empty());
    let lines = conditions.flat_map(|(key, assignment)| match (assignment, &rule.over[..]) {
        (Assignment::All(of), _) => {
            Vec::from_iter(of.iter().map(|of| group.describe(of, &puzzle.stocks)))
        }
        (Assignment::ByLabel(table), [Groups::Clues(_, reach)]) if table.iter().any(is_word) => {
            let labelled = table.iter().filter_map(|(label, condition)| {
                let name = group.name.replace("clue", &printed(label, reach));
                Some(
                    Constraint { name, ..group.clone() }
                        .describe(condition.as_ref()?, &puzzle.stocks),
                )
            });
            labelled.collect()
        }
        _ if assignment.conditions().any(|of| of.is_a_number()) => {
            vec![group.describe_clues(key, &puzzle.stocks)]
        }
        _ => Vec::new(),
    });
    lines.collect()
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
