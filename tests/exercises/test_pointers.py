"""An id can be right, and what is shown with it still lead a learner astray."""

import pytest

from gomoku_lesson import check
from tests.exercises.answer_bank import Answer

MINUS_MISSING = """\
def is_win(board, row, col, color):
    if board[row][col] != color:
        return False
    for d_row, d_col in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        a = my.count_run(board, row, col, d_row, d_col, color)
        b = my.count_run(board, row, col, -d_row, d_col, color)
        if a + b + 1 >= 5:
            return True
    return False
"""
TURN_PASSED_EARLY = """\
def first_five(moves, size):
    board = my.make_board(size, size)
    color = BLACK
    for i, (row, col) in enumerate(moves):
        board[row][col] = color
        color = WHITE if color == BLACK else BLACK
        if my.is_win(board, row, col, color):
            return i + 1
    return None
"""
WHOLE_LIST = """\
def add_stone(counts, lines):
    won = False
    for k in lines:
        counts[k] += 1
        if counts == 5:
            won = True
    return won
"""
HANDLER_NOT_RETURNED = """\
def make_handlers(rows, cols, on_point):
    def make(r, c):
        def handler(button):
            on_point(r, c)
    handlers = []
    for row in range(rows):
        for col in range(cols):
            handlers.append(make(row, col))
    return handlers
"""
TWO_MISTAKES = """\
def is_win(board, row, col, color):
    for d_row, d_col in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        a = my.count_run(board, row, col, d_row, d_col, color)
        b = my.count_run(board, row, col, -d_row, -d_col, color)
        if a + b + 1 >= 5:
            return True
        else:
            return False
"""


def checked(source):
    name = source.removeprefix("def ").partition("(")[0]
    return check(name, Answer(name, "wrong", source, has_source=True).function())


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (MINUS_MISSING, "b = my.count_run"),
        (TURN_PASSED_EARLY, "color = WHITE if"),
        (WHOLE_LIST, "if counts == 5"),
        (HANDLER_NOT_RETURNED, "def handler"),
    ],
    ids=["minus", "turn", "list", "handler"],
)
def test_the_line_shown_is_the_one_with_the_slip(source, line):
    assert checked(source).facts[0][1].startswith(line)


def test_the_cause_of_the_case_shown_comes_first():
    assert checked(TWO_MISTAKES).mistakes == ("point_not_checked", "direction_missing")


def test_a_name_is_suggested_even_if_it_is_the_expected_value():
    result = checked(
        WHOLE_LIST.replace("counts ==", "counts[k] ==").replace("True", "true")
    )
    assert ("Did you mean", "True") in result.facts


def test_a_board_with_nothing_to_mark_is_not_drawn():
    assert not check("click_to_point", lambda x, y: (y // 30, x // 30)).sketches
