//! Big numbers spread over several tables, one for each digit, and carried only when one could
//! overflow. That works because a row's update is linear.

use dlx::{Limits, StopReason};
use num_bigint::BigUint;

use super::{BLOCK, BLOCK_BITS, Chunk, MOST_COLUMNS, Table};

/// An entry has one bit to spare, for the carry that it takes before it gives its own.
const ENTRY_BITS: u32 = 63;

/// The tables of all digits, least significant first.
pub(super) struct Digits {
    pub tables: Vec<Table>,
    digit_bits: u32,
    /// No entry of any table is larger than this.
    ceiling: u64,
    most_tables: usize,
}

impl Digits {
    /// Starts from `table`, whose entries are 0 or 1. No row will multiply one by more than `growth`.
    pub fn new(table: Table, growth: u64, most_tables: usize) -> Self {
        let growth_bits = u64::BITS - growth.leading_zeros();
        let digit_bits = (ENTRY_BITS - growth_bits).min(ENTRY_BITS - 16);
        Self { tables: vec![table], digit_bits, ceiling: 1, most_tables }
    }

    /// Lets every entry grow by `factor`; false if that takes more tables than fit.
    pub fn make_room(&mut self, factor: u64, limits: &Limits) -> Result<bool, StopReason> {
        let fits = |ceiling: u64| (u128::from(ceiling) * u128::from(factor)) >> ENTRY_BITS == 0;
        if !fits(self.ceiling) {
            self.ceiling = 0;
            for chunk in self.tables.iter().flatten() {
                limits.check()?;
                self.ceiling =
                    chunk.as_flattened().iter().fold(self.ceiling, |all, ways| all | ways);
            }
        }
        if !fits(self.ceiling) {
            if !self.carry(limits)? {
                return Ok(false);
            }
            self.ceiling = 1 << self.digit_bits;
        }
        self.ceiling *= factor;
        Ok(true)
    }

    fn carry(&mut self, limits: &Limits) -> Result<bool, StopReason> {
        let (chunks, digit_bits) = (self.tables[0].len(), self.digit_bits);
        for high in 0..chunks {
            limits.check()?;
            let mut digit = 0;
            while digit < self.tables.len() {
                digit += 1;
                if self.tables[digit - 1][high]
                    .as_flattened()
                    .iter()
                    .all(|ways| ways >> digit_bits == 0)
                {
                    continue;
                }
                if digit == self.tables.len() {
                    if digit >= self.most_tables {
                        return Ok(false);
                    }
                    self.tables.push(vec![Chunk::new(); chunks]);
                }
                let (lower, higher) = self.tables.split_at_mut(digit);
                let (from, to) = (&mut lower[digit - 1][high], &mut higher[0][high]);
                to.resize(from.len(), [0; BLOCK]);
                for (from, to) in from.as_flattened_mut().iter_mut().zip(to.as_flattened_mut()) {
                    *to += *from >> digit_bits;
                    *from &= (1 << digit_bits) - 1;
                }
            }
        }
        Ok(true)
    }

    pub fn sums_by_size(&self, limits: &Limits) -> Result<Vec<BigUint>, StopReason> {
        let mut totals = vec![BigUint::ZERO; MOST_COLUMNS + 1];
        for table in self.tables.iter().rev() {
            let mut sums = [0u128; MOST_COLUMNS + 1];
            for (high, chunk) in table.iter().enumerate() {
                limits.check()?;
                for (index, block) in chunk.iter().enumerate() {
                    let sums = &mut sums[(high.count_ones() + index.count_ones()) as usize..]
                        [..=BLOCK_BITS];
                    (0..BLOCK)
                        .for_each(|set| sums[set.count_ones() as usize] += u128::from(block[set]));
                }
            }
            totals
                .iter_mut()
                .zip(sums)
                .for_each(|(total, sum)| *total = (&*total << self.digit_bits) + sum);
        }
        Ok(totals)
    }
}
