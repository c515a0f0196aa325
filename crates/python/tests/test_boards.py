"""Placements, tilings, sudokus and puzzle files."""

import codecs
import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from dlx_solver import InputError, InputWarning, Piece, Problem, place, puzzle, queens, sudoku, tile

EXAMPLES = Path(__file__).parents[3] / "examples"
KINGS = 'version = 1\nboard = 4\n[[piece]]\nname = "K"\nmoves = "king"\ncount = 4\n'


@pytest.mark.parametrize(
    ("subject", "settings", "count"),
    [
        (queens(8), {}, 92),
        (queens(np.int64(8)), {"engine": "dfs"}, 92),
        (queens("8"), {"up_to_symmetry": True}, 12),
        (queens((8, 8)), {"up_to_rotation": True, "threads": 2}, 24),
        (queens(8, require=[(1, 1)]), {"enumerate": True}, 4),
        (queens(8, forbid="1,1"), {"engine": "links"}, 88),
        (queens(5, torus=True), {}, 10),
        (queens(5, wrap="both"), {}, 10),
        (queens(5, "min", dominate=True, allow_attacks=True), {}, 186),
        (place("king", 4, k="max"), {}, 79),
        (place("rook", 3), {"distinct": True}, 36),
        (place("rook", "R..\n...\n...\n"), {}, 2),
        (place("rook", ["##.", "###"], free="#"), {}, 4),
        (place("rook", ".X.\n", 2, walls=True), {}, 1),
        (place("rook", [[1, 1, 1]]), {}, 3),
        (place("rook", ~np.eye(4, dtype=bool)), {}, 9),
        (place("rook", "hexagon:2", 1, lattice="hex"), {}, 7),
        (tile("3x20", "pentominoes"), {"up_to_symmetry": True}, 2),
        (tile((8, 8), "domino:any"), {"engine": "sweep", "memory": 1 << 26}, 12988816),
        (tile("1x4", "domino:any", wrap="columns"), {}, 2),
        (tile("hexagon:2", "domino:3", lattice="hex", forbid=[(2, 2)]), {}, 2),
        (tile("hexagon:2", "trihexes", allow_gaps=True), {}, 0),
        (tile("2x3", "trominoes:2", without="I3"), {}, 2),
        (tile(2, "domino:2", no_turns=True), {}, 1),
        (tile("2x3", "L4", allow_gaps=True, no_flips=True), {}, 2),
        (tile("1x3", "domino", optional=[(1, 1)]), {}, 1),
        (tile("1x3", "domino", allow_gaps=True, require=[(1, 1)]), {}, 1),
        (sudoku("." * 16), {}, 288),
        (sudoku(np.zeros((4, 4), dtype=int), box=(2, 2), size=4), {}, 288),
        (puzzle(KINGS), {}, 79),
        (puzzle(KINGS, require=[(1, 1), (1, 3), (3, 1)], forbid=[(4, 4)]), {}, 3),
    ],
)
def test_each_keyword_reaches_the_solver(subject, settings, count):
    assert subject.count(**settings) == count


@pytest.mark.parametrize("subject", [queens(5), tile("3x4", "domino:any"), sudoku("12" + "." * 14), puzzle(KINGS)])
def test_the_questions_agree_with_each_other(subject):
    solutions = list(subject.solutions())
    assert len(set(solutions)) == len(set(map(str, solutions))) == subject.count() == subject.frequencies().total
    assert subject.estimate().exact == Problem.from_text(subject.export()).count() == len(solutions)
    assert {subject.first(), *subject.sample(4), *subject.random(4)} <= set(solutions)
    assert list(subject.solutions(limit=2)) == solutions[:2]
    assert subject.sample(9, seed=1) == subject.sample(9, seed=1) != subject.sample(9, seed=2)
    assert (subject.uniqueness(), subject.why()) == ("multiple", None)
    assert subject.trace().endswith("solution\n")
    assert len(subject.frequencies().options) == len(subject.frequencies().counts)
    for drawn in solutions[0], subject.forced(), subject.frequencies():
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")


def test_solutions_are_plain_data():
    assert place("rook", 2, require=[(1, 2)]).first().cells == ((1, 2), (2, 1))
    assert tile("1x1x2", "domino").first().pieces == (Piece("I2", ((1, 1, 1), (1, 1, 2))),)
    assert sudoku("1234" "3412" "2143" "432.").first().grid[3] == (4, 3, 2, 1)  # fmt: skip
    data = tile("1x2", "domino").first().data
    assert pickle.loads(pickle.dumps(data)) == data and json.loads(json.dumps(data))["cells"] == [[1, 1], [1, 2]]
    with pytest.raises(AttributeError, match="no grid, only cells"):
        _ = queens(1).first().grid


