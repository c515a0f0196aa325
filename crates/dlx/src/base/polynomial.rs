//! Counts that are graded by a degree.

use std::ops::Range;

use num_bigint::BigUint;

use super::{Count, Limits, StopReason};

/// No limit is so small that ordinary polynomials cannot be multiplied.
const ALWAYS_FITS: u64 = 1 << 20;

/// The factor `weight · x^degree` that an option contributes to
/// [`Search::weighted_polynomial`](crate::Search::weighted_polynomial).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    /// A solution counts as the product of its options' weights.
    pub weight: u64,
    /// A solution counts towards the coefficient at the sum of its options' degrees.
    pub degree: u32,
}

impl Term {
    pub(crate) const ONE: Self = Self { weight: 1, degree: 0 };
}

/// Coefficients from degree 0, perhaps with zeros at the end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Polynomial(Vec<Count>);

impl Polynomial {
    pub fn constant(count: Count) -> Self {
        Self(vec![count])
    }

    pub fn is_zero(&self) -> bool {
        self.0.iter().all(Count::is_zero)
    }

    pub fn add_at(&mut self, degree: usize, count: &Count) {
        if self.0.len() <= degree {
            self.0.resize(degree + 1, Count::default());
        }
        self.0[degree] += count;
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().enumerate().rev().for_each(|(degree, count)| self.add_at(degree, count));
    }

    /// The product with `weight · x^degree`.
    pub fn scaled(self, (weight, degree): &(Count, usize)) -> Self {
        let zeros = std::iter::repeat_n(Count::default(), *degree);
        zeros.chain(self.0.into_iter().map(|count| count * weight)).collect()
    }

    /// The product of the `factors`, each to its exponent. Only the `wanted` degrees mean anything.
    pub fn product_of_powers(
        factors: &[(&Self, u32)],
        wanted: Range<usize>,
        limits: &Limits,
    ) -> Result<Self, StopReason> {
        let highest = |&(factor, exponent): &(&Self, u32)| {
            factor.0.len().saturating_sub(1) * exponent as usize
        };
        let all: usize = factors.iter().map(highest).sum();
        // A degree is of no use if the other factors cannot raise it to a wanted one.
        let useful = |own: usize| wanted.start.saturating_sub(all - own)..wanted.end;
        let (mut product, mut so_far) = (Self::constant(1u64.into()), 0);
        for factor in factors {
            so_far += highest(factor);
            let power = factor.0.power(factor.1, useful(highest(factor)), limits)?;
            product = product.times(&power, useful(so_far), limits)?;
        }
        Ok(product)
    }

    fn times(
        &self,
        other: &Self,
        wanted: Range<usize>,
        limits: &Limits,
    ) -> Result<Self, StopReason> {
        let (mut product, mut bits) = (Self::default(), 0);
        for (degree, count) in self.terms(wanted.end) {
            limits.check()?;
            for (other_degree, other_count) in other.terms(wanted.end - degree) {
                let sum = degree + other_degree;
                if sum >= wanted.start {
                    bits -= product.0.get(sum).map_or(0, |before| before.0.bits());
                    product.add_at(sum, &(count * other_count));
                    bits += product.0[sum].0.bits();
                    check_room(bits, limits)?;
                }
            }
        }
        Ok(product)
    }

    /// By J. C. P. Miller's recurrence (TAOCP 4.7), which looks back only as far as the base is long.
    fn power(
        &self,
        exponent: u32,
        wanted: Range<usize>,
        limits: &Limits,
    ) -> Result<Self, StopReason> {
        let Some((lowest, first)) = self.terms(wanted.end).next().filter(|_| exponent > 1) else {
            return Ok(self.clone());
        };
        let (base, n) = (&self.0[lowest..], exponent as usize);
        let (mut power, mut bits) = (vec![first.0.pow(exponent)], 0);
        for k in 1..wanted.end.saturating_sub(n * lowest).min(n * (base.len() - 1) + 1) {
            limits.check()?;
            let (mut gained, mut lost) = (BigUint::ZERO, BigUint::ZERO);
            for (j, coefficient) in base.iter().enumerate().take(k + 1).skip(1) {
                let product = &coefficient.0 * &power[k - j];
                gained += &product * (j * (n + 1));
                lost += product * k;
            }
            power.push((gained - lost) / (&first.0 * k));
            match (k + 1).checked_sub(base.len()) {
                Some(spent) if n * lowest + spent < wanted.start => power[spent] = BigUint::ZERO,
                _ => bits += power[k].bits(),
            }
            check_room(bits, limits)?;
        }
        Ok(std::iter::repeat_n(BigUint::ZERO, n * lowest).chain(power).map(Count).collect())
    }

    fn terms(&self, end: usize) -> impl Iterator<Item = (usize, &Count)> {
        self.0.iter().take(end).enumerate().filter(|(_, count)| !count.is_zero())
    }

    pub fn sum(&self, degrees: Range<usize>) -> Count {
        self.0.iter().take(degrees.end).skip(degrees.start).sum()
    }

    pub fn total(&self) -> Count {
        self.0.iter().sum()
    }

    pub fn into_coefficients(mut self) -> Vec<Count> {
        while self.0.pop_if(|count| count.is_zero()).is_some() {}
        self.0
    }
}

/// Two factors and their product are held at once.
fn check_room(bits: u64, limits: &Limits) -> Result<(), StopReason> {
    let fits = 3 * (bits / 8) <= limits.memory_bytes().max(ALWAYS_FITS);
    if fits { Ok(()) } else { Err(StopReason::MemoryLimit) }
}

impl FromIterator<Count> for Polynomial {
    fn from_iter<I: IntoIterator<Item = Count>>(coefficients: I) -> Self {
        Self(coefficients.into_iter().collect())
    }
}

/// The weight and the degree of a product of terms.
pub(crate) fn monomial(terms: impl Iterator<Item = Term>) -> (Count, usize) {
    terms.fold((Count::from(1u64), 0), |(weight, degree), term| {
        (
            if term.weight == 1 { weight } else { Count(weight.0 * term.weight) },
            degree + term.degree as usize,
        )
    })
}
