//! What must hold for any text, reader by reader. The property tests and the fuzz targets share these.

use dlx::Workload;
use dlx::text::{Diagnostic, Document};
use dlx_chessboard::{Amount, Board, BoardFormat, Cell, Lattice, Piece, Placement, Weights};
use dlx_puzzles::{Error, Kind, Puzzle, SudokuFormat};

/// Models of boards up to this many cells are built too.
const SMALL: usize = 40;

const LATTICES: [Lattice; 4] = [Lattice::Square, Lattice::Hex, Lattice::Triangle, Lattice::Sphere];

/// The span, the line and the column of a diagnostic all name one place in the text.
fn assert_placed(text: &str, diagnostic: &Diagnostic) {
    let span = diagnostic.span();
    assert!(text.get(span.clone()).is_some(), "{diagnostic}");
    let before = text[..span.start].replace("\r\n", "\n");
    let lines: Vec<_> = before.split(['\n', '\r']).collect();
    let column = lines[lines.len() - 1].trim_start_matches('\u{feff}').chars().count() + 1;
    assert_eq!((diagnostic.line(), diagnostic.column()), (lines.len(), column), "{diagnostic}");
}

fn accepted<T>(text: &str, outcome: Result<T, Diagnostic>) -> Option<T> {
    outcome.inspect_err(|error| assert_placed(text, error)).ok()
}

