//! The keys that say something about cells: `board`, `regions`, `block`, `optional` and `marks`, and
//! pictures of numbers.

use dlx::text::Diagnostic;
use dlx::text::reading::{Source, quoted};
use dlx_grid::text::read_labels;
use dlx_grid::{Board, BoardFormat, Cell, Error, Lattice};

use super::Reader;
use super::value::Value;

pub(super) const MARK_HELP: &str = "use 1 to 16 characters without , ; | \" : or @";

pub(super) fn read_board(value: Value, lattice: Lattice) -> Result<Board, Diagnostic> {
    let help =
        "a board is a size such as 6x10, or a picture in which `.` is free and `X` is blocked";
    value.read(|text| {
        let picture = || {
            BoardFormat::new().lattice(lattice).read(text).map(|picture| picture.board().clone())
        };
        match Board::on(lattice, text) {
            Err(Error::Syntax { .. }) if lattice != Lattice::Square => picture(),
            Err(Error::Syntax { .. }) => picture().map_err(|error| error.with_help(help)),
            // On a line of its own, `111` is a row.
            _ if text.contains('\n') && picture().is_ok() => picture(),
            sized => sized.map_err(|error| Source(text).at(text, error)),
        }
    })
}

impl<'t> Reader<'t> {
    pub(super) fn read_regions(&mut self, picture: Value<'t>) -> Result<(), Diagnostic> {
        let puzzle = &mut self.puzzle;
        for label in picture.read(|text| read_labels(text, &puzzle.board))? {
            let number = || {
                puzzle.region_names.push(label.to_owned());
                puzzle.region_names.len() - 1
            };
            let region = (label != ".").then(|| *self.regions.entry(label).or_insert_with(number));
            puzzle.region_of.push(region.map(|region| region as u32));
        }
        Ok(())
    }

    /// The cells that a list of regions and single cells names.
    pub(super) fn read_cells(&self, list: &[Value]) -> Result<Vec<Cell>, Diagnostic> {
        let (mut cells, mut is_listed) = (Vec::new(), vec![false; self.regions.len()]);
        for value in list {
            let text = value.text()?;
            match (self.regions.get(text), text.parse()) {
                (Some(&region), _) => is_listed[region] = true,
                (_, Ok(cell)) if self.puzzle.board.contains(cell) => cells.push(cell),
                (_, Ok(cell)) => return Err(value.error(Error::OutsideBoard(cell))),
                _ => {
                    let help = r#"name a label of `regions`, or a cell such as "2,3""#;
                    return Err(value
                        .error(format!("there is no region {}", quoted(text)))
                        .with_help(help));
                }
            }
        }
        let in_regions = self.puzzle.all_cells().zip(&self.puzzle.region_of);
        cells.extend(
            in_regions.filter_map(|(cell, region)| is_listed[(*region)? as usize].then_some(cell)),
        );
        Ok(cells)
    }

    pub(super) fn read_marks(&mut self, picture: Value<'t>) -> Result<(), Diagnostic> {
        let puzzle = &mut self.puzzle;
        picture.read(|text| {
            for (cell, label) in puzzle.all_cells().zip(read_labels(text, &puzzle.board)?) {
                if label != "." && puzzle.board.is_free(cell) {
                    let error = |error| Source(text).at(label, error).with_help(MARK_HELP);
                    puzzle.set_mark(cell, label).map_err(error)?;
                }
            }
            Ok(())
        })
    }

    /// The cells that have a number in a picture, in reading order.
    pub(super) fn read_numbers<T>(
        &self,
        picture: Value<'t>,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<(Cell, T)>, Diagnostic> {
        picture.read(|text| {
            let labels = self.puzzle.all_cells().zip(read_labels(text, &self.puzzle.board)?);
            let numbers = labels.filter(|(_, label)| !matches!(*label, "." | "-" | "X" | "x" | "#"));
            let read = |(cell, label): (_, &str)| {
                let error = || Source(text).at(label, format!("{} is not a number", quoted(label)));
                let help = "write `.` where there is none, and part the cells by spaces if a number has two digits";
                parse(label).map(|number| (cell, number)).ok_or_else(|| error().with_help(help))
            };
            numbers.map(read).collect()
        })
    }
}
