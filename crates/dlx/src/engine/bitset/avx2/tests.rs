//! The vector kernel against the portable one.

use std::io::Write;

use super::*;
use crate::base::Random;
use crate::engine::bitset::kernel::{LANES, Lanes, Scan, scan};

#[test]
fn agrees_with_the_portable_kernel() {
    let Some(avx2) = Avx2::detect() else {
        // The test harness would hide the output of `eprintln!`.
        let note = "SKIPPED: no AVX2, so the bitset engine's vector kernel is not tested";
        return writeln!(std::io::stderr(), "{note}").unwrap();
    };
    let random = &mut Random::new(1);
    for case in 0..2000 {
        let (words, group_count) = ([1, 2, 3, 7, 31, 32, 70][case % 7], 1 + random.below(9));
        // The sets run from full to nearly empty.
        let mut word = || (0..case % 9).fold(u64::MAX, |word, _| word & random.word());
        let live: Vec<u64> = (0..words).map(|_| word()).collect();
        let groups: Vec<Lanes> =
            (0..words * group_count).map(|_| Lanes([(); LANES].map(|()| word()))).collect();
        fn results(kernel: impl Kernel, groups: &[Lanes], live: &[u64]) -> (Scan, Vec<Lanes>, u64) {
            let mut counts = groups[..groups.len() / live.len()].to_vec();
            let scan = kernel.enter(
                #[inline(always)]
                || scan(groups, live, &mut counts),
            );
            let column = |at: usize| {
                let group = groups[at / LANES * live.len()..].iter().zip(live);
                group.map(|(lanes, word)| (lanes.0[at % LANES] & word).count_ones()).sum::<u32>()
            };
            let filled =
                (0..counts.len() * LANES).map(|at| (column(at), at as u32)).filter(|of| of.0 > 0);
            assert_eq!(scan.nonempty, filled.clone().count() as u32);
            assert!(filled.min().is_none_or(|least| least == (scan.fewest, scan.column)));
            (scan, counts, kernel.extract(groups[0].0[0], live[0]))
        }
        for kernel in [avx2, Avx2 { has_fast_pext: false, has_avx512: false }] {
            assert_eq!(results(kernel, &groups, &live), results(Portable, &groups, &live));
        }
    }
}
