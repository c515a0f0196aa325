//! Chooses the clues that a puzzle file leaves blank.
//!
//! A solution of the blank puzzle is drawn, and its clues are read off. While those allow a second solution,
//! the first is drawn again around a cell where the two differ. The change is kept unless the new clues leave
//! more options open to propagation, so the puzzle also tends to need no guessing.

use dlx::plumbing::{Random, minimal_subset};
use dlx::{Clue, OptionId};
use dlx_grid::Cell;
use dlx_grid::transform::{minus, point};
use itertools::{Itertools, repeat_n};

use super::reading::Reading;
use super::{orbits, pair_of};
use crate::error::Error;
use crate::file::Template;
use crate::model::{self, Model};
use crate::puzzle::Puzzle;
use crate::run::Run;

/// After this many rounds of changes, givens must do what the clues cannot.
const ROUNDS: usize = 25;
/// A round has this many changes, and one more for each cell.
const ROUND_CHANGES: usize = 150;
/// A change reaches this many rows and columns from its cell, at most.
const LARGEST_RADIUS: usize = 3;
/// Where all the sizes are blank, about one cell in this many is tried for a number.
const CELLS_PER_NUMBER: usize = 5;
/// Numbers can stand so that no pieces fit around them, so they are placed up to this many times.
const MOST_LAYOUTS: usize = 10;

/// A solution of the blank puzzle, with its clues.
struct Draft {
    solution: Vec<OptionId>,
    values: Vec<String>,
    /// How many options propagation leaves open under those clues.
    open: usize,
    /// The cells on which two solutions with those clues differ.
    ambiguous: Vec<Cell>,
}

struct Setter<'a, 's> {
    template: Template,
    blank: Puzzle,
    problem: &'a Model,
    random: &'a mut Random,
    run: &'a mut Run<'s>,
}

pub(super) fn read(text: &str) -> Result<Puzzle, Error> {
    Puzzle::read(text).map_err(|error| Error::Invalid(error.message().into()))
}

/// The file of a puzzle with clues in its blanks. It is `None` if it has no blank.
pub(super) fn choose(
    (puzzle, file): (&Puzzle, &str),
    is_symmetric: bool,
    random: &mut Random,
    run: &mut Run,
) -> Result<Option<String>, Error> {
    for _ in 0..MOST_LAYOUTS {
        let template = Template::read(file, &puzzle.board, &layout(puzzle, is_symmetric, random));
        let template = template.map_err(|error| Error::Invalid(error.message().into()))?;
        if template.blanks.is_empty() {
            return Ok(None);
        }
        let unknown = template.blanks.iter().map(|of| if of.pair.is_some() { "?" } else { "'?'" });
        let (blank, ref problem) = state(&template.fill(unknown), run)?;
        let mut setter = Setter { template, blank, problem, random, run };
        if let Some(draft) = setter.draw(Vec::new(), usize::MAX)? {
            return setter.finish(draft, is_symmetric).map(Some);
        }
    }
    Err(Error::Invalid("no clues were found under which the puzzle has a solution".into()))
}

/// Random cells for numbers, of which no two touch unless a half turn makes them.
fn layout(puzzle: &Puzzle, is_symmetric: bool, random: &mut Random) -> Vec<Cell> {
    let (board, mut numbered) = (&puzzle.board, Vec::new());
    let cells = puzzle.sized_cells().into_iter().map(|cell| (pair_of(board, cell), cell));
    let all = orbits(cells, is_symmetric, random);
    for cells in &all[..all.len().div_ceil(CELLS_PER_NUMBER)] {
        if board.neighbours(cells[0]).all(|next| !numbered.contains(&next)) {
            numbered.extend(cells);
        }
    }
    numbered
}

fn state(file: &str, run: &Run) -> Result<(Puzzle, Model), Error> {
    let puzzle = read(file)?.with_most_copies(&run.limits)?;
    puzzle.problem_to_solve(&run.limits).map(|problem| (puzzle, problem))
}

/// The cells on which two solutions differ. The result is `None` if there is no solution.
fn ambiguous(puzzle: &Puzzle, problem: &Model, run: &mut Run) -> Result<Option<Vec<Cell>>, Error> {
    let found = run.ask(problem.search(), |search| search.first_few(2))?;
    let parts = Vec::from_iter(found.iter().flat_map(model::pieces_of));
    let uses = parts.iter().counts();
    let differing = parts.iter().filter(|&part| uses[part] < found.len());
    Ok(found.first().map(|_| differing.flat_map(|&part| puzzle.cells_or_ends(part)).collect()))
}

