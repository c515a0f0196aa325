//! A table in pieces that fit in a cache, and that can be swept apart.
//!
//! States that differ in a bit which some stages leave alone cannot merge in those stages. So if a
//! table is partitioned by such bits, each piece goes through all of the stages on its own: in one
//! thread, and in its cache.

use super::layer::Layer;
use crate::base::{Limits, Polynomial, StopReason, map_on_threads, scramble};
use crate::engine::sweep::plan::Plan;
use crate::engine::sweep::values::{Shape, unrolled};

/// The keys that are sampled to judge a partition, for each of its pieces and in all.
const SAMPLES_PER_PIECE: usize = 16;
const MOST_SAMPLES: usize = 1024;
/// A state's piece may be this many times as large as it would be in an even partition.
const UNEVENNESS: f64 = 2.5;
/// For a single stage, any partition into at least this many even pieces beats one by whole keys.
const FEWEST_USEFUL_PIECES: usize = 16;
const PIECES_PER_ROUND: usize = 256;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Table {
    /// No piece is empty.
    pub pieces: Vec<Layer>,
    /// Whether no key occurs twice.
    pub is_merged: bool,
}

#[inline(always)]
fn piece_of(key: &[u64], bits: &[u64], pieces: usize) -> usize {
    let hash = key.iter().zip(bits).fold(0, |hash, (word, bits)| scramble(hash ^ word & bits));
    (((hash >> 32) * pieces as u64) >> 32) as usize
}

impl Table {
    pub fn whole(layer: Layer) -> Self {
        Self { pieces: vec![layer], is_merged: true }
    }

    pub fn len(&self) -> usize {
        self.pieces.iter().map(Layer::len).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.pieces.iter().map(Layer::bytes).sum()
    }

    /// The sum of all the values.
    pub fn total(&self) -> Polynomial {
        let mut sum = Polynomial::default();
        for piece in &self.pieces {
            (0..piece.len()).for_each(|state| sum.add(&piece.values.polynomial(state)));
        }
        sum
    }

    /// Whether each value has one coefficient.
    pub fn is_of_numbers(&self) -> bool {
        self.pieces.iter().all(|piece| piece.values.shape.degrees.len() == 1)
    }

    /// The bits that the most stages from `first` on leave alone, while they still spread the states.
    pub fn quiet_bits(&self, count: usize, plan: &Plan, first: usize) -> Option<Vec<u64>> {
        // A replay pays only if there are many groups for each one that is recorded.
        let count = if self.is_of_numbers() { count.max(self.len().isqrt()) } else { count };
        let interval = self.len() / (SAMPLES_PER_PIECE * count).min(MOST_SAMPLES) + 1;
        let (mut samples, mut state) = (Vec::new(), 0);
        for piece in &self.pieces {
            while state < piece.len() {
                samples.push(piece.key(state));
                state += interval;
            }
            state -= piece.len();
        }
        let (mut best, mut bits) = (None, vec![!0; plan.key_words]);
        for stage in std::iter::successors(Some(first), |&stage| plan.stages[stage].next) {
            bits.iter_mut()
                .zip(&plan.stages[stage].touched)
                .for_each(|(bits, used)| *bits &= !used);
            let (mut sizes, mut pairs_together) = (vec![0usize; count], 0);
            for key in &samples {
                let size = &mut sizes[piece_of(key, &bits, count)];
                pairs_together += std::mem::replace(size, *size + 1);
            }
            let pairs = samples.len() * samples.len().saturating_sub(1) / 2;
            let even_pieces = pairs as f64 / pairs_together as f64;
            let is_even = |pieces: usize| UNEVENNESS * even_pieces >= pieces as f64;
            if !is_even(if stage == first { count.min(FEWEST_USEFUL_PIECES) } else { count })
                || bits.iter().all(|&word| word == 0)
            {
                break;
            }
            best = Some(bits.clone());
        }
        best
    }

    /// About `count` new pieces, each in fragments. States that agree in `bits` are in one piece. Each
    /// thread deals out a run of the old pieces, so the states' order does not depend on threads.
    pub fn scattered(
        self,
        bits: &[u64],
        count: usize,
        threads: usize,
        limits: &Limits,
    ) -> Result<Vec<Vec<Layer>>, StopReason> {
        let shape = Layer::common_shape(&self.pieces).unwrap_or(Shape::NUMBER);
        // A large table is dealt out in several rounds, so that each can reuse the memory of the one before.
        let runs = threads * (1 + count / PIECES_PER_ROUND);
        let (run_length, mut pieces) = (self.pieces.len().div_ceil(runs), self.pieces.into_iter());
        let runs = (0..runs).map(|_| pieces.by_ref().take(run_length).collect()).collect();
        let dealt =
            map_on_threads(threads, runs, || (), |(), run| deal(run, &shape, bits, count, limits));
        let mut pieces = vec![Vec::new(); count];
        for fragments in dealt {
            let filled =
                pieces.iter_mut().zip(fragments?).filter(|(_, fragment)| !fragment.is_empty());
            filled.for_each(|(piece, fragment)| piece.push(fragment));
        }
        pieces.retain(|fragments| !fragments.is_empty());
        Ok(pieces)
    }
}

fn deal(
    layers: Vec<Layer>,
    shape: &Shape,
    bits: &[u64],
    count: usize,
    limits: &Limits,
) -> Result<Vec<Layer>, StopReason> {
    let (mut sizes, mut targets) = (vec![0; count], Vec::new());
    for layer in &layers {
        limits.check()?;
        targets.extend(layer.keys.chunks_exact(bits.len()).map(|key| {
            let piece = piece_of(key, bits, count);
            sizes[piece] += 1;
            piece as u16
        }));
    }
    let fragment = |size| Layer::with_capacity(bits.len(), shape.clone(), size);
    let mut fragments: Vec<Layer> = sizes.into_iter().map(fragment).collect();
    let mut targets = targets.into_iter();
    for mut layer in layers {
        limits.check()?;
        layer.values.widen(shape);
        let (stride, keys) = (shape.stride(), layer.keys.chunks_exact(bits.len()));
        let values = |stride| layer.values.words.chunks_exact(stride);
        unrolled!(stride => for ((key, value), target) in keys.zip(values(stride)).zip(&mut targets) {
            let fragment = &mut fragments[usize::from(target)];
            key.iter().for_each(|&word| fragment.keys.push(word));
            fragment.values.words.extend_from_slice(value);
        });
    }
    Ok(fragments)
}
