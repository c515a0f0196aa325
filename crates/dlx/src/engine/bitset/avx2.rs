//! The kernels on AVX2, BMI2 and POPCNT: the crate's only unsafe code.
//!
//! All that is unsafe is to call a function compiled for those instructions. An [`Avx2`] can only
//! come from [`Avx2::detect`], so holding one shows that the processor has them.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{Census, Kernel, LANES, Lanes, ROW_BITS};

/// Combines the four lanes of a vector into the lowest.
macro_rules! fold {
    ($combine:ident, $vector:expr) => {{
        let pair = $combine(_mm256_castsi256_si128($vector), _mm256_extracti128_si256($vector, 1));
        $combine(pair, _mm_unpackhi_epi64(pair, pair))
    }};
}

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enter<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` shows that the features are there.
        unsafe { enter(body) }
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` shows that BMI2 is there.
        unsafe { _pext_u64(word, mask) }
    }

    #[inline(always)]
    fn inhabited(self, groups: &[Lanes], live: &[u64]) -> u32 {
        // SAFETY: `self` shows that AVX2 is there, and the intrinsics touch no memory.
        unsafe {
            let zero = _mm256_setzero_si256();
            let (mut empty, mut rows) = (zero, 0);
            for group in groups.chunks_exact(live.len()) {
                let mut any = zero;
                for (&lanes, &word) in group.iter().zip(live) {
                    any = _mm256_or_si256(any, _mm256_and_si256(vector(lanes), splat(word)));
                }
                empty = _mm256_sub_epi64(empty, _mm256_cmpeq_epi64(any, zero));
                rows += LANES as u32;
            }
            rows - _mm_cvtsi128_si32(fold!(_mm_add_epi64, empty)) as u32
        }
    }

    #[inline(always)]
    fn census(self, groups: &[Lanes], live: &[u64], counts: &mut [Lanes]) -> Census {
        const NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        /// A byte lane gains at most 8 for each word.
        const WORDS_PER_BYTE: usize = 31;
        // SAFETY: `self` shows that AVX2 is there, and the intrinsics touch no memory.
        unsafe {
            let zero = _mm256_setzero_si256();
            let ones_in = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let (mut empty, mut least, mut rows) = (zero, splat(u64::MAX), 0);
            let mut numbers = vector([0, 1, 2, 3].map(|row: u64| row.wrapping_sub(1 << ROW_BITS)));
            for (group, counts) in groups.chunks_exact(live.len()).zip(counts) {
                let mut count = zero;
                for (part, live) in group.chunks(WORDS_PER_BYTE).zip(live.chunks(WORDS_PER_BYTE)) {
                    let mut bytes = zero;
                    for (&lanes, &word) in part.iter().zip(live) {
                        let options = _mm256_and_si256(vector(lanes), splat(word));
                        let low = _mm256_and_si256(options, splat(NIBBLES));
                        let high = _mm256_and_si256(_mm256_srli_epi64(options, 4), splat(NIBBLES));
                        bytes = _mm256_add_epi8(bytes, _mm256_shuffle_epi8(ones_in, low));
                        bytes = _mm256_add_epi8(bytes, _mm256_shuffle_epi8(ones_in, high));
                    }
                    count = _mm256_add_epi64(count, _mm256_sad_epu8(bytes, zero));
                }
                *counts = lanes(count);
                empty = _mm256_sub_epi64(empty, _mm256_cmpeq_epi64(count, zero));
                let rank = _mm256_add_epi64(_mm256_slli_epi64(count, ROW_BITS as i32), numbers);
                least = _mm256_min_epu32(least, rank);
                numbers = _mm256_add_epi64(numbers, splat(LANES as u64));
                rows += LANES as u32;
            }
            Census::new(
                rows - _mm_cvtsi128_si32(fold!(_mm_add_epi64, empty)) as u32,
                _mm_cvtsi128_si32(fold!(_mm_min_epu32, least)) as u32,
            )
        }
    }

    #[inline(always)]
    fn singles(self, groups: &[Lanes], live: &[u64], counts: &[Lanes], forced: &mut [u64]) {
        // SAFETY: `self` shows that AVX2 is there, and the intrinsics touch no memory.
        unsafe {
            for (index, (forced, &word)) in forced.iter_mut().zip(live).enumerate() {
                let mut options = _mm256_setzero_si256();
                for (group, &counts) in groups.chunks_exact(live.len()).zip(counts) {
                    let single = _mm256_cmpeq_epi64(vector(counts), splat(1));
                    options =
                        _mm256_or_si256(options, _mm256_and_si256(vector(group[index]), single));
                }
                *forced = _mm_cvtsi128_si64(fold!(_mm_or_si128, options)) as u64 & word;
            }
        }
    }
}

#[inline(always)]
fn vector(lanes: Lanes) -> __m256i {
    // SAFETY: both types are 32 bytes with no invalid values.
    unsafe { std::mem::transmute(lanes) }
}

#[inline(always)]
fn lanes(vector: __m256i) -> Lanes {
    // SAFETY: both types are 32 bytes with no invalid values.
    unsafe { std::mem::transmute(vector) }
}

#[inline(always)]
fn splat(word: u64) -> __m256i {
    vector([word; LANES])
}