impl Setter<'_, '_> {
    /// A draft from a random solution that agrees with these clues, unless it has no solution or more open options.
    fn draw(&mut self, clues: Vec<Clue>, most_open: usize) -> Result<Option<Draft>, Error> {
        let (mut search, seed) = (self.problem.search(), self.random.word());
        search.assume(clues);
        let drawn = self.run.ask(search, |search| search.random(1, seed))?;
        let Some(drawn) = drawn.first() else { return Ok(None) };
        let (solution, pieces) = (drawn.options().to_vec(), model::pieces_of(drawn));
        let whole = self.blank.assemble(&pieces);
        let (whole, pieces) = whole.as_ref().map_or((&self.blank, &pieces), |of| (&of.0, &of.1));
        let reading = Reading::new(whole, pieces);
        let values = Vec::from_iter(self.template.blanks.iter().map(|blank| reading.value(blank)));
        let (puzzle, problem) = state(&self.template.fill(values.iter()), self.run)?;
        let deduced = self.run.ask(problem.search(), |search| search.deduced())?;
        let settled = deduced.map_or(0, |of| of.always.len() + of.never.len());
        let open = problem.options().len() - settled;
        let cells = if open <= most_open { ambiguous(&puzzle, &problem, self.run)? } else { None };
        Ok(cells.map(|ambiguous| Draft { solution, values, open, ambiguous }))
    }

    /// Clues that keep a solution away from a cell, and change one of the options on it.
    fn change_at(&mut self, centre: Cell, solution: &[OptionId]) -> Vec<Clue> {
        let radius = self.random.below(LARGEST_RADIUS + 1) as i32;
        let distance =
            |cell: Cell| minus(point(cell), point(centre)).map(i32::abs).into_iter().max();
        let (mut kept, mut changes) = (Vec::new(), Vec::new());
        for option in self.problem.options() {
            let Some(part) = *self.problem.payload(option) else { break };
            let mut clues = [Clue::Forbid(option), Clue::Require(option)];
            clues.rotate_left(solution.binary_search(&option).is_ok().into());
            match self.blank.cells_or_ends(part).into_iter().filter_map(distance).min() {
                Some(0) => changes.push(clues[1]),
                Some(far) if far > radius => kept.push(clues[0]),
                _ => {}
            }
        }
        kept.extend(changes.get(self.random.below(changes.len())));
        kept
    }

    /// Changes the draft until it has one solution, and then drops the clues that can go.
    fn finish(&mut self, mut draft: Draft, is_symmetric: bool) -> Result<String, Error> {
        // The first change of each round is always kept, or a draft that no single change improves would stay.
        for step in repeat_n(0..ROUND_CHANGES + self.blank.board.cell_count(), ROUNDS).flatten() {
            let at = self.random.below(draft.ambiguous.len());
            let Some(&centre) = draft.ambiguous.get(at) else { break };
            let clues = self.change_at(centre, &draft.solution);
            let most_open = if step == 0 { usize::MAX } else { draft.open };
            draft = self.draw(clues, most_open)?.unwrap_or(draft);
        }
        let blanks = self.template.blanks.iter().enumerate().filter(|_| draft.ambiguous.is_empty());
        let optional = blanks.filter_map(|(at, of)| of.is_optional.then_some((of.pair?, at)));
        let optional = orbits(optional, is_symmetric, self.random);
        let with_only = |kept: &[Vec<usize>]| {
            let mut values = Vec::from_iter(draft.values.iter().map(String::as_str));
            optional.iter().flatten().for_each(|&at| values[at] = ".");
            kept.iter().flatten().for_each(|&at| values[at] = &draft.values[at]);
            self.template.fill(values.into_iter())
        };
        let kept = minimal_subset(optional.clone(), |kept| {
            let (puzzle, problem) = state(&with_only(kept), self.run)?;
            ambiguous(&puzzle, &problem, self.run).map(|cells| cells == Some(Vec::new()))
        })?;
        Ok(with_only(&kept))
    }
}
