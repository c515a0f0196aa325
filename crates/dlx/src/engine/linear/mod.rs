//! Branch and bound on the linear relaxation, best bound first and with dives. See Achterberg,
//! "Constraint integer programming" (2007).
//!
//! # Layout
//!
//! The [`Program`] holds the matrix by rows and by columns, and never changes. A [`Node`] owns its
//! whole [`Domain`], a byte for each option and two counters for each row, so nothing is ever
//! undone. The one [`Simplex`] holds a dense inverse. Any basis can start any node, so the simplex
//! goes on from where the last node has left it.
//!
//! # Invariants
//!
//! - Every solution within the cutoff has been reported, or lies in the domain of the current node
//!   or of an open one, and costs at least that node's bound; or it is symmetric to one that does.
//! - Only propagation, [`Symmetries`] and a [`certificate`] narrow a domain or raise a bound, and
//!   they use integers. Floats choose what to try, so their errors cost nothing but time.

mod certificate;
mod domain;
mod inverse;
mod objective;
#[cfg(test)]
pub(super) mod oracle;
mod program;
mod simplex;
mod symmetries;
#[cfg(test)]
mod tests;
mod tree;
mod vertex;

use super::{Finder, Meter, NO_CUTOFF, Progress, Tuning};
use crate::instance::Matrix;
use domain::{Conflict, Domain, State};
use objective::Objective;
use program::Program;
use simplex::{Simplex, Status};
use symmetries::Symmetries;
use tree::{Node, OpenNodes};
use vertex::Vertex;

/// The inverse takes 32 MB at this size, and the root needs thousands of pivots.
const LARGEST_KERNEL: usize = 2000;
/// A step may pass over the whole matrix, which for this size takes milliseconds.
const LARGEST_MATRIX: u64 = 1_000_000;
/// Pivots that take more work than this are too slow to get anywhere, or to pause between.
const DEAREST_PIVOT: u64 = 6_000_000;
/// With more memory in open nodes than this, the search goes depth first.
const SORTED_BYTES: usize = 64 << 20;
/// Dives find the solutions that prune the rest, but prove little. They get one pivot in this many.
const DIVE_PERIOD: u64 = 10;
/// Taking an option decides far more than leaving it, so it is about this part of a subtree.
const TAKEN_SHARE: f64 = 0.25;

/// How often each kind of step has run, so that tests know what they reached.
#[derive(Default)]
struct Tally {
    refutations: u64,
    prunings: u64,
    refactorings: u64,
}

pub(crate) struct Relaxation {
    program: Program,
    objective: Objective,
    symmetries: Symmetries,
    simplex: Simplex,
    open: OpenNodes,
    /// The current node, unless it is closed.
    node: Node,
    is_closed: bool,
    /// Whether the search is heading for a solution, whatever the bounds of other nodes.
    is_diving: bool,
    dive_pivots: u64,
    /// The most that a wanted solution costs.
    limit: i128,
    /// Whether the node's simplex stops at the limit. It goes on if the certificate disagrees.
    stops_early: bool,
    /// The pivot at which the node's simplex is taken to be cycling.
    last_pivot: u64,
    last_reported: Option<Vec<u32>>,
    /// Roughly what share of the tree is closed.
    share_done: f64,
    /// The memory for open nodes.
    spare_bytes: usize,
    /// The memory for everything else.
    fixed_bytes: usize,
    is_eager: bool,
    tally: Tally,
}

impl Relaxation {
    /// `None` if the relaxation would need more than `memory` bytes, or is hopelessly large.
    pub fn new(matrix: &Matrix, costs: &[i128], memory: u64, tuning: Tuning) -> Option<Self> {
        let kernel = matrix.item_count().min(matrix.option_count());
        if kernel > LARGEST_KERNEL || matrix.size() > LARGEST_MATRIX {
            return None;
        }
        let variables = matrix.item_count() + matrix.option_count();
        let bytes = 16 * (kernel + 1).pow(2) + 300 * variables + 40 * matrix.entry_count();
        let spare_bytes = usize::try_from(memory).unwrap_or(usize::MAX).checked_sub(bytes)?;
        let program = Program::new(matrix);
        let objective = Objective::new(&program, costs);
        let root = Domain::new(&program, &mut 0);
        let mut relaxation = Self {
            symmetries: Symmetries::default(),
            simplex: Simplex::new(&program, &objective),
            is_eager: tuning.eager,
            open: OpenNodes::default(),
            node: Node::default(),
            is_closed: true,
            is_diving: false,
            dive_pivots: 0,
            limit: i128::MAX,
            stops_early: true,
            last_pivot: 0,
            last_reported: None,
            share_done: 0.0,
            spare_bytes,
            fixed_bytes: bytes,
            tally: Tally::default(),
            program,
            objective,
        };
        if let Ok(domain) = root {
            let bound = relaxation.objective.costs.iter().map(|&cost| cost.min(0)).sum();
            relaxation.open.push(Node { domain, bound, share: 1.0, ..Node::default() }, false);
        }
        Some(relaxation)
    }

