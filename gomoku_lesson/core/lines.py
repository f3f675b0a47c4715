"""Every way to win, listed once: the idea that the whole course rests on."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.core.points import (
    DIRECTIONS,
    Point,
    Shape,
    Size,
    board_shape,
    is_whole,
)
from gomoku_lesson.language import _, brief_repr


@dataclass(frozen=True)
class LineTable:
    """The lines of one board, looked up by number or by point."""

    points: list[tuple[Point, ...]]  # points[k]: the points of line k, in order
    directions: list[str]  # directions[k]: the direction of line k
    through: dict[Point, list[int]]  # through[point]: the lines that it lies on
    touching: dict[Point, list[int]]  # touching[point]: the lines that it would extend


def line_table(size: Size = 15, connect: int = 5) -> LineTable:
    """The lines of a board. The table is shared: read it, but do not change it."""
    shape = board_shape(size)
    if not is_whole(connect) or not 2 <= connect <= max(shape):
        message = _(
            "connect is the run that wins. On this board it must be a whole number "
            "from 2 to {longest}, not {connect}."
        )
        raise SizeError(message.format(longest=max(shape), connect=brief_repr(connect)))
    return _list_lines(shape, int(connect))


def win_lines(size: Size = 15, connect: int = 5) -> NDArray[np.int_]:
    """An array (lines, connect, 2): item k holds the (row, col) points of line k."""
    return np.array(line_table(size, connect).points)


def wins_array(size: Size = 15, connect: int = 5) -> NDArray[np.bool_]:
    """An array (rows, cols, lines): wins[row, col, k] is True on line k's points."""
    table = line_table(size, connect)
    wins = np.zeros((*board_shape(size), len(table.points)), dtype=bool)
    for (row, col), lines in table.through.items():
        wins[row, col, lines] = True
    return wins


@lru_cache(maxsize=32)
def _list_lines(shape: Shape, connect: int) -> LineTable:
    every_point = list(product(range(shape[0]), range(shape[1])))
    table = LineTable([], [], {point: [] for point in every_point}, {})
    for direction, (d_row, d_col) in DIRECTIONS.items():
        for row, col in every_point:
            line = tuple((row + i * d_row, col + i * d_col) for i in range(connect))
            if line[-1] in table.through:  # it ends on the board
                for point in line:
                    table.through[point].append(len(table.points))
                for i in (-1, connect):
                    if (end := (row + i * d_row, col + i * d_col)) in table.through:
                        table.touching.setdefault(end, []).append(len(table.points))
                table.points.append(line)
                table.directions.append(direction)
    return table
