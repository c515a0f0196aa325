//! A polynomial with big coefficients for each state of a table, all in one allocation.
//!
//! A value has one coefficient for each degree in `degrees`. A coefficient is `limbs` words long,
//! with the least significant first. When one overflows, all of them grow by a limb.

use std::ops::Range;

use num_bigint::BigUint;

use super::batch::Transition;
use crate::base::{Count, Limits, Modulus, Polynomial, StopReason, Term};

/// The limits are checked after about this many products of two limbs.
const POLL_WORK: usize = 500_000;

/// Evaluates `$body` with `$words` as a constant if it is small, so that loops over the words unroll.
macro_rules! unrolled {
    ($words:ident => $body:expr) => { unrolled!($words => $body; 1 2 3 4 5 6 7 8) };
    ($words:ident => $body:expr; $($small:literal)*) => {
        match $words {
            $($small => { let $words = $small; $body })*
            _ => $body,
        }
    };
}
pub(super) use unrolled;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shape {
    /// This range is never empty.
    pub degrees: Range<usize>,
    pub limbs: usize,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Values {
    pub words: Vec<u64>,
    pub shape: Shape,
}

/// What a transition multiplies its source's value by, according to its label.
#[derive(Clone, Copy)]
pub(super) enum Factors<'a> {
    One,
    Terms(&'a [Term]),
    Values(&'a Values),
}

/// For each coefficient that has overflowed, its number and the limb that it lacks.
type Carries = Vec<(usize, u64)>;

impl Shape {
    /// The shape of small plain numbers.
    pub const NUMBER: Self = Self { degrees: 0..1, limbs: 1 };

    /// The words in a value.
    pub fn stride(&self) -> usize {
        self.degrees.len() * self.limbs
    }

    /// The least shape that holds the values of both.
    pub fn union(self, other: Self) -> Self {
        let (a, b) = (self.degrees, other.degrees);
        Self { degrees: a.start.min(b.start)..a.end.max(b.end), limbs: self.limbs.max(other.limbs) }
    }
}

impl<'a> Factors<'a> {
    pub fn of(terms: &'a [Term]) -> Self {
        if terms.iter().all(|&term| term == Term::ONE) { Self::One } else { Self::Terms(terms) }
    }

    /// The products that it takes to multiply one limb by a factor.
    pub fn products(self) -> usize {
        if let Self::Values(values) = self { values.shape.stride() } else { 1 }
    }

    /// A label's lowest degree, its coefficients from there on, and the limbs of each.
    #[inline(always)]
    pub fn get(self, label: u32) -> (usize, &'a [u64], usize) {
        match self {
            Self::One => (0, &[1], 1),
            Self::Terms(terms) => {
                let term = &terms[label as usize];
                (term.degree as usize, std::slice::from_ref(&term.weight), 1)
            }
            Self::Values(of) => (of.shape.degrees.start, of.get(label as usize), of.shape.limbs),
        }
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::One => Shape::NUMBER,
            Self::Terms(terms) => {
                let highest = terms.iter().map(|term| term.degree as usize).max().unwrap_or(0);
                Shape { degrees: 0..highest + 1, limbs: 1 }
            }
            Self::Values(values) => values.shape.clone(),
        }
    }
}

impl Values {
    pub fn zeros(states: usize, degrees: Range<usize>) -> Self {
        Self { words: vec![0; states * degrees.len()], shape: Shape { degrees, limbs: 1 } }
    }

    pub fn one() -> Self {
        Self { words: vec![1], shape: Shape::NUMBER }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.shape.stride()
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.words[..]) as u64
    }

    pub fn resize(&mut self, states: usize) {
        self.words.resize(states * self.shape.stride(), 0);
    }

    #[inline(always)]
    pub fn get(&self, state: usize) -> &[u64] {
        &self.words[state * self.shape.stride()..][..self.shape.stride()]
    }

    pub fn coefficient(&self, state: u32, degree: usize) -> BigUint {
        let mut coefficients = self.get(state as usize).chunks_exact(self.shape.limbs);
        let index = degree.checked_sub(self.shape.degrees.start);
        index.and_then(|index| coefficients.nth(index)).map_or(BigUint::ZERO, from_limbs)
    }

    pub fn polynomial(&self, state: usize) -> Polynomial {
        let coefficients = self.get(state).chunks_exact(self.shape.limbs);
        let zeros = std::iter::repeat_n(Count::default(), self.shape.degrees.start);
        zeros.chain(coefficients.map(|limbs| Count(from_limbs(limbs)))).collect()
    }

    /// Estimates the mean value from a few states, as far as that is small.
    pub fn mean(&self) -> f64 {
        let states = (0..self.len()).step_by(self.len() / 32 + 1);
        let value = |state| self.get(state).iter().map(|&limb| limb as f64).sum::<f64>();
        states.clone().map(value).sum::<f64>() / states.len() as f64
    }

    /// From the lowest degree that any state has, to just past the highest.
    pub fn occupied_degrees(&self) -> Range<usize> {
        let Shape { degrees, limbs } = &self.shape;
        let is_occupied = |&degree: &usize| {
            let mut values = self.words.chunks_exact(self.shape.stride());
            values.any(|value| {
                !significant(&value[(degree - degrees.start) * limbs..][..*limbs]).is_empty()
            })
        };
        let mut candidates = degrees.clone();
        let lowest = candidates.find(is_occupied).unwrap_or(degrees.start);
        lowest..candidates.rfind(is_occupied).unwrap_or(lowest) + 1
    }

    /// Gives the values a shape that holds their own, in place.
    pub fn widen(&mut self, shape: &Shape) {
        if self.shape == *shape {
            return;
        }
        let (states, old) = (self.len(), std::mem::replace(&mut self.shape, shape.clone()));
        self.resize(states);
        let mut end = self.words.len();
        for state in (0..states).rev() {
            for degree in old.degrees.clone().rev() {
                let from = state * old.stride() + (degree - old.degrees.start) * old.limbs;
                let to = state * shape.stride() + (degree - shape.degrees.start) * shape.limbs;
                self.words.copy_within(from..from + old.limbs, to);
                self.words[to + old.limbs..end].fill(0);
                end = to;
            }
        }
        self.words[..end].fill(0);
    }

    /// Shortens the coefficients to the limbs of `modulus`, and keeps their residues. None becomes zero.
    pub fn reduce(&mut self, modulus: Modulus) {
        let (limbs, kept, mut excess) = (self.shape.limbs, modulus.limbs as usize, Vec::new());
        if limbs <= kept {
            return;
        }
        let coefficients = self.words.len() / limbs;
        for number in 0..coefficients {
            let coefficient = &mut self.words[number * limbs..][..limbs];
            while !significant(&coefficient[kept..]).is_empty() {
                excess.clear();
                excess.extend(coefficient[kept..].iter_mut().map(std::mem::take));
                // The sum is less than the coefficient was, so it cannot overflow.
                add_product(coefficient, &excess, &[modulus.deficit.into()], drop);
            }
            self.words.copy_within(number * limbs..number * limbs + kept, number * kept);
        }
        self.words.truncate(coefficients * kept);
        self.shape.limbs = kept;
    }

    /// Adds each transition's source, times its factor, to its target. Degrees that the targets do
    /// not have are dropped.
    pub fn add(
        &mut self,
        sources: &Values,
        factors: Factors,
        transitions: &[Transition],
        limits: &Limits,
    ) -> Result<(), StopReason> {
        let between_polls = POLL_WORK / sources.shape.stride() / factors.products();
        for (number, chunk) in transitions.chunks(between_polls.max(1)).enumerate() {
            if number > 0 {
                limits.check()?;
            }
            self.add_chunk(sources, factors, chunk);
        }
        Ok(())
    }

    fn add_chunk(&mut self, sources: &Values, factors: Factors, transitions: &[Transition]) {
        let factor_limbs =
            if let Factors::Values(values) = factors { values.shape.limbs } else { 1 };
        self.widen_limbs(sources.shape.limbs + factor_limbs - 1);
        let (carries, limbs) = (&mut Carries::new(), self.shape.limbs);
        if limbs == sources.shape.limbs {
            unrolled!(limbs => self.add_in((limbs, limbs), sources, factors, transitions, carries); 1 2 3 4);
        } else {
            self.add_in((limbs, sources.shape.limbs), sources, factors, transitions, carries);
        }
        while !carries.is_empty() {
            self.widen_limbs(self.shape.limbs + 1);
            carries.retain_mut(|(coefficient, carry)| {
                let top = &mut self.words[(*coefficient + 1) * self.shape.limbs - 1];
                let overflows;
                (*top, overflows) = top.overflowing_add(std::mem::replace(carry, 1));
                overflows
            });
        }
    }

    pub fn widen_limbs(&mut self, limbs: usize) {
        self.widen(&Shape { limbs: limbs.max(self.shape.limbs), ..self.shape.clone() });
    }

    #[inline(always)]
    fn add_in(
        &mut self,
        (limbs, source_limbs): (usize, usize),
        sources: &Values,
        factors: Factors,
        transitions: &[Transition],
        carries: &mut Carries,
    ) {
        let (wanted, given) = (self.shape.degrees.clone(), sources.shape.degrees.clone());
        let (sums, addends) = (&mut self.words[..], &sources.words[..]);
        if matches!(factors, Factors::One) && wanted == given && given.len() == 1 {
            for &Transition { source, target, .. } in transitions {
                let addend = &addends[source as usize * source_limbs..][..source_limbs];
                if add(&mut sums[target as usize * limbs..][..limbs], addend) {
                    carries.push((target as usize, 1));
                }
            }
            return;
        }
        for &Transition { source, label, target } in transitions {
            let (mut shift, mut rest, factor_limbs) = factors.get(label);
            while let Some((factor, later)) = rest.split_at_checked(factor_limbs) {
                let first = wanted.start.max(given.start + shift);
                let count = wanted.end.min(given.end + shift).saturating_sub(first);
                let to = target as usize * wanted.len() + first - wanted.start;
                let from = source as usize * given.len() + first - shift - given.start;
                let factor = significant(factor);
                for index in 0..if factor.is_empty() { 0 } else { count } {
                    let sum = &mut sums[(to + index) * limbs..][..limbs];
                    let addend = &addends[(from + index) * source_limbs..][..source_limbs];
                    if let [1] = factor {
                        if add(sum, addend) {
                            carries.push((to + index, 1));
                        }
                    } else {
                        add_product(sum, addend, factor, |carry| carries.push((to + index, carry)));
                    }
                }
                (shift, rest) = (shift + 1, later);
            }
        }
    }
}

