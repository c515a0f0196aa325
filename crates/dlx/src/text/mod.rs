//! Problems as text: Knuth's DLX format, and matrices of 0s and 1s.
//!
//! In DLX text, the first line that is not blank or a comment names the items, the primary ones
//! before a `|`. A primary item may be written `low:high|name` or `times|name`. Each later line
//! is an option, in which `name:colour` colours a secondary item and `|n` adds a cost. A line that
//! starts with `|` is a comment.
//!
//! ```
//! let document = dlx::text::read("a b | x\na x:red\nb x:red\nb x:blue\n")?;
//! let solution = document.problem().first().expect("the red options agree");
//! assert_eq!(solution.payloads().copied().collect::<Vec<_>>(), [1, 2]);
//!
//! let error = dlx::text::read("a b\na c\n").unwrap_err();
//! assert_eq!((error.line(), error.column()), (2, 3));
//! # Ok::<(), dlx::text::Diagnostic>(())
//! ```

mod diagnostic;
mod document;
mod item_line;
mod matrix;
mod prescan;
mod reader;
mod rows;
mod source;
#[cfg(test)]
mod tests;
mod writer;

pub use diagnostic::Diagnostic;
pub use document::Document;
pub use matrix::read_matrix;
pub use reader::read;
pub use writer::write;

/// What the readers of this project's other crates share with these; not part of the supported API.
#[doc(hidden)]
pub mod reading {
    pub use super::matrix::read_matrix_within;
    pub use super::prescan::{count_pairs, line_ends};
    pub use super::reader::read_within;
    pub use super::rows::{
        DELIMITERS, RowReader, characters, decimal, fields, is_separator, mark_places,
        misaligned_row, whole_number,
    };
    pub use super::source::{Skipped, Source, quoted};
}
