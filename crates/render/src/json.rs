//! The few forms of JSON that a long listing writes again and again.

use dlx_grid::Cell;

pub(super) fn push_array<T>(
    out: &mut Vec<u8>,
    elements: impl IntoIterator<Item = T>,
    mut push: impl FnMut(&mut Vec<u8>, T),
) {
    out.push(b'[');
    for (index, element) in elements.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        push(out, element);
    }
    out.push(b']');
}

pub(super) fn push_number(out: &mut Vec<u8>, number: usize) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the field `cells`, for a board with this many layers.
pub(super) fn push_cells(out: &mut Vec<u8>, cells: &[Cell], layers: usize) {
    out.extend_from_slice(br#""cells":"#);
    push_cell_array(out, cells.iter().copied(), layers);
}

pub(super) fn push_cell_array(
    out: &mut Vec<u8>,
    cells: impl IntoIterator<Item = Cell>,
    layers: usize,
) {
    push_array(out, cells, |out, cell| push_cell(out, cell, layers));
}

pub(super) fn push_cell(out: &mut Vec<u8>, cell: Cell, layers: usize) {
    let axes = if layers > 1 { 3 } else { 2 };
    let from_zero = [cell.row(), cell.column(), cell.layer()];
    push_array(out, from_zero[..axes].iter().map(|axis| axis + 1), push_number);
}
