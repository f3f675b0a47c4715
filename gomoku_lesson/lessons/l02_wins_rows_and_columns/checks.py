"""Lesson 02: the lines across and down."""

from typing import Any

import numpy as np

from gomoku_lesson.core.points import EMPTY, Point
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l02_wins_rows_and_columns.wins_arrays import layers

SMALL_SIZES = [(3, 3, 3), (3, 4, 3), (4, 3, 3), (4, 6, 4), (7, 5, 5), (6, 9, 5)]
SIZES = [*SMALL_SIZES, (15, 15, 5)]


def random_size(dice: Dice) -> tuple[int, int, int]:
    rows, cols = dice.roll(3, 7), dice.roll(3, 7)
    return rows, cols, dice.roll(2, max(rows, cols))


def count_starts(
    length: int,
    connect: int,
    *,
    extra: int = 0,
    even_if_short: bool = False,
    floor: float = 0,
    fixed_length: int = 0,
    fixed_connect: int = 0,
) -> float:
    starts = (fixed_length or length) - (fixed_connect or connect) + 1
    return max(floor, starts + extra if starts > 0 or even_if_short else starts)


ONE_FEWER = Mistake(
    "one_start_too_few",
    N_("You find one start too few. Try a row that is just as long as the line."),
)
COUNT_STARTS = Exercise(
    lesson=2,
    model=count_starts,
    cases=lambda: [(3, 3), (4, 3), (5, 5), (3, 5), (4, 5), (7, 4), (15, 5), (19, 5)],
    random_case=lambda dice: (dice.roll(1, 12), dice.roll(2, 7)),
    read=readers.number,
    sketch=lambda t: sketches.one_row([EMPTY] * t.case["length"]),
    mistakes=[
        ONE_FEWER.when(extra=-1),
        ONE_FEWER.when(extra=-1, even_if_short=True, floor=float("-inf")),
        m.TOO_MANY.when(extra=1),
        m.TOO_MANY.when(extra=1, even_if_short=True),
        m.NEGATIVE_STARTS.when(floor=float("-inf")),
        m.SIZE_15.when(fixed_length=15),
        m.FIXED_CONNECT.when(fixed_connect=5),
    ],
    hints=[
        N_("Draw a row of 6 points. Where can a line of 5 start?"),
        N_("On 15 points, the last line of 5 covers columns 10 to 14."),
        N_("The starts are numbered from 0, so there is one more than the last."),
    ],
)


def across_lines(
    rows: int,
    cols: int,
    connect: int,
    *,
    extra: int = 0,
    first: tuple[int, int] = (0, 0),
    longer: int = 0,
    swap: str = "",
    fixed_size: int = 0,
    fixed_connect: int = 0,
    joined: bool = False,
    keep: slice = slice(None),
    stride: int = 1,
    at_every_step: bool = False,
) -> list[list[Point]]:
    rows, cols = fixed_size or rows, fixed_size or cols
    rows, cols = (cols, rows) if swap in ("sizes", "both") else (rows, cols)
    connect = fixed_connect or connect
    lines = [
        [(row, start + stride * step) for step in range(connect + longer)]
        for row in range(first[0], rows)[keep]
        for start in range(first[1], cols - connect + 1 + extra)
    ]
    if swap in ("points", "both"):
        return [[(col, row) for row, col in line] for line in lines]
    if joined:
        return [[point for line in lines for point in line]] * len(lines)
    return lines * connect if at_every_step else lines


