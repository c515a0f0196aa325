//! Each counter, forced, against both plain DFS and the exact-cover model.

use std::collections::BTreeSet;

use dlx::{Count, Engine, Limits};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::method::Method;
use super::*;
use crate::{Amount, Board, Cell, Piece, Placement};

/// The weight of each cell; 0 is a hole.
type Matrix = Vec<Vec<u64>>;

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1321),
        failure_persistence: None,
        ..Config::default()
    })
}

fn matrices(side: std::ops::RangeInclusive<usize>, heaviest: u64) -> impl Strategy<Value = Matrix> {
    (side.clone(), side, 0.25..0.95).prop_flat_map(move |(rows, columns, density)| {
        let weight = (prop::bool::weighted(density), 1..=heaviest)
            .prop_map(|(is_free, weight)| u64::from(is_free) * weight);
        prop::collection::vec(prop::collection::vec(weight, columns), rows)
    })
}

/// Staircases with their rows and columns out of order.
fn shuffled_ferrers() -> impl Strategy<Value = Matrix> {
    let places = Just((0..7).collect::<Vec<usize>>()).prop_shuffle();
    (prop::collection::vec(1..=7usize, 1..=7), places).prop_map(|(lengths, places)| {
        lengths
            .iter()
            .map(|length| places.iter().map(|place| u64::from(place < length)).collect())
            .collect()
    })
}

fn grid_of(matrix: &Matrix) -> Grid {
    let squares = matrix
        .iter()
        .zip(0..)
        .flat_map(|(row, r)| row.iter().zip(0..).map(move |(&weight, c)| (r, c, weight)));
    Grid::new(matrix.len(), matrix[0].len(), squares).unwrap()
}

/// The polynomial on which DFS and the model agree.
fn reference(grid: &Grid) -> Vec<Count> {
    let weight = |cell: Cell| {
        grid.rows[cell.row()]
            .iter()
            .find(|square| square.column as usize == cell.column())
            .map_or(0, |square| square.weight.into())
    };
    let board = Board::new(grid.rows.len(), grid.columns).unwrap();
    let holes: Vec<Cell> = board.free_cells().filter(|&cell| weight(cell) == 0).collect();
    let placement = Placement::new(board, Piece::rook()).amount(Amount::Any).forbid(holes).unwrap();
    let by_dfs =
        placement.dfs(&Limits::default()).weighted_polynomial(weight).unwrap().into_value();

    let mut by_model = vec![Count::default(); by_dfs.len()];
    let problem = placement.problem().unwrap();
    for solution in problem.search().engine(Engine::Links).solutions().map(Result::unwrap) {
        by_model[solution.options().len()] +=
            solution.payloads().map(|&cell| Count::from(weight(cell))).product::<Count>();
    }
    assert_eq!(by_dfs, by_model);
    by_dfs
}

/// Every method that takes the board, whatever its cost.
fn all_methods(grid: &Grid, window: Window, limits: &Limits) -> Vec<Method> {
    let is_quick = |(cost, method): &(f64, Method)| {
        *cost < 2e7 || !matches!(method, Method::Direct("ryser" | "sieve", _))
    };
    let direct = method::direct(grid, window, limits).into_iter().filter(is_quick);
    let complement =
        (!grid.is_weighted()).then(|| Method::Complement(complement::holes(grid).components()));
    direct.map(|(_, method)| method).chain(complement).chain([Method::Cover]).collect()
}

fn counts(coefficients: Vec<BigUint>) -> Vec<Count> {
    coefficients.into_iter().map(Count::from_biguint).collect()
}

