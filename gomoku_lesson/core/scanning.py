"""Finding five without a table, by looking along the four directions of a point."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.core.points import DIRECTIONS, Point, check_color, point_within
from gomoku_lesson.language import _

Board = Sequence[Sequence[int]] | NDArray[Any]


def judge(board: Board, row: int, col: int, color: int, connect: int = 5) -> bool:
    """Is (row, col) part of five or more? Slides along the nine cells around it."""
    _check_question(board, row, col, color)
    for d_row, d_col in DIRECTIONS.values():
        run = 0
        for step in range(-connect + 1, connect):
            if holds(board, row + step * d_row, col + step * d_col, color):
                run += 1
                if run == connect:
                    return True
            else:
                run = 0
    return False


def is_win(board: Board, row: int, col: int, color: int, connect: int = 5) -> bool:
    """Is (row, col) part of five or more? Counts outwards from it, both ways."""
    _check_question(board, row, col, color)
    return holds(board, row, col, color) and any(
        len(run_through(board, (row, col), step, color)) >= connect
        for step in DIRECTIONS.values()
    )


def holds(board: Board, row: int, col: int, color: int) -> bool:
    """Is the point on the board, and of this colour? Index -1 must not wrap round."""
    on_board = 0 <= row < len(board) and 0 <= col < len(board[row])
    return on_board and bool(board[row][col] == color)


def run_through(board: Board, point: Point, step: Point, color: int) -> list[Point]:
    """The unbroken run, in order, that a stone of this colour on the point is in."""
    (row, col), (d_row, d_col) = point, step
    first = last = 0
    while holds(board, row + (first - 1) * d_row, col + (first - 1) * d_col, color):
        first -= 1
    while holds(board, row + (last + 1) * d_row, col + (last + 1) * d_col, color):
        last += 1
    return [(row + i * d_row, col + i * d_col) for i in range(first, last + 1)]


def shape_of(board: Board) -> tuple[int, int]:
    """(rows, cols) of a board given as nested lists or as an array."""
    try:
        (cols,) = {len(row) for row in board}
    except (TypeError, ValueError):
        message = _("A board is a list of rows, all of the same length.")
        raise SizeError(message) from None
    return len(board), cols


def _check_question(board: Board, row: int, col: int, color: int) -> None:
    check_color(color)
    point_within((row, col), shape_of(board))
