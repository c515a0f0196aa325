//! The kernels on AVX2: the only unsafe code of this crate.
//!
//! [`Avx2`] is private, and only the kernels that [`detect`] hands out use it. So wherever one of
//! its methods runs, the processor has AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::kernels::{self, BitCounts, Kernels, Step};
use super::lanes::{CHOSEN_LANES, Lanes, Words};
use super::states::{Line, States, View};
use super::table::{self, Table};

/// The kernels for this processor, if it has the instructions.
pub(super) fn detect() -> Option<Kernels> {
    macro_rules! compiled {
        ($kernel:path, ($($name:ident: $kind:ty),*) $(-> $result:ty)?) => {{
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn compiled($($name: $kind),*) $(-> $result)? {
                $kernel($($name),*)
            }
            // SAFETY: this closure leaves `detect` only if the processor has those features.
            |$($name),*| unsafe { compiled($($name),*) }
        }};
    }
    let is_supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    is_supported.then_some(Kernels {
        place: compiled!(kernels::place::<Avx2>, (from: View<'_>, step: Step, to: &mut States)),
        select: compiled!(
            kernels::select::<Avx2>,
            (from: View<'_>, line: Line, is_used: bool, to: &mut States)
        ),
        sample: compiled!(kernels::sample::<Avx2>, (states: View<'_>, planes: usize) -> BitCounts),
        clashes: compiled!(
            table::clashes::<Avx2>,
            (table: &mut Table, block: View<'_>, queries: View<'_>) -> u64
        ),
    })
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! lane_by_lane {
    ($($name:ident: $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the processor has AVX2.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl Lanes for Avx2 {
    lane_by_lane!(
        and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256, add: _mm256_add_epi32,
        sub: _mm256_sub_epi32, shl: _mm256_sllv_epi32, shr: _mm256_srlv_epi32
    );

    #[inline(always)]
    fn from_words(words: Words) -> Self {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        Self(unsafe { transmute::<Words, __m256i>(words) })
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: the processor has AVX2.
        Self(unsafe { _mm256_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn words(self) -> Words {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        unsafe { transmute::<__m256i, Words>(self.0) }
    }

    #[inline(always)]
    fn ones_by_byte(self) -> Self {
        let nibble = Self::splat(0x0f0f_0f0f);
        let (low, high) = (self.and(nibble), self.shr(Self::splat(4)).and(nibble));
        // SAFETY: the processor has AVX2.
        unsafe {
            let ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let ones = _mm256_broadcastsi128_si256(ones);
            Self(_mm256_shuffle_epi8(ones, low.0)).add(Self(_mm256_shuffle_epi8(ones, high.0)))
        }
    }

    #[inline(always)]
    fn sum_of_bytes(self) -> u64 {
        // SAFETY: the processor has AVX2.
        let sums = Self(unsafe { _mm256_sad_epu8(self.0, _mm256_setzero_si256()) }).words();
        u64::from(sums[0] + sums[2] + sums[4] + sums[6])
    }

    #[inline(always)]
    fn zeros(self) -> u8 {
        // SAFETY: the processor has AVX2.
        unsafe {
            let is_zero = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) as u8
        }
    }

    #[inline(always)]
    fn compress(self, chosen: u8) -> Self {
        let order = Self::from_words(CHOSEN_LANES[usize::from(chosen)]);
        // SAFETY: the processor has AVX2.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, order.0) })
    }
}
