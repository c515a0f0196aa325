//! What is worked out once for all the solutions of a run, which keeps a long listing fast.

use std::cell::{OnceCell, RefCell};

use crate::canvas::Canvas;
use crate::clues::Overlay;

#[derive(Debug, Default)]
pub(crate) struct Templates {
    pub option_lines: OnceCell<Vec<OnceCell<Box<str>>>>,
    pub empty_board: OnceCell<Vec<u8>>,
    /// One for a puzzle's solutions of single cells, and one for those with larger pieces.
    pub canvases: RefCell<[Option<Canvas>; 2]>,
    /// A puzzle's clues, which only pictures show.
    pub overlay: OnceCell<Overlay>,
    pub json_names: OnceCell<Vec<String>>,
}
