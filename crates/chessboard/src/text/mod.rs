//! Readers for boards, weights and judge files.

mod digits;
mod doubts;
mod grid;
mod judge;
mod picture;
#[doc(hidden)]
pub mod staggered;
mod weights;

pub use judge::read_judge;
pub use picture::{BoardFormat, Picture};
pub use weights::Weights;

use dlx::text::reading::is_separator;

fn is_layer_break(row: &str) -> bool {
    let dashes = row.trim_matches(is_separator);
    dashes.len() >= 3 && dashes.bytes().all(|byte| byte == b'-')
}

/// The row up to its last cell, where a missing one is reported.
fn up_to_last_cell(row: &str) -> &str {
    row.trim_end_matches(is_separator)
}
