//! Valid files of kinds that the random ones seldom or never reach.

use super::mistakes::{CLUE, RULE, count, read};

#[test]
fn pictures_with_many_labels_are_read_without_comparing_each_pair() {
    const SIDE: usize = 250;
    let picture = |label: fn(usize) -> String| {
        let row = |row| Vec::from_iter((row * SIDE..(row + 1) * SIDE).map(label)).join(" ");
        format!("'''\n{}'''", Vec::from_iter((0..SIDE).map(row)).join("\n"))
    };
    let counts = String::from_iter((0..SIDE * SIDE).map(|label| format!("count.a{label} = 1\n")));
    let clues = picture(|cell| format!("a{cell}"));
    for tables in [
        format!("[links]\nends = {}", picture(|cell| (cell / 2).to_string())),
        format!("[[piece]]\nsymmetric = true\nseeds = {}", picture(|_| "A".into())),
        format!("[[piece]]\n[[rule]]\nmoves = 'self'\naround = {clues}\n{counts}"),
    ] {
        let puzzle = read(&format!("board = {SIDE}\n{tables}")).unwrap();
        assert_eq!(puzzle.board().free_count(), SIDE * SIDE);
    }
}

#[test]
fn a_tile_keeps_its_mark() {
    let tiles =
        "fill = true\n[[piece]]\ncount = 'any'\nsides = ['aaaa', 'aaab']\nmarks = ['1', '2']";
    assert_eq!(count(&format!("board = '1x2'\nmarks = '1 2'\n{tiles}")), 3);
    assert_eq!(count(&format!("board = '1x2'\n{tiles}\n[[rule]]\nsum = 3")), 6);
}

#[test]
fn a_label_is_the_count_unless_a_condition_stands_beside_its_other_use() {
    assert_eq!(count(&format!("{RULE}{CLUE}moves = 'king'\nof = 'clue'")), 3 * 3 * 4);
    let pieces = "board = '1x3'\n[[piece]]\nname = 'clueless'\ncount = 'any'";
    let rule = "[[rule]]\naround = '. 1 .'\nmoves = 'king'\nof = 'clueless'\ndistinct = true";
    assert_eq!(count(&format!("{pieces}\n{rule}")), 2 * 2);
}

#[test]
fn a_link_that_could_go_either_way_round_is_never_straight() {
    let loops = "board = '2x4'\ntorus = true\n[links]\nmoves = 'leap:1,1'\ncross = true\n";
    assert_eq!(count(loops), 4);
    assert_eq!(count(&format!("{loops}[[rule]]\nof = 'straight'\ncount = 0")), 4);
}

#[test]
fn a_link_between_corners_needs_a_cell_where_the_board_has_a_notch() {
    let links = |board: &str, keys: &str| {
        let puzzle = read(&format!("{board}\n[links]\non = 'corners'\n{keys}")).unwrap();
        let problem = puzzle.problem().unwrap();
        problem.options().filter_map(|option| puzzle.link((*problem.payload(option))?)).count()
    };
    assert_eq!(links("lattice = 'hex'\nboard = '1x2'", "moves = 'king'\ncross = true"), 2 * 15 - 1);
    assert_eq!(links("lattice = 'triangle'\nboard = '''\n^v^\nv^\n'''", ""), 11);
}

#[test]
fn seeds_without_a_solution_have_no_classes() {
    let board = "lattice = 'hex'\nboard = 'triangle:3'\n[[piece]]\nshape = 'polyominoes'";
    let links = "[links]\nends = ['1,3', '3,3']\ndegree = '''\n.\n0 .\n. 0 .'''";
    let puzzle = read(&format!("{board}\nseeds = '''\n.\nA B\n. A .'''\n{links}")).unwrap();
    let problem = puzzle.problem().unwrap();
    let group = puzzle.symmetry_group(
        &problem,
        true,
        &mut dlx_puzzles::Run::new(&super::limits(), &mut Default::default()),
    );
    let search = problem.search().symmetries(group.unwrap().generators);
    assert_eq!(search.up_to_symmetry().solutions().count().unwrap(), 0);
}

#[test]
fn each_of_many_lines_joins_its_own_ends() {
    let pairs = |last: &str| {
        let row = "bcdefghijklmnop";
        count(&format!("board = '2x17'\n[links]\nends = '''\n{row}aq\n{row}{last}'''"))
    };
    assert_eq!([pairs("aq"), pairs("qa")], [1, 0]);
}
