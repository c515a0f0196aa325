//! Solutions, frequencies and answers as the fields of JSON objects.

use std::collections::{BTreeSet, HashSet};

use dlx::{Count, Interval};
use dlx_grid::Cell;
use dlx_puzzles::clues::marks;
use dlx_puzzles::{Entry, Placed, Puzzle, Role, Sudoku};
use dlx_query::{Answer, Frequencies, Parts, Solution};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::drawing::covered_cells;

/// A JSON object that is being appended to a buffer. Its fields keep the order in which they come.
pub(crate) struct Object<'o> {
    out: &'o mut Vec<u8>,
    has_fields: bool,
}

impl<'o> Object<'o> {
    /// Appends a line with the object whose fields `fill` gives.
    pub fn write(out: &'o mut Vec<u8>, fill: impl FnOnce(&mut Self)) {
        out.push(b'{');
        let mut object = Self { out, has_fields: false };
        fill(&mut object);
        object.out.extend(b"}\n");
    }

    pub fn field(&mut self, name: &str, value: impl Serialize) {
        value.serialize(&mut self.key(name)).expect("a vector takes any JSON");
    }

    /// Adds an array without holding all its elements, of which there may be millions.
    fn array(&mut self, name: &str, elements: impl IntoIterator<Item: Serialize>) {
        self.key(name).collect_seq(elements).expect("a vector takes any JSON");
    }

    fn key(&mut self, name: &str) -> serde_json::Serializer<&mut Vec<u8>> {
        self.out.extend(std::mem::replace(&mut self.has_fields, true).then_some(b','));
        serde_json::to_writer(&mut *self.out, name).expect("a vector takes any JSON");
        self.out.push(b':');
        serde_json::Serializer::new(self.out)
    }

    fn cells(&mut self, name: &str, cells: impl IntoIterator<Item = Cell>, layers: usize) {
        self.array(name, cells.into_iter().map(|cell| Position(cell, layers)));
    }

    fn links(&mut self, name: &str, puzzle: &Puzzle, parts: &[Placed]) {
        if puzzle.points().is_some() {
            self.array(name, parts.iter().filter_map(|&part| ends(puzzle, part)));
        }
    }

    pub fn solution(&mut self, solution: &Solution) {
        let parts = solution.parts();
        match (parts, solution.undecided()) {
            (_, Some(undecided)) => self.comparison(parts, undecided),
            (Parts::Options(..), _) => self.array("options", elements(parts)),
            (Parts::Cells(..), _) => self.array("cells", elements(parts)),
            (Parts::Pieces(puzzle, pieces), _) => {
                self.cells("cells", covered_cells(parts), puzzle.board().layers());
                let own = pieces.iter().filter(|&&of| puzzle.role(of) == Role::Piece);
                self.array("pieces", own.map(|&of| piece(puzzle, of)));
                self.links("links", puzzle, pieces);
            }
            (Parts::Entries(sudoku, entries), _) => self.grid("grid", sudoku, entries),
        }
        solution.cost().inspect(|cost| self.field("cost", cost));
    }

    /// No field is named as a solution's are, so that a script cannot take a comparison for a solution.
    fn comparison(&mut self, always: &Parts, undecided: &Parts) {
        let board = match (always, undecided) {
            (Parts::Options(cover, shared), Parts::Options(_, others)) => {
                let used = HashSet::<_>::from_iter(shared.iter().chain(others));
                let unused = cover.options().filter(|option| !used.contains(option));
                self.array("always", elements(always));
                return self.array("never", unused.map(|option| cover.number(option)));
            }
            (Parts::Entries(sudoku, entries), _) => {
                self.grid("always", sudoku, entries);
                return self.cells("undecided", covered_cells(undecided), 1);
            }
            (Parts::Cells(placement, _), _) => {
                self.array("always", elements(always));
                placement.board()
            }
            (Parts::Pieces(puzzle, shared), Parts::Pieces(_, others)) => {
                self.links("undecided_links", puzzle, others);
                let shown = shared.iter().filter(|&&of| puzzle.role(of) != Role::Line);
                self.array("always", shown.map(|&of| piece(puzzle, of)));
                puzzle.board()
            }
            _ => unreachable!("both are parts of one subject"),
        };
        let used = BTreeSet::from_iter([always, undecided].into_iter().flat_map(covered_cells));
        self.cells("never", board.free_cells().filter(|cell| !used.contains(cell)), board.layers());
        self.cells("undecided", covered_cells(undecided), board.layers());
    }

