//! Finds the cells of a rule's groups on a puzzle's board.

use dlx_grid::layout::Direction;
use dlx_grid::transform::{plus, point};
use dlx_grid::{Cell, Lattice, Line, block};

use super::Fault;
use crate::limit::Limit;
use crate::rule::{Form, spaced};
use crate::{Error, Groups, Puzzle};

pub(super) struct Group {
    pub name: String,
    pub label: Option<String>,
    pub form: Form,
    pub cells: Vec<Cell>,
    pub is_loop: bool,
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
        let [rows, columns, layers] = puzzle.board.sides();
        match groups {
            Groups::Board => self.push("the board".into(), Form::Other, board.cells()),
            Groups::Rows => {
                self.add_lines(Direction::Row, Form::Row, |first| puzzle.row_name(first))
            }
            Groups::Columns => {
                self.add_lines(Direction::Column, Form::Column, |first| puzzle.column_name(first))
            }
            Groups::Pillars | Groups::Layers if layers == 1 => Err(Fault::new(
                "over",
                "a flat board has no layers",
                "give the board a third side, as in 3x3x3",
            )),
            Groups::Pillars => {
                self.add_lines(Direction::Pillar, Form::Other, |top| format!("the pillar at {top}"))
            }
            Groups::Layers => (0..layers).try_for_each(|layer| {
                self.push(format!("layer {}", layer + 1), Form::Other, board.cells_of(layer))
            }),
            Groups::Diagonals if board.layout().after([0; 3], Direction::Diagonal).is_some() => {
                let name = |first| format!("the diagonal from {first}");
                self.add_lines(Direction::Diagonal, Form::Diagonal, name)
            }
            Groups::Diagonals if board.lattice() != Lattice::Square => Err(Fault::new(
                "over",
                "square layers of balls have no diagonals",
                r#"list the cells, as in over = [["1,1", "2,2"]]"#,
            )),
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
            Groups::RowSegments => self.add_lines(Direction::Row, Form::RowSegment, |first| {
                format!("the row segment from {first}")
            }),
            Groups::ColumnSegments => {
                self.add_lines(Direction::Column, Form::ColumnSegment, |first| {
                    format!("the column segment from {first}")
                })
            }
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
                piece.check_lattice(board.lattice()).map_err(Error::from)?;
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
        self.groups.push(Group { name, label: None, form, cells, is_loop: false });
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
            self.groups.push(Group { name, label, form, cells, is_loop: false });
        }
        Ok(())
    }

    fn add_lines(
        &mut self,
        direction: Direction,
        form: Form,
        name: impl Fn(Cell) -> String,
    ) -> Result<(), Fault> {
        let (board, are_segments) =
            (&self.puzzle.board, matches!(form, Form::RowSegment | Form::ColumnSegment));
        self.spend(if are_segments { board.free_count() } else { board.cells().count() })?;
        for Line { cells, is_loop } in board.lines(direction, are_segments) {
            self.groups.push(Group { name: name(cells[0]), label: None, form, cells, is_loop });
        }
        Ok(())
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

    /// Adds every window of free cells with these sides. Among triangles, the sides count rhombi.
    fn add_windows(&mut self, mut sides: [usize; 3]) -> Result<(), Fault> {
        let (board, outer) = (&self.puzzle.board, self.puzzle.board.sides());
        let size = spaced(&sides[..if sides[2] == 1 { 2 } else { 3 }]).replace(' ', "x");
        sides[1] = sides[1].saturating_mul(board.layout().kinds());
        if (0..3).any(|axis| !(1..=outer[axis]).contains(&sides[axis])) {
            let message = format!("no window of {size} fits on the board");
            return Err(Fault::new("over", message, "write the rows first, and then the columns"));
        }
        // A window that goes all the way round has the same cells from each corner, in another order.
        let corners = [0, 1, 2].map(|axis| match board.wraps()[axis] {
            true => outer[axis],
            false => outer[axis] + 1 - sides[axis],
        });
        // Windows with a blocked cell take time too, so all of them count towards the limit.
        let area = corners.iter().chain(&sides).fold(1, |area: usize, &by| area.saturating_mul(by));
        self.spend(area)?;
        let first = Cell::new(0, 0);
        for corner in block(first, corners).filter(|&of| board.layout().kind(point(of)) == 0) {
            let at = |inner| board.at(plus(point(corner), point(inner)));
            let cells = block(first, sides).map(|of| at(of).filter(|&cell| board.is_free(cell)));
            if let Some(cells) = cells.collect() {
                let (name, form) = (format!("the {size} window at {corner}"), Form::Other);
                self.groups.push(Group { name, label: None, form, cells, is_loop: false });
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
