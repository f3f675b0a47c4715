"""What can be seen from one point of a board, by a sound win check or a faulty one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gomoku_lesson.core.points import DIRECTIONS, EMPTY, Point, Shape
from gomoku_lesson.exercises.exercise import Board
from gomoku_lesson.exercises.positions import edges_touched


@dataclass
class View:
    board: Board
    row: int
    col: int
    color: int

    @property
    def shape(self) -> Shape:
        return len(self.board), len(self.board[0])

    @cached_property
    def winning_ways(self) -> list[str]:
        return [way for way in DIRECTIONS if sum(self.run(way)) >= 4]

    @property
    def reaches_far_edge(self) -> bool:
        """Does any run through the point touch the last row or column?"""
        return any(self.edges_touched(way) & {"bottom", "right"} for way in DIRECTIONS)

    @property
    def has_endless_run(self) -> bool:
        """Could a walk that wraps go all the way round, until even Python objects?"""
        runs = (self.neighbours(way, {self.color}, True, False) for way in DIRECTIONS)
        return max(runs) >= min(self.shape)

    def room_behind(self, way: str) -> int:
        return sum(1 for _point in self._walk(way, -1, wraps=False))

    def holds(self, colors: set[int]) -> bool:
        return self.board[self.row][self.col] in colors

    def run(self, way: str) -> tuple[int, int]:
        """How many stones of the colour adjoin the point: behind it, and ahead."""
        back, ahead = (self._count(way, sign, {self.color}) for sign in (-1, 1))
        return back, ahead

    def neighbours(self, way: str, colors: set[int], wraps: bool, jumps: bool) -> int:
        """The run without the point, if it could wrap at an edge or jump a gap."""
        return sum(self._count(way, sign, colors, wraps, jumps) for sign in (-1, 1))

    def stones_along(self, way: str) -> int:
        return 1 + self.neighbours(way, {self.color}, wraps=False, jumps=True)

    def edges_touched(self, way: str) -> set[str]:
        (back, ahead), (d_row, d_col) = self.run(way), DIRECTIONS[way]
        ends = [(self.row + i * d_row, self.col + i * d_col) for i in (-back, ahead)]
        return edges_touched(ends, self.shape)

    def from_every_stone(self) -> list["View"]:
        return [self] + [
            View(self.board, row, col, self.color)
            for row, cells in enumerate(self.board)
            for col, cell in enumerate(cells)
            if cell != EMPTY
        ]

    def _count(
        self,
        way: str,
        sign: int,
        colors: set[int],
        wraps: bool = False,
        jumps: bool = False,
    ) -> int:
        cells = [self.board[row][col] for row, col in self._walk(way, sign, wraps)]
        stones = [cell in colors for cell in cells]
        return sum(stones) if jumps else [*stones, False].index(False)

    def _walk(self, way: str, sign: int, wraps: bool) -> Iterator[Point]:
        (rows, cols), (d_row, d_col) = self.shape, DIRECTIONS[way]
        for distance in range(1, max(rows, cols, 5)):
            row = self.row + sign * distance * d_row
            col = self.col + sign * distance * d_col
            if not (wraps or (0 <= row < rows and 0 <= col < cols)):
                return
            yield row % rows, col % cols
