//! Sudoku against plain backtracking, and its reader against the ways in which people write one.

use dlx_puzzles::{Run, Sudoku, SudokuFormat};
use fastrand::Rng;

fn fits(values: &[u8], (rows, columns): (usize, usize), at: usize, value: u8) -> bool {
    let size = rows * columns;
    let units =
        |cell: usize| (cell / size, cell % size, (cell / size / rows, cell % size / columns));
    let sees = |other| {
        units(other).0 == units(at).0
            || units(other).1 == units(at).1
            || units(other).2 == units(at).2
    };
    (0..values.len()).all(|other| other == at || values[other] != value || !sees(other))
}

fn backtrack(values: &mut [u8], sides: (usize, usize), found: &mut Vec<Vec<u8>>) {
    let Some(at) = values.iter().position(|&value| value == 0) else {
        return found.push(values.to_vec());
    };
    for value in 1..=(sides.0 * sides.1) as u8 {
        if fits(values, sides, at, value) {
            values[at] = value;
            backtrack(values, sides, found);
            values[at] = 0;
        }
    }
}

/// A regular solution, with about this share of its cells kept.
fn planted((rows, columns): (usize, usize), kept: f32, rng: &mut Rng) -> Vec<u8> {
    let size = rows * columns;
    let value =
        |cell: usize| ((cell / size % rows * columns + cell / size / rows + cell) % size + 1) as u8;
    (0..size * size).map(|cell| if rng.f32() < kept { value(cell) } else { 0 }).collect()
}

#[test]
fn solutions_and_clashes_agree_with_backtracking() {
    let (mut rng, mut outcomes) = (Rng::with_seed(5), [0; 3]);
    for _ in 0..300 {
        let (sides, kept) = rng
            .choice([((2, 2), 0.2), ((2, 3), 0.4), ((3, 2), 0.4), ((3, 3), 0.55), ((1, 4), 0.3)])
            .unwrap();
        let mut values = planted(sides, kept, &mut rng);
        if rng.u8(..3) == 0 {
            let at = rng.usize(..values.len());
            values[at] = rng.u8(1..=4);
        }
        let sudoku = Sudoku::new(sides.0, sides.1, values.clone()).unwrap();
        let is_sound =
            (0..values.len()).all(|at| values[at] == 0 || fits(&values, sides, at, values[at]));
        assert_eq!(sudoku.obstacle().is_none(), is_sound, "{sudoku}");
        let mut expected = Vec::new();
        if is_sound {
            backtrack(&mut values, sides, &mut expected);
        }
        let problem = sudoku.problem();
        let mut found: Vec<_> = problem
            .solutions()
            .map(|found| sudoku.with(found.payloads().copied()).values().to_vec())
            .collect();
        found.sort_unstable();
        assert_eq!(found, expected, "{sudoku}");
        assert_eq!(
            problem.search().symmetries(sudoku.symmetries(&problem)).count().unwrap(),
            found.len() as u64
        );
        if sides == (3, 3) {
            let quick = sudoku.solutions_by_shortcut(usize::MAX).unwrap().into_iter();
            let mut quick: Vec<_> =
                quick.map(|entries| sudoku.with(entries).values().to_vec()).collect();
            quick.sort_unstable();
            assert_eq!(quick, expected, "{sudoku}");
        }
        outcomes[found.len().min(2)] += 1;
    }
    assert!(outcomes.iter().all(|&cases| cases > 30), "{outcomes:?}");
}

#[test]
fn the_shortcut_agrees_with_the_model_where_it_must_guess() {
    let (mut rng, mut counts) = (Rng::with_seed(5), Vec::new());
    for _ in 0..200 {
        let mut values = planted((3, 3), 0.38, &mut rng);
        values[rng.usize(..81)] = rng.u8(..=9);
        let sudoku = Sudoku::new(3, 3, values).unwrap();
        let Some(found) = sudoku.solutions_by_shortcut(usize::MAX) else { continue };
        assert_eq!(sudoku.problem().count(), found.len() as u64, "{sudoku}");
        assert_eq!(sudoku.solutions_by_shortcut(2).unwrap(), found[..found.len().min(2)]);
        counts.push(found.len());
    }
    assert!(counts.contains(&0) && counts.iter().filter(|&&count| count > 20).count() > 30);
    assert_eq!(Sudoku::new(3, 3, vec![0; 81]).unwrap().solutions_by_shortcut(usize::MAX), None);
}

