//! Pencil marks: their layouts, and their effect against a filter over the solutions without them.

use dlx_puzzles::{Entry, Run, Sudoku, SudokuFormat};
use fastrand::Rng;

const GIVENS: &str =
    "000000000000000000000000000234567891567891234891234567345678912678912345912345678";

fn read(text: &str) -> Sudoku {
    let file = SudokuFormat::new().read(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!((file.puzzles().len(), file.warnings()), (1, &[][..]), "{text}");
    file.puzzles()[0].clone()
}

/// A word for each cell. An empty cell keeps about this share of its candidates, and at least two.
fn candidates(kept: f32, rng: &mut Rng) -> Vec<String> {
    let mut word = || loop {
        let word = String::from_iter(('1'..='9').filter(|_| rng.f32() < kept));
        if word.len() > 1 {
            return word;
        }
    };
    GIVENS.chars().map(|given| if given == '0' { word() } else { given.into() }).collect()
}

fn rows(cells: &[String], separator: &str) -> String {
    cells.chunks(9).map(|row| row.join(separator) + "\n").collect()
}

fn in_place(words: &[String], absent: char) -> Vec<String> {
    let group =
        |word: &String| ('1'..='9').map(|of| if word.contains(of) { of } else { absent }).collect();
    words.iter().map(group).collect()
}

#[test]
fn every_layout_has_the_same_candidates() {
    let mut words = candidates(0.4, &mut Rng::with_seed(1));
    words[9..18].fill("123456789".into());
    let solved = GIVENS.replace(&GIVENS[..27], "123456789456789123789123456");
    for words in [words, solved.chars().map(String::from).collect()] {
        let padded = Vec::from_iter(words.iter().map(|word| format!("{word:.<9}")));
        let boxed = |row: &[String]| {
            format!("| {} |\n", Vec::from_iter(row.chunks(3).map(|of| of.join("  "))).join(" | "))
        };
        let drawn = String::from_iter(words.chunks(9).map(boxed));
        let mut texts = vec![
            rows(&words, " "),
            rows(&words, ",").replace('\n', "\r\n"),
            words.join(" "),
            format!(".-----.-----.\n{drawn}'-----'-----'\n"),
            rows(&in_place(&words, '.'), ""),
            rows(&in_place(&words, '.'), " "),
            rows(&in_place(&words, '0'), ""),
            in_place(&words, '.').concat(),
        ];
        texts.extend((words[9].len() > 1).then(|| rows(&padded, "")));
        for text in texts {
            let sudoku = read(&text);
            let word = |cell| String::from_iter(sudoku.candidates(cell).map(|of| of.to_string()));
            assert_eq!(Vec::from_iter((0..81).map(word)), words, "{text}");
        }
    }
}

#[test]
fn other_layouts_are_refused_with_their_cause() {
    let words = candidates(0.4, &mut Rng::with_seed(2));
    let groups = in_place(&words, '.');
    let bits = rows(&groups, "").replace(char::is_numeric, "1").replace('.', "0");
    for (text, cause) in [
        (groups.join("\n"), "pencil marks in another layout"),
        (bits, "not the candidates of one cell"),
        (rows(&groups[..72], ""), "only 8 of its 9 rows"),
        (rows(&words, " ").replacen(&words[0], "77", 1), "`77` is not a cell"),
        (rows(&words, " ").replacen(&words[0], ".", 1), "`.` is not a list of candidates"),
        (GIVENS.repeat(9), "not the candidates of one cell"),
        ("1 234 24 35\n".repeat(4), "not a value of a 4×4"),
    ] {
        let error = SudokuFormat::new().read(&text).unwrap_err();
        assert!(error.message().contains(cause), "{error}\n{text}");
    }
}

#[test]
fn the_model_the_shortcut_and_the_reasons_honour_the_candidates() {
    let plain = read(GIVENS);
    let solutions = |sudoku: &Sudoku, found: Vec<Vec<Entry>>| {
        let mut grids = Vec::from_iter(found.into_iter().map(|of| sudoku.with(of).to_string()));
        grids.sort_unstable();
        grids
    };
    let all = solutions(&plain, plain.solutions_by_shortcut(usize::MAX).unwrap());
    let (mut rng, mut outcomes) = (Rng::with_seed(3), [0; 2]);
    for _ in 0..30 {
        let words = candidates(0.8, &mut rng);
        let (sudoku, mut expected) = (read(&rows(&words, " ")), all.clone());
        expected.retain(|grid| grid.chars().zip(&words).all(|(value, word)| word.contains(value)));
        let problem = sudoku.problem();
        let listed = problem.solutions().map(|of| of.payloads().copied().collect()).collect();
        assert_eq!(solutions(&sudoku, listed), expected);
        assert_eq!(solutions(&sudoku, sudoku.solutions_by_shortcut(usize::MAX).unwrap()), expected);
        let reason = sudoku
            .why(dlx::Engine::Auto, &mut Run::new(&Default::default(), &mut Default::default()));
        let names_candidates = reason.unwrap().map(|of| of.iter().any(|of| of.starts_with("no ")));
        assert_eq!(names_candidates, expected.is_empty().then_some(true));
        outcomes[usize::from(expected.is_empty())] += 1;
    }
    assert!(outcomes.iter().all(|&cases| cases > 3), "{outcomes:?}");
}
