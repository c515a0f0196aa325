#![doc = include_str!("../README.md")]

mod bank;
mod clues;
mod colour;
mod drawing;
mod estimate;
mod figure;
mod gallery;
mod heat_map;
mod json;
mod lines;
mod page;
mod printer;
mod puzzle;
mod sheet;
mod solid;
mod solution;
mod staggered;
mod sudoku;
mod svg;
mod terminal;
mod text;
mod unsolved;

/// The crate whose events and answers this one writes.
pub use dlx_query;

pub use estimate::describe_progress;
pub use gallery::{Gallery, heat_map};
pub use printer::{Printer, Style, difference, print, text};
