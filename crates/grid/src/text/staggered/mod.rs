//! Pictures of hexagons, triangles and balls, whose rows or layers are staggered. The writer and the
//! reader share the outlines and the spacing, so a picture that is written reads back as its board.

mod doubts;
mod read;
mod write;

pub(crate) use read::Marks;
pub use write::{Glyph, Outlines, draw_staggered};

use crate::Lattice;

/// The characters that are drawn around cells.
pub(super) const OUTLINES: [char; 6] = ['/', '\\', '|', '_', '(', ')'];

/// How many characters apart the neighbours in a row stand, if their outlines have room for labels
/// of this width.
fn outlined_pitch(lattice: Lattice, width: usize) -> usize {
    match lattice {
        Lattice::Triangle => width.div_ceil(2) * 2 + 1,
        Lattice::Sphere => width / 2 * 2 + 4,
        _ => width / 4 * 4 + 4,
    }
}