NOT_RESTARTED = Mistake(
    "line_not_restarted", N_("Each line still holds the points of the lines before it.")
)
NO_STEPS = Mistake(
    "step_not_used", N_("The points of a line do not move on, one step at a time.")
)
ADDED_TOO_OFTEN = Mistake(
    "counted_twice",
    N_("Each line is listed once for every point on it. Which loop adds it?"),
)
ACROSS_LINES = Exercise(
    lesson=2,
    model=across_lines,
    cases=lambda: [*SMALL_SIZES, (5, 3, 5)],
    random_case=random_size,
    read=readers.lines,
    sketch=sketches.line_lists,
    mistakes=[
        m.TOO_FEW.when(extra=-1),
        m.TOO_FEW.when(keep=slice(-1)),
        m.TOO_MANY.when(extra=1),
        m.FIRST_SKIPPED.when(first=(1, 0)),
        m.FIRST_SKIPPED.when(first=(0, 1)),
        m.FIRST_SKIPPED.when(first=(1, 1)),
        m.LINE_LENGTH.when(longer=-1),
        m.LINE_LENGTH.when(longer=1),
        *(m.SWAPPED.when(swap=swap) for swap in ("sizes", "points", "both")),
        m.SIZE_15.when(fixed_size=15),
        m.FIXED_CONNECT.when(fixed_connect=5),
        m.RETURNS_EARLY.when(keep=slice(1)),
        NOT_RESTARTED.when(joined=True, fixed_size=0),
        NO_STEPS.when(stride=0),
        ADDED_TOO_OFTEN.when(at_every_step=True),
    ],
    hints=[
        N_("Use three loops: for the row, for the start, and for the step."),
        N_("A row has cols - connect + 1 starts."),
        N_("At each start, begin a new list. Add (row, start + step) for each step."),
    ],
)


def down_wins(rows: int, cols: int, connect: int, *, count_in: str = "start") -> Any:
    starts = rows - connect + 1
    wins = np.zeros((rows, cols, cols * starts), dtype=bool)
    for col in range(cols):
        for start in range(starts):
            count = col * starts + start if count_in == "start" else col
            wins[start : start + connect, col, count] = True
    return wins


DOWN_WINS = Exercise(
    lesson=2,
    model=down_wins,
    cases=lambda: [*SIZES, (5, 5, 3)],
    read=layers.read,
    detect=layers.detect,
    describe=layers.describe,
    sketch=layers.sketch,
    starter={"count_in": "col"},
    mistakes=layers.MISTAKES,
    hints=[
        N_("Print count just before the step loop. Does each line get a new number?"),
        N_("Indentation decides which loop a statement belongs to."),
        N_("count should go up once for each start, after its steps are done."),
    ],
)


def lines_at(
    col: int,
    cols: int,
    connect: int,
    *,
    extra: int = 0,
    first: int = 0,
    reach: tuple[int, int] = (0, 0),
    edges: tuple[bool, bool] = (True, True),
    fixed_size: int = 0,
    fixed_connect: int = 0,
    by_distance: bool = False,
) -> int:
    cols, connect = fixed_size or cols, fixed_connect or connect
    if by_distance:
        return min(col + 1, cols - col, connect)
    lowest = first if edges[0] else -connect
    end = cols - connect + 1 + extra if edges[1] else cols
    return sum(
        start + reach[0] <= col < start + connect + reach[1]
        for start in range(lowest, end)
    )


def _random_column(dice: Dice) -> tuple[int, int, int]:
    cols = dice.roll(3, 12)
    return dice.roll(0, cols - 1), cols, dice.roll(2, 6)


EDGE_IGNORED = Mistake(
    "edge_ignored", N_("You count lines that would stick out past an end of the row.")
)
LINES_AT = Exercise(
    lesson=2,
    model=lines_at,
    cases=lambda: [
        (col, cols, connect)
        for cols, connect in ((3, 3), (4, 3), (4, 5), (3, 6), (6, 5), (7, 3), (15, 5))
        for col in range(cols)
    ],
    random_case=_random_column,
    read=readers.number,
    sketch=lambda t: sketches.one_row([EMPTY] * t.case["cols"], [t.case["col"]]),
    mistakes=[
        m.TOO_FEW.when(extra=-1),
        m.TOO_MANY.when(extra=1),
        m.FIRST_SKIPPED.when(first=1),
        *(m.LINE_LENGTH.when(reach=reach) for reach in ((0, 1), (0, -1), (1, 0))),
        EDGE_IGNORED.when(edges=(True, False)),
        EDGE_IGNORED.when(edges=(False, True)),
        EDGE_IGNORED.when(edges=(False, False)),
        EDGE_IGNORED.when(by_distance=True),
        m.SIZE_15.when(fixed_size=15),
        m.FIXED_CONNECT.when(fixed_connect=5),
    ],
    hints=[
        N_("Go through every start, and ask whether that line covers the column."),
        N_("A line of 5 that starts at column 2 covers columns 2 to 6."),
        N_("Count the starts for which col is in range(start, start + connect)."),
    ],
)