    /// Allows skipping solutions that are symmetric to reported ones. Each generator maps every
    /// option to its image, and must keep the matrix and the costs.
    pub fn use_symmetries(&mut self, generators: &[Vec<u32>]) {
        self.symmetries = Symmetries::generated_by(generators, self.spare_bytes / 4);
    }

    fn least_bound(&self) -> i128 {
        self.open.least_bound().min(if self.is_closed { i128::MAX } else { self.node.bound })
    }

    /// Makes the most promising open node the current one.
    fn select(&mut self, work: &mut u64) -> Result<Option<Progress>, Conflict> {
        *work += 1000;
        if let Some(node) = self.open.pop_above(self.limit) {
            self.share_done += node.share;
            return Ok(None);
        }
        let Some(node) = self.open.pop() else { return Ok(Some(Progress::Exhausted)) };
        (self.node, self.is_closed) = (node, false);
        self.is_diving =
            self.objective.is_flat() || DIVE_PERIOD * self.dive_pivots <= self.simplex.pivots;
        self.enter(work)?;
        Ok(None)
    }

    /// Applies the node's last decision, and makes ready to solve it.
    fn enter(&mut self, work: &mut u64) -> Result<(), Conflict> {
        let Node { domain, decisions, bound, .. } = &mut self.node;
        if *bound > self.limit {
            return Err(Conflict);
        }
        domain.fix(&self.program, decisions.last().copied(), work)?;
        let redundant = self.symmetries.redundant(decisions, domain, work);
        domain.fix(&self.program, redundant.iter().map(|&option| (option, State::Left)), work)?;
        if self.simplex.is_stale(self.is_eager) {
            self.simplex.vertex = Vertex::new(&self.program);
            self.tally.refactorings += 1;
        }
        self.simplex.start(&self.program, domain, work);
        // A simplex that does not cycle needs a few pivots for each row.
        self.last_pivot = self.simplex.pivots + 50 * (self.program.rows.len() as u64 + 10);
        self.stops_early = true;
        Ok(())
    }

    /// Does one step of the simplex on the current node; at its end, closes or splits the node.
    fn solve(&mut self, meter: &mut Meter) -> Result<Option<Progress>, Conflict> {
        let work = &mut meter.work;
        // The margin lets a certificate succeed despite the perturbation.
        let limit = if self.stops_early { self.limit as f64 } else { f64::INFINITY };
        let limit = limit + 0.02 + 1e-9 * limit.abs();
        let work_before = *work;
        let status = self.simplex.step(&self.program, limit, work);
        if status.is_none() {
            self.dive_pivots += u64::from(self.is_diving);
            if *work - work_before > DEAREST_PIVOT {
                return Ok(Some(Progress::GaveUp));
            } else if self.simplex.pivots < self.last_pivot {
                return Ok(None);
            }
        }
        self.certify(status == Some(Status::Infeasible), work)?;
        // The floating-point solution was wrong. The simplex gets one more try, and then the search branches blindly.
        if status.is_some_and(|status| status != Status::Optimal)
            && std::mem::take(&mut self.stops_early)
        {
            self.simplex.vertex = Vertex::new(&self.program);
            self.simplex.start(&self.program, &self.node.domain, work);
            return Ok(None);
        }
        self.split(meter)
    }