fn read(text: &str) -> Vec<Vec<u8>> {
    let file = SudokuFormat::new().read(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    file.puzzles().iter().map(|puzzle| puzzle.values().to_vec()).collect()
}

#[test]
fn every_layout_reads_the_same() {
    let mut values = planted((3, 3), 0.4, &mut Rng::with_seed(1));
    values[36..45].fill(0);
    let write = |empty: &str, [start, cells, boxes, end, rule]: [&str; 5]| {
        let cell = |&value: &u8| if value == 0 { empty.into() } else { value.to_string() };
        let three = |values: &[u8]| values.iter().map(cell).collect::<Vec<_>>().join(cells);
        let row = |row: &[u8]| {
            format!("{start}{}{end}", row.chunks(3).map(three).collect::<Vec<_>>().join(boxes))
        };
        values
            .chunks(27)
            .map(|band| band.chunks(9).map(row).collect::<String>())
            .collect::<Vec<_>>()
            .join(rule)
    };
    let layouts = [
        ["", "", "", "", ""],
        ["", " ", " ", " ", ""],
        ["", "", "", "\r\n", ""],
        ["", "", " ", "\r", "\r"],
        ["", " ", " | ", "  \n", "------+-------+------\n"],
        ["|", "", "|", "|\n", "-------------\n"],
        ["", "", "!", "\n", "---+---+---\n"],
        ["│ ", " ", " │ ", " │\n", "├───────┼───────┼───────┤\n"],
        ["", ",", ",", "\n", ",,,,,,,,\n"],
        ["\"", "\";\"", "\";\"", "\"\n", ""],
        ["  [", ", ", ", ", "], # a row\n", ""],
    ];
    for empty in [".", "0", "-", "_", "*"] {
        for layout in layouts {
            let text = write(empty, layout);
            assert_eq!(
                read(&format!("\u{feff}Grid 01\n{text}\n\nGrid 02\n{text}")),
                [values.clone(), values.clone()],
                "{text}"
            );
        }
    }
    for layout in [
        ["│ ", " │ ", " │ ", " │\n", "├───┼───┤\n"],
        ["|", "|", "||", "|\r\n", "-----\n"],
        ["| ", " ", " | ", " |\n", "+-------+\n"],
        ["", " ", " | ", "\n", "------+-------+------\n"],
        ["", "", "!", "\n", "---!---!---\n"],
    ] {
        let text = write(" ", layout);
        for text in [text.lines().map(|line| line.trim_end().to_owned() + "\n").collect(), text] {
            assert_eq!(
                read(&format!("Easy\n{text}\n{text}")),
                [values.clone(), values.clone()],
                "{text}"
            );
        }
    }
    for delimiter in [",", ";", "\t"] {
        assert_eq!(read(&write("", ["", delimiter, delimiter, "\n", ""])), [values.clone()]);
        assert_eq!(
            read(&write("", ["", delimiter, delimiter, &format!("{delimiter}\n"), ""])),
            [values.clone()]
        );
    }
    for (empty, fraction) in [("0.0", ".0"), ("", ".0"), ("0E+00", "E+00"), ("0", ".000e+00")] {
        let cell =
            |&value: &u8| if value == 0 { empty.into() } else { format!("{value}{fraction}") };
        let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n";
        let grid: String = values.chunks(9).map(row).collect();
        for title in ["", "Sudoku Number,,,\n", "Судоку\ncol1,col2,col3\n"] {
            assert_eq!(read(&format!("{title}{grid}")), [values.clone()], "{title}{grid}");
        }
    }
    assert_eq!(read("Easy,,,\n,,,\n1,,,\n,,2,\n,3,,\n,,,4\n,,,\n"), read("1.....2..3.....4"));
}

#[test]
fn large_grids_are_read_and_written_in_their_own_symbols() {
    for (side, symbols) in [
        (4, "123456789ABCDEFG"),
        (4, "0123456789ABCDEF"),
        (4, "ABCDEFGHIJKLMNOP"),
        (5, "123456789ABCDEFGHIJKLMNOP"),
    ] {
        let (size, values) = (side * side, planted((side, side), 0.7, &mut Rng::with_seed(2)));
        let line: Vec<u8> = values
            .iter()
            .map(|&value| format!(".{symbols}").as_bytes()[usize::from(value)])
            .collect();
        let grid = String::from_utf8(line.chunks(size).collect::<Vec<_>>().join(&b'\n')).unwrap();
        let row =
            |row: &[u8]| row.iter().map(|value| format!("{value:3}")).collect::<String>() + "\n";
        for text in [
            grid.clone(),
            grid.to_lowercase(),
            grid.replace('\n', ""),
            values.chunks(size).map(row).collect(),
        ] {
            assert_eq!(read(&text), std::slice::from_ref(&values), "{text}");
        }
        assert_eq!(
            SudokuFormat::new().read(&grid).unwrap().puzzles()[0].to_string().as_bytes(),
            line
        );
    }
}

#[test]
fn two_readings_need_an_option() {
    let (sixteen, six) = ("1...............\n".repeat(16), format!("12{}", ".".repeat(34)));
    let error = SudokuFormat::new().read(&sixteen).unwrap_err();
    assert_eq!(error.suggestions(), [("size", "4".into()), ("size", "16".into())]);
    for (size, puzzles) in [(4, 16), (16, 1)] {
        assert_eq!(SudokuFormat::new().size(size).read(&sixteen).unwrap().puzzles().len(), puzzles);
    }
    let error = SudokuFormat::new().read(&six).unwrap_err();
    assert_eq!(error.suggestions(), [("box", "2x3".into()), ("box", "3x2".into())]);
    assert_eq!(
        SudokuFormat::new().boxes(3, 2).read(&six).unwrap().puzzles()[0].box_sides(),
        (3, 2)
    );
    assert_eq!(
        SudokuFormat::new().read(&"1.|..|..\n".repeat(6)).unwrap().puzzles()[0].box_sides(),
        (3, 2)
    );
}

#[test]
fn oblong_boxes_are_wide_only_if_all_the_puzzles_agree() {
    let (wide, either) = (format!("{:.<36}\n", "1............1"), format!("{:.<36}\n", "12"));
    let drawn = |row: &str| format!("{row}\n").repeat(6);
    let sides = |text: String| {
        let file = SudokuFormat::new().read(&text).map_err(|error| error.line());
        file.map(|file| Vec::from_iter(file.puzzles().iter().map(Sudoku::box_sides)))
    };
    assert_eq!(sides(wide.repeat(2)), Ok(vec![(2, 3); 2]));
    assert_eq!(sides(format!("{either}{wide}")), Err(1));
    assert_eq!(sides(format!("{wide}{either}")), Err(2));
    assert_eq!(sides(drawn("...|...") + &either), Ok(vec![(2, 3); 2]));
    assert_eq!(sides(drawn("..|..|..") + &wide), Err(7));
    assert_eq!(sides(drawn(".|.||.|.||.|.")), Ok(vec![(3, 2)]));
}

#[test]
fn the_givens_in_a_reason_conflict_and_none_can_go() {
    let has_solution = |values: &[u8], sides| {
        let mut found = Vec::new();
        if (0..values.len()).all(|at| values[at] == 0 || fits(values, sides, at, values[at])) {
            backtrack(&mut values.to_vec(), sides, &mut found);
        }
        !found.is_empty()
    };
    let (mut rng, mut long) = (Rng::with_seed(5), 0);
    for _ in 0..150 {
        let sides = rng.choice([(2, 2), (1, 4)]).unwrap();
        let mut values = planted(sides, 0.35, &mut rng);
        values[rng.usize(..16)] = rng.u8(1..=4);
        let sudoku = Sudoku::new(sides.0, sides.1, values.clone()).unwrap();
        let reason = sudoku
            .why(dlx::Engine::Auto, &mut Run::new(&Default::default(), &mut Default::default()))
            .unwrap();
        assert_eq!(reason.is_none(), has_solution(&values, sides), "{sudoku}");
        let Some(reason) = reason else { continue };
        let line = |at: usize| format!("{} on {},{}", values[at], at / 4 + 1, at % 4 + 1);
        let named: Vec<_> = (0..16).filter(|&at| reason.contains(&line(at))).collect();
        assert_eq!(Vec::from_iter(named.iter().map(|&at| line(at))), reason);
        for left_out in named.iter().map(Some).chain([None]) {
            let is_kept = |at| named.contains(&at) && Some(&at) != left_out;
            let kept: Vec<_> = (0..16).map(|at| if is_kept(at) { values[at] } else { 0 }).collect();
            assert_eq!(has_solution(&kept, sides), left_out.is_some(), "{sudoku} {reason:?}");
        }
        long += usize::from(reason.len() > 2);
    }
    assert!(long > 5, "{long}");
}

#[test]
fn a_generated_sudoku_is_unique_and_minimal_and_repeats_by_its_seed() {
    let (limits, mut rng) = (dlx::Limits::default().threads(1), Rng::with_seed(6));
    for (sides, kept) in [((2, 2), 0.0), ((2, 3), 0.0), ((3, 2), 0.1), ((3, 3), 0.0), ((3, 3), 0.2)]
    {
        let sudoku = |values: &[u8]| Sudoku::new(sides.0, sides.1, values.to_vec()).unwrap();
        let uniqueness = |values: &[u8]| sudoku(values).problem().search().uniqueness().unwrap();
        let own = planted(sides, kept, &mut rng);
        let generate = |seed| sudoku(&own).generate(seed, &limits).unwrap().unwrap();
        for seed in 0..4 {
            let mut values = generate(seed).values().to_vec();
            assert_eq!(generate(seed).values(), values);
            assert_ne!(generate(seed + 1).values(), values);
            assert_eq!(uniqueness(&values), dlx::Uniqueness::Unique);
            for at in 0..values.len() {
                let given = std::mem::take(&mut values[at]);
                if own[at] != 0 {
                    assert_eq!(given, own[at]);
                } else if given != 0 {
                    assert_eq!(uniqueness(&values), dlx::Uniqueness::Multiple);
                }
                values[at] = given;
            }
        }
    }
    assert!(Sudoku::new(2, 2, vec![1; 16]).unwrap().generate(0, &limits).unwrap().is_none());
}
