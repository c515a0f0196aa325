//! Sets of mutually attacking sites that between them hold every attacking pair.
//!
//! Each symmetry of the board carries this family onto itself, as the core requires of a model.

use dlx::plumbing::Lists;
use dlx::{Limits, StopReason};

use crate::model::attacks::{Attacks, Cliques, fill};
use crate::pieces::moves::Step;
use crate::{Board, Cell, Lattice};

impl Attacks<'_> {
    /// The cliques of leaps, which are worked out once.
    pub fn cliques(&self, limits: &Limits) -> Result<&Cliques, StopReason> {
        if let Some(known) = self.cliques.get() {
            return Ok(known);
        }
        let members = self.leap_cliques(limits)?;
        let of_site = members.transposed(self.site_count());
        Ok(self.cliques.get_or_init(|| Cliques { members, of_site }))
    }

    /// The cliques of leaps, in reading order: for a king every 2×2 block, and otherwise pairs.
    pub fn leap_cliques(&self, limits: &Limits) -> Result<Lists, StopReason> {
        let reach = block_reach(&self.leaps, &self.placement.board);
        let mut far_leaps = self.leaps.clone();
        far_leaps.retain(|leap| leap.iter().any(|distance| distance.abs() > reach));

        let board = &self.placement.board;
        let block = box_steps(0, reach, board.dimensions());
        let mut cliques = Lists::new();
        let mut members = Vec::new();
        let cells = if self.leaps.is_empty() { 0 } else { board.cell_count() };
        for index in 0..cells {
            limits.poll(index)?;
            let cell = board.cell(index);
            if reach > 0 && self.is_block_corner(cell, reach as usize) {
                let cells = block.iter().filter_map(|&step| self.placement.shifted(cell, step));
                fill(&mut members, cells.filter_map(|cell| self.site(cell)));
                if members.len() > 1 {
                    cliques.push(members.iter().copied());
                }
            }
            if let Some(site) = self.site(cell) {
                fill(&mut members, self.leap_targets(site, &far_leaps).filter(|&to| to > site));
                for &target in &members {
                    cliques.push([site, target]);
                }
            }
        }
        Ok(cliques)
    }

    /// Whether a block starts at this cell. None does where an edge would cut it down to a part of
    /// another block.
    fn is_block_corner(&self, cell: Cell, reach: usize) -> bool {
        let (axes, sides) = (cell.axes(), self.placement.board.sides());
        (0..3).all(|axis| {
            let (at, side) = (axes[axis], sides[axis]);
            at == 0 || at + reach < side || (self.placement.board.wraps()[axis] && side > reach + 1)
        })
    }
}

/// The greatest distance within which, along every axis at once, the leaps reach every cell. It is
/// 0 on other lattices than the square one, whose symmetries would not keep such blocks.
pub(crate) fn block_reach(leaps: &[Step], board: &Board) -> i64 {
    let is_leap = |step: &Step| *step == [0; 3] || leaps.contains(step);
    let is_reached = |&reach: &i64| {
        board.lattice() == Lattice::Square
            && box_steps(-reach, reach, board.dimensions()).iter().all(is_leap)
    };
    (1..).take_while(is_reached).count() as i64
}

fn box_steps(low: i64, high: i64, dimensions: usize) -> Vec<Step> {
    let layers = if dimensions == 3 { low..=high } else { 0..=0 };
    let square = |layer| {
        (low..=high).flat_map(move |row| (low..=high).map(move |column| [row, column, layer]))
    };
    layers.flat_map(square).collect()
}
