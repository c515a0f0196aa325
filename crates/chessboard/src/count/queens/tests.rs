//! Every way to split and count, against plain DFS and the exact-cover model.

use std::time::Duration;

use dlx::{Count, StopReason};
use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::cells::SIDE;
use super::states::States;
use super::*;
use crate::count::window::Window;
use crate::model::attacks::Attacks;
use crate::model::residual::Residual;
use crate::{Amount, Board, Cell, Error, Piece, Placement};

/// Generators of the ten subgroups of a square's symmetries. Each transposes if bit 2 is set, then
/// reverses the rows for bit 0 and the columns for bit 1.
const SUBGROUPS: [&[u8]; 10] = [&[], &[1], &[2], &[3], &[4], &[7], &[5], &[1, 2], &[4, 7], &[1, 4]];

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1850), failure_persistence: None, ..Config::default() }
}

/// The cells with all their images.
fn orbits(picks: &[Index], [rows, columns]: [usize; 2], generators: &[u8]) -> Vec<Cell> {
    let mut cells: Vec<_> = picks.iter().map(|pick| pick.index(rows * columns)).collect();
    for generator in generators.iter().cycle().take(4) {
        for at in cells.clone() {
            let (row, column) = (at / columns, at % columns);
            let (row, column) = if generator & 4 == 0 { (row, column) } else { (column, row) };
            let row = if generator & 1 == 0 { row } else { rows - 1 - row };
            cells.push(
                row * columns + if generator & 2 == 0 { column } else { columns - 1 - column },
            );
        }
    }
    cells.into_iter().map(|at| Cell::new(at / columns, at % columns)).collect()
}

/// Boards whose holes and required cells are symmetric under each subgroup.
fn placements(sides: impl Strategy<Value = [usize; 2]>) -> impl Strategy<Value = Placement> {
    let holes = prop::collection::vec(any::<Index>(), 0..6);
    let required = prop::option::weighted(0.2, any::<[Index; 1]>());
    (sides, select(&SUBGROUPS[..]), holes, required).prop_filter_map(
        "the required cells clash",
        |(sides, generators, holes, required)| {
            let generators: Vec<u8> = generators
                .iter()
                .map(|&of| if sides[0] == sides[1] { of } else { of & 3 })
                .collect();
            let placement = Placement::new(Board::new(sides[0], sides[1]).unwrap(), Piece::queen())
                .forbid(orbits(&holes, sides, &generators))
                .and_then(|of| {
                    of.require(orbits(required.as_slice().as_flattened(), sides, &generators))
                })
                .unwrap();
            placement.clone().amount(Amount::Any).obstacle().is_none().then_some(placement)
        },
    )
}

fn queens(placement: &Placement, window: Window) -> Queens {
    let attacks = Attacks::new(placement, &Limits::default()).unwrap();
    Queens::new(&Residual::new(&attacks), window).unwrap()
}

fn by_dfs(placement: &Placement, added: usize) -> Count {
    let placement = placement.with_amount(Amount::Exactly(added + placement.required.len()));
    placement.dfs(&Limits::default()).count().unwrap().into_value()
}

/// The vector instructions that this processor has, and those that the build may always use.
fn all_levels() -> impl Iterator<Item = Level> {
    let levels = [Level::baseline(), Level::new()].into_iter();
    // Many processors have AVX2 and no more, so it is tested on those that have more too.
    #[cfg(target_arch = "x86_64")]
    let levels = levels.chain(Level::new().as_avx2().map(Level::Avx2));
    levels
}

/// Holds every instruction set to DFS, with and without symmetry, threads and room to spare.
fn check(placement: &Placement, window: Window, split: impl Fn(&Queens) -> Vec<Unit>) {
    let expected: Vec<_> = (window.low..=window.high).map(|size| by_dfs(placement, size)).collect();
    let asymmetric = Queens { symmetries: Vec::new(), ..queens(placement, window) };
    for (queens, threads) in [(queens(placement, window), 1), (asymmetric, 3)] {
        let (units, limits) = (split(&queens), Limits::default().threads(threads));
        for level in all_levels() {
            for room in [40, 1 << 20] {
                let counter = || Counter::with(level, room, &limits);
                let tally = count_units(&queens, &units, &limits, counter).unwrap();
                let found = tally.map(Count::from);
                assert_eq!(found[window.low..=window.high], expected);
                assert!(
                    tally[..window.low].iter().chain(&tally[window.high + 1..]).all(|&of| of == 0)
                );
            }
        }
    }
}

/// The weighted sum of the units' counts, by the core on the exact-cover model.
fn by_model(placement: &Placement, units: &[Unit]) -> Count {
    let count = |unit: &Unit| {
        let part = placement.clone().require(unit.required.iter()).unwrap();
        let problem = part.forbid(unit.forbidden.iter()).unwrap().problem().unwrap();
        problem.count() * Count::from(u64::from(unit.weight))
    };
    units.iter().map(count).sum()
}

fn filling(placement: &Placement) -> Window {
    let added = placement.board.shortest_side() - placement.required.len();
    Window { low: added, high: added }
}

