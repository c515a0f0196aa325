//! The groups of cells that a rule is about.

use dlx_chessboard::transform::{cell, plus, point};
use dlx_chessboard::{Cell, Piece};

use super::Fault;
use super::condition::spaced;
use crate::limit::Limit;
use crate::puzzle::block;
use crate::{Error, Puzzle};

/// Some groups of cells, for a [`Rule`](crate::Rule). They come in the reading order of their first
/// cells, and so do the cells of each, unless they are listed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Groups {
    /// One group of all the cells.
    Board,
    /// The rows of each layer.
    Rows,
    /// The columns of each layer.
    Columns,
    /// The lines that run through the layers of a box.
    Pillars,
    /// The layers of a box.
    Layers,
    /// The two long diagonals of each layer, which must be square.
    Diagonals,
    /// The regions that have a free cell, in the order in which they were added.
    Regions,
    /// The stretches of free cells in the rows.
    RowSegments,
    /// The stretches of free cells in the columns.
    ColumnSegments,
    /// Every block of free cells with so many rows, columns and layers.
    Windows([usize; 3]),
    /// Groups with labels, such as cages. One without a free cell is left out.
    Labelled(Vec<(String, Vec<Cell>)>),
    /// One group of these cells.
    Cells(Vec<Cell>),
    /// For each of these cells, free or blocked, the other cells that the piece reaches from it.
    Around(Piece, Vec<Cell>),
}

/// What sort of group one is, which decides where a picture shows its clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Form {
    Row,
    Column,
    Diagonal,
    Region,
    RowSegment,
    ColumnSegment,
    /// It is labelled or listed.
    Cage,
    Around(Cell),
    Other,
}

pub(super) struct Group {
    pub name: String,
    pub label: Option<String>,
    pub form: Form,
    pub cells: Vec<Cell>,
}

/// Collects groups, within a limit on their cells that all the rules share.
pub(super) struct Collector<'p> {
    pub puzzle: &'p Puzzle,
    pub groups: Vec<Group>,
    pub cells: &'p mut usize,
}

