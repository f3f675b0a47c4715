"""What the learner sees of a position: lesson 12's `line_inputs`, for many at once.

For each side there are the lesson's counts of live lines. Those cannot tell two threes
that cross from two that lie apart, so empty points are counted too, by what a stone
there would make, and so are the lines that join such points. Nothing here says what
any count is worth.

Arrays hold bytes, and their last axis is the board: that is what makes numpy quick.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import DIRECTIONS, EMPTY, Shape, opponent

Numbers = NDArray[np.integer[Any]]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

# A line is known by the stones that it lacks, so that any run length will do.
DEAD = 100  # more than a live line lacks, even after every point of it is played
# What a stone would make in one direction. Open means on two lines or more.
OPEN_TWO, THREE, OPEN_THREE, FOUR, OPEN_FOUR, FIVE = range(1, 7)
# A point's kind is the best two of those, as the digits of one number.
KINDS = [10 * FIVE, 10 * OPEN_FOUR]
KINDS += [10 * best + n for best in range(OPEN_TWO, OPEN_FOUR) for n in range(best + 1)]
# A point that both sides want: the best that each would make there.
CONTESTS = [
    10 * mine + theirs
    for mine in range(OPEN_THREE, FIVE + 1)
    for theirs in range(THREE, OPEN_FOUR + 1)
]
# A line that joins threats: its points that make a four, then an open three, as digits.
LINKS = [2, 3, 11, 12, 20, 21]
INPUTS = 2 * (4 + len(KINDS) + 2 * len(LINKS)) + len(CONTESTS)


class LineArrays:
    """One board's lines and points as arrays of numbers, with point = row * cols + col.

    One more line, which is always dead, stands for those that run off the board.
    """

    def __init__(self, shape: Shape, connect: int) -> None:
        table = line_table(shape, connect)
        number = {point: n for n, point in enumerate(table.through)}
        # lines[point, direction, i]: the line that has this point as its point i
        self.lines = np.full((len(number), 4, connect), len(table.points))
        # places[i, line]: the other way round, as a place in [direction, point]
        self.places = np.zeros((connect, len(table.points) + 1), np.intp)
        for k, line in enumerate(table.points):
            points = np.array([number[point] for point in line])
            direction = list(DIRECTIONS).index(table.directions[k])
            self.lines[points, direction, range(connect)] = k
            self.places[:, k] = direction * len(number) + points


tables_for = lru_cache(maxsize=8)(LineArrays)


@dataclass(frozen=True)
class Boards:
    """Positions side by side. Side 0 has just moved, and side 1 is to move."""

    tables: LineArrays
    lacking: Numbers  # lacking[line, side, board]
    empty: Flags  # empty[point, board]

    @classmethod
    def of(cls, game: Game) -> Self:
        tables = tables_for(game.size, game.connect)
        lacking = np.full((tables.places.shape[1], 2, 1), DEAD, np.uint8)
        for side, color in enumerate([opponent(game.to_move), game.to_move]):
            live = game.live_lines(color)
            lacking[live, side, 0] = game.connect - np.array(game.counts(color))[live]
        return cls(tables, lacking, game.board.reshape(-1, 1) == EMPTY)

    def only(self, boards: Numbers | list[int]) -> "Boards":
        lacking, empty = self.lacking.take(boards, -1), self.empty.take(boards, -1)
        return Boards(self.tables, lacking, empty)

    def replace(self, board: int, other: "Boards") -> None:
        self.lacking[..., board] = other.lacking[..., 0]
        self.empty[:, board] = other.empty[:, 0]

    def after(self, moves: Numbers) -> "Boards":
        """A new board for each of moves[attempt, board], in that order."""
        lacking = np.tile(self.lacking[:, ::-1], len(moves))
        empty = np.tile(self.empty, len(moves))
        boards, lines = np.arange(moves.size), self.tables.lines[moves.ravel()].T
        # A stone brings my lines through it one nearer to a win, and kills theirs.
        lacking[lines, 0, boards] -= 1
        lacking[lines, 1, boards] = DEAD
        empty[moves.ravel(), boards] = False
        return Boards(self.tables, lacking, empty)

    def won(self) -> Flags:
        won: Flags = self.lacking[:, 0].min(axis=0) == 0
        return won


def count_inputs(boards: Boards) -> Numbers:
    """A row for each board: lines, points and links for both sides, then contests."""
    made = stones_would_make(boards)
    kinds = kinds_of_points(made)
    lines = _tally(boards.lacking, [1, 2, 3, 4])
    each_side = np.concatenate([lines, _tally(kinds, KINDS), _links(boards, made)])
    best = made.max(axis=0)
    contests = _tally(10 * best[:, 0] + best[:, 1], CONTESTS)
    return np.concatenate([each_side[:, 0], each_side[:, 1], contests]).T


def stones_would_make(boards: Boards) -> Numbers:
    """made[direction, point, side, board]: from 0 for nothing, up to FIVE."""
    made = []
    for direction in range(4):
        lacking = boards.lacking.take(boards.tables.lines[:, direction].T, axis=0)
        least = lacking.min(axis=0)
        is_open = (_how_many(lacking == least) > 1) & (least > 1)
        matters = (least <= 4) & boards.empty[:, None]
        made.append((2 * (4 - least) + is_open) * matters)
    return np.array(made)


def kinds_of_points(made: Numbers) -> Numbers:
    """kinds[point, side, board]. Beside an open four or a five, nothing else counts."""
    best = second = np.zeros_like(made[0])
    for each in made:
        second = np.maximum(second, np.minimum(best, each))
        best = np.maximum(best, each)
    kinds: Numbers = 10 * best + second * (best < OPEN_FOUR)
    return kinds


def _links(boards: Boards, made: Numbers) -> Numbers:
    """How many lines that lack three, and then four, are each of the LINKS."""
    # For each direction: does the point make such a threat in some other direction?
    four, threat = (
        (_how_many(makes) > makes).view(np.uint8)
        for makes in (made >= FOUR, made >= OPEN_THREE)
    )
    digits = (9 * four + threat).reshape(-1, *made.shape[2:])
    links = sum(digits.take(places, axis=0) for places in boards.tables.places)
    return np.concatenate(
        [_tally(links * (boards.lacking == lacks), LINKS) for lacks in (3, 4)]
    )


def _tally(things: Numbers, wanted: Iterable[int]) -> Numbers:
    """How often each wanted number comes along the first axis."""
    return np.array([_how_many(things == number) for number in wanted])


def _how_many(flags: Flags) -> Numbers:
    """Count along the first axis. Bytes add up quickest, but only as far as 255."""
    ones = flags.view(np.uint8)
    counts: Numbers = ones[:255].sum(axis=0, dtype=np.uint8)
    if len(flags) > 255:
        counts = counts.astype(np.uint16) + _how_many(flags[255:])
    return counts
