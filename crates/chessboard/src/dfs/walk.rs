//! Plain DFS for every piece and rule: try the free cells in reading order, and keep for each cell
//! the number of attacks on it. The stack is explicit, so the depth has no limit.

use std::ops::ControlFlow;

use dlx::{Limits, Report, SearchError, Stats, StopReason};
use dlx_grid::transform::point;

use crate::pieces::moves::Step;
use crate::{Cell, Error, Placement};

/// This many steps hide the cost of reading the clock, and still let a stop be prompt.
const STEPS_BETWEEN_CHECKS: usize = 1 << 16;

/// Visits the solutions with `wanted` pieces, or with any number, and returns how many it saw. That is
/// also the lower bound of a stop. The required cells come first.
pub(super) fn visit(
    placement: &Placement,
    wanted: Option<usize>,
    limits: &Limits,
    stats: &mut Stats,
    mut visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
) -> Result<u64, Error> {
    let (mut walk, mut seen) = (Walk::new(placement), 0u64);
    let outcome = walk.run(wanted, limits, |cells| {
        seen += 1;
        visitor(cells)
    });
    stats.add_nodes(walk.nodes);
    outcome.map(|()| seen).map_err(|reason| SearchError::stopped(reason, seen).into())
}

struct Walk<'p> {
    placement: &'p Placement,
    /// Each direction comes with whether the piece repeats it.
    moves: Vec<(Step, bool)>,
    /// For each cell of the board, the attacks on it. A piece counts as an attack on its own cell.
    attacks: Vec<u32>,
    unattacked_free_cells: usize,
    pieces: Vec<Cell>,
    nodes: u64,
    /// This many steps along rays have been taken since the limits were last checked.
    steps: usize,
}

impl<'p> Walk<'p> {
    fn new(placement: &'p Placement) -> Self {
        let (board, piece) = (&placement.board, &placement.piece);
        let moves = |rides| piece.steps(rides, board).into_iter().map(move |step| (step, rides));
        Self {
            placement,
            moves: moves(true).chain(moves(false)).collect(),
            attacks: vec![0; board.cell_count()],
            unattacked_free_cells: board.free_count(),
            pieces: Vec::new(),
            nodes: 0,
            // The first step checks the limits, so that a short walk heeds them too.
            steps: STEPS_BETWEEN_CHECKS,
        }
    }

    fn run(
        &mut self,
        wanted: Option<usize>,
        limits: &Limits,
        mut visitor: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<(), StopReason> {
        let Placement { board, required, .. } = self.placement;
        for &cell in required {
            limits.check()?;
            if !board.is_free(cell) || !self.is_safe(cell) {
                return Ok(());
            }
            self.push(cell);
        }
        let candidates: Vec<Cell> =
            board.free_cells().filter(|cell| required.binary_search(cell).is_err()).collect();
        let one_a_row = self.moves.contains(&([0, 1, 0], true))
            && !self.placement.walls
            && !self.placement.allow_attacks;
        let room_from = |next: usize| match candidates.get(next) {
            Some(cell) if one_a_row => (board.layers() - cell.layer()) * board.rows() - cell.row(),
            _ => candidates.len() - next,
        };

        let mut chosen = Vec::new();
        let mut next = 0;
        if self.is_solution(wanted) && visitor(&self.pieces).is_break() {
            return Ok(());
        }
        let (mut done, added) = (0.0, wanted.map(|all| all.saturating_sub(required.len())));
        let has_room = |&at: &usize| Some(room_from(at)) >= added;
        let end = [(0..candidates.len()).take_while(has_room).count()];
        loop {
            self.steps += 1;
            if self.steps > STEPS_BETWEEN_CHECKS {
                self.steps = 0;
                limits.check()?;
                let pieces = added.unwrap_or(chosen.len());
                let share = |chosen| progress(chosen, candidates.len(), pieces);
                done = (share(&chosen) / share(&end)).max(done);
                limits.report(Report::Done(done));
            }
            let left = wanted.map_or(1, |wanted| wanted.saturating_sub(self.pieces.len()));
            if left == 0 || room_from(next) < left {
                let Some(last) = chosen.pop() else { return Ok(()) };
                self.pieces.pop();
                self.change_attacks(candidates[last], -1);
                next = last;
            } else if self.is_safe(candidates[next]) {
                chosen.push(next);
                self.push(candidates[next]);
                if self.is_solution(wanted) && visitor(&self.pieces).is_break() {
                    return Ok(());
                }
            }
            next += 1;
        }
    }

    fn is_safe(&self, cell: Cell) -> bool {
        self.placement.allow_attacks || self.attacks[self.placement.board.index(cell)] == 0
    }

    fn is_solution(&self, wanted: Option<usize>) -> bool {
        wanted.is_none_or(|wanted| wanted == self.pieces.len())
            && (!self.placement.dominate || self.unattacked_free_cells == 0)
    }

    fn push(&mut self, cell: Cell) {
        self.nodes += 1;
        self.pieces.push(cell);
        self.change_attacks(cell, 1);
    }

    fn change_attacks(&mut self, from: Cell, change: i32) {
        self.change_cell(from, change);
        for direction in 0..self.moves.len() {
            let (step, repeats) = self.moves[direction];
            let mut cell = from;
            while let Some(reached) = self.step(cell, step).filter(|&reached| reached != from) {
                cell = reached;
                self.steps += 1;
                let is_free = self.placement.board.is_free(cell);
                if is_free {
                    self.change_cell(cell, change);
                }
                if !repeats || (!is_free && self.placement.walls) {
                    break;
                }
            }
        }
    }

    fn change_cell(&mut self, cell: Cell, change: i32) {
        let attacks = &mut self.attacks[self.placement.board.index(cell)];
        self.unattacked_free_cells -= usize::from(*attacks == 0);
        *attacks = attacks.wrapping_add_signed(change);
        self.unattacked_free_cells += usize::from(*attacks == 0);
    }

    fn step(&self, cell: Cell, step: Step) -> Option<Cell> {
        let sides = self.placement.board.sides();
        let sense = if self.placement.board.layout().kind(point(cell)) == 0 { 1 } else { -1 };
        // A call of `map` here is not always inlined, and then takes half of the search's time.
        let mut to = cell.axes();
        for axis in 0..3 {
            to[axis] = match to[axis] as i64 + sense * step[axis] {
                inside if (0..sides[axis] as i64).contains(&inside) => inside as usize,
                beyond if self.placement.board.wraps()[axis] => {
                    beyond.rem_euclid(sides[axis] as i64) as usize
                }
                _ => return None,
            };
        }
        Some(Cell::from_axes(to))
    }
}

/// Roughly the share of the search that lies before the `chosen` of `all` candidates, as if no piece attacked another.
fn progress(chosen: &[usize], all: usize, pieces: usize) -> f64 {
    let (mut done, mut share, mut first) = (0.0, 1.0, 0);
    for (&choice, left) in chosen.iter().zip((1..=pieces as i32).rev()) {
        let from = |at| (all.saturating_sub(at) as f64 / (all - first) as f64).powi(left);
        let (own, later) = (from(choice), from(choice + 1));
        (done, share, first) = (done + share * (1.0 - own), share * (own - later), choice + 1);
    }
    done
}
