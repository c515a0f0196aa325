//! Polynomials, rules, symmetry and samples.

use std::collections::HashSet;

use crate::harness::{dlx, piped};
use crate::solve::THREE;

const OBSTACLES: &str = ".X.\n...\n.X.\n";

#[test]
fn every_engine_gives_the_polynomial() {
    for engine in ["auto", "links", "bitset", "sweep", "dfs"] {
        piped(OBSTACLES, &format!("poly rook - --engine {engine}")).prints("1 7 10 2");
        piped(OBSTACLES, &format!("poly rook - --walls --engine {engine}")).prints("1 7 12 4");
        piped("1 2\n3 4\n", &format!("poly rook 2 --weights - --engine {engine}"))
            .prints("1 10 10");
    }
}

#[test]
fn a_polynomial_is_padded_to_the_shortest_side() {
    dlx("poly queen 3").prints("1 9 8 0");
    dlx("poly knight 2").prints("1 4 6 4 1");
    dlx("poly queen 2 --require 1,1 --forbid 1,1").prints("0 0 0");
    dlx("poly rook 2 --json").prints(r#"{"coefficients":["1","4","2"]}"#);
}

#[test]
fn labels_multiply_each_size_by_its_own_factorial() {
    dlx("poly rook 3 --distinct").prints("1 9 36 36");
    dlx("place rook 3 -k any --count --distinct").prints("82");
    dlx("place rook 3 -k max --count --distinct").prints("36");
}

#[test]
fn the_k_that_was_found_is_reported() {
    dlx("place king 4 -k max --count").prints("79").says("k = 4");
    dlx("place king 4 -k max --count --json --quiet")
        .prints(r#"{"count":"79","k":4}"#)
        .says_nothing();
    dlx("place king 3 -k min --dominate --json").prints(r#"{"cells":[[2,2]],"k":1}"#);
}

#[test]
fn a_k_that_does_not_exist_is_no_solution() {
    let clashing = |flags| dlx(&format!("queens 4 -k max --require 1,1 --require 2,2 {flags}"));
    clashing("").fails(1);
    clashing("--count").prints("0");
    clashing("--unique").prints("none");
    piped(clashing("--export").success(), "solve --count").prints("0");
}

/// The counts are those of OEIS A051906, A002564, A002860, A002562 and A063443, and of the sample of UVa 861.
#[test]
fn rules_and_pieces_give_published_counts() {
    dlx("queens 7 --torus --count").prints("28");
    dlx("queens 5 -k min --dominate --allow-attacks --count").prints("186");
    dlx("place rook 3x3x3 -k 9 --count").prints("12");
    dlx("queens 8 --count --up-to-symmetry").prints("12");
    dlx("place king 16 -k any --count").prints("44222017282082621251230960522832336");
    dlx("place ride:1,1 8 -k 6 --count").prints("5599888");
}

#[test]
fn symmetry_applies_to_listings_uniqueness_and_polynomials() {
    assert_eq!(dlx("queens 8 --all --up-to-symmetry").solutions().len(), 12);
    dlx("queens 6 --unique --up-to-symmetry").prints("unique");
    dlx("poly rook 2 --up-to-symmetry").prints("1 1 1");
}

#[test]
fn a_seed_repeats_samples() {
    let sample = |seed| dlx(&format!("queens 6 --sample 60 --seed {seed}"));
    let first = sample("1");
    assert_eq!(first.success(), sample("1").success());
    assert_ne!(first.success(), sample("2").success());
    assert_eq!(first.solutions().len(), 60);
    assert_eq!(
        HashSet::<_>::from_iter(first.solutions()),
        HashSet::from_iter(dlx("queens 6 --all").solutions())
    );

    let unseeded = dlx("queens 6 --sample 60");
    assert_eq!(
        unseeded.success(),
        sample(unseeded.stderr.trim().trim_start_matches("seed = ")).success()
    );
    assert_eq!(
        HashSet::<_>::from_iter(piped(THREE, "solve --sample 60 --seed 1").solutions()).len(),
        3
    );
    dlx("queens 3 --sample 2").fails(1);
    dlx("place rook 30 --sample 1 --stats").says("method: rejection\n").success();
}

#[test]
fn little_memory_changes_no_count() {
    dlx("paths 500 --memory 4kB").fails(3).says("memory limit");
    dlx("place knight 6 -k 4 --count --memory 4kB").prints("26133");
    dlx("queens 8 --count --engine sweep --memory 4kB").fails(3).says("memory limit");
    let strip = "tile 10x300 domino:any --count --engine sweep";
    dlx(&format!("{strip} --memory 64kB --stats"))
        .prints(dlx(strip).success().trim())
        .says("residues");
    piped(THREE, "solve --count --engine sweep --stats").prints("3").says("method: sweep\n");
}

#[test]
fn a_sweep_that_keeps_growing_leaves_the_turns_to_the_symmetric_search() {
    let nodes = |engine: &str| -> u64 {
        let arguments = format!("place amazon 16 --count --threads 1 --stats --engine {engine}");
        let stats = dlx(&arguments).prints("202900").stderr;
        stats.lines().find_map(|line| line.strip_prefix("nodes: ")?.parse().ok()).unwrap()
    };
    // The board has eight symmetries, so the nodes of all methods together are far fewer.
    assert!(3 * nodes("auto") < nodes("bitset"));
}

#[test]
fn a_polynomial_counts_the_solutions_of_each_size() {
    dlx("tile 3x4 1x1:any 2x2:any --polynomial").prints("0 0 0 0 0 0 4 0 0 6 0 0 1");
    dlx("tile 1x2..3 domino:any --allow-gaps --polynomial").prints("2 1 1\n3 1 2");
    dlx("tile 3 domino:any --polynomial --json").prints(r#"{"coefficients":["0"]}"#);
    piped("a b\na\nb\na b", "solve --polynomial").prints("0 1 1");
    // A rule's own options are no pieces, and a placement's counter gives no polynomial.
    let kings = "version = 1\nboard = 3\n[[piece]]\nmoves = 'king'\ncount = '1..3'";
    piped(kings, "puzzle --polynomial").prints("0 9 16 8");
    piped(format!("{kings}\n[[rule]]\ncount = '1|3'"), "puzzle --polynomial").prints("0 9 0 8");
}

/// The first two values are those of the OEIS sequences A045846 and A224239.
#[test]
fn the_family_of_squares_has_every_size_that_fits() {
    dlx("tile 6 squares --count").prints("10668");
    dlx("tile 5 Squares:any --count --up-to-symmetry --quiet").prints("77");
    dlx("tile 2x3..4 squares --count").prints("3 3\n4 5");
    dlx("tile 6 squares --without 1x1 --without 2x2 --count").prints("2");
    dlx("tile 3 squares-2:any --count").prints("5");
    dlx("tile 1000 squares --count").fails(2).says("limit");
    let file = "version = 1\nboard = 3\nfill = true\n[[piece]]\nshape = 'squares'\n";
    piped(file, "puzzle --count").prints("6");
    piped(format!("{file}count = '0..1'"), "puzzle --count").prints("1");
}

/// The first value is n (n − 1) (n − 2) (3n − 1) / 6. On an even torus a queen attacks 4n − 5 other cells, as
/// its diagonals cross twice.
#[test]
fn two_queens_on_a_large_board_are_counted_without_a_model() {
    dlx("place queen 300 -k 2 --count --stats").prints("4005134900").says("few-pieces");
    let pairs = 300u64 * 300 * (300 * 300 - 1 - (4 * 300 - 5)) / 2;
    dlx("place queen 300 -k 2 --count --torus").prints(&pairs.to_string());
}
