//! Multiplies the long polynomials of a join by their values at roots of unity, modulo several primes.
//!
//! This is the transform of Pollard, "The fast Fourier transform in a finite field" (1971). A state is
//! transformed once, and each of its transitions then takes one product for each root and prime.

use std::iter::{repeat, successors};
use std::ops::Range;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::batch::Transition;
use super::values::{Shape, Values};
use crate::base::{Limits, StopReason};

/// No coefficient is a sum of more products than this many bits can count, as they would not fit in memory.
const SUM_BITS: usize = 48;

/// The residues of a prime k · 2³² + 1 that has 62 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Field(u64);

impl Field {
    /// Montgomery's product, which is a · b ÷ 2⁶⁴.
    fn times(self, a: u64, b: u64) -> u64 {
        let product = u128::from(a) * u128::from(b);
        let multiple = u128::from((product as u64).wrapping_mul(self.0 - 2)) * u128::from(self.0);
        self.plus(((product + multiple) >> 64) as u64, 0)
    }

    fn plus(self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.0))
    }

    fn residue(self, number: BigUint) -> u64 {
        (number % self.0).try_into().expect("the prime is a word")
    }

    fn power_of_three(self, exponent: u64) -> BigUint {
        BigUint::from(3u8).modpow(&exponent.into(), &self.0.into())
    }

    /// The values of a polynomial at the powers of a root of unity. `powers` has the first half of those.
    fn transform(self, mut points: Vec<u64>, powers: &[u64]) -> Vec<u64> {
        points.resize(2 * powers.len(), 0);
        let mut next = points.clone();
        for width in (0..points.len().ilog2()).map(|level| 1 << level) {
            for (at, (&a, &b)) in points.iter().zip(&points[powers.len()..]).enumerate() {
                let group = at & !(width - 1);
                next[at + group] = self.plus(a, b);
                next[at + group + width] = self.times(a + self.0 - b, powers[group]);
            }
            std::mem::swap(&mut points, &mut next);
        }
        points
    }
}

/// What one thread keeps from one batch of a join to the next.
#[derive(Default)]
pub(super) struct Transforms {
    fields: Vec<Field>,
    /// The transforms of the side table's states, by their field, their length and their state.
    pub of_side: HashMap<(Field, usize, u32), Vec<u64>>,
}

impl Transforms {
    /// The `wanted` degrees of each target's sum of products, with the transitions that add those to it.
    pub fn products(
        &mut self,
        [sources, side]: [&Values; 2],
        (transitions, wanted): (&[Transition], Range<usize>),
        room: u64,
        limits: &Limits,
    ) -> Result<(Values, Vec<Transition>), StopReason> {
        let (a, b) = (&sources.shape, &side.shape);
        let length = (a.degrees.len() + b.degrees.len()).next_power_of_two();
        let (lowest, limbs) = (a.degrees.start + b.degrees.start, a.limbs + b.limbs);
        let count = (64 * limbs + SUM_BITS).div_ceil(61);
        // By Proth's theorem, such a number is prime if this power of 3 is −1.
        let candidates = (self.fields.last().map_or(1 << 29, |of| (of.0 >> 32) + 1)..)
            .map(|k| Field(k << 32 | 1));
        let primes = candidates.filter(|of| of.power_of_three(of.0 / 2) + 1u8 == of.0.into());
        self.fields.extend(primes.take(count.saturating_sub(self.fields.len())));
        let modulus: BigUint = self.fields[..count].iter().map(|field| field.0).product();
        let mut sums = HashMap::<u32, Vec<BigUint>>::default();
        for &field in &self.fields[..count] {
            limits.check()?;
            if (8 * length * self.of_side.len()) as u64 > room / 2 / limits.thread_count() as u64 {
                self.of_side.clear();
            }
            let root = field.power_of_three((field.0 - 1) / length as u64);
            let [one, root] = [1u8.into(), root].map(|of: BigUint| field.residue(of << 64));
            let powers = successors(Some(one), |&power| Some(field.times(power, root)));
            let powers = Vec::from_iter(powers.take(length / 2));
            let shifted = |sum, &limb: &u64| field.plus(field.times(sum, 1), field.times(limb, 1));
            let transformed = |values: &Values, state: u32| {
                let coefficients = values.get(state as usize).chunks(values.shape.limbs);
                field
                    .transform(coefficients.map(|of| of.iter().fold(0, shifted)).collect(), &powers)
            };
            let mut targets = HashMap::default();
            for own in transitions.chunk_by(|a, b| a.source == b.source) {
                let source = transformed(sources, own[0].source);
                for &Transition { label, target, .. } in own {
                    let factor = self.of_side.entry((field, length, label));
                    let pairs =
                        source.iter().zip(factor.or_insert_with(|| transformed(side, label)));
                    let points = targets.entry(target).or_insert_with(|| vec![0; length]);
                    for (point, (&a, b)) in points.iter_mut().zip(pairs) {
                        *point = field.plus(*point, field.times(a, *b));
                    }
                }
            }
            // A second transform reverses the first. The scale undoes its factor and the divisions by 2⁶⁴, and
            // gives the residue its weight in the Chinese remainder theorem.
            let others = &modulus / field.0;
            let inverse = (&others * length).modinv(&field.0.into()).expect("the primes differ");
            let scale = field.residue(inverse << (64 * (limbs + 2)));
            for (target, points) in targets {
                let reversed = field.transform(points, &powers);
                let sums = sums.entry(target).or_insert_with(|| vec![BigUint::ZERO; wanted.len()]);
                for (sum, degree) in sums.iter_mut().zip(wanted.clone()) {
                    *sum +=
                        &others * field.times(reversed[(length + lowest - degree) % length], scale);
                }
            }
        }
        let all =
            Vec::from_iter(sums.values().flatten().map(|sum| (sum % &modulus).to_u64_digits()));
        let limbs = all.iter().map(Vec::len).fold(1, usize::max);
        let words = all.into_iter().flat_map(|of| of.into_iter().chain(repeat(0)).take(limbs));
        let products = Values { words: words.collect(), shape: Shape { degrees: wanted, limbs } };
        let adding = |(source, &target)| Transition { source, label: 0, target };
        Ok((products, (0..).zip(sums.keys()).map(adding).collect()))
    }
}
