//! Puzzles whose clues are generated, read back and listed.

use dlx::{Limits, Stats};
use dlx_puzzles::{Puzzle, Run};

const AKARI: &str =
    "board = '''\n..X..\n.....\nX.X.X\n.....\n..X..\n'''\nwalls = true\ndominate = true
    [[piece]]\nmoves = 'rook'\ncount = 'any'\n[[rule]]\nmoves = 'leap:0,1'\naround = '?'";
const SLITHERLINK: &str = "board = '5x5'\n[links]\non = 'corners'\nconnected = true
    [[rule]]\naround = '?'\nmoves = 'sides'\nof = 'link'";
const SHIKAKU: &str = "board = '7x7'\nfill = true\n[[piece]]\nshape = 'rectangles'\nsizes = '?'";
const NONOGRAM: &str = "board = '8x8'\n[[piece]]\ncount = '30..40'
    [[rule]]\nover = ['rows', 'columns']\nruns = '?'";
const KAKURO: &str = "board = '''\n..XX\n....\n....\nXX..\n'''\nfill = true
    [[piece]]\nname = '1..9'\ncount = 'any'
    [[rule]]\nover = ['row-segments', 'column-segments']\ndistinct = true\nsum = '?'";
const BRIDGES: &str = "board = '3x5'\n[links]\nmoves = 'rook'\nmost = 2\nconnected = true
    degree = '''\n?.?.?\n.....\n?.?.?\n'''";
const SHIPS: &str = "board = '6x6'\nper_row = '?'\nper_column = ['?', '?', '?', '?', '?', 1]
    [[piece]]\nshape = ['ooo', 'oo:2']\nmoves = 'king'";
const SQUARE: &str =
    "board = '3x3'\n[[piece]]\nname = '1..3'\nper_row = 1\nper_column = 1\n[[rule]]\n";

fn generate(keys: &str, draw: (u64, bool)) -> Result<Option<String>, String> {
    let (text, stats) = (format!("version = 1\n{keys}\n"), &mut Stats::default());
    let run = &mut Run::new(&Limits::default(), stats);
    let generated = Puzzle::read(&text).unwrap().generate_file(&text, draw, run);
    Ok(generated.map_err(|error| error.to_string())?.map(|(file, ..)| file))
}

/// The number of solutions, up to two.
fn solutions(file: &str) -> usize {
    Puzzle::read(file).expect(file).problem().unwrap().solutions().take(2).count()
}

/// The labels of the last picture in a file, with their places in the text.
fn labels(file: &str) -> Vec<(usize, &str)> {
    let picture = file.rsplit("\"\"\"").nth(1).unwrap();
    let place = |label: &str| label.as_ptr() as usize - file.as_ptr() as usize;
    picture.split_whitespace().map(|label| (place(label), label)).collect()
}

#[test]
fn clues_alone_leave_one_solution_and_repeat_by_their_seed() {
    let cages = "over = '''\nAAB\nCDB\nCDE\n'''";
    let squares = [
        format!("{cages}\nproduct = {{ A = '?', B = '?', E = '?' }}\nsum = {{ C = '?' }}"),
        format!("{cages}\nsum = {{ A = '?', E = '?' }}\ndifference = {{ C = '?' }}"),
        "around = '''\n.???.\n?...?\n?...?\n?...?\n.???.\n'''\nmaxima = 'clue'".into(),
    ];
    let genres = [AKARI, SLITHERLINK, SHIKAKU, NONOGRAM, KAKURO, BRIDGES, SHIPS].map(String::from);
    for keys in genres.into_iter().chain(squares.map(|rule| SQUARE.to_owned() + &rule)) {
        let files = [1, 2, 3, 4, 1].map(|seed| generate(&keys, (seed, false)).unwrap().unwrap());
        for file in &files {
            assert!(!file.contains('?') && !file.contains("givens"), "{file}");
            assert_eq!(solutions(file), 1, "{file}");
        }
        assert!(files[0] == files[4] && files.iter().any(|file| *file != files[0]), "{keys}");
    }
}