fn squares(sides: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = [usize; 2]> {
    sides.prop_map(|side| [side; 2])
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn any_numbers_of_queens_agree_with_dfs(
        placement in placements(prop_oneof![3 => squares(1..=8), 1 => [1..=8usize, 1..=9usize]]),
        [low, more] in [0..=6usize, 0..=6usize],
        wanted in 1..200usize,
    ) {
        check(&placement, Window { low, high: low + more }, |queens| queens.fix_queens(wanted));
    }

    #[test]
    fn queens_in_every_line_agree_with_dfs(
        placement in placements(squares(5..=11)),
        assigned in 1..=12usize,
    ) {
        let window = filling(&placement);
        prop_assume!(queens(&placement, window).open.is_filled_by(window.low));
        check(&placement, window, |queens| queens.assign_columns(assigned));
    }

    #[test]
    fn the_core_counts_the_units_alike(placement in placements(squares(5..=9))) {
        let window = filling(&placement);
        let (queens, expected) = (queens(&placement, window), by_dfs(&placement, window.low));
        prop_assert_eq!(&by_model(&placement, &queens.fix_queens(20)), &expected);
        if queens.open.is_filled_by(window.low) {
            prop_assert_eq!(by_model(&placement, &queens.assign_columns(4)), expected);
        }
    }
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn the_longest_sides_agree_with_dfs(
        (short, long) in (2..=SIDE, prop_oneof![Just(SIDE), 10..=SIDE]),
        is_tall in any::<bool>(),
        free in prop::collection::vec(any::<Index>(), 10..50),
    ) {
        let [rows, columns] = if is_tall { [long, short] } else { [short, long] };
        let (board, free) = (Board::new(rows, columns).unwrap(), orbits(&free, [rows, columns], &[]));
        let holes = board.free_cells().filter(|cell| !free.contains(cell));
        let placement = Placement::new(board.clone(), Piece::queen()).forbid(holes).unwrap();
        check(&placement, Window { low: 0, high: 4 }, |queens| queens.fix_queens(10));
    }

    #[test]
    fn the_join_finds_the_disjoint_pairs(
        lens in [0..3000usize, 0..1000usize],
        (width, has_columns) in (1..=32u32, any::<bool>()),
        seed in any::<u64>(),
    ) {
        let mut random = seed;
        let mut word = || {
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1);
            (random >> 32) as u32 >> (32 - width)
        };
        let lists = lens.map(|len| {
            let planes = [true, true, has_columns].map(|is_used| {
                (0..len + 8).map(|_| if is_used { word() & word() } else { 0 }).collect()
            });
            States { planes, len }
        });
        let [first, second] = lists.each_ref().map(|list| {
            let state = |at| list.planes.iter().fold(0, |all, of| all << 32 | u128::from(of[at]));
            (0..list.len).map(state).collect::<Vec<u128>>()
        });
        let expected: usize =
            first.iter().map(|one| second.iter().filter(|&other| one & other == 0).count()).sum();
        for level in all_levels() {
            let (limits, mut total) = (Limits::default(), 0);
            let views = lists.each_ref().map(States::view);
            join::count_pairs(level, &mut table::Table::new(), views, &mut total, &limits).unwrap();
            prop_assert_eq!(total, expected as u128);
        }
    }
}

fn full(side: usize) -> Placement {
    Placement::new(Board::new(side, side).unwrap(), Piece::queen())
}

#[test]
fn long_counts_have_thousands_of_units() {
    let exactly = |size| Window { low: size, high: size };
    let every_size = Window { low: 0, high: SIDE };
    for (side, window) in
        [(17, exactly(17)), (18, exactly(18)), (31, exactly(31)), (16, every_size)]
    {
        let units = queens(&full(side), window).units(1).len();
        assert!((2_000..100_000).contains(&units), "{units} units for {side}");
    }
}

#[test]
fn every_shard_gets_an_even_share_of_the_units() {
    // Runs of neighbours for the short count, and units in turn for the long one.
    for side in [17, 21] {
        let queens = queens(&full(side), Window { low: side, high: side });
        let (mut shares, (units, owners)) = ([0.0; 64], queens.units_with_shards(64));
        for (unit, owner) in units.iter().zip(owners) {
            shares[owner as usize] += queens.size(unit);
        }
        let mean = shares.iter().sum::<f64>() / 64.0;
        assert!(shares.iter().all(|share| (share / mean - 1.0).abs() < 0.1), "{side}: {shares:?}");
    }
}

#[test]
fn a_stop_reports_no_more_than_there_are() {
    let limits = Limits::default().threads(2).time_limit(Duration::from_millis(100));
    // The published count for 20 queens: OEIS A000170.
    match full(20).count(&limits) {
        Err(Error::Search(SearchError::Stopped {
            reason: StopReason::TimeLimit,
            lower_bound,
            ..
        })) => {
            assert!(&lower_bound < 39_029_188_884);
        }
        other => panic!("expected a stop, got {other:?}"),
    }
}
