//! The passes of a sweep: one with exact numbers, or one for each modulus if those do not fit.

use crate::base::{Modulus, Polynomial};
use crate::engine::sweep::plan::Plan;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Passes {
    /// The list is empty while the numbers are exact. A single modulus is a shard's, and must stay.
    pub moduli: Vec<Modulus>,
    /// The result of each finished pass, and the sum of the finished parts of the one under way.
    pub residues: Vec<Polynomial>,
    pub so_far: Polynomial,
}

impl Passes {
    /// The modulus of the pass under way.
    pub fn modulus(&self) -> Option<Modulus> {
        self.moduli.get(self.residues.len()).copied()
    }

    /// Passes whose numbers are half as long as `limbs`. There are none
    /// once a pass has shown that the numbers fit.
    pub fn shorter(&self, limbs: usize, plan: &Plan) -> Option<Self> {
        let limbs = self.modulus().map_or(limbs as u32, |modulus| modulus.limbs) / 2;
        (limbs > 0 && self.moduli.len() != 1 && self.residues.is_empty()).then(|| Self {
            moduli: Modulus::enough_for(plan.most_bits(), limbs),
            ..Self::default()
        })
    }

    /// Ends the pass under way, and says whether another follows.
    pub fn finish_one(&mut self) -> bool {
        if self.modulus().is_some() {
            self.residues.push(std::mem::take(&mut self.so_far));
        }
        self.modulus().is_some()
    }

    /// The polynomial of the solutions, or a shard's residue of it, once all the passes have ended.
    pub fn total(&self) -> Polynomial {
        match self.moduli.is_empty() {
            true => self.so_far.clone(),
            false => Modulus::join(self.moduli.iter().copied().zip(&self.residues)),
        }
    }
}