#[test]
fn no_number_of_a_picture_can_go() {
    for (keys, seed) in [AKARI, SLITHERLINK].into_iter().cycle().zip(0..6) {
        let file = generate(keys, (seed, false)).unwrap().unwrap();
        let numbers = Vec::from_iter(labels(&file).into_iter().filter(|&(_, label)| label != "."));
        assert!(!numbers.is_empty(), "{file}");
        for (at, label) in numbers {
            let fewer = [&file[..at], ".", &file[at + label.len()..]].concat();
            assert_eq!(solutions(&fewer), 2, "{fewer}");
        }
    }
}

#[test]
fn symmetric_clues_and_givens_keep_their_places_under_a_half_turn() {
    let latin = "board = '5x5'\n[[piece]]\nname = '1..5'\nper_row = 1\nper_column = 1";
    for (keys, seed) in [AKARI, SLITHERLINK, SHIKAKU, latin].into_iter().cycle().zip(0..8) {
        let file = generate(keys, (seed, true)).unwrap().unwrap();
        let places = Vec::from_iter(labels(&file).into_iter().map(|(_, label)| label != "."));
        assert!(places.contains(&true) && places.iter().eq(places.iter().rev()), "{file}");
        assert_eq!(solutions(&file), 1, "{file}");
    }
}

#[test]
fn givens_do_what_the_clues_cannot() {
    let file = generate(&format!("{SQUARE}over = 'rows'\nsum = '?'"), (1, false)).unwrap().unwrap();
    assert!(file.contains("sum = [6, 6, 6]") && file.contains("givens"), "{file}");
    assert_eq!(solutions(&file), 1, "{file}");
}

#[test]
fn a_question_mark_in_a_pattern_or_a_comment_is_no_blank() {
    let keys = "board = '1x3'  # Why?\n[[piece]]\nname = 'a'\ncount = 'any'
        [[rule]]\nover = 'rows'\nmatch = '?'";
    assert_eq!(generate(keys, (1, false)), Ok(None));
    let file = generate(&keys.replace("'?'", "'? a ?'"), (1, false)).unwrap().unwrap();
    assert!(file.contains("# Why?") && file.contains("'? a ?'"), "{file}");
}

#[test]
fn a_blank_about_a_group_that_varies_is_refused() {
    let keys = "board = '3x3'\n[[piece]]\nname = 'a'\ncount = 2
        [[rule]]\nover = 'areas'\ncount = '?'";
    assert!(generate(keys, (1, false)).unwrap_err().contains("one fixed group"));
}

#[test]
fn pictures_and_tables_may_be_typed_in_any_way() {
    let cages = "over = '''\nAAB\nCDB\nCDE\n'''\nsum.A = '?'\nquotient.B = '?'\nsum.E = '?'";
    let towers =
        ["  .???.\n  ?...?\n  .....\n  .....\n  .....", ".???. \n?...?\n.....\n.....\n....."];
    let towers = towers.map(|picture| format!("maxima = 'clue'\naround = '''\n{picture}\n'''"));
    let arrows = "of = '1'\nmoves = 'arrow'\naround = '''\n?> . ?v\n. ?< .\n?^ ?> .\n'''";
    for rule in towers.iter().map(String::as_str).chain([cages, arrows]) {
        for seed in 0..6 {
            let file = generate(&format!("{SQUARE}{rule}"), (seed, false)).unwrap().unwrap();
            assert!(!file.contains('?') && solutions(&file) == 1, "{file}");
        }
    }
}

#[test]
fn a_failure_to_place_the_numbers_is_not_reported_as_no_solution() {
    let keys = "board = '10x10'\nfill = true\n[[piece]]\nshape = '5x5:any'\nsizes = '?'";
    assert!(generate(keys, (1, false)).unwrap_err().contains("no clues were found"));
}