def test_what_is_forced_and_why_there_is_no_solution():
    forced = place("rook", 3, require=[(1, 1)]).forced()
    assert (str(forced), forced.always, len(forced.never), len(forced.undecided)) == (
        "R . .\n. ? ?\n. ? ?",
        ((1, 1),),
        4,
        4,
    )
    assert queens(8, require=["1,1", "2,5", "3,3"]).why() == ["a piece on 1,1", "a piece on 3,3"]


def test_a_tiling_has_a_polynomial():
    assert tile("2x2", "squares").polynomial() == [0, 1, 0, 0, 1]


def test_polynomials_and_routes():
    assert place("bishop", 4).polynomial() == place("bishop", 4, 2).polynomial() == [1, 16, 92, 232, 260, 112, 16]
    assert place("rook", 2, weights=[[1, 2], [3, 4]]).polynomial() == [1, 10, 10]
    assert place("rook", 3, forbid=[(2, 2)]).paths() == 2
    assert len(place("knight", 8).route((1, 1), "8,8")) == 7
    assert place("bishop", 8).route((1, 1), (1, 2)) is None


def test_the_most_copies_are_drawn():
    solution = tile(3, "domino:max", allow_gaps=True).first()
    assert (len(solution.pieces), str(solution).count(".")) == (4, 1)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_example_is_solved_and_drawn(path):
    subject = puzzle(path)
    solution = subject.first()
    assert (solution.pieces or solution.links) and str(solution)
    assert ElementTree.fromstring(solution.svg()).tag == ElementTree.fromstring(subject._repr_svg_()).tag


def test_a_generated_puzzle_is_unique_and_keeps_its_boxes():
    for empty in sudoku("." * 36, box="3x2"), puzzle(EXAMPLES / "latin-square.toml"):
        generated = empty.generate(seed=1)
        assert generated.uniqueness() == "unique" and generated.text == empty.generate(seed=1).text
    band = ". . | . . | . .\n" * 3
    grid = sudoku(band + "----+-----+----\n" + band).generate(seed=1).first().grid
    assert sorted(value for row in grid[:3] for value in row[:2]) == [1, 2, 3, 4, 5, 6]
    assert sudoku("11" + "." * 14).generate() is None
    empty = [mark == "." for mark in sudoku("." * 81).generate(symmetric_clues=True).text.strip()]
    assert len(empty) == 81 and empty == empty[::-1]


def test_a_name_stays_text_in_a_picture():
    picture = ElementTree.fromstring(puzzle(KINGS.replace('"K"', '"<b>&"')).first().svg())
    assert "<b>&" in "".join(picture.itertext())


@pytest.mark.parametrize(
    ("read", "text", "count"),
    [(puzzle, KINGS, 79), (sudoku, "....\n" * 4, 288), (queens, "....\n" * 4, 2), (Problem.from_text, "é\né\né\n", 2)],
)
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_a_text_may_be_a_string_bytes_or_a_file(tmp_path, read, text, count, mark, encoding):
    path, windows_text = tmp_path / "input", text.replace("\n", "\r\n")
    path.write_bytes(mark + windows_text.encode(encoding))
    sources = [text, "\ufeff" + windows_text, path.read_bytes(), path, str(path)]
    assert [read(source).count() for source in sources] == [count] * 5


def test_a_size_is_not_a_file_and_a_missing_file_is_not_a_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("8").write_text("11")
    assert (queens("8").count(), queens(Path("8")).count()) == (92, 2)
    for read in puzzle, Problem.from_text:
        with pytest.raises(FileNotFoundError):
            read("missing")


