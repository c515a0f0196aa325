//! Times each reader of the `dlx` binary on inputs of one and ten million entries, and prints a Markdown table.
//! Each run ends once its input is read: an item has no option, or there is a fault at the very end.

mod measure;

use std::fs;
use std::time::Duration;

use measure::{DLX, Stopwatch, print_header, print_row};
use tempfile::NamedTempFile;

/// A name, the arguments with `SIDE` for the root of the size, words of the right output, and the input of a size.
type Case = (&'static str, &'static str, &'static str, fn(usize) -> String);

const SOLVE: &str = "solve --count --enumerate";
const MATRIX: &str = "solve --format matrix --count --enumerate";
const BOARD: &str = "place rook - --forbid 9999,1";
const UNCOVERED: &str = "no option covers";

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("DLX text, options of ten", SOLVE, UNCOVERED, |entries| {
        let option = |number: usize| line((0..10).map(|place| format!("i{}", (number * 37 + place * 101) % 5000)));
        line((0..5001).map(|item| format!("i{item}"))) + &(0..entries / 10).map(option).collect::<String>()
    }),
    ("DLX text, one option of all the items", SOLVE, UNCOVERED, |entries| {
        let items = line((1..entries).map(|item| item.to_string()));
        format!("lone {items}{items}")
    }),
    ("DLX text, a new colour in each option", SOLVE, UNCOVERED, |entries| {
        "lone a | x\n".to_owned() + &(0..entries / 2).map(|colour| format!("a x:c{colour}\n")).collect::<String>()
    }),
    ("DLX text, every option skipped", SOLVE, "more like it", |entries| format!("a | x\n{}", "x\n".repeat(entries))),
    ("Matrix with commas, half of it 1s", MATRIX, UNCOVERED, |ones| ("1,0,".repeat(99) + "1,0\n").repeat(ones / 100)),
    ("Board, packed", BOARD, "outside", |cells| square(cells, ".")),
    ("Board with commas", BOARD, "outside", |cells| square(cells, "1,")),
    ("Weights", "poly rook SIDE --weights -", "has only", |cells| square(cells, "12 ") + "1"),
    ("Judge file, 10×10 cases", "judge", "expected `n k`", |cells| format!("10 0\n{}", square(100, "#")).repeat(cells / 100) + "#"),
    ("Sudokus, one a line", "sudoku --all", "needs one puzzle", |cells| format!("{:.<81}\n", 123).repeat(cells / 81)),
];

fn line(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ") + "\n"
}

fn square(cells: usize, cell: &str) -> String {
    (cell.repeat(cells.isqrt()) + "\n").repeat(cells.isqrt())
}

fn main() {
    let stopwatch = Stopwatch { threads: 1, timeout: Duration::from_secs(120) };
    print_header(&["Input", "1,000,000", "10,000,000", "Ratio"]);
    for (name, arguments, expected, input) in CASES {
        let [small, large] = [1_000_000_usize, 10_000_000].map(|size| {
            let file = NamedTempFile::new().expect("a temporary file");
            fs::write(&file, input(size)).expect("room for the input");
            let arguments = arguments.replace("SIDE", &size.isqrt().to_string());
            let words: Vec<_> = [DLX].into_iter().chain(arguments.split(' ')).collect();
            let runs = (0..3).map(|_| stopwatch.run(&words, file.path()).expect("it ends in time"));
            let fastest = runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("three runs");
            assert!(fastest.output.contains(expected), "{name}: {}", fastest.output);
            fastest.seconds
        });
        let ratio = format!("{:.0}×", large / small);
        print_row([name.to_string(), format!("{small:.2} s"), format!("{large:.2} s"), ratio]);
    }
}
