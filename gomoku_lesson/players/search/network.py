"""A small neural network that judges a position and its moves, from the patterns.

    points    each point adds up a row of weights for each of its eight patterns
    regions   the points are pooled in overlapping squares, as threats work together
    value     all the regions, added up, say who stands better
    urgency   a point and the regions around it say how good a move there looks

`tools/fit_weights.py` fits the weights to the searcher's games against itself. They
are all multiples of 1/256, so no sum is ever rounded, and every machine gets the same
answer in whatever order it adds.
"""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.points import BLACK, WHITE
from gomoku_lesson.players.search.grid import Grid
from gomoku_lesson.players.search.position import Position, cells_with
from gomoku_lesson.players.search.shapes import DEAD, PATTERNS
from gomoku_lesson.players.search.threats import FORBIDDEN

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FORMAT = 1
UNIT = 256  # the file holds whole numbers: this one stands for 1
VALUE_SCALE = 200  # this much value multiplies the odds of winning by e, about 2.7
REGION_STEP, REGION_REACH = 3, 4
POOLED, TOTALLED = 1 / 4, 1 / 8  # shrink the sums over a region, and over the board

Numbers = NDArray[np.floating]


class Features(NamedTuple):
    """What the network makes of a position: a row of numbers a point, and a region."""

    points: Numbers
    regions: Numbers


@cache
def load_weights() -> dict[str, NDArray[np.float64]]:
    """The weights of each layer, by name."""
    stored = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    assert stored.pop("format") == FORMAT
    return {name: np.array(numbers) / UNIT for name, numbers in stored.items()}


def region_shares(length: int) -> NDArray[np.float32]:
    """shares[region, place] along one side: 1 at its centre, falling to 0 around it."""
    centres = np.arange(length // 2 % REGION_STEP, length, REGION_STEP)
    distances = abs(centres[:, np.newaxis] - np.arange(length))
    return np.asarray(np.maximum(1 - distances / REGION_REACH, 0), np.float32)


@cache
def _pattern_rows(color: int) -> NDArray[np.int16]:
    """Weights by Black's and White's pattern together: straight, then diagonal."""
    mine, theirs = (load_weights()["patterns"] * UNIT).astype(np.int16)
    black, white = (mine, theirs) if color == BLACK else (theirs, mine)
    rows = black[:, :, np.newaxis] + white[:, np.newaxis]
    return np.asarray(rows.reshape(2 * PATTERNS**2, -1))


class Network:
    """The network, laid out for one size of board.

    It works along one side of the board at a time. That keeps each product of matrices
    too small for numpy to share among threads, which on a busy machine is far slower.
    """

    def __init__(self, grid: Grid) -> None:
        weights, (down, across) = load_weights(), map(region_shares, grid.size)
        self._size, self._regions = grid.size, (len(down), len(across))
        self._rows = {color: _pattern_rows(color) for color in (BLACK, WHITE)}
        self._diagonals = np.repeat([0, PATTERNS**2], 2 * grid.cells).astype(np.uint16)
        # Features of points stay multiplied by UNIT, which the next layers undo.
        self._pool_down, self._pool_across = down * POOLED / UNIT, across
        self._spread_down, self._spread_across = down.T / UNIT, across.T.copy()
        self._each_region = np.full(len(down) * len(across), TOTALLED)
        self._region = weights["region"]
        self._region_bias = np.tile(weights["region_bias"], (len(self._each_region), 1))
        self._board, self._value = weights["board"], weights["value"] * VALUE_SCALE
        self._move = (weights["move"] / UNIT).astype(np.float32)
        self._context, self._urgency = weights["context"] * UNIT, weights["urgency"]
        # numpy compares with an array of zeros several times faster than with 0.
        self._no_points = np.zeros((*grid.size, len(self._move)), np.int16)
        self._no_regions = np.zeros_like(self._region_bias)
        self._no_moves = np.zeros((grid.cells, len(self._urgency)), np.float32)
        # Only what the stones change counts, so a board of any size starts level.
        empty = self.features(Position.on(grid, bytes(grid.cells), BLACK))
        self._board_bias = weights["board_bias"] - self._whole_board(empty)

    def features(self, position: Position) -> Features:
        """The part of the work that the value and the urgencies share."""
        pairs = _usable_patterns(position) + self._diagonals
        rows = self._rows[position.color].take(pairs.reshape(4, *self._size), 0)
        sums = np.add.reduce(rows, 0, np.int16)
        points = np.maximum(sums, self._no_points).astype(np.float32)
        bands = self._pool_down.dot(points.reshape(len(points), -1))
        pooled = self._pool_across @ bands.reshape(len(bands), self._size[1], -1)
        regions = pooled.reshape(-1, len(self._region)).dot(self._region)
        regions += self._region_bias
        return Features(points, np.maximum(regions, self._no_regions))

    def value(self, features: Features) -> int:
        """How well the side to move stands."""
        board = np.maximum(self._whole_board(features) + self._board_bias, 0.0)
        return int(board.dot(self._value))

    def urgencies(self, features: Features) -> NDArray[np.float64]:
        """For each cell: 1 more makes it e times as likely to be the best move."""
        context = np.rint(features.regions.dot(self._context)).astype(np.float32)
        bands = self._spread_across @ context.reshape(*self._regions, -1)
        moves = (features.points @ self._move).reshape(self._size[0], -1)
        moves += self._spread_down.dot(bands.reshape(len(bands), -1))
        moves = np.maximum(moves.reshape(self._no_moves.shape), self._no_moves)
        return np.asarray(moves.dot(self._urgency))

    def _whole_board(self, features: Features) -> Numbers:
        totals: Numbers = self._each_region.dot(features.regions).dot(self._board)
        return totals


@lru_cache(maxsize=3)
def network_for(grid: Grid) -> Network:
    """The network for a grid, built once."""
    return Network(grid)


def _usable_patterns(position: Position) -> NDArray[np.uint16]:
    """The patterns, in which a point is dead to the side that may not play there."""
    pairs = np.frombuffer(position.patterns, np.uint16)
    for color in position.grid.restricted:
        threats = position.mine if color == position.color else position.theirs
        for cell in cells_with(threats, [FORBIDDEN]):
            pairs = pairs.copy()
            both = pairs[cell :: position.grid.cells]
            black, white = np.divmod(both, PATTERNS)
            both[:] = (
                DEAD * PATTERNS + white if color == BLACK else black * PATTERNS + DEAD
            )
    return pairs
