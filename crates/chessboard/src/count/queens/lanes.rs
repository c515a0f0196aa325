//! Eight 32-bit lanes, and their portable form.

use std::array::from_fn;

/// A 256-bit vector holds this many 32-bit words.
pub(super) const LANES: usize = 8;

pub(super) type Words = [u32; LANES];

/// The operations that the kernels are written in. All but the last three work lane by lane.
pub(super) trait Lanes: Copy {
    fn from_words(words: Words) -> Self;
    fn words(self) -> Words;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// Shifts are by less than 32.
    fn shl(self, by: Self) -> Self;
    fn shr(self, by: Self) -> Self;
    /// In each byte, the number of its set bits.
    fn ones_by_byte(self) -> Self;
    fn sum_of_bytes(self) -> u64;
    /// A bit for each lane that is zero.
    fn zeros(self) -> u8;
    /// The chosen lanes first, in order; the rest is unspecified.
    fn compress(self, chosen: u8) -> Self;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::from_words([word; LANES])
    }

    #[inline(always)]
    fn load(words: &[u32], at: usize) -> Self {
        Self::from_words(words[at..at + LANES].try_into().expect("as many words as lanes"))
    }

    #[inline(always)]
    fn store(self, words: &mut [u32], at: usize) {
        words[at..at + LANES].copy_from_slice(&self.words());
    }
}

/// For each choice of lanes, their numbers in order.
pub(super) static CHOSEN_LANES: [Words; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut chosen = 0;
    while chosen < 256 {
        let (mut rest, mut place) = (chosen, 0);
        while rest != 0 {
            table[chosen][place] = rest.trailing_zeros();
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        chosen += 1;
    }
    table
};

macro_rules! lane_by_lane {
    ($($name:ident: $operation:expr),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            from_fn(|lane| $operation(self[lane], other[lane]))
        }
    )*};
}

impl Lanes for Words {
    lane_by_lane!(
        and: std::ops::BitAnd::bitand, or: std::ops::BitOr::bitor, xor: std::ops::BitXor::bitxor,
        add: u32::wrapping_add, sub: u32::wrapping_sub, shl: u32::wrapping_shl, shr: u32::wrapping_shr
    );

    #[inline(always)]
    fn from_words(words: Words) -> Self {
        words
    }

    #[inline(always)]
    fn words(self) -> Words {
        self
    }

    #[inline(always)]
    fn ones_by_byte(self) -> Self {
        from_fn(|lane| {
            let pairs = self[lane] - (self[lane] >> 1 & 0x5555_5555);
            let nibbles = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
            (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f
        })
    }

    #[inline(always)]
    fn sum_of_bytes(self) -> u64 {
        self.into_iter().flat_map(u32::to_le_bytes).map(u64::from).sum()
    }

    #[inline(always)]
    fn zeros(self) -> u8 {
        (0..LANES).fold(0, |zeros, lane| zeros | u8::from(self[lane] == 0) << lane)
    }

    #[inline(always)]
    fn compress(self, chosen: u8) -> Self {
        from_fn(|place| self[CHOSEN_LANES[usize::from(chosen)][place] as usize % LANES])
    }
}