    /// A cell without a value is 0.
    fn grid(&mut self, name: &str, sudoku: &Sudoku, entries: &[Entry]) {
        self.array(name, sudoku.with(entries.iter().copied()).values().chunks(sudoku.size()));
    }

    pub fn frequencies(&mut self, found: &Frequencies) {
        self.field("count", found.solutions.to_string());
        self.array("frequencies", found.of_options.iter().map(Count::to_string));
        // In a bare exact cover, the position of a frequency is its option's number already.
        if !matches!(&found.parts, Parts::Options(..)) {
            let mut parts = found.option_indices.iter().zip(elements(&found.parts)).peekable();
            let part_of = |option| Some(parts.next_if(|&(&index, _)| index == option)?.1);
            self.array("options", (0..found.of_options.len()).map(part_of));
        }
    }

    /// Counts are strings, since they outgrow the numbers that readers of JSON can hold.
    pub fn answer(&mut self, answer: &Answer) {
        match answer {
            Answer::Count(count) => self.field("count", count.to_string()),
            Answer::Polynomial(terms) => {
                self.array("coefficients", terms.iter().map(Count::to_string))
            }
            Answer::Uniqueness(uniqueness) => self.field("uniqueness", uniqueness.to_string()),
            Answer::Solvable => self.field("solvable", true),
            Answer::Conflict(members) => {
                self.field("solvable", false);
                self.field("conflict", members);
            }
            Answer::Estimate(estimate, threads) => {
                // What is unknown or infinite becomes null.
                let ends =
                    |of: Interval| json!({"low": of.low, "likely": of.likely, "high": of.high});
                estimate.exact.iter().for_each(|count| self.field("count", count.to_string()));
                self.field("seconds", ends(estimate.seconds));
                self.field("solutions", ends(estimate.solutions));
                self.field("threads", threads);
            }
            Answer::Route(cells, layers) => {
                self.field("distance", cells.len().saturating_sub(1));
                self.cells("cells", cells.iter().copied(), *layers);
            }
            _ => {}
        }
    }
}

/// A cell, and the number of its board's layers. It is counted from 1, and has a layer only in a box.
struct Position(Cell, usize);

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let axes = [self.0.row(), self.0.column(), self.0.layer()].map(|axis| axis + 1);
        axes[..if self.1 > 1 { 3 } else { 2 }].serialize(serializer)
    }
}

/// One part of a solution.
#[derive(Serialize)]
#[serde(untagged)]
enum Element<'a> {
    Option(usize),
    Cell(Position),
    Piece {
        name: &'a str,
        cells: Vec<Position>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        marks: Vec<Option<&'a str>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        sides: Vec<&'a str>,
    },
    Link {
        link: [Position; 2],
    },
    Entry {
        cell: Position,
        value: u8,
    },
}

fn elements(parts: &Parts) -> impl Iterator<Item = Element<'_>> {
    (0..).map_while(move |at: usize| match parts {
        Parts::Options(cover, options) => Some(Element::Option(cover.number(*options.get(at)?))),
        Parts::Cells(of, cells) => {
            Some(Element::Cell(Position(*cells.get(at)?, of.board().layers())))
        }
        Parts::Pieces(puzzle, pieces) => Some(piece(puzzle, *pieces.get(at)?)),
        Parts::Entries(_, entries) => entries
            .get(at)
            .map(|of| Element::Entry { cell: Position(of.cell(), 1), value: of.value() }),
    })
}

fn ends(puzzle: &Puzzle, part: Placed) -> Option<[Position; 2]> {
    Some(puzzle.link(part)?.ends.map(|end| Position(end, puzzle.board().layers())))
}

/// The cells of a piece are in reading order, and its marks follow that order.
fn piece(puzzle: &Puzzle, piece: Placed) -> Element<'_> {
    if let Some(link) = ends(puzzle, piece) {
        return Element::Link { link };
    }
    let mut cells =
        Vec::from_iter(puzzle.cells(piece).map(|of| Position(of, puzzle.board().layers())));
    let mut marked =
        Vec::from_iter(marks(puzzle, piece).into_iter().flatten().zip(puzzle.cells(piece)));
    cells.sort_unstable_by_key(|position| position.0);
    marked.sort_unstable_by_key(|&(_, cell)| cell);
    let name = puzzle.names().nth(piece.kind()).unwrap_or_default();
    let marks = marked.into_iter().map(|(mark, _)| mark).collect();
    Element::Piece { name, cells, marks, sides: puzzle.sides(piece).collect() }
}
