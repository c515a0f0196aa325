//! The picture of a puzzle: its clues in black, and any answer in colour.

use dlx_grid::Cell;
use dlx_grid::plane::{Geometry, Point};
use dlx_puzzles::clues::{Clues, Need, marks, needs_more_than_cells};
use dlx_puzzles::{Placed, Puzzle, Role};
use dlx_query::Solution;

use crate::colour::{Ground, LINE};
use crate::drawing::{Drawing, EMPTY, Ink};
use crate::figure::{Figure, GIVEN, PLAIN, REVERSED, fit};
use crate::lines::Lines;
use crate::{bank, clues};

/// The words and the bank may be this wide under a narrower board.
const LEAST_WIDTH: f64 = 8.0;

struct Page<'p> {
    puzzle: &'p Puzzle,
    clues: &'p Clues,
    geometry: Geometry<'p>,
    /// The tiles of the board, which start as those of the solution in text.
    drawing: Drawing,
    /// For each layer, what lies on the tiles and beside them.
    layers: Vec<Figure>,
    letters: Vec<String>,
}

/// Draws a solution that has these pieces. An unsolved one makes a page to be printed.
pub(super) fn draw(
    solution: &Solution,
    puzzle: &Puzzle,
    pieces: &[Placed],
    drawing: Drawing,
) -> Figure {
    let (clues, geometry) = (&clues::of(puzzle), Geometry::new(puzzle.board()));
    let (layers, is_solved) = (clues::draw(geometry, clues), !solution.is_unsolved());
    let mut page = Page { puzzle, clues, geometry, drawing, layers, letters: puzzle.letters() };
    page.drawing.has_frame = !puzzle.has_links_on_corners();
    page.paint_board(is_solved);
    pieces
        .iter()
        .filter(|&&of| puzzle.role(of) == Role::Piece)
        .for_each(|&of| page.label_piece(of));
    // The sides of the tiles leave no room for a given on a solved board.
    if !is_solved || clues.side_labels().is_empty() {
        clues.givens.iter().for_each(|(&cell, &given)| page.add_given(cell, given));
    }
    if needs_more_than_cells(puzzle) {
        Lines::new(puzzle, clues, pieces, solution.undecided()).draw(&mut page.layers);
    }
    page.add_notes();
    let figure = page.drawing.in_row(&page.layers);
    let width = figure.size().x.max(LEAST_WIDTH);
    let title = Figure::paragraphs([&clues.title], width, 0.55, GIVEN);
    let rules = clues.rules.iter().filter(|_| !is_solved).map(|rule| clues::sentence(rule));
    let footer =
        Figure::paragraphs([clues.text.clone()].into_iter().chain(rules), width, 0.3, PLAIN);
    let bank = (!is_solved).then(|| page.bank(width));
    Figure::column([title, figure, footer].into_iter().chain(bank), 0.3)
}

