"""Judging without looking ahead: who stands better, and which moves deserve a look."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.players.search.grid import Grid
from gomoku_lesson.players.search.position import Position
from gomoku_lesson.players.search.threats import (
    CODES,
    FORBIDDEN,
    OPEN_FOUR,
    Shapes,
    tabulate,
)
from gomoku_lesson.players.search.weights import TEMPO, WEIGHTS

CELL_BITS = 10  # enough to number the cells of the largest board
WIDTH = 24  # the most moves tried in a position with no open three to answer

# What a move costs the search, in depth.
MOVE_COST = 1.0
DEFENCE_COST = 0.5  # there are few answers to an open three, so follow them further
URGENCY_PER_DEPTH = 200  # this much less urgent than the first move costs one more
RANK_COSTS = [0.5 * math.log(rank) for rank in range(1, 1 << CELL_BITS)]

Move = tuple[float, int]  # (cost, cell)


def features(four_shapes: Shapes) -> Iterator[Shapes]:
    """The rows of WEIGHTS that apply to a point: each shape, and each pair."""
    for group in (*combinations(four_shapes, 1), *combinations(four_shapes, 2)):
        if group in WEIGHTS:
            yield group


@cache
def _table(my_column: int, their_column: int) -> NDArray[np.int32]:
    """The weight of each code as my shapes, followed by its weight as theirs."""

    def column(index: int) -> NDArray[np.int32]:
        return tabulate(
            lambda shapes: sum(WEIGHTS[row][index] for row in features(shapes))
        )

    return np.concatenate([column(my_column), column(their_column)])


class Evaluator:
    """Adds up the weights of the shapes on every point of the board at once."""

    def __init__(self, grid: Grid) -> None:
        self._cells = grid.cells
        self._values, self._urgency = _table(0, 1), _table(2, 3)
        self._numbers = np.arange(grid.cells, dtype=np.int32)
        self._ones = np.ones(2 * grid.cells, dtype=np.int32)
        # Added to the codes, this sends the waiting side's to a table's second half.
        self._halves = {
            BLACK: np.repeat([0, CODES], grid.cells),
            WHITE: np.repeat([CODES, 0], grid.cells),
        }

    def value(self, position: Position) -> int:
        """How well the side to move stands."""
        values = self._values.take(position.codes + self._halves[position.color])
        return TEMPO + int(values.dot(self._ones))

    def rank(self, position: Position, cells: list[int]) -> list[int]:
        """These cells, the most urgent first. Equals stay in the order given."""
        return sorted(cells, key=self._urgencies(position).item, reverse=True)

    def moves(self, position: Position) -> list[Move]:
        """The moves worth searching, the cheapest first."""
        urgency = self._urgencies(position)
        if OPEN_FOUR in position.theirs:
            cells = sorted(position.defences(), key=urgency.item, reverse=True)
            step = DEFENCE_COST
        else:
            cells = self._most_urgent(position, urgency)
            step = MOVE_COST
        of = urgency.item
        top = of(cells[0]) if cells else 0
        return [
            (step + extra + (top - of(cell)) / URGENCY_PER_DEPTH, cell)
            for extra, cell in zip(RANK_COSTS, cells, strict=False)
        ]

    def _urgencies(self, position: Position) -> NDArray[np.int32]:
        both = self._urgency.take(position.codes + self._halves[position.color])
        urgency: NDArray[np.int32] = both[: self._cells] + both[self._cells :]
        return urgency

    def _most_urgent(self, position: Position, urgency: NDArray[np.int32]) -> list[int]:
        # With the cell's number in the low bits, ties sort the same way on any machine.
        keys = (urgency << CELL_BITS) + self._numbers
        keys.sort()
        stones, mine = position.stones, position.mine
        cells = (keys[: -WIDTH - 1 : -1] & (1 << CELL_BITS) - 1).tolist()
        allowed = [c for c in cells if stones[c] == EMPTY and mine[c] != FORBIDDEN]
        return allowed or position.allowed_cells()
