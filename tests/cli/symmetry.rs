//! Classes under every motion that keeps the solutions, however the problem is worded.

use crate::harness::{dlx, piped};

#[track_caller]
fn has_classes(keys: &str, classes: &str, order: u64) {
    let outcome = piped(format!("version = 1\n{keys}"), "puzzle --count --up-to-symmetry --json");
    outcome.prints(&format!(r#"{{"count":"{classes}","group_order":{order}}}"#));
}

#[test]
fn the_wording_of_the_rules_hides_no_symmetry() {
    // OEIS A002562 and A000903.
    has_classes("board = '8x8'\n[[piece]]\nmoves = 'queen'\nper_row = 1", "12", 8);
    let rooks = "board = '4x4'\n[[piece]]\nper_row = 1\n[[rule]]\nover = 'columns'\n";
    for condition in ["count = 1", "distinct = true", "runs = [[1], [1], [1], [1]]"] {
        has_classes(&format!("{rooks}{condition}"), "7", 8);
    }
    // One cell in each row makes those of a column connected only if they touch.
    has_classes(
        "board = '2x2'\n[[piece]]\nper_row = 1\n[[rule]]\nover = 'columns'\nconnected = true",
        "2",
        4,
    );
}

#[test]
fn a_condition_that_other_rules_imply_hides_none() {
    // Three of the nine cells are connected in 22 ways, which make 5 classes.
    let trominoes = "board = '3x3'\n[[piece]]\ncount = 3\n[[rule]]\nconnected = true\n[[rule]]\n";
    has_classes(&format!("{trominoes}over = ['1,1', '1,2', '1,3']\nconnected = true"), "5", 8);
    has_classes(&format!("{trominoes}over = ['1,1', '3,3']\ncount = '0..1'"), "5", 8);
    let magic = "board = '3x3'\nfill = true\n[[piece]]\nname = '1..9'\n[[rule]]\nover = ['rows', 'diagonals']\n\
                 sum = 15\n[[rule]]\nover = 'columns'\nsum = [15, 15, 'any']";
    has_classes(magic, "1", 8);
}

#[test]
fn mirror_images_change_places_where_their_counts_follow_from_the_area() {
    // Of the two tilings of 2×4 by two L4, one has them both flipped.
    let kinds = "[[piece]]\nshape = 'L4'\nflips = false\ncount = 'any'\n[[piece]]\nshape = 'J4'\nflips = false\n";
    has_classes(&format!("board = '2x4'\nfill = true\n{kinds}count = '0..2'"), "1", 4);
    has_classes(&format!("board = '2x4'\nfill = true\n{kinds}count = '0..1'"), "1", 2);
}

#[test]
fn a_blocked_margin_is_no_part_of_the_board() {
    let board = "........X\n".repeat(8);
    piped(&board, "queens - --count --up-to-symmetry").says("group order = 8").prints("12");
    assert_eq!(piped(&board, "queens - --all --up-to-symmetry").solutions().len(), 12);
    let [with_margin, without] = [
        piped("....X\n".repeat(4), "poly king - --up-to-symmetry"),
        dlx("poly king 4 --up-to-symmetry"),
    ];
    assert_eq!(with_margin.success(), without.success());
}

#[test]
fn a_required_cell_may_move_to_one_that_is_forced() {
    dlx("queens 4 --require 1,2 --count --up-to-symmetry --json")
        .prints(r#"{"count":"1","group_order":4}"#);
    dlx("queens 8 --require 1,2 --count --up-to-symmetry").says("group order = 1").prints("8");
}

#[test]
fn a_torus_wraps_everything() {
    // OEIS A053994.
    dlx("queens 13 --torus --count --up-to-symmetry").says("group order = 1352").prints("11");
    dlx("place rook 3x3x3 -k 1 --torus --count --up-to-symmetry").says("= 1296").prints("1");
    let knights = "[[piece]]\nmoves = 'knight'\ncount = 3\n[[rule]]\nover = '2x2'\ncount = '0..1'";
    for wrap in ["torus = true", "wrap = 'both'", "wrap = 'all'"] {
        piped(format!("version = 1\nboard = '5x5'\n{wrap}\n{knights}"), "puzzle --count")
            .prints("100");
    }
    // Four layers in a ring have two tilings by dominoes.
    dlx("tile 1x1x4 domino:any --torus --count").prints("2");
    dlx("tile 1x1x4 domino:any --wrap both --count").prints("1");
}

#[test]
fn two_classes_are_found_long_before_the_search_reaches_the_least_of_either() {
    let kings = "[[piece]]\nmoves = 'king'\ncount = 'any'\nper_column = '0..2'";
    let puzzle = format!("version = 1\nboard = '14x14'\nper_row = 2\n{kings}");
    piped(puzzle, "puzzle --unique --up-to-symmetry").says("group order = 8").prints("multiple");
}

#[test]
fn a_sum_that_a_line_implies_is_proved_within_the_line() {
    let rules =
        "[[rule]]\nover = ['rows', 'columns']\ndistinct = true\n[[rule]]\nover = 'rows'\nsum = 28";
    let numbers = "[[piece]]\nname = '1..7'\ncount = 'any'";
    let puzzle = format!("version = 1\nboard = '7x7'\nfill = true\n{numbers}\n{rules}");
    piped(puzzle, "puzzle --unique --up-to-symmetry").says("group order = 8").prints("multiple");
}

#[test]
fn a_narrow_board_says_that_it_merges_placements() {
    dlx("tile 2x2 domino:any --torus --count").says("those count as one").prints("2");
    dlx("tile 4x3 domino:any --wrap columns --count").prints("19").says_nothing();
}

#[test]
fn a_given_of_a_sudoku_may_move_to_a_cell_that_the_others_force() {
    let (implied, blank) =
        (r#"{"count":"3","group_order":2}"#, r#"{"count":"39","group_order":8}"#);
    piped("12......2......1", "sudoku --count --up-to-symmetry --json").prints(implied);
    piped("12......2......1\n................", "sudoku --count --up-to-symmetry --json")
        .prints(&format!("{implied}\n{blank}"));
}
