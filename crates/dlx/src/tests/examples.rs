//! Structured problems, whose trees are too deep or wide for the random ones to reach.

use std::collections::BTreeSet;

use super::random_problems::Spec;
use super::searching::listed;
use super::{counting_setups, search_setups};
use crate::base::Random;
use crate::{Count, Engine, SearchError};

fn plain(bounds: Vec<Option<(u32, u32)>>, options: impl Iterator<Item = Vec<usize>>) -> Spec {
    let options = options.map(|items| items.into_iter().map(|item| (item, None)).collect());
    Spec { bounds, options: options.collect() }
}

pub fn queens(n: usize) -> Spec {
    let lines = |(r, c)| vec![r, n + c, 2 * n + r + c, 5 * n + r - c];
    let bounds = [vec![Some((1, 1)); 2 * n], vec![None; 4 * n]].concat();
    plain(bounds, (0..n * n).map(|cell| lines((cell / n, cell % n))))
}

/// One option from each of seven groups, where two options mostly share one of 3000 secondary items.
pub fn wide_conflicts() -> Spec {
    let (groups, shared, mut random) = (7, 3000, Random::new(1));
    let option = |number| {
        let items = BTreeSet::from_iter((0..62).map(|_| groups + random.below(shared)));
        Vec::from_iter([number % groups].into_iter().chain(items))
    };
    plain([vec![Some((1, 1)); groups], vec![None; shared]].concat(), (0..500 * groups).map(option))
}

pub fn dominoes(rows: usize, columns: usize) -> Spec {
    let cells = rows * columns;
    let across = (0..cells).filter(|cell| cell % columns > 0).map(|cell| vec![cell - 1, cell]);
    let down = (columns..cells).map(|cell| vec![cell - columns, cell]);
    plain(vec![Some((1, 1)); cells], across.chain(down))
}

/// Any number of kings: no two in a 2×2 block.
pub fn kings(n: usize) -> Spec {
    let blocks = |cell: usize| {
        let corner = 1 + cell / n * (n + 1) + cell % n;
        vec![0, corner, corner + 1, corner + n + 1, corner + n + 2]
    };
    plain(
        [vec![Some((0, u32::MAX))], vec![None; (n + 1) * (n + 1)]].concat(),
        (0..n * n).map(blocks),
    )
}

fn shuffled(mut spec: Spec) -> Spec {
    let random = &mut Random::new(5);
    let mut names: Vec<usize> = (0..spec.bounds.len()).collect();
    random.shuffle(&mut names);
    random.shuffle(&mut spec.options);
    spec.options.iter_mut().flatten().for_each(|entry| entry.0 = names[entry.0]);
    let old = spec.bounds.clone();
    names.iter().zip(old).for_each(|(&name, bounds)| spec.bounds[name] = bounds);
    spec
}

#[test]
fn every_setup_gives_the_published_counts() {
    // OEIS A000170, A004003 and A063443.
    for (spec, count) in [(queens(9), 352), (dominoes(6, 6), 6728), (kings(5), 6427)] {
        let problem = spec.problem();
        for setup in counting_setups() {
            assert_eq!(setup.search(&problem).count().unwrap(), count, "{setup:?}");
        }
        for setup in search_setups() {
            assert_eq!(setup.search(&problem).enumerate().count().unwrap(), count, "{setup:?}");
        }
    }
}

#[test]
fn sweep_finds_a_narrow_order_in_shuffled_input() {
    // OEIS A004003 and A063443. The node limit allows a few times the best order's states.
    let cases = [
        (dominoes(16, 16), "2444888770250892795802079170816", 8_000_000),
        (kings(16), "44222017282082621251230960522832336", 6_000_000),
    ];
    for (spec, count, nodes) in cases {
        let problem = shuffled(spec).problem();
        assert_eq!(problem.search().node_limit(nodes).count().unwrap().to_string(), count);
    }
}

#[test]
fn sweep_straightens_its_cuts_through_a_shuffled_tiling() {
    // The tilings of 17×17 by squares of side 1 and 2 are as many as the placements of kings on 16×16.
    let square = |cell: usize| [cell, cell + 1, cell + 17, cell + 18].to_vec();
    let large = (0..16 * 17).filter(|cell| cell % 17 < 16).map(square);
    let spec = plain(vec![Some((1, 1)); 17 * 17], (0..17 * 17).map(|cell| vec![cell]).chain(large));
    let problem = shuffled(spec).problem();
    let count = problem.search().engine(Engine::Sweep).node_limit(2_000_000).count();
    assert_eq!(count.unwrap().to_string(), "44222017282082621251230960522832336");
}

#[test]
fn counts_grow_past_any_machine_word() {
    let (mut fibonacci, mut next) = (Count::from(1u64), Count::from(1u64));
    for _ in 0..700 {
        (fibonacci, next) = (next.clone(), fibonacci + next);
    }
    assert_eq!(dominoes(2, 700).problem().count(), fibonacci);
}

#[test]
fn depth_has_no_limit() {
    let items = 200_000;
    let forced = plain(vec![Some((1, 1)); items], (0..items).map(|item| vec![item])).problem();
    assert_eq!(forced.search().engine(Engine::Links).count().unwrap(), 1);
    assert_eq!(forced.count(), 1);
    let refusal = forced.search().engine(Engine::Bitset).count();
    assert!(matches!(refusal, Err(SearchError::Unsupported(_))));

    let free = plain(vec![Some((1, 1)); items], (0..2 * items).map(|o| vec![o / 2])).problem();
    assert_eq!(free.verify(free.first().unwrap().options()), Ok(()));
}

#[test]
fn items_past_the_bitset_engine_s_ids_stay_on_the_links() {
    for items in [65_535, 65_536, 70_000] {
        let options = [0..items, 0..items, 0..1, 0..1, 1..items].into_iter().map(Vec::from_iter);
        let problem = plain(vec![Some((1, 1)); items], options).problem();
        for setup in search_setups().into_iter().filter(|setup| setup.engine == Engine::Auto) {
            assert_eq!(listed(setup.search(&problem)).len(), 4, "{items} {setup:?}");
        }
        assert_eq!(problem.count(), 4);
    }
}

#[test]
fn an_impossible_part_is_not_refuted_again_for_each_choice_elsewhere() {
    let pigeons = (0..8 * 7).map(|cell| vec![60 + cell / 7, 68 + cell % 7]);
    let options = (0..120).map(|option| vec![option / 2]).chain(pigeons);
    let problem = plain([vec![Some((1, 1)); 68], vec![None; 7]].concat(), options).problem();
    assert_eq!(problem.search().node_limit(1_000_000).first(), Ok(None));
}

#[test]
fn restarts_find_many_queens_and_the_same_on_any_threads() {
    let problem = queens(120).problem();
    let first =
        |threads| problem.search().threads(threads).node_limit(1 << 40).first().unwrap().unwrap();
    assert_eq!(problem.verify(first(1).options()), Ok(()));
    assert_eq!(first(1), first(4));
}
