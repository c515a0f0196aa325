//! The readers, on files as people save them.

use dlx::Limits;
use dlx::text::Diagnostic;
use dlx_chessboard::{Amount, Board, BoardFormat, Cell, Move, Piece, Weights, read_judge};

fn read(text: &str) -> Board {
    BoardFormat::new()
        .read(text)
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
        .board()
        .clone()
}

fn assert_fault(error: Diagnostic, (line, column): (usize, usize), cause: &str) {
    assert_eq!((error.line(), error.column()), (line, column), "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn every_way_to_save_a_board_gives_the_same_one() {
    let mut clean = Board::new(2, 3).unwrap();
    clean.block(Cell::new(0, 1)).unwrap();
    for text in [
        ".X.\n...\n",
        ".x.\n...",
        "\u{feff}.*.\r\n...\r\n",
        ".X.\r...\r",
        "\n\n  .X.  \n\n  ...\t\n\n",
        "2 3\n1 0 1\n1 1 1\n",
        "2x3\n101\n111\n",
        "2,3,\n1,0,1\n,,\n1,1,1\n",
        "1;0;1;\n1;1;1;\n",
        ",1,0,1\n,1,1,1\n",
        "\"1\", \"0\", \"1\"\n\"1\", \"1\", \"1\"\n",
        "1\t0\t1\n1\t1\t1\n",
        ".X.\n...\n---\n",
        "2 x 3\n\t.X.\n...\t\n",
        "1.0,0.0,1.0\n1E+00,1.00e+00,1.0\n",
    ] {
        assert_eq!(read(text), clean, "{text:?}");
    }
}

#[test]
fn a_first_line_is_a_size_only_if_it_matches() {
    let sides = |text: &str| (read(text).rows(), read(text).columns(), read(text).layers());
    assert_eq!(sides("1\n1"), (1, 1, 1));
    assert_eq!(sides("1"), (1, 1, 1));
    assert_eq!(sides("1\n1\n0"), (3, 1, 1));
    assert_eq!(sides("1 1\n1 1"), (2, 2, 1));
    assert_eq!(sides("10\n01"), (2, 2, 1));
    assert_eq!(sides(&format!("10\n{}", "1111111110\n".repeat(10))), (10, 10, 1));
    assert_eq!(sides("1 2 3\n..\n---\n.X\n---\n.."), (1, 2, 3));
}

#[test]
fn faults_have_a_place_and_a_cause() {
    for (text, place, cause) in [
        ("", (1, 1), "no rows"),
        ("8\n", (1, 1), "no rows follow"),
        ("...\n..\n", (2, 3), "2 cells, but the first has 3"),
        ("111\n11\n111\n", (2, 3), "2 cells, but the first has 3"),
        ("..\r\n\r\n. . .\r\n", (3, 5), "3 cells"),
        ("...\n.é?\n", (2, 2), "`é`"),
        ("3\n...\n.?.\n...\n", (3, 2), "`?`"),
        ("My board\n...\n", (1, 1), "title"),
        ("# board\n...\n", (1, 3), "title"),
        ("..\n.#\n", (2, 2), "free `#` or free `.`"),
        ("3\n...\n...\n", (1, 1), "says 3x3, but the rows below it make 2x3"),
        ("10\n1111111111\n1111111111\n", (1, 1), "says 10x10"),
        ("1,,1\n1,1,\n", (1, 2), "empty"),
        ("1,1,\n,1,1\n", (2, 1), "empty"),
        (",,X\n,,\n,X,\n", (3, 1), "empty"),
        (",X,\n,,\n,X,\n", (1, 1), "empty"),
        ("\tX\t\nX\t\t\n", (2, 1), "empty"),
        ("1;1\n;\n1;1\n", (2, 1), "empty"),
        ("1,0;0,0\n1,0;1,0\n", (1, 4), "comma inside a number"),
        ("5000 5000\n..\n", (1, 1), "limit"),
        ("1,1,1\n10,1\n", (2, 1), "stand together"),
        ("..\n..\n---\n..\n", (4, 1), "layer 2 has 1 rows"),
        ("Q.\n..\n", (1, 1), "`Q`"),
    ] {
        assert_fault(BoardFormat::new().read(text).expect_err(text), place, cause);
    }
}

#[test]
fn the_free_mark_can_be_chosen() {
    let with_free = |mark, text| BoardFormat::new().free(mark).read(text).unwrap().board().clone();
    for (mark, text) in [
        ('#', "#.\n##"),
        ('.', ".#\n.."),
        ('0', "0 1\n0 0"),
        ('o', "O.\noo"),
        ('x', "X.\nxx"),
        ('-', "-#\n--"),
    ] {
        assert_eq!(with_free(mark, text), read(".X\n.."), "{text:?}");
    }
    assert_eq!(with_free('-', "---\n-#-\n---"), read("...\n.X.\n..."));
}

#[test]
fn the_letter_of_the_piece_places_it() {
    let picture = BoardFormat::new().piece(&Piece::queen()).read(".Q\nX.\n---\n..\nq.").unwrap();
    assert_eq!(picture.placed(), [Cell::new(0, 1), Cell::new(1, 0).on_layer(1)]);
    assert_eq!(picture.board().free_count(), 7);
}

#[test]
fn sizes_are_read_and_limited() {
    assert_eq!("6X10".parse(), Board::new(6, 10));
    assert_eq!("3x4x5".parse(), Board::with_layers(3, 4, 5));
    assert_eq!("0".parse::<Board>(), Err(dlx_grid::Error::EmptyBoard));
    assert!("4096".parse::<Board>().is_ok());
    for huge in ["4097", "99999999999999999999999", "4294967296x4294967296"] {
        assert_eq!(huge.parse::<Board>(), Err(dlx_grid::Error::BoardTooLarge));
    }
    for other in ["", "board.txt", "3x", "-3", "1x2x3x4"] {
        assert!(matches!(other.parse::<Board>(), Err(dlx_grid::Error::Syntax { .. })), "{other}");
    }
}

#[test]
fn pieces_cells_and_amounts_are_read() {
    assert_eq!(" Knights".parse(), Ok(Piece::knight()));
    let piece: Piece = "LEAP:2,1 + ride:1,0".parse().unwrap();
    assert_eq!(Piece::new([Move::ride(0, 1), Move::leap(1, 2)]), Ok(piece.clone()));
    assert_eq!(piece.to_string().parse(), Ok(piece));
    for bad in ["", "pawn", "leap:0,0", "ride:1", "hop:1,2", "rook+"] {
        assert!(bad.parse::<Piece>().is_err(), "{bad}");
    }
    for bad in ["0,1", "1", "1,2,3,4", "a,b"] {
        assert!(bad.parse::<Cell>().is_err(), "{bad}");
    }
    assert_eq!(["MAX", "3"].map(str::parse), [Ok(Amount::Max), Ok(Amount::Exactly(3))]);
}

#[test]
fn judge_files_are_read() {
    let counts = |text| -> Vec<String> {
        read_judge(text)
            .unwrap()
            .iter()
            .map(|case| case.count(&Limits::default()).unwrap().value().to_string())
            .collect()
    };
    assert_eq!(counts("2 1\n#.\n.#\n4 4\n...#\n..#.\n.#..\n#...\n-1 -1\n"), ["2", "1"]);
    assert_eq!(counts("\u{feff}2 2 \r\n\r\n# #\r\n# #"), ["2"]);
    for (text, place, cause) in [
        ("Cases\n1 1\n#", (1, 1), "title"),
        ("2 1\n#.\n", (1, 1), "ends after 1"),
        ("2 1\n#.\n-1 -1", (3, 1), "expected a row"),
        ("2 1\n#.\n#\n", (3, 2), "n is 2"),
        ("1 1\n#\n#\n", (3, 1), "exactly n rows"),
        ("99999 1\n", (1, 1), "limit"),
        (&"1 1\n#\n".repeat(1_000_001), (2_000_001, 1), "limit of 1000000 cases"),
    ] {
        assert_fault(read_judge(text).expect_err(text), place, cause);
    }
}

#[test]
fn weights_must_fit_the_board() {
    let board = Board::new(2, 2).unwrap();
    assert_eq!(
        Weights::read("1.0;2.0e1\r\n\r\n3;4", &board),
        Ok(Weights::read("1 20\n3 4\n", &board).unwrap())
    );
    for (text, place, cause) in [
        ("1 2\n3 -4", (2, 3), "whole number"),
        ("1 2\n3 4.000", (2, 3), "whole number"),
        ("1 2\n3 1.23E+11", (2, 3), "whole number"),
        ("2\n1 2\n3 4", (1, 2), "no size line"),
        ("1 2\n", (1, 4), "have 1 rows"),
        ("1 2\n3 4\n5 6", (3, 1), "only 2 rows"),
        ("1,,2\n3,4", (1, 2), "empty"),
    ] {
        assert_fault(Weights::read(text, &board).expect_err(text), place, cause);
    }
}
