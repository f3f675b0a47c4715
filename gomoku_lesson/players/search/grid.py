"""What stays the same throughout a search: the board's geometry and the rule.

The search numbers the points row by row and calls each number a *cell*. The stones are
one string of bytes, so every row, column and diagonal is a slice of it.
"""

from array import array
from functools import lru_cache
from typing import NamedTuple

from gomoku_lesson.core.points import BLACK, DIRECTIONS, WHITE, Point, Shape
from gomoku_lesson.core.rules import Rule
from gomoku_lesson.players.search.shapes import NOTHING, PATTERNS, ROOMS, row_patterns
from gomoku_lesson.players.search.threats import threat_table

ROWS_REMEMBERED = 15_000
# For each pattern, its shape as a hexadecimal digit. A point that is taken has none.
DIGITS = bytes(
    ord(f"{pattern // ROOMS if pattern % ROOMS else NOTHING:x}")
    for pattern in range(PATTERNS)
).ljust(256)


class Row(NamedTuple):
    """A whole row, column or diagonal: where what is known of it is kept."""

    stones: slice
    black_shapes: slice
    white_shapes: slice
    patterns: slice


class Grid:
    """One size of board under one rule."""

    def __init__(self, size: Shape, connect: int, rule: Rule) -> None:
        self.size = size
        self.cells = size[0] * size[1]
        self.connect = connect
        self.exact = {c: c in rule.exact for c in (BLACK, WHITE)}
        self.threat_table = threat_table()
        self.rule, self.restricted = rule, rule.restricted
        self.read = lru_cache(maxsize=ROWS_REMEMBERED)(self._read)
        self.rows_through: list[list[Row]] = [[] for _cell in range(self.cells)]
        for direction, step in enumerate(DIRECTIONS.values()):
            self._add_rows(direction, step)

    def point(self, cell: int) -> Point:
        """The (row, col) of a cell."""
        return divmod(cell, self.size[1])

    def cell(self, point: Point) -> int:
        """The cell of a (row, col)."""
        return point[0] * self.size[1] + point[1]

    def _read(self, row: bytes) -> tuple[bytes, bytes, "array[int]"]:
        """Black's shapes along a row of stones, White's, and both sides' patterns."""
        black = row_patterns(row, BLACK, WHITE, self.connect, self.exact[BLACK])
        white = row_patterns(row, WHITE, BLACK, self.connect, self.exact[WHITE])
        both = [b * PATTERNS + w for b, w in zip(black, white, strict=True)]
        return black.translate(DIGITS), white.translate(DIGITS), array("H", both)

    def _on_board(self, row: int, col: int) -> bool:
        return 0 <= row < self.size[0] and 0 <= col < self.size[1]

    def _add_rows(self, direction: int, step: Point) -> None:
        (down, right), stride = step, self.cell(step)
        for first in range(self.cells):
            top, left = self.point(first)
            if self._on_board(top - down, left - right):
                continue  # not the start of its row
            length = sum(
                self._on_board(top + i * down, left + i * right)
                for i in range(max(self.size))
            )
            cells = range(first, first + (length - 1) * stride + 1, stride)
            # A cell has a digit for each direction. White's follow all of Black's.
            black, white = (
                slice(4 * cells.start + skip, 4 * cells[-1] + skip + 1, 4 * stride)
                for skip in (direction, direction + 4 * self.cells)
            )
            skip = direction * self.cells
            patterns = slice(cells.start + skip, cells.stop + skip, stride)
            row = Row(slice(cells.start, cells.stop, stride), black, white, patterns)
            for cell in cells:
                self.rows_through[cell].append(row)


@lru_cache(maxsize=3)
def grid_for(size: Shape, connect: int, rule: Rule) -> Grid:
    """The grid for a game, built once."""
    return Grid(size, connect, rule)