/// Holds every method to `expected` on random windows, and returns the names of those that ran.
fn check_methods(
    matrices: impl Strategy<Value = Matrix>,
    cases: u32,
    expected: impl Fn(&Grid) -> Vec<Count>,
) -> BTreeSet<&'static str> {
    let names = std::cell::RefCell::new(BTreeSet::new());
    let outcome = runner(cases).run(
        &(matrices, 0..60usize, 0..60usize, 1..=3usize),
        |(matrix, a, b, threads)| {
            let limits = Limits::default().threads(threads);
            for part in grid_of(&matrix).components() {
                let expected = expected(&part);
                let (a, b) = (a % expected.len(), b % expected.len());
                for (low, high) in [(a.min(b), a.max(b)), (expected.len() - 1, expected.len() - 1)]
                {
                    let window = Window { low, high };
                    let (wanted, stats) = (&expected[low..=high], &mut Stats::default());
                    for method in all_methods(&part, window, &limits) {
                        let stats = &mut Stats::default();
                        let found = Counter { limits: &limits, stats, depth: 0 }
                            .run(&method, &part, window);
                        let name = stats.methods()[0];
                        prop_assert_eq!(counts(found.unwrap()), wanted, "{} in {:?}", name, window);
                        names.borrow_mut().insert(name);
                    }
                    let chosen = coefficients(part.clone(), window, &limits, stats).unwrap();
                    prop_assert_eq!(counts(chosen), wanted);
                }
            }
            Ok(())
        },
    );
    outcome.unwrap();
    names.into_inner()
}

/// The textbook recurrence in big integers, for boards past the reach of search.
fn by_recurrence(grid: &Grid) -> Vec<Count> {
    let mut ways = vec![BigUint::ZERO; 1 << grid.columns];
    ways[0] = 1u8.into();
    for row in &grid.rows {
        for set in (0..ways.len()).rev() {
            let within = row.iter().filter(|square| set >> square.column & 1 == 1);
            let added: BigUint =
                within.map(|square| &ways[set ^ 1 << square.column] * square.weight).sum();
            ways[set] += added;
        }
    }
    let of_size = |size| {
        ways.iter()
            .zip(0u32..)
            .filter(|(_, set)| set.count_ones() == size)
            .map(|(ways, _)| ways)
            .sum()
    };
    (0..)
        .map(|size| Count::from_biguint(of_size(size)))
        .take_while(|count| !count.is_zero())
        .collect()
}

#[test]
fn every_method_agrees_with_dfs_and_the_model() {
    assert_eq!(check_methods(matrices(1..=7, 1), 120, reference).len(), 6);
}

#[test]
fn weights_are_multiplied() {
    let with_weights = ["exact-cover", "sieve", "subsets"].into();
    assert!(check_methods(matrices(2..=6, 9), 40, reference).is_superset(&with_weights));
    assert!(
        check_methods(matrices(2..=6, u32::MAX.into()), 40, reference).is_superset(&with_weights)
    );
}

#[test]
fn larger_boards_agree_with_the_textbook_recurrence() {
    assert!(check_methods(matrices(8..=13, 1), 12, by_recurrence).len() >= 5);
    assert!(check_methods(matrices(8..=13, 2), 4, by_recurrence).contains("ryser"));
    assert!(check_methods(matrices(8..=13, u32::MAX.into()), 4, by_recurrence).contains("subsets"));
}

#[test]
fn subsets_carry_between_digits() {
    let limits = Limits::default().threads(2);
    let check = |grid: &Grid, expected: Vec<Count>| {
        assert!(expected.iter().any(|ways| ways.to_u64().is_none()));
        for high in 0..=grid.columns {
            let found = subsets::count(grid, Window { low: high / 2, high }, &limits).unwrap();
            assert_eq!(counts(found), expected[high / 2..=high]);
        }
    };
    // The weight decides how many bits a digit has.
    for (rows, weight) in [(400, 1), (40, 1000), (12, 1 << 20), (12, u32::MAX.into())] {
        let grid = grid_of(&vec![vec![weight; 8]; rows]);
        check(&grid, by_recurrence(&grid));
    }
    let step = |row| (0..13).map(|column| u64::from(column <= row)).collect();
    let stairs = grid_of(&(0..90).map(step).collect());
    check(&stairs, counts(ferrers::count(&stairs, Window { low: 0, high: 13 }, &limits).unwrap()));
}

