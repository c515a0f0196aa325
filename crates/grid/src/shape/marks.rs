//! The picture of the marks on a shape, which has `.` both for a gap and for a cell without a mark.
//! Among hexagons, triangles and balls it may leave the gaps out.

use dlx::text::Diagnostic;
use dlx::text::reading::Source;

use super::Shape;
use super::picture::in_lines;
use crate::layout::Layout;
use crate::text::labels::{check_rows, read_squares, staggered_lines, staggered_row};
use crate::transform::cell;
use crate::{Cell, block};

/// How many gaps before a row's first cell are tried, and how many rows around it are compared with it.
/// Without a bound, a large picture would take quadratic time.
const REACH: usize = 32;

/// One way to lay a row of labels on a row of cells.
struct Fit<'t> {
    marks: Vec<&'t str>,
    /// The first cell, and the place of its label in the line.
    anchor: (Cell, usize),
    /// How far apart the labels of neighbours stand.
    pitch: usize,
}

impl Shape {
    /// Reads a picture of the shape as a label for each of its cells in reading order.
    ///
    /// # Errors
    ///
    /// If the picture does not fit the shape, or has a label other than `.` in a gap.
    pub fn read_marks(&self, picture: &str) -> Result<Vec<String>, Diagnostic> {
        let text = in_lines(picture);
        let mut cells = Vec::from_iter(self.points.iter().map(|&point| cell(point)));
        cells.sort_unstable();
        if self.layout != Layout::Square {
            return Ok(read_staggered(&text, self, &cells)?.into_iter().map(Into::into).collect());
        }
        let (sides, mut marks) = (self.sides().map(|side| side as usize), Vec::new());
        for (cell, label) in block(Cell::new(0, 0), sides).zip(read_squares("shape", &text, sides)?)
        {
            if cells.binary_search(&cell).is_ok() {
                marks.push(label.to_owned());
            } else if label != "." {
                return Err(Source(&text).at(label, format!("the shape has no cell at {cell}")));
            }
        }
        Ok(marks)
    }
}

/// A label for each of the shape's `cells`, which are in reading order.
fn read_staggered<'t>(
    text: &'t str,
    shape: &Shape,
    cells: &[Cell],
) -> Result<Vec<&'t str>, Diagnostic> {
    let (source, [height, _, layers]) = (Source(text), shape.sides().map(|side| side as usize));
    let rows = Vec::from_iter(cells.chunk_by(|a, b| (a.layer(), a.row()) == (b.layer(), b.row())));
    let mut lines = staggered_lines(text, rows.len());
    if lines.len() == height * layers {
        // The picture may also show the rows that have only gaps.
        let mut drawn = rows.iter().map(|row| row[0].layer() * height + row[0].row()).peekable();
        let mut numbers = 0..;
        lines.retain(|line| {
            let number = numbers.next();
            drawn.next_if(|&of| Some(of) == number).is_some()
                || staggered_row(line, true).iter().any(|&of| of != ".")
        });
    }
    check_rows(source, "shape", lines.len(), rows.len())?;
    let pairs = || lines.iter().copied().zip(rows.iter().copied());
    let are_packed =
        pairs().all(|(line, row)| row.len() < 2 || staggered_row(line, false).len() < 2);
    let mut all_fits = Vec::new();
    for (line, row) in pairs() {
        let is_word =
            row.len() == 1 && (!line.contains('.') || staggered_row(line, false).len() > 1);
        let labels = staggered_row(line, are_packed && !is_word);
        let fits = fits(line, &labels, row);
        if fits.is_empty() {
            let (found, width) = (labels.len(), row.len());
            let message =
                format!("this row has {found} cells, which do not fit the shape's {width}");
            return Err(source.at(line, message));
        }
        all_fits.push(fits);
    }
    let mut marks = Vec::new();
    for (number, (line, fits)) in lines.iter().zip(&all_fits).enumerate() {
        let near = &all_fits[number.saturating_sub(REACH)..all_fits.len().min(number + REACH)];
        let is_clear = fits.iter().all(|fit| fit.marks == fits[0].marks);
        let mut fits = fits.iter().filter(|fit| is_clear || is_in_line(fit, near, shape));
        let fit = fits.next().filter(|fit| fits.all(|other| other.marks == fit.marks));
        let unclear = || source.at(line, "it is unclear which `.` of a row are the shape's gaps");
        marks.extend(&fit.ok_or_else(unclear)?.marks);
    }
    Ok(marks)
}

/// The ways to lay a line's labels on a row of cells such that only `.` falls on a gap.
fn fits<'t>(line: &'t str, labels: &[&'t str], row: &[Cell]) -> Vec<Fit<'t>> {
    let place = |label: &str| Source(line).between(line, &label[..0]).chars().count();
    let pitch = labels.get(1).map_or(1, |second| place(second) - place(labels[0]));
    let fit = |marks: Vec<&'t str>| Fit { anchor: (row[0], place(marks[0])), marks, pitch };
    let named = |labels: &[&'t str]| Vec::from_iter(labels.iter().copied().filter(|&of| of != "."));
    let all = named(labels);
    if labels.len() == row.len() {
        return vec![fit(labels.to_vec())];
    } else if all.len() == row.len() {
        return vec![fit(all)];
    }
    let after = |gaps: usize| -> Option<Vec<_>> {
        row.iter().map(|cell| labels.get(gaps + cell.column() - row[0].column()).copied()).collect()
    };
    (0..=REACH).map_while(after).filter(|marks| named(marks).len() == all.len()).map(fit).collect()
}

/// Whether each other row of the layer has a fit that lies on the page as this one does, in a picture
/// that is staggered or in a parallelogram.
fn is_in_line(fit: &Fit, all_fits: &[Vec<Fit>], shape: &Shape) -> bool {
    [true, false].into_iter().any(|is_staggered| {
        let origin = |&Fit { anchor: (cell, place), .. }: &Fit| {
            let half_steps =
                if is_staggered { shape.layout().place(cell) } else { 2 * cell.column() };
            2 * place as i64 - (fit.pitch * half_steps) as i64
        };
        let mut layer =
            all_fits.iter().filter(|fits| fits[0].anchor.0.layer() == fit.anchor.0.layer());
        layer.all(|fits| fits.iter().any(|other| origin(other) == origin(fit)))
    })
}
