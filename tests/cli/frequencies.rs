//! `--frequencies`, against tallies of listings.

use serde_json::{Value, json};

use crate::harness::{dlx, piped};

/// Checks the JSON and the text of each method. `has` says whether a solution has an option.
#[track_caller]
fn check_against_listing(input: &str, problem: &str, has: impl Fn(&Value, &Value) -> bool) {
    let solutions = piped(input, &format!("{problem} --all --json")).objects();
    assert!(solutions.len() > 1, "{problem}");
    for method in ["", "--enumerate", "--engine links", "--engine bitset", "--engine sweep"] {
        let ask = format!("{problem} --frequencies {method}");
        let answer = piped(input, &format!("{ask} --json")).objects().remove(0);
        assert_eq!(answer["count"], solutions.len().to_string(), "{ask}");
        assert_eq!(answer["k"], solutions[0]["k"], "{ask}");
        let (options, counts) = (array(&answer["options"]), array(&answer["frequencies"]));
        assert!(!options.is_empty() && options.len() == counts.len(), "{ask}");
        for (option, count) in options.iter().zip(counts).filter(|(option, _)| !option.is_null()) {
            let tally = solutions.iter().filter(|solution| has(solution, option)).count();
            assert_eq!(*count, tally.to_string(), "{ask}: {option}");
        }
        let text = piped(input, &ask);
        let numbers = text.success().split_whitespace().filter(|word| !["X", "---"].contains(word));
        assert_eq!(*counts, numbers.collect::<Vec<_>>(), "{ask}");
    }
}

fn array(value: &Value) -> &Vec<Value> {
    value.as_array().unwrap()
}

const SUDOKU: &str = "1.....2.........";
/// Its model has options that place no piece.
const WITH_QUOTAS: &str = "version = 1\nboard = 4\n[[piece]]\nshape = 'domino'\ncount = 'any'\nper_row = 3\nper_column = 3";

#[test]
fn cells_are_tallied() {
    for problem in [
        "queens 7",
        "queens 6 -k 4 --require 1,2 --forbid 3,3 --walls",
        "place king 3x5 -k any --forbid 1,1",
        "place knight 3x4 -k max",
        "place queen 4x5 -k min --dominate --allow-attacks",
        "place rook 2x3x2 -k 3 --forbid 1,2,2",
        "place bishop 4 --torus -k 3",
    ] {
        check_against_listing("", problem, |solution, cell| {
            array(&solution["cells"]).contains(cell)
        });
    }
}

#[test]
fn pieces_and_entries_are_tallied() {
    let has_piece = |solution: &Value, piece: &Value| array(&solution["pieces"]).contains(piece);
    for problem in [
        "tile 3x4 domino:any L3:any",
        "tile 2x2x3 domino:any",
        "tile 4x3 L3:max --allow-gaps --forbid 1,1",
    ] {
        check_against_listing("", problem, has_piece);
    }
    check_against_listing(WITH_QUOTAS, "puzzle", has_piece);
    check_against_listing(SUDOKU, "sudoku", |solution, entry| {
        let [row, column] = [0, 1].map(|axis| entry["cell"][axis].as_u64().unwrap() as usize - 1);
        solution["grid"][row][column] == entry["value"]
    });
}

#[test]
fn the_lines_follow_the_exported_model() {
    let answer = piped(WITH_QUOTAS, "puzzle --frequencies --json").objects().remove(0);
    assert!(array(&answer["options"]).contains(&Value::Null));
    for (input, problem) in [
        ("", "tile 3x6 domino:any L3:2"),
        ("", "tile 3 domino:any"),
        (WITH_QUOTAS, "puzzle"),
        (SUDOKU, "sudoku"),
        ("1234341221434321", "sudoku"),
    ] {
        let model = piped(input, &format!("{problem} --export"));
        let expected = piped(model.success(), "solve --frequencies");
        piped(input, &format!("{problem} --frequencies")).prints(expected.success().trim_end());
    }
}

#[test]
fn skipped_options_keep_their_lines() {
    piped("a b | x\nx\na\nb\nb x\nx\na b\n", "solve --frequencies").prints("0\n2\n1\n1\n0\n1");
    piped("a | x\na\nx\n", "solve --frequencies").prints("1\n0");
    let many = format!("a | x\na\n{}", "x\n".repeat(12));
    piped(many, "solve --frequencies").prints(&format!("1{}", "\n0".repeat(12)));
    let matrix = "A title\n0 0\n1 1\n0 0\n0 0\n";
    let answer = piped(matrix, "solve --format matrix --frequencies --json").objects();
    assert_eq!(answer, [json!({"count": "1", "frequencies": ["0", "1", "0", "0"]})]);
    piped("A title\n1 1\n", "solve --format matrix --frequencies").prints("1");
}

#[test]
fn a_grid_shows_blocked_cells_and_layers() {
    dlx("place rook 1x2x2 -k 2 --forbid 1,1,2 --frequencies").prints("1 0\n---\nX 1");
}

