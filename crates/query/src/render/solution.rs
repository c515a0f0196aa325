//! Picks the form in which each kind of solution is written.

use std::fmt;

use dlx_chessboard::Lattice;

use super::drawing::Drawing;
use super::figure::Figure;
use super::json::{push_array, push_cells, push_number};
use super::page::Page;
use super::{Overlay, board, comparison, cover, puzzle, sudoku};
use crate::solution::{Parts, Solution};

impl Solution<'_> {
    /// The sum of the costs, if the subject has any and this is a single solution.
    pub fn cost(self) -> Option<u128> {
        match self.parts {
            _ if self.undecided.is_some() || self.is_unsolved => None,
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

    /// Where the solutions that this stands for differ, as plain text: a drawing with `?`, or the
    /// undecided options of a bare exact cover.
    pub fn difference(self) -> String {
        match self.undecided {
            Some(options @ (Parts::Options(..) | Parts::Rows(..))) => {
                Solution::new(options, self.templates).to_string()
            }
            _ => self.to_string(),
        }
    }

    /// A bare exact cover has no drawing.
    pub(super) fn drawing(self) -> Option<Drawing> {
        let mut drawing = match self.parts {
            Parts::Options(..) | Parts::Rows(..) => return None,
            Parts::Cells(placement, cells) => board::drawing(placement, cells),
            Parts::Pieces(puzzle, pieces) => puzzle::drawing(puzzle, pieces, self.templates),
            Parts::Entries(sudoku, entries) => sudoku::drawing(sudoku, entries),
        };
        if let Some(undecided) = self.undecided {
            comparison::mark(&mut drawing, undecided);
        }
        Some(drawing)
    }

    /// The drawing for SVG, which also shows a puzzle's clues.
    pub(super) fn figure(self, mut drawing: Drawing) -> Figure {
        if self.is_unsolved {
            drawing.whiten();
        }
        match self.parts {
            Parts::Pieces(puzzle, pieces) => {
                let overlay = self.templates.overlay.get_or_init(|| Overlay::new(puzzle));
                Page::new(puzzle, overlay, drawing).draw((!self.is_unsolved).then_some(pieces))
            }
            Parts::Entries(of, _) if self.is_unsolved => sudoku::unsolved_figure(of, &drawing),
            _ => drawing.to_figure(),
        }
    }

    /// Appends lines of text, none of them blank.
    pub(super) fn write_text(self, in_colour: bool, sudoku_as_grid: bool, out: &mut Vec<u8>) {
        match self.parts {
            Parts::Options(of, options) => {
                cover::write_text((of, false), options, self.templates, out)
            }
            Parts::Rows(of, options) => cover::write_text((of, true), options, self.templates, out),
            Parts::Cells(placement, cells)
                if !in_colour
                    && self.undecided.is_none()
                    && placement.board().lattice() == Lattice::Square =>
            {
                board::write_text(placement, cells, self.templates, out);
            }
            Parts::Entries(of, _) if self.is_unsolved && of.has_pencil_marks() => {
                out.extend(sudoku::as_input(of, true).bytes());
            }
            Parts::Entries(sudoku, entries) if !sudoku_as_grid => {
                let mut line = format!("{}\n", sudoku.with(entries.iter().copied()));
                if self.undecided.is_some() {
                    line = line.replace(&sudoku.symbol(0).to_string(), comparison::UNDECIDED);
                }
                out.extend(line.bytes());
            }
            _ => {
                let Some(mut drawing) = self.drawing() else { return };
                if let Parts::Pieces(puzzle, pieces) = self.parts {
                    puzzle::show_marks(puzzle, pieces, &mut drawing);
                }
                drawing.write_text(in_colour, out);
                self.cost().inspect(|cost| out.extend(format!("cost: {cost}\n").bytes()));
            }
        }
    }

    /// Appends the fields of a JSON object.
    pub(super) fn write_fields(self, out: &mut Vec<u8>) {
        if let Some(undecided) = self.undecided {
            return comparison::write_fields(self, undecided, out);
        }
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
                out.extend_from_slice(br#""grid":"#);
                sudoku::push_grid(sudoku, entries, out);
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
