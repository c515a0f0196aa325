//! Where a sweep is: in its one pass with exact numbers, or in the pass of some modulus if those do not fit.

use super::table::Table;
use crate::base::{Modulus, Polynomial};
use crate::engine::sweep::plan::Plan;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Passes {
    /// The list is empty while the numbers are exact. A single modulus is a shard's, and must stay.
    pub moduli: Vec<Modulus>,
    /// The result of each finished pass.
    pub results: Vec<Polynomial>,
    /// The next stage of the pass under way, and the tables that it goes on from.
    pub stage: usize,
    pub stack: Vec<Table>,
}

impl Passes {
    pub fn count(&self) -> usize {
        self.moduli.len().max(1)
    }

    /// The modulus of the pass under way.
    pub fn modulus(&self) -> Option<Modulus> {
        self.moduli.get(self.results.len()).copied()
    }

    pub fn bytes(&self) -> u64 {
        self.stack.iter().map(Table::bytes).sum()
    }

    /// The share of the plan's guessed work that is done, in all the passes.
    pub fn share_done(&self, plan: &Plan) -> f64 {
        let of_pass = if self.stage == 0 { 0.0 } else { plan.stages[self.stage].share_before };
        (self.results.len() as f64 + of_pass) / self.count() as f64
    }

    /// Passes whose numbers are half as long as `limbs`. There are none once a pass has shown that the
    /// numbers fit.
    pub fn shorter(&self, limbs: usize, plan: &Plan) -> Option<Self> {
        let limbs = self.modulus().map_or(limbs as u32, |modulus| modulus.limbs) / 2;
        (limbs > 0 && self.moduli.len() != 1 && self.results.is_empty()).then(|| Self {
            moduli: Modulus::enough_for(plan.most_bits(), limbs),
            ..Self::default()
        })
    }

    /// The polynomial of the solutions, or a shard's residue of it, once all the passes have ended.
    pub fn total(&self) -> Polynomial {
        match self.moduli.is_empty() {
            true => self.results[0].clone(),
            false => Modulus::join(self.moduli.iter().copied().zip(&self.results)),
        }
    }
}
