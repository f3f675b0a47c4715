"""Judging without looking ahead: who stands better, and which moves deserve a look."""

import math
from array import array
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.points import EMPTY
from gomoku_lesson.players.search.grid import Grid
from gomoku_lesson.players.search.network import Features, network_for
from gomoku_lesson.players.search.position import Position
from gomoku_lesson.players.search.threats import FORBIDDEN, OPEN_FOUR

WIDTH = 20  # the most moves tried in a position with no open three to answer

# What a move costs the search, in depth.
MOVE_COST = 0.65
DEFENCE_COST = 0.35  # there are few answers to an open three, so follow them further
DOUBT_COST = 0.55  # the first move costs more when others look nearly as good
URGENCY_COST = 1.2  # for each unit of urgency less than the first move's
RANK_COST = 0.75  # for the logarithm of its place in the order


class Moves(NamedTuple):
    """Cells, the likeliest first. Each uses `step` of the depth, and its reduction."""

    step: float
    cells: Sequence[int]
    reductions: Sequence[float]


def rough_log(number: float) -> float:
    """The logarithm, without the last digits, on which machines disagree."""
    return round(math.log(number) * 64) / 64


class Evaluator:
    """Asks the network, and turns its answers into what a search needs."""

    def __init__(self, grid: Grid) -> None:
        self._network = network_for(grid)
        self._last: tuple[Position, Features] | None = None
        # Too small to matter, but with no two equal, every machine sorts alike.
        self._tie_breaks = np.arange(grid.cells) / 2**36
        self._rank_costs = _rank_costs(grid.cells)

    def value(self, position: Position) -> int:
        """How well the side to move stands."""
        return self._network.value(self._features(position))

    def moves(self, position: Position) -> Moves:
        """The moves worth searching. Facing an open three, those are its defences."""
        if OPEN_FOUR in position.theirs:
            return self.ordered(position, position.defences(), DEFENCE_COST)
        urgency = self._urgencies(position)
        order = (self._tie_breaks - urgency).argsort().tolist()
        stones, mine, cells = position.stones, position.mine, []
        for cell in order:
            if stones[cell] == EMPTY and mine[cell] != FORBIDDEN:
                cells.append(cell)
                if len(cells) == WIDTH:
                    break
        return self._with_costs(urgency, cells, MOVE_COST)

    def ordered(self, position: Position, cells: list[int], step: float) -> Moves:
        """These cells as moves, with their costs. Equals stay in the order given."""
        if len(cells) <= 1:
            return Moves(step, cells, [0.0] * len(cells))
        urgency = self._urgencies(position)
        cells = sorted(cells, key=urgency.item, reverse=True)
        return self._with_costs(urgency, cells, step)

    def _with_costs(
        self, urgency: NDArray[np.float64], cells: list[int], step: float
    ) -> Moves:
        if not cells:
            return Moves(step, [], [])
        gaps = urgency.take(cells) - urgency[cells[0]]
        doubt = rough_log(sum(np.exp(gaps).tolist()))
        reductions = self._rank_costs[: len(cells)] - URGENCY_COST * gaps
        # Arrays, as a search remembers thousands of these.
        return Moves(
            step + DOUBT_COST * doubt,
            array("H", cells),
            array("d", reductions.tobytes()),
        )

    def _features(self, position: Position) -> Features:
        if self._last is None or self._last[0] is not position:
            self._last = position, self._network.features(position)
        return self._last[1]

    def _urgencies(self, position: Position) -> NDArray[np.float64]:
        return self._network.urgencies(self._features(position))


@cache
def _rank_costs(cells: int) -> NDArray[np.float64]:
    return np.array([RANK_COST * rough_log(rank + 1) for rank in range(cells)])
