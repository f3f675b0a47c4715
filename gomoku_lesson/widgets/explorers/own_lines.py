"""Read the lines out of a learner's wins array, or their list of lines."""

from typing import Any

import numpy as np

from gomoku_lesson.core.errors import GomokuError, SizeError
from gomoku_lesson.core.points import Point, Shape, Size, board_shape, point_within
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.running.plain import plain

MOST_LINES = 5000  # twice as many as any board has
_SEQUENCES = (list, tuple, np.ndarray)


def read_lines(wins: Any, size: Size | None) -> tuple[Shape, list[list[Point]]]:
    """The board's shape, and the points of each line."""
    if not isinstance(wins, _SEQUENCES) or getattr(wins, "ndim", 1) == 0:
        message = _(
            "explore_wins needs a wins array or a list of lines, not {thing}. "
            "Was the function called, and does it return its result?"
        )
        thing = getattr(wins, "__name__", None) or brief_repr(wins)
        raise GomokuError(message.format(thing=thing))
    _check_count(len(wins))
    array = _as_array(wins)
    # Lines are (lines, points, 2) numbers, which on a small board can all be 0 or 1.
    if size is not None and (
        array is None or (array.dtype != bool and array.shape[2] == 2)
    ):
        shape = board_shape(size)
        return shape, [_points(k, line, shape) for k, line in enumerate(wins)]
    if array is None:
        message = _(
            "This is not a wins array: wins[row][col][k] should be True or False, "
            "with as many lines at every point. If it is a list of lines, "
            "give the board's size too, as in explore_wins(lines, size=15)."
        )
        raise GomokuError(message)
    rows, cols, count = array.shape
    _check_count(count)
    shape = board_shape((rows, cols))
    if size is not None and board_shape(size) != shape:
        message = _("This wins array is for a board of {shape}, not of size {size}.")
        raise SizeError(message.format(shape=shape, size=size))
    layers = (np.argwhere(array[:, :, k]).tolist() for k in range(count))
    return shape, [[(row, col) for row, col in layer] for layer in layers]


def _as_array(wins: Any) -> Any:
    """An array (rows, cols, lines) of truths, or None."""
    try:
        array = np.asarray(plain(wins))  # numpy alone would follow a cycle for ever
    except (ValueError, RecursionError):  # its lists differ in length, or hold it
        return None
    is_numbers = array.ndim == 3 and array.dtype.kind in "biuf"
    return array if is_numbers and np.isin(array, (0, 1)).all() else None


def _check_count(count: int) -> None:
    if not 0 < count <= MOST_LINES:
        message = _("explore_wins shows from 1 to {most} lines, and got {count}.")
        raise SizeError(message.format(most=MOST_LINES, count=count))


def _points(k: int, line: Any, shape: Shape) -> list[Point]:
    try:
        if not isinstance(line, (*_SEQUENCES, set)):
            message = _("{thing} is not a list of points.")
            raise GomokuError(message.format(thing=brief_repr(line)))
        return [point_within(point, shape) for point in line]
    except GomokuError as error:
        message = _("In line k = {k}: {problem}").format(k=k, problem=error)
        raise type(error)(message) from None
