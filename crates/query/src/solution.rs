//! A solution of any subject, as plain data.

use std::any::Any;
use std::cell::OnceCell;

use dlx::OptionId;
use dlx::text::Document;
use dlx_chessboard::{Cell, Placement};
use dlx_puzzles::{Entry, Placed, Puzzle, Sudoku};

/// What a [`Solution`] is made of, beside the subject that gives it meaning.
#[derive(Clone, Copy, Debug)]
pub enum Parts<'a> {
    /// Options of a problem in DLX text.
    Options(&'a Document, &'a [OptionId]),
    /// Rows of a 0/1 matrix.
    Rows(&'a Document, &'a [OptionId]),
    /// The cells on which pieces stand.
    Cells(&'a Placement, &'a [Cell]),
    /// The pieces of a tiling or a puzzle.
    Pieces(&'a Puzzle, &'a [Placed]),
    /// The values of a sudoku's empty cells.
    Entries(&'a Sudoku, &'a [Entry]),
}

/// A solution, lent to a [`Sink`](crate::Sink).
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a> {
    pub(crate) parts: Parts<'a>,
    pub(crate) undecided: Option<Parts<'a>>,
    /// Whether it stands for the puzzle alone, as a solver gets it.
    pub(crate) is_unsolved: bool,
    /// Whether its parts are of a copy of the puzzle, which alone knows some of their shapes.
    pub(crate) is_assembled: bool,
    pub(crate) cache: &'a Cache,
}

impl<'a> Solution<'a> {
    pub(crate) fn new(parts: Parts<'a>, cache: &'a Cache) -> Self {
        Self { parts, undecided: None, is_unsolved: false, is_assembled: false, cache }
    }

    /// The solution as data.
    pub fn parts(self) -> Parts<'a> {
        self.parts
    }

    /// The puzzle that this solves, with its clues and none of the parts.
    pub fn unsolved(self) -> Self {
        let parts = match self.parts {
            Parts::Options(of, _) => Parts::Options(of, &[]),
            Parts::Rows(of, _) => Parts::Rows(of, &[]),
            Parts::Cells(of, _) => Parts::Cells(of, &[]),
            Parts::Pieces(of, _) => Parts::Pieces(of, &[]),
            Parts::Entries(of, _) => Parts::Entries(of, &[]),
        };
        Self { is_unsolved: true, ..Self::new(parts, self.cache) }
    }

    /// The sum of the costs, if the subject has any and this is a single solution.
    pub fn cost(self) -> Option<u128> {
        struct HasCosts(bool);
        match self.parts {
            _ if self.undecided.is_some() || self.is_unsolved => None,
            Parts::Options(document, options) => {
                let problem = document.problem();
                let has_costs = || problem.options().any(|option| problem.cost(option) > 0);
                let costs = options.iter().map(|&option| u128::from(problem.cost(option)));
                self.cache.get_or_init(|| HasCosts(has_costs())).0.then(|| costs.sum())
            }
            Parts::Pieces(puzzle, pieces) => {
                let costs = pieces.iter().map(|&piece| u128::from(puzzle.cost(piece)));
                puzzle.has_costs().then(|| costs.sum())
            }
            _ => None,
        }
    }

    /// Whether it stands for the puzzle alone, as [`unsolved`](Self::unsolved) makes it.
    pub fn is_unsolved(self) -> bool {
        self.is_unsolved
    }

    /// A value that all the solutions of this subject in this run share, and that is made on first
    /// use. A writer keeps there what it would otherwise work out for each solution.
    pub fn shared<T: Any + Default>(self) -> &'a T {
        self.cache.get_or_init(T::default)
    }

    /// If this stands for several solutions, the parts that only some of them have. Its own
    /// [`parts`](Self::parts) are then those that all have.
    pub fn undecided(self) -> Option<Parts<'a>> {
        self.undecided
    }
}

/// Values of any types that the solutions of one run share, as a list that only grows.
#[derive(Debug, Default)]
pub(crate) struct Cache(OnceCell<Box<(Box<dyn Any>, Cache)>>);

impl Cache {
    fn get_or_init<T: Any>(&self, make: impl FnOnce() -> T + Copy) -> &T {
        let (value, rest) = &**self.0.get_or_init(|| Box::new((Box::new(make()), Self::default())));
        value.downcast_ref().unwrap_or_else(|| rest.get_or_init(make))
    }
}

/// An option of a bare exact cover as its input has it: a line of DLX text, or a row of the matrix.
pub fn option_line(document: &Document, is_matrix: bool, option: OptionId) -> String {
    let problem = document.problem();
    if is_matrix {
        let mut cells = vec!["0"; problem.items().len()];
        problem.entries(option).for_each(|(item, _)| cells[item.index()] = "1");
        return format!("row {}: {}", problem.payload(option), cells.join(" "));
    }
    let entry =
        |(item, colour): (_, Option<_>)| match colour.and_then(|of| document.colour_name(of)) {
            Some(colour) => format!("{}:{colour}", problem.key(item)),
            None => problem.key(item).clone(),
        };
    let cost = Some(problem.cost(option)).filter(|&cost| cost > 0).map(|cost| format!("|{cost}"));
    problem.entries(option).map(entry).chain(cost).collect::<Vec<_>>().join(" ")
}
