//! The sets of polyforms, and the named boards.

use dlx_puzzles::{Board, Kind, Lattice, Puzzle};

#[test]
fn sets_have_the_sizes_in_the_oeis() {
    let ominoes =
        "monominoes dominoes trominoes tetrominoes pentominoes hexominoes heptominoes octominoes";
    let cubes = "monocubes dicubes tricubes tetracubes pentacubes hexacubes";
    let hexes = "monohexes dihexes trihexes tetrahexes pentahexes hexahexes heptahexes";
    let iamonds =
        "moniamonds diamonds triamonds tetriamonds pentiamonds hexiamonds heptiamonds octiamonds";
    let spheres = "monospheres dispheres trispheres tetraspheres pentaspheres";
    let sequences = [
        ("A000105", "", ominoes, &[1, 1, 2, 5, 12, 35, 108, 369][..]),
        ("A000988", "one-sided-", ominoes, &[1, 1, 2, 7, 18, 60, 196, 704]),
        ("A000162", "", cubes, &[1, 1, 2, 8, 29, 166]),
        ("A000228", "", hexes, &[1, 1, 3, 7, 22, 82, 333]),
        ("A006535", "one-sided-", hexes, &[1, 1, 3, 10, 33, 147, 620]),
        ("A000577", "", iamonds, &[1, 1, 1, 3, 4, 12, 24, 66]),
        ("A006534", "one-sided-", iamonds, &[1, 1, 1, 4, 6, 19, 43, 120]),
        ("A038174", "", spheres, &[1, 1, 4, 25, 210]),
    ];
    for (sequence, prefix, names, sizes) in sequences {
        let size = |name| Kind::parse_set(&format!("{prefix}{name}")).unwrap().len();
        assert_eq!(Vec::from_iter(names.split(' ').map(size)), sizes, "{sequence}");
    }
}

fn puzzle(board: Board, kinds: Vec<Kind>) -> Puzzle {
    let mut puzzle = Puzzle::new(board);
    kinds.into_iter().for_each(|kind| puzzle.add(kind).unwrap());
    puzzle
}

#[test]
fn sets_keep_the_names_and_the_order_of_their_shapes() {
    for (set, without, names) in [
        ("pentominoes", &[][..], "F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5"),
        ("tetrominoes", &["J4", "oooo"], "O4 S4 T4"),
        ("one-sided-tetrominoes", &["J4"], "I4 L4 O4 S4 Z4 T4"),
        (
            "one-sided-pentominoes",
            &["F5", "L5'", "N5", "P5", "Y5", "Z5"],
            "F5' I5 L5 N5' P5' T5 U5 V5 W5 X5 Y5' Z5'",
        ),
        ("tetracubes", &["tetrominoes"], "A4 B4 P4"),
        ("soma", &["A4"], "V3 L4 T4 Z4 B4 P4"),
    ] {
        let kinds = Kind::parse_sets(&[set], without, Lattice::Square).unwrap();
        let puzzle =
            puzzle(if set.starts_with("one") { "8" } else { "4x4x4" }.parse().unwrap(), kinds);
        assert_eq!(Vec::from_iter(puzzle.names()).join(" "), names);
    }
}

#[test]
fn named_boards_have_their_cells_and_their_whole_groups() {
    for (lattice, name, cells, order) in [
        (Lattice::Hex, "hexagon:4", 37, 12),
        (Lattice::Hex, "triangle:5", 15, 6),
        (Lattice::Triangle, "hexagon:3", 54, 12),
        (Lattice::Triangle, "triangle:5", 25, 6),
        (Lattice::Sphere, "pyramid:4", 30, 8),
        (Lattice::Sphere, "tetrahedron:4", 20, 24),
    ] {
        let kinds = Kind::parse_sets(&["monomino"], &[], lattice).unwrap();
        let puzzle = puzzle(Board::on(lattice, name).unwrap(), kinds);
        let problem = puzzle.problem().unwrap();
        assert_eq!(problem.count(), cells as u64, "{name}");
        for (symmetries, order) in
            [(puzzle.symmetries(&problem), order), (puzzle.rotations(&problem), order / 2)]
        {
            let mut search = problem.search().symmetries(symmetries).up_to_symmetry();
            search.count().unwrap();
            assert_eq!(search.stats().group_order(), Some(order), "{name}");
        }
    }
}

/// A set of solids has no upper face, so each of its flat shapes must be laid down first.
#[test]
fn flat_shapes_of_a_solid_set_lie_on_a_flat_board_without_flips() {
    for (lattice, board, set, places) in [
        (Lattice::Square, "1x6", "hexacubes:any", 1),
        (Lattice::Sphere, "2x2", "trispheres:any", 4),
        (Lattice::Sphere, "1x3", "trispheres:any", 1),
    ] {
        let kinds = Kind::parse_set(set).unwrap().into_iter().map(|kind| kind.flips(false));
        let puzzle = puzzle(Board::on(lattice, board).unwrap(), kinds.collect());
        assert_eq!(puzzle.problem().unwrap().options().len(), places, "{set} on {board}");
    }
}
