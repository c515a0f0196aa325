//! An unsolved puzzle as text. The board has the clues that stand on it, and lines under it have the others.

use dlx_grid::text::write_labels;
use dlx_puzzles::Puzzle;
use dlx_puzzles::clues::{Need, needs_more_than_cells};

use crate::clues;
use crate::drawing::{Drawing, Ink};
use crate::lines::Lines;
use crate::text::line;

pub(crate) fn write(puzzle: &Puzzle, mut drawing: Drawing, out: &mut Vec<u8>) {
    let (clues, letters) = (&clues::of(puzzle), puzzle.letters());
    clues.title.lines().for_each(|title| line(title, out));
    clues.notes.iter().for_each(|(&cell, note)| drawing.write([cell], note, Ink::Bold));
    for (&cell, given) in &clues.givens {
        let text = match *given {
            Need::CoveredBy(kind) => &letters[kind],
            Need::Empty => "-",
            _ => "+",
        };
        let note = clues.notes.get(&cell).map_or("", String::as_str);
        drawing.write([cell], [note, text].concat(), Ink::Bold);
    }
    match needs_more_than_cells(puzzle) {
        true => Lines::new(puzzle, clues, &[], None).write_text(&drawing, out),
        false => drawing.write_text(false, out),
    }
    clues.text.lines().for_each(|text| line(text, out));
    for rule in clues.rules.iter().chain(&clues.groups_in_words) {
        line(clues::sentence(rule), out);
    }
    if clues.uses_regions {
        let region = |cell| puzzle.region(cell).map_or(".".into(), |of| (of + 1).to_string());
        out.extend(format!("The regions:\n{}", write_labels(puzzle.board(), 2, region)).bytes());
    }
}
