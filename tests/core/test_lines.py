from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from gomoku_lesson import win_lines, wins_array
from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.core.lines import line_table
from tests.core.brute_force import sizes, straight_lines


@pytest.mark.parametrize(
    ("size", "connect", "count"),
    [
        (15, 5, 572),
        (3, 3, 8),
        (6, 4, 54),
        ((6, 7), 4, 69),
        (19, 5, 1020),
        ((6, 9), 5, 68),
    ],
)
def test_known_counts(size, connect, count):
    assert win_lines(size, connect).shape == (count, connect, 2)


def test_the_standard_board():
    wins = wins_array()
    assert (wins.dtype, wins.shape, wins.sum()) == (bool, (15, 15, 572), 2860)
    assert (wins[0, 0].sum(), wins[7, 7].sum()) == (3, 20)
    assert list(Counter(line_table().directions).values()) == [165, 165, 121, 121]


@given(sizes())
def test_lines_are_the_brute_force_lines_in_the_promised_order(size):
    shape, connect = size
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]

    def order(line):
        (r1, c1), (r2, c2) = line[:2]
        return steps.index((r2 - r1, c2 - c1)), line[0]

    expected = sorted(straight_lines(*shape, connect), key=order)
    assert np.array_equal(win_lines(shape, connect), expected)
    wins = wins_array(shape, connect)
    for k, line in enumerate(expected):
        assert np.array_equal(np.argwhere(wins[:, :, k]), line)


def test_changing_a_result_does_not_change_the_next():
    wins_array()[:] = False
    win_lines()[:] = 0
    assert wins_array().sum() == 2860
    assert win_lines().max() == 14


@pytest.mark.parametrize(
    "size", [2, 27, 10**9, -15, 15.0, "15", None, True, (15,), (9, 2)]
)
def test_absurd_sizes(size):
    with pytest.raises(SizeError, match="from 3 to 26"):
        wins_array(size)


@pytest.mark.parametrize("connect", [1, 0, 16, 5.0, "5", None])
def test_absurd_runs(connect):
    with pytest.raises(SizeError, match="run that wins"):
        win_lines(15, connect)
