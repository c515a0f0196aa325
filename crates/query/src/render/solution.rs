//! Picks the form in which each kind of solution is written.

use std::fmt;

use super::drawing::Drawing;
use super::json::{push_array, push_cells, push_number};
use super::{board, cover, puzzle, sudoku};
use crate::solution::{Parts, Solution};

impl Solution<'_> {
    /// The sum of the costs, if the subject has any.
    pub fn cost(self) -> Option<u128> {
        match self.parts {
            Parts::Options(document, options) => {
                let problem = document.problem();
                let has_costs = || problem.options().any(|option| problem.cost(option) > 0);
                let costs = options.iter().map(|&option| u128::from(problem.cost(option)));
                self.templates.has_costs.get_or_init(has_costs).then(|| costs.sum())
            }
            Parts::Pieces(puzzle, pieces) => {
                let costs = pieces.iter().map(|&piece| u128::from(puzzle.cost(piece)));
                puzzle.has_costs().then(|| costs.sum())
            }
            _ => None,
        }
    }

    /// A bare exact cover has no drawing.
    pub(super) fn drawing(self) -> Option<Drawing> {
        match self.parts {
            Parts::Options(..) | Parts::Rows(..) => None,
            Parts::Cells(placement, cells) => Some(board::drawing(placement, cells)),
            Parts::Pieces(puzzle, pieces) => Some(puzzle::drawing(puzzle, pieces, self.templates)),
            Parts::Entries(sudoku, entries) => Some(sudoku::drawing(sudoku, entries)),
        }
    }

    /// Appends lines of text, none of them blank.
    pub(super) fn write_text(self, in_colour: bool, sudoku_as_grid: bool, out: &mut Vec<u8>) {
        match self.parts {
            Parts::Options(of, options) => {
                cover::write_text((of, false), options, self.templates, out)
            }
            Parts::Rows(of, options) => cover::write_text((of, true), options, self.templates, out),
            Parts::Cells(placement, cells) if !in_colour => {
                board::write_text(placement, cells, self.templates, out);
            }
            Parts::Entries(sudoku, entries) if !sudoku_as_grid => {
                out.extend(format!("{}\n", sudoku.with(entries.iter().copied())).bytes());
            }
            _ => {
                self.drawing().inspect(|drawing| drawing.write_text(in_colour, out));
                self.cost().inspect(|cost| out.extend(format!("cost: {cost}\n").bytes()));
            }
        }
    }

    /// Appends the fields of a JSON object.
    pub(super) fn write_fields(self, out: &mut Vec<u8>) {
        match self.parts {
            Parts::Options(document, options) | Parts::Rows(document, options) => {
                out.extend_from_slice(br#""options":"#);
                let numbers = options.iter().map(|&option| *document.problem().payload(option));
                push_array(out, numbers, push_number);
            }
            Parts::Cells(placement, cells) => push_cells(out, cells, placement.board().layers()),
            Parts::Pieces(puzzle, pieces) => {
                puzzle::write_fields(puzzle, pieces, self.templates, out)
            }
            Parts::Entries(sudoku, entries) => {
                let solved = sudoku.with(entries.iter().copied());
                out.extend_from_slice(br#""grid":"#);
                push_array(out, solved.values().chunks(solved.size()), |out, row| {
                    push_array(out, row.iter().map(|&value| value.into()), push_number);
                });
            }
        }
        self.cost().inspect(|cost| out.extend(format!(r#","cost":{cost}"#).bytes()));
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_text(false, true, &mut text);
        f.write_str(String::from_utf8_lossy(&text).trim_end_matches('\n'))
    }
}
