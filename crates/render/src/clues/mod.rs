//! The clues of a puzzle's groups. The form of a group decides where its clue goes.

mod cages;
mod margins;
mod order;
mod segments;
mod wording;

use dlx_grid::plane::Geometry;
use dlx_puzzles::clues::{Clues, Form, Need, clues};
use dlx_puzzles::{Puzzle, Site};

use crate::figure::Figure;
pub(super) use wording::{count, counts};

/// The clues of a puzzle, with those of the groups around cells among its notes.
pub(super) fn of(puzzle: &Puzzle) -> Clues {
    let mut clues = clues(puzzle);
    let mut around = wording::texts(&clues.groups, |clue| match clue.form {
        Form::Around(centre) => Some(centre),
        _ => None,
    });
    for (site, label) in &clues.labels {
        if let Site::Cell(cell) = site {
            around.entry(*cell).or_default().push(label.clone());
        }
    }
    // A clue on a cell says well enough that the cell stays empty.
    clues.givens.retain(|cell, given| *given != Need::Empty || !around.contains_key(cell));
    for (cell, mut texts) in around {
        texts.extend(clues.notes.remove(&cell));
        clues.notes.insert(cell, texts.join(" "));
    }
    clues
}

/// A rule with a capital and a full stop.
pub(super) fn sentence(rule: &str) -> String {
    rule[..1].to_uppercase() + &rule[1..] + "."
}

/// For each layer, the part of the picture that does not depend on the answer.
pub(super) fn draw(geometry: Geometry<'_>, clues: &Clues) -> Vec<Figure> {
    let mut layers = vec![Figure::default(); geometry.board.layers()];
    margins::draw(geometry, clues, &mut layers);
    segments::draw(geometry, &clues.groups, &mut layers);
    cages::draw(geometry, clues, &mut layers);
    order::draw(geometry, &clues.groups, &mut layers);
    // The centre of a symmetric piece is a dot, as in Galaxies.
    for &[first, last] in &clues.centres {
        layers[0].ring((geometry.centre(first) + geometry.centre(last)) * 0.5, 0.17, "#fff");
    }
    layers
}
