"""Boards, weights, sudokus and matrices that come as nested lists or arrays."""

import numpy as np
import pytest
from dlx_solver import InputError, InputWarning, Problem, covers_bool, get_solution_count, place, sudoku, tile
from naive import random_case
from scipy import sparse

MASKED = np.ma.array([[1, 1], [1, 1]], mask=[[0, 0], [1, 0]])
READERS = [
    lambda rows: place("rook", rows),
    lambda rows: tile(rows, "domino"),
    lambda rows: place("rook", 2, weights=rows),
]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    "rows",
    [[[1, 1], [blank, 1]] for blank in ("", " ", None, np.nan, np.ma.masked)] + [[[1, 1], []], MASKED, list(MASKED)],
)
def test_a_blank_cell_is_refused_in_its_place(read, rows):
    with pytest.raises(InputError, match="line 2, column 1: this cell is blank or masked"):
        read(rows)


@pytest.mark.parametrize("read", [Problem.from_matrix, get_solution_count])
@pytest.mark.parametrize("rows", [MASKED, list(MASKED), [[1, 1], [np.ma.masked, 1]]])
def test_a_masked_entry_of_a_matrix_is_refused(read, rows):
    with pytest.raises(InputError, match="line 2, column 1: this cell is blank or masked"):
        read(rows)


@pytest.mark.parametrize("rows", [[[". .", "."], [".", ". ."]], [[".\n."]], [[".."]], [[11]], np.ones((2, 2, 2))])
def test_one_cell_never_becomes_several(rows):
    with pytest.raises(InputError, match="line 1, column 1: .* is not the mark of one cell"):
        place("rook", rows)


@pytest.mark.parametrize("kind", [int, float, bool])
def test_a_board_of_one_column_keeps_its_cells(kind):
    assert [place("rook", np.ones((rows, 1), dtype=kind), 1).count() for rows in (1, 2, 3)] == [1, 2, 3]


def test_a_blank_cell_of_a_sudoku_is_empty():
    solved = np.array(sudoku("." * 16).first().grid)
    hidden = np.eye(4, dtype=bool) | np.eye(4, k=2, dtype=bool)
    expected = str(sudoku(np.where(hidden, 0, solved)).unsolved())
    grids = [np.where(hidden, blank, solved.astype(object)).tolist() for blank in ("", " ", None)]
    for grid in *grids, np.where(hidden, np.nan, solved), np.ma.array(solved, mask=hidden):
        assert str(sudoku(grid).unsolved()) == expected
    assert sudoku(np.ma.array(solved, mask=True)).count() == 288


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    "form", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array, sparse.dok_array, sparse.lil_matrix]
)
@pytest.mark.filterwarnings("ignore:.*primary column")
def test_a_matrix_may_be_sparse(seed, form):
    case = random_case(seed, colours=False, bounds=False)
    subject = Problem.from_matrix(form(np.array(case.matrix())), len(case.secondary))
    assert sorted(tuple(found.payloads) for found in subject.solutions()) == case.solutions()


def test_a_sparse_matrix_is_checked_as_a_dense_one_is():
    twice = sparse.coo_array(([1, 1, 0], ([1, 1, 0], [0, 0, 0])))
    with pytest.raises(InputError, match="line 2, column 1: 2 is not 0 or 1"):
        Problem.from_matrix(twice)
    assert list(covers_bool(twice)) == [[1]]
    with pytest.warns(InputWarning, match="line 1") as caught:
        assert Problem.from_matrix(twice / 2).first().payloads == [1]
    assert caught[0].filename == __file__
    assert place("rook", sparse.eye_array(3)).count() == 1


def test_a_sparse_matrix_may_be_too_large_to_spell_out():
    assert len(Problem.from_matrix(sparse.eye_array(100_000)).first().options) == 100_000
