//! Solutions, frequencies and answers as lines of text.

use std::fmt::Display;

use dlx::Count;
use dlx_grid::Lattice;
use dlx_grid::text::{LAYER_BREAK, write_labels};
use dlx_puzzles::clues::needs_more_than_cells;
use dlx_query::{Answer, Frequencies, Parts, Solution};

use crate::drawing::UNDECIDED;
use crate::lines::Lines;
use crate::solution::{Templates, drawing, template};
use crate::{clues, estimate, puzzle, unsolved};

pub(crate) fn line(text: impl Display, out: &mut Vec<u8>) {
    out.extend(format!("{text}\n").as_bytes());
}

/// Appends lines of text, none of them blank.
pub(crate) fn solution(
    solution: &Solution,
    in_colour: bool,
    as_grid: bool,
    templates: &mut Templates,
    out: &mut Vec<u8>,
) {
    let (is_plain, start) = (!in_colour && solution.undecided().is_none(), out.len());
    match solution.parts() {
        Parts::Options(_, options) if options.is_empty() => line("| no options", out),
        Parts::Options(cover, options) => {
            let blank = || vec![None; cover.options().len()];
            let lines = template(&mut templates.option_lines, cover, blank);
            for &of in options {
                out.extend(
                    lines[of.index()].get_or_insert_with(|| cover.line(of) + "\n").as_bytes(),
                );
            }
        }
        // The letters go onto a copy of the empty board, in which each cell takes two bytes.
        Parts::Cells(of, cells) if is_plain && of.board().lattice() == Lattice::Square => {
            let letter = u8::try_from(of.piece().letter()).expect("pieces have ASCII letters");
            let board = of.board();
            let empty = || write_labels(board, 1, |at| if board.is_free(at) { '.' } else { 'X' });
            out.extend(template(&mut templates.empty_board, of, empty).as_bytes());
            for &cell in cells {
                out[start + 2 * board.index(cell) + cell.layer() * LAYER_BREAK.len()] = letter;
            }
        }
        Parts::Entries(sudoku, _) if solution.is_unsolved() && sudoku.has_pencil_marks() => {
            out.extend(sudoku.to_input(true).bytes());
        }
        Parts::Entries(sudoku, entries) if !as_grid => {
            let values = sudoku.with(entries.iter().copied());
            match solution.undecided() {
                Some(_) => {
                    line(values.to_string().replace(&sudoku.symbol(0).to_string(), UNDECIDED), out)
                }
                None => line(values, out),
            }
        }
        parts => {
            let Some(mut drawing) = drawing(solution, templates) else { return };
            if let Parts::Pieces(puzzle, pieces) = parts {
                puzzle::show_marks(puzzle, pieces, &mut drawing);
            }
            match parts {
                Parts::Pieces(of, _) if solution.is_unsolved() => unsolved::write(of, drawing, out),
                Parts::Pieces(puzzle, pieces) if needs_more_than_cells(puzzle) => {
                    let clues = template(&mut templates.clues, puzzle, || clues::of(puzzle));
                    Lines::new(puzzle, clues, pieces, solution.undecided())
                        .write_text(&drawing, out);
                }
                _ => drawing.write_text(in_colour, out),
            }
            solution.cost().inspect(|cost| line(format_args!("cost: {cost}"), out));
        }
    }
}

pub(crate) fn frequencies(found: &Frequencies, out: &mut Vec<u8>) {
    let Parts::Cells(placement, _) = &found.parts else {
        return found.of_options.iter().for_each(|count| line(count, out));
    };
    // There is one count for each free cell, in reading order.
    let (board, mut counts) = (placement.board(), found.of_parts());
    let label = |cell| {
        board.is_free(cell).then(|| counts.next()).flatten().map_or("X".into(), Count::to_string)
    };
    out.extend(write_labels(board, 1, label).bytes());
}

pub(crate) fn answer(answer: &Answer, out: &mut Vec<u8>) {
    match answer {
        Answer::Count(count) => line(count, out),
        Answer::Polynomial(terms) => {
            line(Vec::from_iter(terms.iter().map(Count::to_string)).join(" "), out)
        }
        Answer::Uniqueness(uniqueness) => line(uniqueness, out),
        Answer::Solvable => line("there is a solution", out),
        Answer::Conflict(members) => members.iter().for_each(|member| line(member, out)),
        Answer::Estimate(estimate, threads) => line(estimate::to_text(estimate, *threads), out),
        Answer::Route(cells, _) => line(cells.len().saturating_sub(1), out),
        _ => {}
    }
}
