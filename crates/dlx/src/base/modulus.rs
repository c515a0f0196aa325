//! Counts as residues, which the Chinese remainder theorem joins.

use num_bigint::BigUint;

use super::{Count, Polynomial};

/// The number 2^(64·`limbs`) − `deficit`. What overflows its limbs is worth `deficit` times as much
/// at their low end, so a reduction needs no division.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Modulus {
    pub limbs: u32,
    pub deficit: u32,
}

impl Modulus {
    fn value(self) -> BigUint {
        (BigUint::from(1u8) << (64 * u64::from(self.limbs))) - self.deficit
    }

    pub fn word(self) -> u64 {
        u64::from(self.limbs) << 32 | u64::from(self.deficit)
    }

    /// Moduli of this length that have no common factor, and whose product is at least 2^`bits`.
    pub fn enough_for(bits: u64, limbs: u32) -> Vec<Self> {
        let (mut moduli, mut product) = (Vec::new(), BigUint::from(1u8));
        let mut candidates = (1..).step_by(2).map(|deficit| Self { limbs, deficit });
        while product.bits() <= bits {
            moduli.extend(candidates.find(|of| product.modinv(&of.value()).is_some()));
            product *= moduli[moduli.len() - 1].value();
        }
        moduli
    }

    /// The polynomial with the least coefficients that has all these residues, which need not be reduced.
    pub fn join<'p>(residues: impl Iterator<Item = (Self, &'p Polynomial)>) -> Polynomial {
        let (mut joined, mut product) = (Vec::new(), BigUint::from(1u8));
        for (modulus, residue) in residues.map(|(modulus, of)| (modulus.value(), of.clone())) {
            let inverse = product.modinv(&modulus).unwrap_or_default();
            let mut residue = residue.into_coefficients();
            residue.resize(residue.len().max(joined.len()), Count::default());
            joined.resize(residue.len(), BigUint::ZERO);
            for (so_far, Count(wanted)) in joined.iter_mut().zip(residue) {
                let lack = wanted + &modulus - &*so_far % &modulus;
                *so_far += &product * (lack * &inverse % &modulus);
            }
            product *= modulus;
        }
        joined.into_iter().map(Count).collect()
    }
}
