//! Pictures of boards as text: their readers and their writers.

mod cell;
pub(crate) mod labels;
mod marks;
mod picture;
mod squares;
pub(crate) mod staggered;
mod weights;

pub use labels::{read_labels, write_labels};
pub use picture::{BoardFormat, Picture};
pub use staggered::outlined_pitch;
pub use weights::Weights;

use dlx::text::reading::is_separator;

/// The line that parts two layers.
pub const LAYER_BREAK: &str = "---\n";

fn is_layer_break(row: &str) -> bool {
    let dashes = row.trim_matches(is_separator);
    dashes.len() >= 3 && dashes.bytes().all(|byte| byte == b'-')
}
