//! A table in pieces that fit in a cache, and that can be swept apart.
//!
//! States that differ in a bit which some stages leave alone cannot merge in those stages. So if a
//! table is partitioned by such bits, each piece goes through all of the stages on its own: in one
//! thread, and in its cache.

use super::layer::Layer;
use crate::base::{Limits, StopReason, map_on_threads, scramble};
use crate::engine::sweep::plan::Plan;
use crate::engine::sweep::values::Shape;

/// The keys that are sampled to judge a partition, for each of its pieces and in all.
const SAMPLES_PER_PIECE: usize = 16;
const MOST_SAMPLES: usize = 1024;
/// A state's piece may be this many times as large as it would be in an even partition.
const UNEVENNESS: f64 = 2.5;
/// For a single stage, any partition into at least this many even pieces beats one by whole keys.
const FEWEST_USEFUL_PIECES: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Table {
    /// No piece is empty.
    pub pieces: Vec<Layer>,
    /// States that agree in these bits are in one piece. Without such bits, a key may be in several.
    pub partition: Option<Vec<u64>>,
}

/// A table that is ready for some stages.
pub(super) struct Partitioned {
    /// Each piece is in fragments.
    pub pieces: Vec<Vec<Layer>>,
    pub partition: Option<Vec<u64>>,
    pub has_repeated_keys: bool,
}

/// Whether two sets of bits have none in common.
pub(super) fn are_disjoint(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a & b == 0)
}

#[inline(always)]
fn piece_of(key: &[u64], bits: &[u64], pieces: usize) -> usize {
    let hash = key.iter().zip(bits).fold(0, |hash, (word, bits)| scramble(hash ^ word & bits));
    (((hash >> 32) * pieces as u64) >> 32) as usize
}

impl Table {
    pub fn whole(layer: Layer) -> Self {
        Self { partition: Some(vec![0; layer.key_words]), pieces: vec![layer] }
    }

    pub fn len(&self) -> usize {
        self.pieces.iter().map(Layer::len).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.pieces.iter().map(Layer::bytes).sum()
    }

    /// The table in about `count` pieces, for `stage` and as many later stages as can be.
    pub fn partitioned(
        self,
        count: usize,
        plan: &Plan,
        stage: usize,
        (threads, limits): (usize, &Limits),
    ) -> Result<Partitioned, StopReason> {
        let has_repeated_keys = self.partition.is_none();
        if count == 1 {
            let partition = Some(vec![0; plan.key_words]);
            return Ok(Partitioned { pieces: vec![self.pieces], partition, has_repeated_keys });
        }
        let touched = &plan.stages[stage].touched;
        if self.partition.as_ref().is_some_and(|bits| are_disjoint(bits, touched))
            && (count / 2 + 1..=4 * count).contains(&self.pieces.len())
        {
            let pieces = self.pieces.into_iter().map(|piece| vec![piece]).collect();
            return Ok(Partitioned { pieces, partition: self.partition, has_repeated_keys });
        }
        let (partition, whole_keys) =
            (self.quiet_bits(count, plan, stage), vec![!0; plan.key_words]);
        let bits = partition.as_ref().unwrap_or(&whole_keys);
        let pieces = self.scattered(bits, count, threads, limits)?;
        Ok(Partitioned { pieces, partition, has_repeated_keys })
    }

    /// The bits that the most stages from `first` on leave alone, while they still spread the states.
    fn quiet_bits(&self, count: usize, plan: &Plan, first: usize) -> Option<Vec<u64>> {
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

    /// Each thread deals out a run of the pieces, so the states' order does not depend on threads.
    fn scattered(
        self,
        bits: &[u64],
        count: usize,
        threads: usize,
        limits: &Limits,
    ) -> Result<Vec<Vec<Layer>>, StopReason> {
        let shapes = self.pieces.iter().map(|piece| piece.values.shape.clone());
        let shape = shapes.reduce(Shape::union).unwrap_or(Shape::NUMBER);
        let (run_length, mut pieces) =
            (self.pieces.len().div_ceil(threads), self.pieces.into_iter());
        let runs = (0..threads).map(|_| pieces.by_ref().take(run_length).collect()).collect();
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
    let mut targets = &targets[..];
    for mut layer in layers {
        limits.check()?;
        layer.values.widen(shape);
        match (bits.len(), shape.stride()) {
            (1, 1) => deal_in((1, 1), &layer, targets, &mut fragments),
            (1, 2) => deal_in((1, 2), &layer, targets, &mut fragments),
            (1, 3) => deal_in((1, 3), &layer, targets, &mut fragments),
            (1, 4) => deal_in((1, 4), &layer, targets, &mut fragments),
            sizes => deal_in(sizes, &layer, targets, &mut fragments),
        }
        targets = &targets[layer.len()..];
    }
    Ok(fragments)
}

#[inline(always)]
fn deal_in(
    (words, stride): (usize, usize),
    layer: &Layer,
    targets: &[u16],
    fragments: &mut [Layer],
) {
    let states = layer.keys.chunks_exact(words).zip(layer.values.words.chunks_exact(stride));
    for ((key, value), &target) in states.zip(targets) {
        let fragment = &mut fragments[usize::from(target)];
        fragment.keys.extend_from_slice(key);
        fragment.values.words.extend_from_slice(value);
    }
}
