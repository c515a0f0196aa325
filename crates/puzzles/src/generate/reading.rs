//! Reads the value of a clue off a solution.

use std::collections::BTreeSet;

use dlx_grid::Cell;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::constraint::{Constraint, Sight, State};
use crate::file::Blank;
use crate::puzzle::Puzzle;
use crate::stock::{Placed, Role};

/// What a solution has on each cell, and its links.
pub(super) struct Reading<'p> {
    puzzle: &'p Puzzle,
    /// For each covered cell, its piece and its position in that piece's shape.
    covers: HashMap<Cell, (Placed, usize)>,
    links: HashSet<u32>,
}

impl<'p> Reading<'p> {
    pub fn new(puzzle: &'p Puzzle, pieces: &[Placed]) -> Self {
        let covers =
            |&piece| puzzle.cells(piece).enumerate().map(move |(at, cell)| (cell, (piece, at)));
        let links = pieces.iter().filter(|&&piece| puzzle.role(piece) == Role::Link);
        let links = links.map(|link| link.orientation).collect();
        Self { puzzle, covers: pieces.iter().flat_map(covers).collect(), links }
    }

    fn state(&self, cell: Cell) -> State<'p> {
        self.covers.get(&cell).map(|&(piece, at)| (piece.kind(), self.puzzle.shape(piece).mark(at)))
    }

    fn seen(&self, Sight { eye, until, rays, leaps }: &Sight) -> BTreeSet<Cell> {
        let is_open =
            |cell: &&Cell| !(self.puzzle.board.is_free(**cell) && until.has(self.state(**cell)));
        let passed = rays.iter().flat_map(|ray| ray.iter().take_while(is_open));
        let is_awake = eye.iter().all(|eye| is_open(&eye));
        passed.chain(leaps).chain(eye).copied().filter(|_| is_awake).collect()
    }

    /// What the solution has in a blank, as a file spells it.
    pub fn value(&self, blank: &Blank) -> String {
        let clues = blank.groups.iter().map(|group| self.clue(blank.key, group)).join(", ");
        if blank.is_list { format!("[{clues}]") } else { clues }
    }

    fn clue(&self, key: &str, group: &Constraint) -> String {
        let Constraint { cells, of, links, sight, is_loop, .. } = group;
        let seen = sight.as_ref().map(|sight| self.seen(sight));
        let counts = |cell: &Cell| {
            (self.puzzle.board.is_free(*cell) && of.has(self.state(*cell)))
                && seen.as_ref().is_none_or(|seen| seen.contains(cell))
        };
        let states = cells.iter().filter(|cell| counts(cell)).filter_map(|&cell| self.state(cell));
        let values = states.filter_map(|(kind, mark)| self.puzzle.stocks[kind].label(mark).value);
        let values = values.map(i128::from);
        let (least, most) = (values.clone().min().unwrap_or(0), values.clone().max().unwrap_or(0));
        match (key, links) {
            (_, Some(links)) => {
                links.iter().filter(|link| self.links.contains(link)).count().to_string()
            }
            ("sizes", _) => {
                self.covers.get(&cells[0]).map_or(0, |of| self.puzzle.cells(of.0).len()).to_string()
            }
            ("runs", _) => {
                let mut line = Vec::from_iter(cells.iter().map(counts));
                let gap = line.iter().position(|&counts| !counts).filter(|_| *is_loop);
                line.rotate_left(gap.unwrap_or(0));
                let runs =
                    line.split(|&counts| !counts).map(<[_]>::len).filter(|&length| length > 0);
                format!("[{}]", runs.format(", "))
            }
            ("sum", _) => values.sum::<i128>().to_string(),
            ("product", _) => values.fold(1, i128::saturating_mul).to_string(),
            ("difference", _) => (most - least).to_string(),
            ("quotient", _) if most.checked_rem(least) == Some(0) => (most / least).to_string(),
            ("quotient", _) => "\"any\"".into(),
            ("maxima", _) => {
                let highest = values.scan(i128::MIN, |so_far, value| {
                    *so_far = value.max(*so_far);
                    Some(*so_far)
                });
                highest.dedup().count().to_string()
            }
            _ => cells.iter().filter(|cell| counts(cell)).count().to_string(),
        }
    }
}