@pytest.mark.parametrize(
    ("read", "data", "place"),
    [
        (Problem.from_text, b"a b\na c\n", (2, 3)),
        (Problem.from_text, b"a b\r\na \xff\n", (2, 3)),
        (Problem.from_text, "a b\n".encode("utf-16-le"), (1, 2)),
        (queens, b"..X\n..\n", (2, 3)),
        (puzzle, b"version = 1\nbored = 4\n", (2, 1)),
        (lambda path: place("rook", 2, weights=path), b"1 2\n3 x\n", (2, 3)),
    ],
)
def test_a_mistake_has_its_place(tmp_path, read, data, place):
    path = tmp_path / "input"
    path.write_bytes(data)
    with pytest.raises(InputError, match=f"input, line {place[0]}, column {place[1]}: ") as caught:
        read(path)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.line, copy.column, copy.path) == (*place, str(path))


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: queens(0),
        lambda: queens(-1),
        lambda: queens(10**30),
        lambda: queens(None),
        lambda: queens(8, k=-1),
        lambda: queens(8, require=(1, 1)),
        lambda: queens(8, require=[(0, 1)]),
        lambda: queens(8, forbid=[(9, 9)]),
        lambda: queens(8, free="#"),
        lambda: queens("..\n", free="ab"),
        lambda: queens(8, lattice="round"),
        lambda: queens(8, wrap="around"),
        lambda: queens(3, lattice="sphere").count(),
        lambda: place("pawn", 8),
        lambda: tile(4),
        lambda: tile(4, "blob"),
        lambda: tile(4, "L4", allow_gaps=True, optional=[(1, 1)]),
        lambda: sudoku("123"),
        lambda: sudoku(("." * 81 + "\n") * 2),
        lambda: sudoku("." * 16, box="2x3", size=4),
        lambda: sudoku("." * 16, box="100x100"),
        lambda: puzzle(KINGS).cheapest(),
        lambda: puzzle(KINGS, require=[(1, 1)]).generate(),
        lambda: queens(8).unsolved(),
        lambda: queens(8).first(up_to_symmetry=True),
        lambda: queens(8).count(engine="steam"),
        lambda: queens(8).count(threads=0),
        lambda: queens(8).count(time_limit=-1),
        lambda: queens(8).count(time_limit=float("nan")),
        lambda: queens(8).sample(10**12),
        lambda: queens(8).sample(seed=-1),
        lambda: list(queens(8).solutions(0)),
        lambda: Problem("a").count(up_to_symmetry=True),
    ],
)
def test_nonsense_is_refused(mistake):
    with pytest.raises(InputError):
        mistake()


@pytest.mark.parametrize("settings", [{"timeout": 1}, {"progress": True}, {"up_to_symmetry": "yes"}])
def test_an_unknown_or_mistyped_setting_is_refused(settings):
    with pytest.raises(TypeError):
        queens(8).count(**settings)


def test_an_island_with_too_many_shapes_to_list_is_one_piece():
    rows = "20" + " ." * 8 + "\n" + (". " * 9 + "\n") * 8
    islands = puzzle(f"version = 1\nboard = 9\n[[piece]]\nshape = 'polyominoes'\nsizes = '''\n{rows}'''")
    solutions = list(islands.solutions(3))
    assert [[len(piece.cells) for piece in solution.pieces] for solution in solutions] == [[20]] * 3
    assert len(set(solutions)) == 3


def test_keywords_that_would_be_ignored_are_refused():
    with pytest.raises(InputError, match="leave one of them out"):
        queens(5, wrap="columns", torus=True)
    with pytest.raises(InputError, match="do not wrap"):
        place("rook", 3, wrap="rows").paths()


@pytest.mark.parametrize("ask", [lambda board: board.paths(), lambda board: board.route((1, 1), (2, 3))])
@pytest.mark.parametrize("grid", [[[0, 0, 0], [1, 0, 0]], "000\n100\n", np.array([[0, 0, 0], [1, 0, 0]], dtype=bool)])
def test_a_route_asks_which_digit_is_free(grid, ask):
    with pytest.raises(InputError, match="either may mark the obstacles; say which mark is free") as caught:
        ask(place("rook", grid))
    assert caught.value.line == 2
    assert ask(place("rook", grid, free=0)) == ask(place("rook", "...\nX..\n"))
    assert place("rook", grid, 1).count() == 1


@pytest.mark.parametrize("ask", [lambda board: board.paths(), lambda board: board.route((1, 1), (2, 2))])
@pytest.mark.parametrize(
    "board",
    [
        place("rook", 3, require=[(2, 2)]),
        place("rook", "...\n.R.\n"),
        place("rook", 3, dominate=True),
        place("rook", 3, allow_attacks=True),
    ],
)
def test_a_route_refuses_the_rules_of_many_pieces(board, ask):
    with pytest.raises(InputError, match="makes no sense for paths and routes"):
        ask(board)


def test_the_order_of_the_group_is_given_without_a_count():
    assert queens(40).group_order() == 8
    assert queens(40).group_order(up_to_rotation=True) == 4
    assert queens(13, torus=True).group_order() == 8 * 13 * 13
    assert tile("4x6", "domino:any", torus=True).group_order() == 4 * 24


def test_a_narrow_board_warns_that_it_merges_placements():
    with pytest.warns(InputWarning, match="count as one"):
        tile("2x4", "domino:any", wrap="all").count()
