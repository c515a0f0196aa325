//! The questions of a puzzle's author, whose answers are puzzles: to generate one, and to show one unsolved.

use dlx_puzzles::Sudoku;

use super::cases::in_order;
use super::puzzle::PuzzleModeler;
use super::sudoku::SudokuModeler;
use crate::context::{Context, report};
use crate::error::Error;
use crate::modeler::{Modeler, seed_of_draw};
use crate::outcome::{Answer, Event, Sink};
use crate::solution::{Cache, Parts, Solution};

pub(super) fn unsolved<'a>(
    subjects: impl Iterator<Item = Parts<'a>>,
    context: &Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    for parts in subjects {
        context.limits.check()?;
        report(sink, Event::Unsolved(Solution::new(parts, &Cache::default()).unsolved()))?;
    }
    Ok(Answer::Unsolved)
}

pub(super) fn generate_puzzle(
    modeler: &PuzzleModeler,
    seed: u64,
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let generated = modeler.puzzle.generate_solved(seed, &context.limits, &mut context.stats);
    let Some((puzzle, pieces)) = generated.map_err(|stop| Error::from(stop).having_found(0))?
    else {
        context.obstacle = modeler.obstacle(&context.limits);
        return Ok(Answer::Solutions(0));
    };
    let (text, cache) = (puzzle.write_givens(&modeler.file), Cache::default());
    let solution = Solution::new(Parts::Pieces(&puzzle, &pieces), &cache);
    report(sink, Event::Generated { text: &text, solution })?;
    Ok(Answer::Solutions(1))
}

/// `layout` gives the line on which a sudoku starts, and whether it was written as a grid.
pub(super) fn generate_sudokus(
    sudokus: &[Sudoku],
    layout: impl Fn(usize) -> (usize, bool),
    seed: u64,
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let (total, limits, mut unsolved) = (sudokus.len(), context.limits.clone(), 0);
    let generate = |case: usize, context: &mut Context| {
        let seed = seed_of_draw(seed, case);
        let generated = sudokus[case].generate_solved(seed, &context.limits, &mut context.stats);
        generated.map_err(|stop| Error::from(stop).having_found(0))
    };
    let obstacle = |case: usize| SudokuModeler::new(&sudokus[case]).obstacle(&limits);
    in_order(total, context, generate, |case, generated| {
        let ((line, is_grid), cache) = (layout(case), Cache::default());
        if let Some((sudoku, entries)) = generated {
            let solution = Solution::new(Parts::Entries(&sudoku, &entries), &cache);
            let text = sudoku.to_input(is_grid);
            return report(sink, Event::Generated { text: &text, solution });
        }
        unsolved += 1;
        let (answer, reason) = (&Answer::Solutions(0), obstacle(case));
        let obstacle = reason.as_deref().map(|reason| (line, reason));
        if total > 1 {
            report(sink, Event::Case { answer, solution: None, obstacle })
        } else {
            Ok(())
        }
    })?;
    if total > 1 {
        return Ok(Answer::Cases { total, unsolved });
    }
    context.obstacle = (unsolved > 0).then(|| obstacle(0)).flatten();
    Ok(Answer::Solutions(1 - unsolved as u64))
}