#[test]
fn labelled_pieces_weigh_each_placement() {
    for problem in ["place king 3 -k any", "place king 3x4 -k 3", "place knight 3 -k max"] {
        let mut expected = std::collections::BTreeMap::<String, usize>::new();
        let mut total = 0;
        for solution in dlx(&format!("{problem} --all --json")).objects() {
            let labellings: usize = (1..=array(&solution["cells"]).len()).product();
            total += labellings;
            for cell in array(&solution["cells"]) {
                *expected.entry(cell.to_string()).or_default() += labellings;
            }
        }
        let answer = dlx(&format!("{problem} --distinct --frequencies --json")).objects().remove(0);
        assert_eq!(answer["count"], total.to_string());
        let counts =
            array(&answer["options"]).iter().map(|cell| expected[&cell.to_string()].to_string());
        assert_eq!(answer["frequencies"], Value::from_iter(counts), "{problem}");
    }
}

#[test]
fn the_counters_of_boards_agree_with_the_core() {
    for (problem, method) in [
        ("place rook 11 --forbid 1,2 --forbid 4,4", "complement"),
        ("place knight 4x50 -k 5 --require 2,3", "few-pieces"),
        ("place king 4x6 -k any --allow-attacks", "binomial"),
    ] {
        let expected = dlx(&format!("{problem} --frequencies --engine sweep"));
        let answer = dlx(&format!("{problem} --frequencies --stats")).says(method);
        assert!(
            !answer.stderr.contains("bitset") && !answer.stderr.contains("sweep"),
            "{answer:?}"
        );
        answer.prints(expected.success().trim_end());
    }
}

#[test]
fn no_solution_gives_zeros_and_a_stop_gives_nothing() {
    dlx("queens 2 --frequencies").prints("0 0\n0 0");
    dlx("tile 1x3 domino:any --frequencies").prints("0\n0").says("no solution");
    dlx("queens 30 --frequencies --time-limit 50ms").fails(3).says("time limit");
    dlx("queens 30 --frequencies --json --enumerate --time-limit 50ms").fails(3).says("time limit");
}

#[test]
fn senseless_flags_are_refused() {
    for flag in [
        "--count",
        "--all",
        "--limit 2",
        "--unique",
        "--sample 1",
        "--random",
        "--forced",
        "--why",
        "--export",
        "--up-to-symmetry",
        "--trace",
        "--estimate",
        "--shard 1/2",
        "--checkpoint saved.json",
        "--engine learn",
        "--engine dfs",
    ] {
        let name = flag.split(' ').next().unwrap();
        dlx(&format!("queens 4 --frequencies {flag}")).fails(2).says(name);
    }
    dlx("poly rook 4 --frequencies").fails(2).says("makes no sense for `poly`");
    dlx("solve --frequencies --cheapest").fails(2).says("`--cheapest`");
    dlx("sudoku --frequencies --grid").fails(2).says("`--grid`");
    dlx("solve --svg cover.svg").fails(2).says("without `--frequencies`");
    piped(format!("{SUDOKU}\n{SUDOKU}"), "sudoku --frequencies").fails(2).says("needs one puzzle");
}

/// The texts in the heat map, as they are written in XML, if there is one.
fn heat_map(input: &str, problem: &str) -> Option<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("heat.svg");
    let mut command = crate::harness::command(&format!("{problem} --frequencies --svg"));
    crate::harness::run(command.arg(&path), input).success();
    let svg = std::fs::read_to_string(path).ok()?;
    let content = |element: &str| element.split(['<', '>']).nth(1).unwrap().trim().to_owned();
    Some(svg.split("<text").skip(1).map(content).collect())
}

#[test]
fn a_heat_map_shows_shares_and_a_legend() {
    let texts = heat_map("", "queens 8").unwrap();
    assert_eq!(texts[..5], ["A piece is here", "4.3%", "8.7%", "17%", "20%"]);
    assert_eq!(texts[65..], ["0%", "of the solutions", "20%"]);
    assert_eq!(heat_map("", "queens 3"), None);
    // There are 2^1600 solutions, which no `f64` holds.
    let vast = heat_map("", "place king 40 -k any --allow-attacks").unwrap();
    assert_eq!(vast.last().unwrap(), "50%");
}

#[test]
fn a_puzzle_gets_the_panels_that_say_something() {
    let titles = |input, problem| {
        let mut texts = heat_map(input, problem).unwrap();
        texts.retain(|text| text.starts_with(char::is_uppercase));
        texts.join("; ")
    };
    assert_eq!(titles("", "tile 4 domino:any"), "Neighbours are in one piece");
    assert_eq!(titles("", "tile 3 monomino:2 --allow-gaps"), "The cell is covered");
    assert_eq!(
        titles("", "tile 3 domino L3 --allow-gaps"),
        "Neighbours are in one piece; The cell is covered; Piece I2; Piece L3"
    );
    assert_eq!(titles(SUDOKU, "sudoku"), "Value 1; Value 2; Value 3; Value 4");
    // The two cells at an end are one domino in two of the three tilings.
    assert_eq!(heat_map("", "tile 2x3 domino:any").unwrap().last().unwrap(), "67%");
}

#[test]
fn names_stay_text() {
    let texts = heat_map("<b>& c\u{ffff}\n<b>&\nc\u{ffff}\n", "solve").unwrap();
    assert_eq!(texts[1..5], ["100%", "1. &lt;b&gt;&amp;", "100%", "2. c\u{fffd}"]);
}
