//! The reader of a single cell.

use std::str::FromStr;

use crate::{Cell, Error};

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let axes: Option<Vec<usize>> =
            text.split(',').map(|part| part.trim().parse::<usize>().ok()?.checked_sub(1)).collect();
        match axes.as_deref() {
            Some(&[row, column]) => Ok(Self::new(row, column)),
            Some(&[row, column, layer]) => Ok(Self::from_axes([row, column, layer])),
            _ => Err(Error::syntax(text, "a cell: write ROW,COL or ROW,COL,LAYER, counted from 1")),
        }
    }
}