#[test]
fn a_few_rooks_are_counted_on_more_columns_than_a_word_has_bits() {
    let limits = Limits::default();
    let outcome = runner(3).run(&matrices(66..=70, 1), |matrix| {
        let (grid, window) = (grid_of(&matrix), Window { low: 3, high: 3 });
        // A rook on a square leaves the pairs of the others, less those in one row or one column.
        let squares = Vec::from_iter(grid.squares().map(|(row, of)| [row, of.column as usize]));
        let pairs = |squares: usize| squares * squares.saturating_sub(1) / 2;
        let beside = |rook: &[usize; 2]| {
            let mut in_line = [[0; 70]; 2];
            for other in squares.iter().filter(|of| of[0] != rook[0] && of[1] != rook[1]) {
                (0..2).for_each(|axis| in_line[axis][other[axis]] += 1);
            }
            pairs(in_line[0].iter().sum()) - in_line.into_iter().flatten().map(pairs).sum::<usize>()
        };
        let triples = squares.iter().map(beside).sum::<usize>() / 3;
        prop_assert_eq!(subsets::count(&grid, window, &limits), Ok(vec![triples.into()]));
        prop_assert_eq!(sieve::count(&grid, window, &limits), Ok(vec![triples.into()]));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn rysers_terms_may_outgrow_128_bits() {
    let (mut total, mut expected) = (ryser::Total::default(), num_bigint::BigInt::ZERO);
    // The short products overflow only once they are added up.
    for (factors, is_negative) in [(60, true), (21, false), (33, false), (21, true), (5, true)] {
        for _ in 0..20 {
            total.add_product(&vec![-60; factors], is_negative);
            let term = num_bigint::BigInt::from(-60).pow(factors as u32);
            expected += if is_negative { -term } else { term };
        }
    }
    assert_eq!(total.value(), expected);
}

#[test]
fn parts_are_multiplied_within_any_window() {
    let windows = (matrices(3..=8, 3), matrices(8..=8, 1), 0..9usize, 0..9usize);
    let outcome = runner(150).run(&windows, |(mut matrix, mask, low, more)| {
        // Only squares whose row and column agree modulo 3 stay, so there are several parts.
        for (row, weights) in matrix.iter_mut().enumerate() {
            for (column, weight) in weights.iter_mut().enumerate() {
                *weight *= mask[row][column] * u64::from(row % 3 == column % 3);
            }
        }
        let (grid, limits) = (grid_of(&matrix), Limits::default());
        let (expected, window) = (by_recurrence(&grid), Window { low, high: low + more });
        let sum = total(grid.clone(), &limits, &mut Stats::default()).unwrap();
        prop_assert_eq!(Count::from_biguint(sum), expected.iter().sum::<Count>());
        let found = coefficients(grid, window, &limits, &mut Stats::default()).unwrap();
        prop_assert_eq!(counts(found), window.cut(expected));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn shuffled_ferrers_boards_are_recognised() {
    let recognised = |grid: &Grid| {
        assert!(ferrers::applies(grid));
        reference(grid)
    };
    assert!(check_methods(shuffled_ferrers(), 40, recognised).contains("ferrers"));
}

#[test]
fn only_the_squares_of_largest_placements_are_kept() {
    let outcome = runner(200).run(&matrices(1..=6, 1), |matrix| {
        let limits = Limits::default();
        let mut grid = grid_of(&matrix);
        let matching = grid.matching(&limits).unwrap();
        let is_usable = |&(row, square): &(usize, grid::Square)| {
            let mut rest = grid.clone();
            rest.rows[row].clear();
            rest.rows.iter_mut().for_each(|row| row.retain(|other| other.column != square.column));
            rest.matching(&limits).unwrap().size + 1 == matching.size
        };
        let usable: Vec<_> = grid.squares().filter(is_usable).collect();
        grid.keep_usable(&matching);
        prop_assert_eq!(grid.squares().collect::<Vec<_>>(), usable);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_table_that_outgrows_the_memory_gives_way() {
    let matrix: Matrix =
        (0..9).map(|row| (0..8).map(|column| 1_000_000 + row * column).collect()).collect();
    let (grid, window) = (grid_of(&matrix), Window { low: 0, high: 8 });
    let one_table = Limits::default().memory_limit(8 << 8);
    assert_eq!(subsets::count(&grid, window, &one_table), Err(StopReason::MemoryLimit));
    let found = coefficients(grid.clone(), window, &one_table, &mut Stats::default()).unwrap();
    assert_eq!(counts(found), by_recurrence(&grid));
}