fn export(document: &Document) -> String {
    let mut text = Vec::new();
    dlx::text::write(document.problem(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn assert_exportable(text: &str, outcome: Result<Document, Diagnostic>) {
    let Some(document) = accepted(text, outcome) else { return };
    document.warnings().iter().for_each(|warning| assert_placed(text, warning));
    let exported = export(&document);
    let reread = dlx::text::read(&exported).unwrap();
    // The copy needs no comments, and lacks the options that a bound of 0 has ruled out.
    let lines: Vec<_> = exported.lines().filter(|line| !line.starts_with('|')).collect();
    let problem = reread.problem();
    let kept = [0].into_iter().chain(problem.options().map(|option| *problem.payload(option)));
    let copy = export(&reread);
    assert!(kept.map(|number| lines[number]).eq(copy.lines()), "{exported}\n{copy}");
}

fn assert_buildable(puzzle: &Puzzle) {
    let board = puzzle.board();
    if board.rows() * board.columns() * board.layers() <= SMALL && puzzle.names().len() <= 12 {
        let limits = dlx::Limits::default().threads(1).node_limit(50);
        let puzzle = match puzzle.with_most_copies(&limits) {
            Err(Error::Board(dlx_chessboard::Error::Search(_))) => return,
            resolved => resolved.unwrap(),
        };
        let problem = puzzle.problem().unwrap();
        assert_eq!(puzzle.letters().len(), puzzle.names().len());
        let mut search = problem.search().limits(limits);
        if let Ok(Some(_)) = search.first() {
            assert_eq!(puzzle.obstacle(), None);
        }
    }
}

pub fn dlx_text(text: &str) {
    assert_exportable(text, dlx::text::read(text));
}

pub fn matrix(text: &str) {
    assert_exportable(text, dlx::text::read_matrix(text, text.len() % 3));
}

pub fn board(text: &str) {
    for lattice in LATTICES {
        accepted(text, BoardFormat::new().lattice(lattice).read(text));
        board_on(lattice, text);
    }
}

fn board_on(lattice: Lattice, text: &str) {
    let format = BoardFormat::new().lattice(lattice).piece(&Piece::queen());
    let free = [None, Some('-'), Some('#'), Some('é')][text.len() % 4];
    let format = free.into_iter().fold(format, BoardFormat::free);
    let Some(picture) = accepted(text, format.read(text)) else { return };
    assert!(picture.placed().iter().all(|&cell| picture.board().is_free(cell)));
    assert_eq!(
        format.read(&format!("\u{feff}\r\n{text} \r\n")).is_ok(),
        !text.starts_with('\u{feff}')
    );
}

pub fn weights(text: &str) {
    for size in ["1", "2x3", "1x2x2"] {
        accepted(text, Weights::read(text, &size.parse().unwrap()));
    }
}

pub fn judge(text: &str) {
    let Some(cases) = accepted(text, dlx_chessboard::read_judge(text)) else { return };
    let free: usize = cases.iter().map(|case| case.board().free_count()).sum();
    assert!(free == text.matches('#').count() || text.contains("-1"));
}

pub fn sudoku(text: &str) {
    let new = SudokuFormat::new;
    let format = &[new(), new(), new().size(16), new().boxes(3, 2)][text.len() % 4];
    let Some(file) = accepted(text, format.read(text)) else { return };
    file.warnings().iter().for_each(|warning| assert_placed(text, warning));
    assert!(file.lines.len() == file.puzzles().len() && file.lines.is_sorted());
    let sudoku = &file.puzzles()[0];
    assert_eq!(sudoku.values().len(), sudoku.size().pow(2));
    assert!(sudoku.obstacle().is_none() || sudoku.problem().options().len() == 0);
    assert!(!sudoku.to_string().contains('?'));
}

pub fn puzzle(text: &str) {
    accepted(text, Puzzle::read(text)).iter().for_each(assert_buildable);
}

/// An address or a nonogram. The text is tried as it is, and as what follows the host of an address.
pub fn exchange(text: &str) {
    for text in [text, &format!("https://puzz.link/p?{text}")] {
        if let Some(file) = accepted(text, dlx_puzzles::to_puzzle_file(text)).flatten() {
            assert!(!file.contains("{{"), "{file}");
            assert_eq!(dlx_puzzles::to_puzzle_file(&file), Ok(None));
            puzzle(&file);
        }
    }
}

/// The text as a pattern under `match` and under `avoid`.
pub fn pattern(text: &str) {
    let start = "version = 1\nboard = '2x4'\nregions = '''\nAABB\nACCB'''\n\
                 [[piece]]\nname = ['a', 'b', '1']\ncount = 'any'\n[[rule]]\nover = 'rows'";
    for key in ["match", "avoid"] {
        puzzle(&format!("{start}\n{key} = '''{text}'''"));
    }
}

/// Pieces, cells, sizes, amounts and shapes, as the command line takes them.
pub fn arguments(text: &str) {
    let board: Board = "3x4".parse().unwrap();
    if let Ok(piece) = text.parse::<Piece>() {
        assert_eq!(piece.to_string().parse(), Ok(piece.clone()));
        Placement::new(board.clone(), piece).torus(true).problem().unwrap();
    }
    if let Ok(cell) = text.parse::<Cell>() {
        assert_eq!(cell.to_string().parse(), Ok(cell));
        assert_eq!(Puzzle::new(board.clone()).require(cell).is_ok(), board.contains(cell));
    }
    if let Ok(size) = text.parse::<Board>() {
        assert!(size.contains(Cell::new(0, 0)));
    }
    if let Ok(amount @ Amount::Exactly(_)) = text.parse() {
        Placement::new(board.clone(), Piece::king()).amount(amount).problem().unwrap();
    }
    for lattice in LATTICES {
        assert!(Board::on(lattice, text).iter().all(|named| named.free_count() > 0));
        if let Ok(kinds) = Kind::parse_sets(&[text], &[], lattice) {
            let mut puzzle = Puzzle::new(Board::on(lattice, "3x4").unwrap()).fill(true);
            kinds.into_iter().for_each(|kind| puzzle.add(kind).unwrap());
            assert_buildable(&puzzle);
        }
    }
}

/// The stored form of a count's progress, as in checkpoints and shards.
pub fn workload(text: &str) {
    if let Ok(workload) = serde_json::from_str::<Workload>(text) {
        let stored = serde_json::to_string(&workload).unwrap();
        let copy: Workload = serde_json::from_str(&stored).unwrap();
        assert_eq!(serde_json::to_string(&copy).unwrap(), stored);
    }
}