impl Collector<'_> {
    pub fn add(&mut self, groups: &Groups) -> Result<(), Fault> {
        let (puzzle, board) = (self.puzzle, &self.puzzle.board);
        let [rows, columns, layers] = puzzle.sides();
        match groups {
            Groups::Board => self.push("the board".into(), Form::Other, puzzle.all_cells()),
            Groups::Rows => self.add_lines(1, Form::Row, |first| puzzle.row_name(first)),
            Groups::Columns => self.add_lines(0, Form::Column, |first| puzzle.column_name(first)),
            Groups::Pillars | Groups::Layers if layers == 1 => Err(Fault::new(
                "over",
                "a flat board has no layers",
                "give the board a third side, as in 3x3x3",
            )),
            Groups::Pillars => self.add_lines(2, Form::Other, |top| format!("the pillar at {top}")),
            Groups::Layers => (0..layers).try_for_each(|layer| {
                let cells = block(Cell::new(0, 0).on_layer(layer), [rows, columns, 1]);
                self.push(format!("layer {}", layer + 1), Form::Other, cells)
            }),
            Groups::Diagonals if rows != columns => Err(Fault::new(
                "over",
                format!("a board of {rows} rows and {columns} columns has no long diagonals"),
                r#"list the cells, as in over = [["1,1", "2,2"]]"#,
            )),
            Groups::Diagonals => (0..2 * layers).try_for_each(|number| {
                let column = |row| if number % 2 == 0 { row } else { columns - 1 - row };
                let at = |row| Cell::new(row, column(row)).on_layer(number / 2);
                self.push(format!("the diagonal from {}", at(0)), Form::Diagonal, (0..rows).map(at))
            }),
            Groups::Regions => self.add_regions(),
            Groups::RowSegments => self.add_segments(1, "row", Form::RowSegment),
            Groups::ColumnSegments => self.add_segments(0, "column", Form::ColumnSegment),
            Groups::Windows(sides) => self.add_windows(*sides),
            Groups::Labelled(groups) => groups.iter().try_for_each(|(label, cells)| {
                check_listed(puzzle, cells)?;
                let free = cells.iter().copied().filter(|&cell| board.is_free(cell));
                self.push_labelled("group", label, Form::Cage, free.collect())
            }),
            Groups::Cells(cells) => {
                check_listed(puzzle, cells)?;
                self.push(format!("the group {}", spaced(cells)), Form::Cage, cells.iter().copied())
            }
            Groups::Around(piece, centres) => {
                check_listed(puzzle, centres)?;
                let mover = puzzle.mover(board, piece);
                centres.iter().try_for_each(|&centre| {
                    let name = format!("the area around {centre}");
                    self.push(name, Form::Around(centre), mover.targets(centre))
                })
            }
        }
    }

    fn push(
        &mut self,
        name: String,
        form: Form,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), Fault> {
        let cells: Vec<_> = cells.into_iter().take(Limit::GROUP_CELLS.most + 1).collect();
        self.spend(cells.len().max(1))?;
        self.groups.push(Group { name, label: None, form, cells });
        Ok(())
    }

    fn spend(&mut self, cells: usize) -> Result<(), Fault> {
        *self.cells = self.cells.saturating_add(cells);
        Ok(Limit::GROUP_CELLS.check(*self.cells)?)
    }

    fn push_labelled(
        &mut self,
        word: &str,
        label: &str,
        form: Form,
        cells: Vec<Cell>,
    ) -> Result<(), Fault> {
        if !cells.is_empty() {
            self.spend(cells.len())?;
            let (name, label) = (format!("{word} {label}"), Some(label.into()));
            self.groups.push(Group { name, label, form, cells });
        }
        Ok(())
    }

    fn add_lines(
        &mut self,
        axis: usize,
        form: Form,
        name: impl Fn(Cell) -> String,
    ) -> Result<(), Fault> {
        let (mut across, mut along) = (self.puzzle.sides(), [1; 3]);
        std::mem::swap(&mut across[axis], &mut along[axis]);
        block(Cell::new(0, 0), across)
            .try_for_each(|first| self.push(name(first), form, block(first, along)))
    }

    fn add_regions(&mut self) -> Result<(), Fault> {
        let puzzle = self.puzzle;
        if puzzle.region_names.is_empty() {
            let help = "draw them in `regions`, or give the picture as `over`";
            return Err(Fault::new("over", "the puzzle has no `regions`", help));
        }
        let mut regions = vec![Vec::new(); puzzle.region_names.len()];
        for cell in puzzle.board.free_cells() {
            puzzle.region(cell).into_iter().for_each(|region| regions[region].push(cell));
        }
        let mut regions = puzzle.region_names.iter().zip(regions);
        regions
            .try_for_each(|(name, cells)| self.push_labelled("region", name, Form::Region, cells))
    }

    fn add_segments(&mut self, axis: usize, word: &str, form: Form) -> Result<(), Fault> {
        let board = &self.puzzle.board;
        let step = |from: Cell, distance: i32| {
            let next =
                cell(plus(point(from), [0, 1, 2].map(|of| distance * i32::from(of == axis))));
            board.is_free(next).then_some(next)
        };
        board.free_cells().filter(|&first| step(first, -1).is_none()).try_for_each(|first| {
            let cells = std::iter::successors(Some(first), |&cell| step(cell, 1));
            self.push(format!("the {word} segment from {first}"), form, cells)
        })
    }

    fn add_windows(&mut self, sides: [usize; 3]) -> Result<(), Fault> {
        let (board, outer) = (&self.puzzle.board, self.puzzle.sides());
        let size = spaced(&sides[..if sides[2] == 1 { 2 } else { 3 }]).replace(' ', "x");
        if (0..3).any(|axis| !(1..=outer[axis]).contains(&sides[axis])) {
            let message = format!("no window of {size} fits on the board");
            return Err(Fault::new("over", message, "write the rows first, and then the columns"));
        }
        let corners = [0, 1, 2].map(|axis| outer[axis] + 1 - sides[axis]);
        // Windows with a blocked cell take time too, so all of them count towards the limit.
        let area = corners.iter().chain(&sides).fold(1, |area: usize, &by| area.saturating_mul(by));
        self.spend(area)?;
        for corner in block(Cell::new(0, 0), corners) {
            if block(corner, sides).all(|cell| board.is_free(cell)) {
                let (name, cells) =
                    (format!("the {size} window at {corner}"), block(corner, sides));
                let cells = cells.collect();
                self.groups.push(Group { name, label: None, form: Form::Other, cells });
            }
        }
        Ok(())
    }
}

fn check_listed(puzzle: &Puzzle, cells: &[Cell]) -> Result<(), Fault> {
    let mut seen = std::collections::BTreeSet::new();
    for &cell in cells {
        puzzle.check_cell(cell)?;
        if !seen.insert(cell) {
            return Err(Error::Invalid(format!("cell {cell} is listed twice")).into());
        }
    }
    Ok(())
}