    /// Raises the node's bound to what the simplex has reached, in exact arithmetic.
    fn certify(&mut self, has_ray: bool, work: &mut u64) -> Result<(), Conflict> {
        let Self { program, simplex, node: Node { domain, bound, .. }, .. } = self;
        if has_ray && certificate::bound(program, domain, &[], simplex.ray(), work) > 0 {
            self.tally.refutations += 1;
            return Err(Conflict);
        }
        let (costs, multipliers) = (&self.objective.costs, simplex.vertex.multipliers());
        *bound = certificate::bound(program, domain, costs, multipliers, work).max(*bound);
        if *bound > self.limit {
            self.tally.prunings += 1;
            return Err(Conflict);
        }
        Ok(())
    }

    /// Branches; or reports a new solution, and leaves the node to be looked at again.
    fn split(&mut self, meter: &mut Meter) -> Result<Option<Progress>, Conflict> {
        let (vertex, domain) = (&self.simplex.vertex, &self.node.domain);
        let free = vertex.fractional().filter(|&it| domain.states[it as usize] == State::Free);
        // A dive takes the option that the relaxation relies on most. Otherwise both branches should
        // raise the bound, and leaving the option counts twice, as it has the larger subtree.
        let score = |option| {
            let value = vertex.value(option);
            let moved = if self.is_diving { value } else { value * value * (1.0 - value) };
            moved * self.program.columns.get(option).len() as f64
        };
        let best = free.map(|option| (option, score(option))).max_by(|a, b| a.1.total_cmp(&b.1));
        meter.work += 30 * vertex.inverse.size() as u64;
        let option = if let Some((option, _)) = best {
            option
        } else {
            let is_in = |option| vertex.value(option) > 0.5;
            let solution = domain.completed(&self.program, is_in, &mut meter.work);
            if solution.is_some() && solution != self.last_reported {
                self.last_reported.clone_from(&solution);
                return Ok(solution.map(Progress::Solution));
            }
            // Other solutions may be wanted, or colours may clash.
            domain.options(State::Free).min_by_key(|&option| !is_in(option)).ok_or(Conflict)?
        };
        meter.nodes += 1;
        self.branch(option, &mut meter.work)?;
        Ok(None)
    }

    /// Opens the branch that leaves `option`. The branch that takes it is solved at once during a dive, in
    /// depth-first search, and until there is a solution to beat.
    fn branch(&mut self, option: u32, work: &mut u64) -> Result<(), Conflict> {
        let mut sibling = self.node.clone();
        sibling.share *= 1.0 - TAKEN_SHARE;
        self.node.share *= TAKEN_SHARE;
        sibling.decisions.push((option, State::Left));
        self.node.decisions.push((option, State::Taken));
        *work += 1000 + self.node_bytes() as u64;
        let room = if self.is_eager { 2000 } else { SORTED_BYTES.min(self.spare_bytes / 4) };
        let is_stacked = !self.objective.is_priced || self.open.len() * self.node_bytes() > room;
        self.open.push(sibling, is_stacked);
        let has_cutoff = self.limit < self.objective.limit(NO_CUTOFF);
        if is_stacked || self.is_diving || !has_cutoff {
            return self.enter(work);
        }
        self.open.push(self.node.clone(), false);
        self.is_closed = true;
        Ok(())
    }

    fn node_bytes(&self) -> usize {
        let Node { domain, decisions, .. } = &self.node;
        400 + domain.bytes() + 16 * decisions.len()
    }
}

impl Finder for Relaxation {
    fn bytes(&self) -> u64 {
        (self.fixed_bytes + self.open.len() * self.node_bytes()) as u64
    }

    fn advance(&mut self, meter: &mut Meter, cutoff: i128) -> Progress {
        self.limit = self.objective.limit(cutoff);
        loop {
            if self.open.len() * self.node_bytes() > self.spare_bytes / 4 * 3 {
                return Progress::GaveUp;
            }
            meter.work += 50;
            let step =
                if self.is_closed { self.select(&mut meter.work) } else { self.solve(meter) };
            match step {
                Ok(Some(progress)) => return progress,
                Ok(None) => {}
                Err(Conflict) => {
                    self.share_done += self.node.share;
                    self.is_closed = true;
                }
            }
            if meter.is_spent() {
                return Progress::Paused;
            }
        }
    }

    fn share_left(&self) -> f64 {
        1.0 - self.share_done.min(1.0)
    }

    fn lower_bound(&self) -> i128 {
        if self.objective.is_priced { self.least_bound() } else { 0 }
    }
}
