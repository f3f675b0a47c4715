"""Renju's forbidden points: where Black may not play.

A stone is judged one direction at a time, on the strip of cells that runs through it.
The same strips come up again and again, so each verdict on a strip is remembered.
"""

from functools import lru_cache
from typing import NamedTuple

from gomoku_lesson.core.lines import LineTable
from gomoku_lesson.core.points import BLACK, DIRECTIONS, EMPTY, Point
from gomoku_lesson.core.scanning import Board
from gomoku_lesson.language import N_

FORBIDDEN_SHAPES = {
    "overline": N_("an overline"),
    "double_four": N_("a double four"),
    "double_three": N_("a double three"),
}
REACH = 5  # far enough to see a five through the stone, and a sixth stone beyond it


class _Pattern(NamedTuple):
    """What a new black stone makes along one strip."""

    run: int
    fours: int
    straight_four_makers: list[int]  # where one more stone would make .XXXX.


def why_forbidden(board: Board, point: Point) -> str | None:
    """The key in FORBIDDEN_SHAPES of what Black would make on an empty point."""
    verdict = _verdict(board, point)
    return None if verdict == "five" else verdict


def suspects(lines: LineTable, mine: list[int], theirs: list[int]) -> set[Point]:
    """The few points worth asking about, found from the counters of the lines.

    A forbidden point lies on live lines that hold two of my stones in two
    directions, or on a live line that holds three.
    """
    found: set[Point] = set()
    direction_seen: dict[Point, str] = {}
    for k, stones in enumerate(mine):
        if stones >= 2 and not theirs[k]:
            direction = lines.directions[k]
            for point in lines.points[k]:
                seen = direction_seen.setdefault(point, direction)
                if seen != direction or stones > 2:
                    found.add(point)
    return found


def _verdict(board: Board, point: Point) -> str | None:
    runs, fours, threes = [], 0, []
    for points, centre in _strips(len(board), len(board[0]), point):
        cells = tuple([board[row][col] for row, col in points])
        if cells.count(BLACK) >= 2:  # with fewer, one more stone is not even a three
            pattern = _pattern(cells, centre)
            runs.append(pattern.run)
            fours += pattern.fours
            if pattern.straight_four_makers:
                threes.append([points[i] for i in pattern.straight_four_makers])
    if 5 in runs:
        return "five"  # five beats every forbidden shape
    if max(runs, default=0) > 5:
        return "overline"
    if fours >= 2:
        return "double_four"
    if len(threes) < 2:
        return None
    # A three is real only if Black may play a stone that makes its straight four,
    # which is this same question again, one stone later.
    after = [list(row) for row in board]
    after[point[0]][point[1]] = BLACK
    real = [any(_verdict(after, p) is None for p in makers) for makers in threes]
    return "double_three" if sum(real) >= 2 else None


@lru_cache(maxsize=4096)
def _strips(rows: int, cols: int, point: Point) -> list[tuple[list[Point], int]]:
    """For each direction, the points within reach, and which of them is the point."""
    strips = []
    for d_row, d_col in DIRECTIONS.values():
        steps = range(-REACH, REACH + 1)
        reached = ((point[0] + i * d_row, point[1] + i * d_col) for i in steps)
        points = [(r, c) for r, c in reached if 0 <= r < rows and 0 <= c < cols]
        strips.append((points, points.index(point)))
    return strips


@lru_cache(maxsize=16384)
def _pattern(cells: tuple[int, ...], centre: int) -> _Pattern:
    strip = list(cells)
    strip[centre] = BLACK
    run = len(_run(strip, centre))
    if fours := len(_makers(strip, centre, 5)):
        # X.XXX.X is two fours on one strip, but the straight four .XXXX. is one.
        return _Pattern(run, 1 if run == 4 else fours, [])
    straight_four_makers = []
    for index in _makers(strip, centre, 4):
        strip[index] = BLACK
        if len(_makers(strip, centre, 5)) == 2:
            straight_four_makers.append(index)
        strip[index] = EMPTY
    return _Pattern(run, 0, straight_four_makers)


def _makers(strip: list[int], centre: int, length: int) -> list[int]:
    """The empty cells where a stone would bring the centre's run to this length."""
    run = _run(strip, centre)
    return [
        end
        for end in (run.start - 1, run.stop)
        if 0 <= end < len(strip) and strip[end] == EMPTY
        if len(_run(strip, end)) == length
    ]


def _run(strip: list[int], index: int) -> range:
    """The unbroken run that a black stone at this index is in."""
    start, stop = index, index + 1
    while start > 0 and strip[start - 1] == BLACK:
        start -= 1
    while stop < len(strip) and strip[stop] == BLACK:
        stop += 1
    return range(start, stop)
