from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_lesson import BLACK, WHITE, GomokuError, is_win, judge
from tests.core.brute_force import runs_through, sizes

both = pytest.mark.parametrize("scan", [judge, is_win])


@both
@pytest.mark.parametrize(
    ("text", "col", "won"),
    [
        ("XXXXX", 2, True),
        ("XXXXXX", 3, True),
        ("XXOXX", 2, False),
        ("XX.XX", 2, False),
        ("XXX.XX", 2, False),
        ("XXX..........XX", 0, False),
        ("..........XXXXX", 14, True),
        ("XXXXX.X", 6, False),
    ],
)
def test_edge_cases(scan, text, col, won):
    assert scan([[".XO".index(symbol) for symbol in text]], 0, col, BLACK) is won


@both
@given(size=sizes(), seed=st.integers(0, 10**6))
def test_against_brute_force(scan, size, seed):
    shape, connect = size
    board = np.random.default_rng(seed).choice(3, size=shape, p=[0.15, 0.65, 0.2])
    lists = board.tolist()
    for row, col in product(*map(range, shape)):
        long_enough = max(runs_through(lists, row, col)) >= connect
        for color in (BLACK, WHITE):
            expected = lists[row][col] == color and long_enough
            assert scan(board, row, col, color, connect) is expected
            assert scan(lists, row, col, color, connect) is expected


@both
@pytest.mark.parametrize(
    ("board", "row", "col", "color", "cause"),
    [
        ([[1] * 5] * 5, -1, 0, BLACK, "off the board"),
        ([[1] * 5] * 5, 0, 5, BLACK, "off the board"),
        ([[1] * 5], 1, 0, BLACK, "off the board"),
        ([[1] * 5] * 5, 1.5, 0, BLACK, "not a point"),
        ([[0] * 5] * 5, 0, 0, 0, "colour"),
        ([[1] * 5, [1]], 0, 0, BLACK, "same length"),
        (15, 0, 0, BLACK, "list of rows"),
    ],
)
def test_bad_questions(scan, board, row, col, color, cause):
    with pytest.raises(GomokuError, match=cause):
        scan(board, row, col, color)
