//! Solutions and answers as text, JSON and SVG.

mod bank;
mod board;
mod canvas;
mod clues;
mod comparison;
mod cover;
mod drawing;
mod estimate;
mod figure;
mod frequencies;
mod gallery;
mod geometry;
mod heat_map;
mod json;
mod labels;
mod outline;
mod page;
mod point;
mod printer;
mod puzzle;
mod solid;
mod solution;
mod staggered;
mod sudoku;
mod svg;
mod terminal;

pub(crate) use canvas::Canvas;
pub(crate) use clues::Overlay;
pub(crate) use cover::option_line;
pub use estimate::describe_progress;
pub use gallery::Gallery;
pub use printer::{Printer, Style};
pub(crate) use sudoku::as_input as sudoku_as_input;