impl Page<'_> {
    /// Leaves colour only on the answer. Bold lines go to the regions, or else to the pieces or the areas.
    fn paint_board(&mut self, is_solved: bool) {
        let (board, clues) = (self.puzzle.board(), self.clues);
        // If the pieces only cover printed sizes or marks, the answer is the empty cells, so those are shaded.
        let is_printed =
            clues.has_sizes || (!clues.has_shapes && clues.marked.len() == board.free_count());
        let is_empty = |cell| self.drawing[cell].label == EMPTY;
        let shades_empty_cells = is_solved && is_printed && board.free_cells().any(is_empty);
        for cell in board.free_cells() {
            let (has_hues, tile) = (self.drawing.has_shapes, self.drawing.tile(cell));
            tile.area = match self.puzzle.region(cell) {
                region if clues.uses_regions => region.map_or(0, |of| of as u32 + 1),
                _ if has_hues => tile.area,
                _ if clues.has_areas && !clues.is_inked => tile.label,
                _ => 0,
            };
            tile.ground = match tile.ink {
                _ if shades_empty_cells && tile.label == EMPTY => Ground::Shaded,
                Ink::Bold if clues.is_inked => Ground::Shaded,
                _ if has_hues && !shades_empty_cells => tile.ground,
                _ => Ground::Light,
            };
        }
    }

    /// Writes a piece's marks, or else its letter, where neither ink nor a clue says as much.
    fn label_piece(&mut self, piece: Placed) {
        let (puzzle, clues) = (self.puzzle, self.clues);
        let is_drawn = clues.is_inked || puzzle.sides(piece).next().is_some();
        let shows_marks = clues.has_shapes || !clues.kinds[piece.kind()].is_named;
        // On one layer a piece is known by its hue, so its letter gives way to a clue.
        let gives_way = self.drawing.has_shapes && self.layers.len() == 1;
        let mut marks = marks(puzzle, piece).into_iter().flatten();
        for cell in puzzle.cells(piece) {
            let mark = marks.next().flatten().filter(|_| shows_marks);
            let has_clue = clues.notes.contains_key(&cell) || clues.givens.contains_key(&cell);
            let is_written = match mark {
                Some(_) => !clues.marked.contains(&cell),
                None => self.drawing[cell].ink == Ink::Bold && !(gives_way && has_clue),
            };
            let text = mark.unwrap_or(self.drawing.label(cell)).to_owned();
            let ink = if is_written && !is_drawn { Ink::Plain } else { Ink::Faint };
            self.drawing.write([cell], text, ink);
        }
    }

    fn add_given(&mut self, cell: Cell, given: Need) {
        let is_lettered = !(self.clues.has_shapes || self.clues.is_inked);
        let has_text = self.clues.notes.contains_key(&cell) || self.drawing[cell].ink != Ink::Faint;
        let (centre, figure) = (self.geometry.centre(cell), &mut self.layers[cell.layer()]);
        match (given, &self.letters[..]) {
            (Need::CoveredBy(kind), letters) if is_lettered || letters.len() > 1 => {
                self.drawing.write([cell], &letters[kind], Ink::Bold)
            }
            (Need::Covered, [only]) if is_lettered => self.drawing.write([cell], only, Ink::Bold),
            (Need::Empty, _) if self.clues.has_shapes && !has_text => {
                figure.ring(centre, 0.26, "none")
            }
            (Need::Empty, _) => figure.text("×", centre, 0.8, r##" fill="#888""##),
            // A ring leaves room for the text that is there, or that the solver will write.
            _ if has_text || is_lettered => figure.ring(centre, 0.38, "none"),
            _ => figure.ring(centre, 0.26, LINE),
        }
    }

    fn add_notes(&mut self) {
        for (&cell, text) in &self.clues.notes {
            let (tile, figure) = (self.drawing[cell], &mut self.layers[cell.layer()]);
            // The notes of a plain tiling are only names and costs, which must not hide its pieces.
            let size = if self.drawing.has_shapes && !self.clues.has_rules { 0.32 } else { 0.56 };
            let font = if tile.ground == Ground::Blocked { REVERSED } else { GIVEN };
            let centre = self.geometry.centre(cell);
            match tile.ink {
                // A pearl is drawn, because a font's circle is small and lets the line show through.
                Ink::Faint if text == "○" => figure.ring(centre, 0.32, "#fff"),
                Ink::Faint if text == "●" => figure.ring(centre, 0.32, LINE),
                Ink::Faint => figure.text(text, centre, fit(text, size, 0.76), font),
                // The bottom right is the corner that the clue of a cage never takes.
                _ => {
                    figure.text(text, centre + Point::new(0.25, 0.32), fit(text, 0.26, 0.45), font)
                }
            }
        }
    }

    /// The pieces to place. Kinds without a fixed number are drawn only for a plain tiling.
    fn bank(&self, width: f64) -> Figure {
        let clues = self.clues;
        let kinds = clues.kinds.iter().zip(&self.letters);
        let kinds = kinds.filter(|(kind, _)| !clues.has_rules || kind.copies.0 == kind.copies.1);
        let kinds = kinds.filter(|(kind, _)| clues.has_shapes || !kind.sides.is_empty());
        let kinds = kinds.map(|(of, letter)| {
            (of, if of.is_named || clues.kinds.len() > 1 { &**letter } else { "" })
        });
        bank::draw(kinds, &clues.side_labels(), width)
    }
}
