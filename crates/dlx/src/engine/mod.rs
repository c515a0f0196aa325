//! The search engines, behind one interface: a depth-first walk that can pause and be split.

mod bitset;
mod links;
mod payoff;

use crate::matrix::{Matrix, Unit};
use crate::random::Random;
use bitset::Bitset;
use links::Links;

/// Which method a search uses. All give the same solutions and counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses and combines the others, with preprocessing and symmetry.
    #[default]
    Auto,
    /// Dancing Links alone. Takes every problem, in memory linear in its size.
    Links,
    /// Bit sets alone. Fastest on small or dense problems; memory is quadratic in the options.
    Bitset,
    /// Dynamic programming along a narrow frontier alone. Counts and samples, but does not list.
    Sweep,
}

/// The optimisations in force. Tests switch each off, and expect the same results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub vectors: bool,
    pub compaction: bool,
    pub hand_off: bool,
    pub learning: bool,
    pub symmetry: bool,
    /// Ignores cost models and small budgets, so that small tests reach what large problems do.
    pub eager: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            vectors: true,
            compaction: true,
            hand_off: true,
            learning: true,
            symmetry: true,
            eager: false,
        }
    }
}

/// What a walk has done, and where it must pause.
///
/// Work is a deterministic estimate of time, scaled to about a nanosecond a unit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    pub nodes: u64,
    pub work: u64,
    pub solutions: u64,
    pub pause_at_nodes: u64,
    pub pause_at_work: u64,
    pub pause_at_solution: bool,
    pub used_links: bool,
    pub used_bitset: bool,
}

impl Meter {
    pub fn allow(&mut self, nodes: u64, work: u64) {
        self.pause_at_nodes = self.nodes.saturating_add(nodes);
        self.pause_at_work = self.work.saturating_add(work);
    }

    #[inline(always)]
    fn is_spent(&self) -> bool {
        self.nodes >= self.pause_at_nodes || self.work >= self.pause_at_work
    }
}

/// Why [`Walk::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Solution,
    Paused,
    Done,
}

/// A depth-first walk over the solutions of a matrix in normal form.
///
/// After any `advance`, all that is left to do lies in the untried branches of its levels.
pub(crate) trait Walk: Send {
    /// Walks on, and counts solutions in `meter`. The first call always settles the root.
    fn advance(&mut self, meter: &mut Meter) -> Event;

    /// The options of the solution that `advance` has just reported.
    fn path(&self) -> &[u32];

    /// Gives away the untried branches of the shallowest level that has any.
    fn split(&mut self) -> Option<Unit>;

    /// After a pause: keeps one random branch of the deepest level, and says how many it had.
    fn thin(&mut self, random: &mut Random) -> u32;

    /// Goes back to the root, and keeps what it has learned.
    fn restart(&mut self);
}

/// Whether the bitset engine can hold `matrix` in `bytes`.
pub(crate) fn fits_bitset(matrix: &Matrix, bytes: u64) -> bool {
    Bitset::bytes_for(matrix) <= bytes
}

pub(crate) fn start(matrix: Matrix, engine: Engine, tuning: Tuning) -> Box<dyn Walk> {
    match engine {
        Engine::Bitset => Box::new(Bitset::new(matrix, tuning)),
        Engine::Links => Box::new(Links::new(&matrix, Tuning { hand_off: false, ..tuning })),
        _ if tuning.hand_off && !tuning.eager && Bitset::suits(&matrix) => {
            Box::new(Bitset::new(matrix, tuning))
        }
        _ => Box::new(Links::new(&matrix, tuning)),
    }
}