/// The number without its leading zeros.
#[inline(always)]
pub(super) fn significant(limbs: &[u64]) -> &[u64] {
    &limbs[..limbs.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)]
}

/// `sum += addend`, where `sum` has at least as many limbs. Says whether that overflows.
#[inline(always)]
fn add(sum: &mut [u64], addend: &[u64]) -> bool {
    let (low, high) = sum.split_at_mut(addend.len());
    let mut carry = false;
    for (limb, &addend) in low.iter_mut().zip(addend) {
        let (partial, first_carry) = limb.overflowing_add(addend);
        let (whole, second_carry) = partial.overflowing_add(carry.into());
        (*limb, carry) = (whole, first_carry | second_carry);
    }
    propagate(high, carry.into()) != 0
}

/// `sum += a * b`, where `sum` has at least as many limbs as the two together, less one.
fn add_product(sum: &mut [u64], a: &[u64], b: &[u64], mut overflow: impl FnMut(u64)) {
    let (a, b) = (significant(a), significant(b));
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    for (row, &factor) in short.iter().enumerate() {
        let (low, high) = sum[row..].split_at_mut(long.len());
        let mut carry = 0;
        for (limb, &other) in low.iter_mut().zip(long) {
            let wide =
                u128::from(other) * u128::from(factor) + u128::from(*limb) + u128::from(carry);
            (*limb, carry) = (wide as u64, (wide >> 64) as u64);
        }
        match propagate(high, carry) {
            0 => {}
            carry => overflow(carry),
        }
    }
}

/// Adds `carry` to a number, and returns the carry out.
#[inline(always)]
fn propagate(limbs: &mut [u64], mut carry: u64) -> u64 {
    for limb in limbs {
        let overflows;
        (*limb, overflows) = limb.overflowing_add(carry);
        carry = overflows.into();
        if !overflows {
            break;
        }
    }
    carry
}

pub(super) fn from_limbs(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}
