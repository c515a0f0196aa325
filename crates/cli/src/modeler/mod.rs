//! The face that every kind of problem shows to the shared flags.
//!
//! A new command whose problem is a plain exact cover implements [`Cover`], and gets every question answered by the
//! core's search. One with its own counters or shortcuts implements [`Modeler`].

mod board_input;
mod board_output;
mod cover;
mod place;
mod place_long;
mod puzzle;
mod puzzle_output;
mod solve;
mod sudoku;

use std::io::Write;
use std::ops::ControlFlow;

use dlx::{Count, Uniqueness};

pub use board_input::read_terrain;
pub use board_output::BoardOutput;
pub use cover::Cover;
pub use place::Place;
pub use puzzle::Pieces;
pub use solve::Solve;
pub use sudoku::{Grid, read_sudokus};

use crate::failure::Failure;
use crate::picture::Picture;
use crate::run::Run;

pub type Visitor<'v, Part> = &'v mut dyn FnMut(&[Part]) -> ControlFlow<()>;

/// Each question follows the settings of its [`Run`], and records its work there.
pub trait Modeler {
    /// What a solution is a set of.
    type Part: Clone;

    /// Settles what the command left open, such as `-k max`, and names the numbers that it found.
    fn prepare(&mut self, _run: &mut Run) -> Result<Vec<(&'static str, usize)>, Failure> {
        Ok(Vec::new())
    }

    fn count(&self, run: &mut Run) -> Result<Count, Failure>;

    fn uniqueness(&self, run: &mut Run) -> Result<Uniqueness, Failure>;

    /// The same solution on every run.
    fn first(&self, run: &mut Run) -> Result<Option<Vec<Self::Part>>, Failure>;

    fn visit(&self, run: &mut Run, visitor: Visitor<'_, Self::Part>) -> Result<(), Failure>;

    /// As [`visit`](Self::visit), by a plain search that prints its steps.
    fn trace(&self, run: &mut Run, visitor: Visitor<'_, Self::Part>) -> Result<(), Failure>;

    /// A solution of least cost. Where nothing has a cost, any will do.
    fn cheapest(&self, run: &mut Run) -> Result<Option<Vec<Self::Part>>, Failure> {
        self.first(run)
    }

    /// Empty if there is no solution.
    fn sample(
        &self,
        run: &mut Run,
        size: usize,
        seed: u64,
    ) -> Result<Vec<Vec<Self::Part>>, Failure>;

    /// Writes the model as DLX text.
    fn export(&self, out: &mut dyn Write) -> Result<(), Failure>;

    /// Why there is no solution, where that is cheap to say.
    fn obstacle(&self) -> Option<String>;

    /// Appends a solution as lines of text, none of them blank.
    fn draw(&self, solution: &[Self::Part], out: &mut Vec<u8>);

    /// As [`draw`](Self::draw), for a terminal.
    fn draw_in_colour(&self, solution: &[Self::Part], out: &mut Vec<u8>) {
        self.draw(solution, out);
    }

    /// For `--svg`.
    fn picture(&self, _solution: &[Self::Part]) -> Option<Picture> {
        None
    }

    /// Appends a solution as the fields of a JSON object.
    fn json_fields(&self, solution: &[Self::Part], out: &mut Vec<u8>);
}

/// Visits the solutions, with a trace if one was asked for.
pub fn walk<M: Modeler>(
    modeler: &M,
    run: &mut Run,
    visitor: Visitor<'_, M::Part>,
) -> Result<(), Failure> {
    if run.trace { modeler.trace(run, visitor) } else { modeler.visit(run, visitor) }
}

pub fn count_by_visit(modeler: &impl Modeler, run: &mut Run) -> Result<Count, Failure> {
    let mut seen = 0u64;
    walk(modeler, run, &mut |_| {
        seen += 1;
        ControlFlow::Continue(())
    })?;
    Ok(seen.into())
}

pub fn first_visited<M: Modeler>(
    modeler: &M,
    run: &mut Run,
) -> Result<Option<Vec<M::Part>>, Failure> {
    let mut first = None;
    walk(modeler, run, &mut |solution| {
        first = Some(solution.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(first)
}

pub fn uniqueness_by_visit(modeler: &impl Modeler, run: &mut Run) -> Result<Uniqueness, Failure> {
    let mut seen = 0;
    walk(modeler, run, &mut |_| {
        seen += 1;
        if seen < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok([Uniqueness::None, Uniqueness::Unique, Uniqueness::Multiple][seen])
}
