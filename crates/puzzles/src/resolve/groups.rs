//! Finds the cells of a rule's groups on a puzzle's board.

use dlx_grid::layout::Direction;
use dlx_grid::transform::{plus, point};
use dlx_grid::{Board, Cell, Lattice, Line, block};
use itertools::Itertools;

use super::Resolver;
use crate::constraint::{Constraint, Spread};
use crate::error::Error;
use crate::fault::Fault;
use crate::limit::Limit;
use crate::regions::QuotaGroup;
use crate::rule::{Form, Groups};

impl Resolver<'_> {
    pub(super) fn add(&mut self, groups: &Groups) -> Result<(), Fault> {
        let (board, regions) = (self.board, &self.puzzle.regions);
        match groups {
            Groups::Board => self.push("the board".into(), Form::Other, board.cells()),
            Groups::Rows => self.add_lines(Direction::Row, Form::Row),
            Groups::Columns => self.add_lines(Direction::Column, Form::Column),
            Groups::RowSegments => self.add_lines(Direction::Row, Form::RowSegment),
            Groups::ColumnSegments => self.add_lines(Direction::Column, Form::ColumnSegment),
            Groups::Pillars | Groups::Layers if board.layers() == 1 => {
                let help = "give the board a third side, as in 3x3x3";
                Err(Fault::new("over", "a flat board has no layers", help))
            }
            Groups::Pillars => self.add_lines(Direction::Pillar, Form::Other),
            Groups::Layers => (0..board.layers()).try_for_each(|layer| {
                self.push(format!("layer {}", layer + 1), Form::Other, board.cells_of(layer))
            }),
            Groups::Diagonals => self.add_diagonals(),
            Groups::Regions if regions.names.is_empty() => {
                let help = "draw them in `regions`, or give the picture as `over`";
                Err(Fault::new("over", "the puzzle has no `regions`", help))
            }
            Groups::Regions => {
                (regions.names.iter().zip(regions.members(board, board.free_cells())))
                    .try_for_each(|(name, cells)| self.push_labelled(name, Form::Region, &cells))
            }
            Groups::Windows(sides) => self.add_windows(*sides),
            Groups::Labelled(groups) => groups.iter().try_for_each(|(label, cells)| {
                check_listed(board, cells)?;
                self.push_labelled(label, Form::Cage, cells)
            }),
            Groups::Cells(cells) => {
                check_listed(board, cells)?;
                self.push(
                    format!("the group {}", cells.iter().join(" ")),
                    Form::Cage,
                    cells.clone(),
                )
            }
            Groups::Around(piece, centres) => {
                check_listed(board, centres)?;
                let reach = piece.clone().into();
                let mover = self.mover(&reach)?;
                centres.iter().try_for_each(|&centre| {
                    self.add_group(self.around(centre, &reach, mover.as_ref(), None)?)
                })
            }
            Groups::Clues(clues, reach) => self.add_clues(clues, reach),
            Groups::Areas => {
                let (name, spread) = ("the areas".into(), Spread::Areas);
                self.add_group(Constraint { name, spread, ..Constraint::default() })
            }
        }
    }

    fn push(
        &mut self,
        name: String,
        form: Form,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), Fault> {
        let cells = Vec::from_iter(cells.into_iter().take(Limit::GROUP_CELLS.most + 1));
        self.add_group(Constraint { name, form, cells, ..Constraint::default() })
    }

    pub(super) fn add_group(&mut self, group: Constraint) -> Result<(), Fault> {
        self.count_cells(group.cells.len().max(1))?;
        self.groups.push(group);
        Ok(())
    }

    pub(super) fn count_cells(&mut self, cells: usize) -> Result<(), Error> {
        *self.cells = self.cells.saturating_add(cells);
        Limit::GROUP_CELLS.check(*self.cells)
    }

    /// Adds the free cells of a region or a cage, unless it has none.
    fn push_labelled(&mut self, label: &str, form: Form, cells: &[Cell]) -> Result<(), Fault> {
        let cells = Vec::from_iter(cells.iter().copied().filter(|&cell| self.board.is_free(cell)));
        let name = format!("{} {label}", if form == Form::Region { "region" } else { "group" });
        let group =
            Constraint { name, label: Some(label.into()), form, cells, ..Default::default() };
        if group.cells.is_empty() { Ok(()) } else { self.add_group(group) }
    }

    fn add_lines(&mut self, direction: Direction, form: Form) -> Result<(), Fault> {
        let (board, regions) = (self.board, &self.puzzle.regions);
        let are_segments = matches!(form, Form::RowSegment | Form::ColumnSegment);
        self.count_cells(if are_segments { board.free_count() } else { board.cells().count() })?;
        for Line { cells, is_loop } in board.lines(direction, are_segments) {
            let (first, [row, column]) = (cells[0], QuotaGroup::lines_through(board, cells[0]));
            let name = match form {
                Form::Row => row.name(board, regions),
                Form::Column => column.name(board, regions),
                Form::RowSegment => format!("the row segment from {first}"),
                Form::ColumnSegment => format!("the column segment from {first}"),
                Form::Diagonal => format!("the diagonal from {first}"),
                _ => format!("the pillar at {first}"),
            };
            self.groups.push(Constraint { name, form, cells, is_loop, ..Constraint::default() });
        }
        Ok(())
    }

    fn add_diagonals(&mut self) -> Result<(), Fault> {
        let [rows, columns, layers] = self.board.sides();
        let help = r#"list the cells, as in over = [["1,1", "2,2"]]"#;
        if self.board.layout().after([0; 3], Direction::Diagonal).is_some() {
            return self.add_lines(Direction::Diagonal, Form::Diagonal);
        } else if self.board.lattice() != Lattice::Square {
            return Err(Fault::new("over", "square layers of balls have no diagonals", help));
        } else if rows != columns {
            let board = format!("a board of {rows} rows and {columns} columns");
            return Err(Fault::new("over", format!("{board} has no long diagonals"), help));
        }
        (0..2 * layers).try_for_each(|number| {
            let column = |row| if number % 2 == 0 { row } else { columns - 1 - row };
            let at = |row| Cell::new(row, column(row)).on_layer(number / 2);
            self.push(format!("the diagonal from {}", at(0)), Form::Diagonal, (0..rows).map(at))
        })
    }

    /// Adds every window of free cells with these sides. Among triangles, the sides count rhombi.
    fn add_windows(&mut self, mut sides: [usize; 3]) -> Result<(), Fault> {
        let (board, outer) = (self.board, self.board.sides());
        let size = sides[..if sides[2] == 1 { 2 } else { 3 }].iter().join("x");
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
        self.count_cells(corners.into_iter().chain(sides).fold(1, usize::saturating_mul))?;
        let first = Cell::new(0, 0);
        for corner in block(first, corners).filter(|&at| board.layout().kind(point(at)) == 0) {
            let at = |inner| board.at(plus(point(corner), point(inner)));
            let cells = block(first, sides).map(|of| at(of).filter(|&cell| board.is_free(cell)));
            if let Some(cells) = cells.collect() {
                let name = format!("the {size} window at {corner}");
                self.groups.push(Constraint { name, cells, ..Constraint::default() });
            }
        }
        Ok(())
    }
}

fn check_listed(board: &Board, cells: &[Cell]) -> Result<(), Error> {
    cells.iter().try_for_each(|&cell| board.check(cell))?;
    let repeated = cells.iter().duplicates().next();
    repeated.map_or(Ok(()), |cell| Err(Error::Invalid(format!("cell {cell} is listed twice"))))
}
