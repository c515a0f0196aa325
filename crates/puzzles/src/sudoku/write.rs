//! The writer of sudokus.

use super::Sudoku;

impl Sudoku {
    /// The sudoku as [`SudokuFormat`](crate::SudokuFormat) reads it, with any pencil marks: a line, or
    /// a grid whose bars show the boxes.
    pub fn to_input(&self, is_grid: bool) -> String {
        let (size, (box_rows, box_columns)) = (self.size(), self.box_sides());
        let symbol = |value| self.symbol(value).to_string();
        let place =
            |cell, value| symbol(self.candidates(cell).find(|&of| of == value).unwrap_or(0));
        let write = |cell| match (self.has_pencil_marks(), is_grid) {
            (false, _) => symbol(self.values()[cell]),
            (true, true) => self.candidates(cell).map(symbol).collect(),
            (true, false) => (1..=size as u8).map(|value| place(cell, value)).collect(),
        };
        if !is_grid && !self.has_pencil_marks() {
            return format!("{self}\n");
        }
        let symbols: Vec<String> = (0..size * size).map(write).collect();
        if !is_grid {
            return symbols.concat() + "\n";
        }
        let width = symbols.iter().map(String::len).fold(symbol(size as u8).len(), usize::max);
        let symbols: Vec<_> = symbols.iter().map(|symbol| format!("{symbol:>width$}")).collect();
        let row = |row: &[String]| {
            Vec::from_iter(row.chunks(box_columns).map(|of| of.join(" "))).join(" | ") + "\n"
        };
        let band = |band: &[String]| band.chunks(size).map(row).collect::<String>();
        let rule = vec!["-".repeat(box_columns * (width + 1) - 1); box_rows].join("-+-") + "\n";
        Vec::from_iter(symbols.chunks(size * box_rows).map(band)).join(&rule)
    }
}
