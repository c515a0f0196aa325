//! Items with many colours, whose branches the links take in blocks.

use proptest::prelude::*;

use super::random_problems::{Spec, solved};
use super::searching::listed;
use super::{search_setups, seeded};
use crate::base::Random;
use crate::engine::Run;
use crate::instance::Instance;
use crate::jobs::{Job, Sink, estimate_work};
use crate::{Engine, Limits};

/// An item that is covered once, one that is covered often, and one that is optional.
const BOUNDS: [(u32, u32); 3] = [(1, 1), (2, 3), (0, 1)];

/// Three primary items, and two secondary ones that nearly every option colours.
fn colourful(seed: u64, options: usize, colours: usize) -> Spec {
    let random = &mut Random::new(seed);
    let mut bounds = Vec::from([(); 3].map(|()| Some(BOUNDS[random.below(3)])));
    bounds.extend([None, None]);
    let option = |_| {
        let (mut entries, colour) = (vec![(random.below(3), None)], random.below(colours) as u32);
        for (item, colour) in [(3, colour), (4, colour % 7 + random.below(2) as u32)] {
            match random.below(options) {
                0 => {}
                1 => entries.push((item, None)),
                _ => entries.push((item, Some(colour))),
            }
        }
        entries
    };
    Spec { bounds, options: (0..options).map(option).collect() }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn blocks_keep_the_solutions((spec, expected) in solved(any::<u64>().prop_map(|seed| colourful(seed, 60, 4)))) {
        let problem = spec.problem();
        for setup in search_setups() {
            prop_assert_eq!(&listed(setup.search(&problem)), &expected, "{:?}", setup);
        }
    }
}

#[test]
fn large_blocks_agree_with_the_bit_sets() {
    let mut solutions = 0;
    for seed in 0..12 {
        let problem = colourful(seed, 3000, 300).problem();
        let expected = listed(problem.search().engine(Engine::Bitset));
        assert_eq!(listed(problem.search().engine(Engine::Links)), expected, "seed {seed}");
        solutions += expected.len();
    }
    assert!(solutions > 1000, "{solutions}");
}

struct Total(u64);

impl Sink for Total {
    const SEES_SOLUTIONS: bool = false;

    fn counted(&mut self, solutions: u64, _weight: u64) {
        self.0 += solutions;
    }
}

#[test]
fn the_work_for_each_colour_is_small_on_any_threads() {
    const COLOURS: u64 = 10_000;
    for (bounds, copies, expected) in
        [((1, 1), 1, COLOURS), ((2, 2), 2, COLOURS), ((0, 1), 1, 3 * COLOURS + 1)]
    {
        let option = |(item, colour)| vec![(item, None), (2, Some(colour as u32))];
        let pairs = (0..COLOURS * copies).flat_map(|n| [(0, n / copies), (1, n / copies)]);
        let bounds = vec![Some(bounds), Some(bounds), None];
        let problem = Spec { bounds, options: pairs.map(option).collect() }.problem();
        let matrix = &problem.options.matrix;
        // Without blocks, each option takes at least 4 × COLOURS.
        let most_work = 1000 * matrix.option_count() as u64;
        for (engine, threads) in [(Engine::Links, 1), (Engine::Auto, 3)] {
            let limits = Limits::default().threads(threads);
            let run = &mut Run { engine, limits, ..Run::default() };
            // A probe pays for a hand-off below each branch, which the search soon gives up.
            let estimate = estimate_work(matrix.clone(), run, |_| 1_000_000).unwrap();
            assert!(estimate < 5 * most_work, "{estimate} for {:?}", matrix.bounds(0));
            let (mut job, mut count) = (Job::whole(&Instance::new(matrix.clone()).into()), 0);
            while !job.is_done() {
                let totals = job.run_slice(run, most_work, || Total(0)).unwrap();
                count += totals.iter().map(|total| total.0).sum::<u64>();
                assert!(job.work_done() < most_work, "{} on {threads}", job.work_done());
            }
            assert_eq!(count, expected);
        }
    }
}
