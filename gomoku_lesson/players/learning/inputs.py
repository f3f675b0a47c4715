"""What the learner sees of the position after each move: lesson 12's `line_inputs`.

For each side there are the lesson's counts of live lines. Those cannot tell two threes
that cross from two that lie apart, so empty points are counted too, by what a stone
there would make of the lines through it. Nothing here says what any count is worth.
"""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import DIRECTIONS, EMPTY, Shape, opponent

Numbers = NDArray[np.intp]
Floats = NDArray[np.float32]

# A line is known by the stones that it lacks, so that any run length will do.
FAR = 5  # it lacks five or more, or it is dead
# What a stone would make in one direction. The sum over all four still shows each.
SMALL, THREE, FOUR = 1, 5, 25  # SMALL is an open two, or a three that is not open
TAKEN = 8 * FOUR + 1  # more than that sum can be; added where there is a stone
POINT_KINDS = (
    *([FOUR, FOUR], [FOUR, THREE], [FOUR, SMALL], [FOUR]),
    *([THREE, THREE], [THREE, SMALL], [THREE], [SMALL, SMALL]),
)
PLAIN = len(POINT_KINDS)  # any other point, or one that holds a stone
INPUTS = 2 * (FAR - 1) + 4 * len(POINT_KINDS)


def _kind_of_point(total: int) -> int:
    made = [FOUR] * (total // FOUR) + [THREE] * (total % FOUR // THREE)
    best_two = (made + [SMALL] * (total % THREE))[:2]
    return POINT_KINDS.index(best_two) if best_two in POINT_KINDS else PLAIN


def _made(lacking_two: int, lacking_three: int, lacking_four: int) -> int:
    """What a stone makes in one direction, from how many such lines it lies on."""
    if lacking_two:
        return FOUR * min(lacking_two, 2)
    if lacking_three >= 2:
        return THREE
    return SMALL if lacking_three or lacking_four >= 3 else 0


_KIND_OF_POINT = np.array([*map(_kind_of_point, range(TAKEN)), *[PLAIN] * TAKEN])


class LineArrays:
    """One board's lines and points as arrays of numbers, with point = row * cols + col.

    One more line and one more point stand for everything that is off the board.
    """

    def __init__(self, shape: Shape, connect: int) -> None:
        table = line_table(shape, connect)
        number = {point: n for n, point in enumerate(table.through)}
        # lines[point, direction, i]: the line that has this point as its point i
        self.lines = np.full((len(number) + 1, 4, connect), len(table.points))
        for k, line in enumerate(table.points):
            direction = list(DIRECTIONS).index(table.directions[k])
            self.lines[[number[p] for p in line], direction, range(connect)] = k
        self.lines_first = np.moveaxis(self.lines, 2, 0).copy()  # quicker to add up
        # beside[point, direction, j]: the point that is steps[j] away
        steps = [step for step in range(1 - connect, connect) if step]
        self.beside = np.array(
            [
                number.get((row + step * d_row, col + step * d_col), len(number))
                for row, col in number
                for d_row, d_col in DIRECTIONS.values()
                for step in steps
            ]
        ).reshape(len(number), 4, -1)
        # The same, as places in an array of [point, direction].
        self.along = 4 * self.beside + np.arange(4)[:, None]
        # shares[i, j]: is that line through a point also on that point beside it?
        self.shares = np.array(
            [[0 <= i + step < connect for step in steps] for i in range(connect)],
            np.float32,
        )
        # One direction's lines add up to a code, whose digits are _made's arguments.
        base = connect + 1
        self.digit = np.array([0, 0, base**2, base, 1, 0], np.float32)
        self.made = np.array([_made(*n) for n in product(range(base), repeat=3)])
        self.close = self.beside[:, :, np.abs(steps) <= 2]

    def spread(self, on_lines: NDArray[Any]) -> Floats:
        """From a number for each line through a move, to each point's sum of them."""
        sums: Floats = on_lines.reshape(-1, len(self.shares)) @ self.shares
        return sums.reshape(len(on_lines), 4, -1)


tables_for = lru_cache(maxsize=8)(LineArrays)


def nearby_moves(game: Game) -> Numbers:
    """The empty points that are one or two steps from a stone, in any direction."""
    cells = game.board.ravel()
    near = np.zeros(cells.size + 1, dtype=bool)
    near[tables_for(game.size, game.connect).close[cells != EMPTY]] = True
    return np.flatnonzero(near[:-1] & (cells == EMPTY))


def inputs_after(game: Game, moves: Numbers) -> tuple[Numbers, NDArray[np.bool_]]:
    """A row of counts for each move, and which of the moves win.

    A row is the mover's lines and points, then the opponent's, then the opponent's
    points again: only those that block the move's fours, and then its threes.
    """
    tables = tables_for(game.size, game.connect)
    mine, theirs = _lacking(game)
    empty = np.append(game.board == EMPTY, False)
    # A stone brings my lines through it one nearer to a win, and kills theirs.
    built = mine.take(tables.lines[moves]) - 1
    killed = np.full_like(built, FAR)
    my_counts, _my_kinds = _count(tables, mine, built, moves, empty)
    their_counts, their_kinds = _count(tables, theirs, killed, moves, empty)
    blocks = [
        _tally(np.where(tables.spread(built == lacks), their_kinds, PLAIN), PLAIN)
        for lacks in (1, 2)
    ]
    counts = np.hstack([my_counts[:, 1:], their_counts[:, 1:], *blocks])
    return counts, my_counts[:, 0] > 0


def _lacking(game: Game) -> list[Numbers]:
    """For the mover and the opponent: how many stones each line lacks."""
    colors = game.to_move, opponent(game.to_move)
    counts = [np.frombuffer(bytes([*game.counts(c), 1]), np.uint8) for c in colors]
    lacking = []
    for color, own, other in zip(colors, counts, counts[::-1], strict=True):
        live = other == 0
        if color in game.rule.exact:  # a line that would make six is dead too
            live = np.isin(np.arange(len(own)), game.live_lines(color))
        lacking.append(np.where(live, game.connect - own.astype(np.intp), FAR + 1))
    return lacking


def _count(
    tables: LineArrays,
    lacking: Numbers,
    changed: Numbers,
    moves: Numbers,
    empty: NDArray[np.bool_],
) -> tuple[Numbers, Numbers]:
    """One side's counts if each move's lines came to lack `changed`, and the new kinds
    of the points beside each move.

    The lesson plays each move and counts everything again. Here the board is counted
    once, and then only what each move changes: its lines, and the points on them.
    """
    lacking, changed = np.minimum(lacking, FAR), np.minimum(changed, FAR)
    before = lacking.take(tables.lines[moves])
    lines = _tally(lacking[None], FAR) - _tally(before, FAR) + _tally(changed, FAR)

    # The board as it is, for every point and direction.
    codes = tables.digit.take(lacking).take(tables.lines_first).sum(axis=0)
    made = tables.made.take(codes.astype(np.intp))
    totals = sum(made.T) + TAKEN * ~empty
    kinds = _KIND_OF_POINT.take(totals)
    # A point beside the move changes in one direction, by the lines that they share.
    along = tables.along[moves]
    change = tables.spread(tables.digit.take(changed) - tables.digit.take(before))
    new_made = tables.made.take((codes.take(along) + change).astype(np.intp))
    new_kinds = _KIND_OF_POINT.take((totals[:, None] - made).take(along) + new_made)
    points = _tally(kinds[None], PLAIN) + _tally(new_kinds, PLAIN)
    points -= _tally(kinds.take(tables.beside[moves]), PLAIN)
    points -= kinds[moves, None] == np.arange(PLAIN)  # the move's own point is taken
    return np.hstack([lines, points]), new_kinds


def _tally(kinds: Numbers, last: int) -> Numbers:
    """For each row of `kinds`, how many it holds of each kind but the last."""
    rows, bins = len(kinds), last + 1
    own_bins = _own_bins(rows, kinds.size // rows, bins)
    counts = np.bincount(kinds.ravel() + own_bins, minlength=rows * bins)
    return counts.reshape(rows, bins)[:, :last]


@lru_cache(maxsize=512)
def _own_bins(rows: int, length: int, bins: int) -> Numbers:
    """Added to the rows, this lets one count keep them apart."""
    return np.arange(0, rows * bins, bins).repeat(length)
