"""Renju's forbidden points: where Black may not play."""

from gomoku_lesson.core.lines import LineTable
from gomoku_lesson.core.points import BLACK, DIRECTIONS, EMPTY, Point
from gomoku_lesson.core.scanning import Board, holds, run_through
from gomoku_lesson.language import N_

Grid = list[list[int]]

FORBIDDEN_SHAPES = {
    "overline": N_("an overline"),
    "double_four": N_("a double four"),
    "double_three": N_("a double three"),
}


def why_forbidden(board: Board, point: Point) -> str | None:
    """The key in FORBIDDEN_SHAPES of what Black would make on an empty point."""
    verdict = _try_stone([list(row) for row in board], point)
    return None if verdict == "five" else verdict


def suspects(lines: LineTable, black: list[int], white: list[int]) -> set[Point]:
    """The few points worth asking about, found from the counters of the lines.

    A forbidden point lies on live lines that hold two black stones in two
    directions, or on a live line that holds three.
    """
    found: set[Point] = set()
    direction_seen: dict[Point, str] = {}
    for k, stones in enumerate(black):
        if stones >= 2 and not white[k]:
            direction = lines.directions[k]
            for point in lines.points[k]:
                if (
                    direction_seen.setdefault(point, direction) != direction
                    or stones > 2
                ):
                    found.add(point)
    return found


def _try_stone(grid: Grid, point: Point) -> str | None:
    row, col = point
    grid[row][col] = BLACK
    verdict = _verdict(grid, point)
    grid[row][col] = EMPTY
    return verdict


def _verdict(grid: Grid, point: Point) -> str | None:
    steps = DIRECTIONS.values()
    lengths = [len(run_through(grid, point, step, BLACK)) for step in steps]
    if 5 in lengths:
        return "five"  # five beats every forbidden shape
    if max(lengths) > 5:
        return "overline"
    fours = {step: _count_fours(grid, point, step) for step in steps}
    if sum(fours.values()) >= 2:
        return "double_four"
    threes = [
        makers
        for step in steps
        if not fours[step] and (makers := _straight_four_makers(grid, point, step))
    ]
    if len(threes) < 2:
        return None
    # A three is real only if Black may play a stone that makes its straight four,
    # which is this same question again, one stone later.
    real = [any(_try_stone(grid, p) is None for p in makers) for makers in threes]
    return "double_three" if sum(real) >= 2 else None


def _open_ends(grid: Grid, point: Point, step: Point) -> list[Point]:
    """The empty points just before and just after the run through the point."""
    run = run_through(grid, point, step, BLACK)
    before = (run[0][0] - step[0], run[0][1] - step[1])
    after = (run[-1][0] + step[0], run[-1][1] + step[1])
    return [end for end in (before, after) if holds(grid, *end, EMPTY)]


def _five_makers(grid: Grid, point: Point, step: Point) -> list[Point]:
    ends = _open_ends(grid, point, step)
    return [end for end in ends if len(run_through(grid, end, step, BLACK)) == 5]


def _count_fours(grid: Grid, point: Point, step: Point) -> int:
    """X.XXX.X is two fours on one line, but the straight four .XXXX. is one."""
    makers = len(_five_makers(grid, point, step))
    return min(makers, 1) if len(run_through(grid, point, step, BLACK)) == 4 else makers


def _straight_four_makers(grid: Grid, point: Point, step: Point) -> list[Point]:
    makers = []
    for row, col in _open_ends(grid, point, step):
        if len(run_through(grid, (row, col), step, BLACK)) == 4:
            grid[row][col] = BLACK
            if len(_five_makers(grid, point, step)) == 2:
                makers.append((row, col))
            grid[row][col] = EMPTY
    return makers
