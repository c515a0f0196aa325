//! Lockstep against the links, on trees that are large enough to fill the lanes.

use super::super::kernel::{Kernel, Portable};
use super::{Lockstep, Waiting};
use crate::base::Random;
use crate::engine::{self, Engine, Event, Meter, Tuning};
use crate::instance::{Bounds, Entry, Matrix, Unit};

/// A matrix in normal form, with some optional items and options of several sizes.
fn random_matrix(random: &mut Random, columns: usize) -> Option<Matrix> {
    let mut matrix = Matrix::new();
    let items = columns + random.below(6);
    for item in 0..items {
        matrix.push_item(if item < columns { Bounds::ONCE } else { Bounds::AT_MOST_ONCE });
    }
    for option in 0..columns * (4 + random.below(3)) {
        let others: Vec<_> = (0..random.below(6)).map(|_| random.below(items)).collect();
        let mut own = [&others[..], &[option % columns]].concat();
        own.sort_unstable();
        own.dedup();
        matrix.push_option(own.into_iter().map(|item| Entry::plain(item as u32)));
    }
    Some(matrix.restrict(&Unit::whole()).ok()?.matrix)
}

fn walk(matrix: &Matrix, engine: Engine, tuning: Tuning) -> Meter {
    let (mut walk, mut meter) =
        (engine::start(matrix.clone(), None, engine, tuning), Meter::default());
    loop {
        meter.allow(u64::MAX, 10_000);
        if walk.advance(&mut meter) == Event::Done {
            return meter;
        }
    }
}

fn run(kernel: impl Kernel, matrix: &Matrix, most_nodes: u64) -> Option<(u64, u64, u64)> {
    let mut lockstep = Lockstep::new(matrix, &Vec::from_iter(matrix.options()), |_| 1)?;
    let (waiting, mut tally) = (&mut Waiting::default(), Meter::default());
    tally.allow(most_nodes, u64::MAX);
    let is_finished = kernel.enter(
        #[inline(always)]
        || lockstep.run(waiting, &mut tally),
    );
    is_finished.then_some((tally.solutions, tally.nodes, tally.work))
}

#[test]
fn every_kernel_counts_as_the_links_do_with_the_same_work() {
    let (random, mut most_nodes) = (&mut Random::new(1), 0);
    for matrix in (0..39).filter_map(|case| random_matrix(random, 4 + case / 3)) {
        let expected = walk(&matrix, Engine::Links, Tuning::default()).solutions;
        let (solutions, nodes, work) = run(Portable, &matrix, u64::MAX).unwrap();
        assert_eq!(solutions, expected);
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = super::super::avx2::Avx2::detect() {
            assert_eq!(run(kernel, &matrix, nodes), Some((solutions, nodes, work)));
        }
        assert!(work > 0 && (nodes == 0 || run(Portable, &matrix, nodes - 1).is_none()));
        let eager = Tuning { eager: true, ..Tuning::default() };
        assert_eq!(walk(&matrix, Engine::Bitset, eager).solutions, expected);
        most_nodes = most_nodes.max(nodes);
    }
    assert!(most_nodes > 20_000, "the lanes were never crowded");
}
