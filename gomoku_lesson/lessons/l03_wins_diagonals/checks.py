"""Lesson 03: the diagonals, and the whole wins array."""

from typing import Any

from gomoku_lesson.core import lines as package
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import DIRECTIONS, Point
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import (
    Exercise,
    Mistake,
    Sketch,
    Trial,
    empty_board,
)
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l02_wins_rows_and_columns.checks import (
    NO_STEPS,
    SIZES,
    random_size,
)
from gomoku_lesson.lessons.l02_wins_rows_and_columns.wins_arrays import layers


def line_points(
    row: int,
    col: int,
    d_row: int,
    d_col: int,
    connect: int,
    *,
    first: int = 0,
    longer: int = 0,
    swap: bool = False,
    stuck_at: int | None = None,
    fixed_step: Point | None = None,
    fixed_connect: int = 0,
) -> list[Point]:
    d_row, d_col = fixed_step or ((d_col, d_row) if swap else (d_row, d_col))
    steps = list(range(first, (fixed_connect or connect) + longer))
    if stuck_at is not None:
        steps = [stuck_at] * len(steps)
    return [(row + step * d_row, col + step * d_col) for step in steps]


def _random_line(dice: Dice) -> tuple[int, ...]:
    connect = dice.roll(2, 5)
    table = line_table(6, connect)
    k = dice.roll(0, len(table.points) - 1)
    return *table.points[k][0], *DIRECTIONS[table.directions[k]], connect


def _draw_line(trial: Trial) -> list[Sketch]:
    board = empty_board(6, 6)
    return sketches.compare_points(board, trial.expected.value, trial.got.value or [])


START_LEFT_OUT = Mistake(
    "start_left_out", N_("The point where the line starts is not in your list.")
)
NO_DIRECTION_USED = Mistake(
    "direction_not_used", N_("Your line runs the same way, whatever the direction.")
)
LINE_POINTS = Exercise(
    lesson=3,
    model=line_points,
    cases=lambda: (
        [
            (row, col, *step, connect)
            for row, col, connect in ((1, 2, 3), (0, 3, 2))
            for step in DIRECTIONS.values()
        ]
        + [(0, 5, 1, -1, 5), (5, 0, -1, 1, 6)]
    ),
    random_case=_random_line,
    read=readers.points,
    sketch=_draw_line,
    mistakes=[
        m.LINE_LENGTH.when(longer=-1),
        m.LINE_LENGTH.when(longer=1),
        START_LEFT_OUT.when(first=1),
        START_LEFT_OUT.when(first=1, longer=1),
        m.SWAPPED.when(swap=True),
        NO_STEPS.when(stuck_at=0),
        NO_STEPS.when(stuck_at=1),
        *(NO_DIRECTION_USED.when(fixed_step=step) for step in DIRECTIONS.values()),
        m.FIXED_CONNECT.when(fixed_connect=5),
    ],
    hints=[
        N_("The loop runs once for each point of the line."),
        N_("After 0 steps you are at the start. How far has row moved after 2 steps?"),
        N_("Multiply the number of steps by what one step adds."),
    ],
)


def count_lines(
    rows: int,
    cols: int,
    connect: int,
    *,
    extra: int = 0,
    floor: float = 0,
    times: tuple[int, int, int] = (1, 1, 2),
    square: str = "",
    mixed: bool = False,
    gives_up: bool = False,
    fixed_size: int = 0,
    fixed_connect: int = 0,
) -> float:
    rows, cols = fixed_size or rows, fixed_size or cols
    rows, cols = {"rows": (rows, rows), "cols": (cols, cols)}.get(square, (rows, cols))
    tall, wide = (
        max(floor, side - (fixed_connect or connect) + 1 + extra)
        for side in (rows, cols)
    )
    if gives_up and min(tall, wide) <= 0:
        return 0
    across, down = (rows * tall, cols * wide) if mixed else (rows * wide, tall * cols)
    return times[0] * across + times[1] * down + times[2] * tall * wide


NARROW_BOARD = Mistake(
    "narrow_board_given_up",
    N_("A board that is too short one way can still have lines the other way."),
)
COUNT_LINES = Exercise(
    lesson=3,
    model=count_lines,
    cases=lambda: [*SIZES, (6, 7, 4), (3, 7, 5), (8, 3, 6), (3, 3, 5), (19, 19, 5)],
    random_case=random_size,
    read=readers.number,
    mistakes=[
        m.TOO_FEW.when(extra=-1),
        m.TOO_MANY.when(extra=1),
        m.NEGATIVE_STARTS.when(floor=float("-inf")),
        *(
            m.NO_DIRECTION.when(times=times)
            for times in ((1, 1, 1), (1, 1, 0), (1, 0, 2), (0, 1, 2), (1, 0, 0))
        ),
        m.TWICE.when(times=(2, 2, 4)),
        m.TWICE.when(times=(1, 1, 4)),
        NARROW_BOARD.when(gives_up=True),
        m.SWAPPED.when(mixed=True),
        m.SWAPPED.when(square="rows"),
        m.SWAPPED.when(square="cols"),
        m.SWAPPED.when(times=(2, 0, 2)),
        m.SWAPPED.when(times=(0, 2, 2)),
        m.SIZE_15.when(fixed_size=15),
        m.FIXED_CONNECT.when(fixed_connect=5),
    ],
    hints=[
        N_("Count each direction by itself, then add up the four."),
        N_("Across: every row, times its starts. A diagonal needs room both ways."),
        N_("max(0, n) is n, unless n is negative."),
    ],
)


def down_left_lines(
    rows: int,
    cols: int,
    connect: int,
    *,
    first_col: tuple[int, int] = (1, -1),
    end_col: tuple[int, int] = (0, 0),
    extra_rows: int = 0,
    d_col: int = -1,
    fixed_connect: int = 0,
) -> list[list[Point]]:
    # A column setting (a, b) stands for a * connect + b.
    first = first_col[0] * (fixed_connect or connect) + first_col[1]
    end = cols + end_col[0] * connect + end_col[1]
    return [
        [(row + step, col + step * d_col) for step in range(connect)]
        for row in range(rows - connect + 1 + extra_rows)
        for col in range(first, end)
    ]


WRONG_DIAGONAL = Mistake(
    "wrong_diagonal", N_("These lines run down and to the right, not to the left.")
)
_AS_DOWN_RIGHT: dict[str, Any] = {"first_col": (0, 0), "end_col": (-1, 1)}
DOWN_LEFT_LINES = Exercise(
    lesson=3,
    model=down_left_lines,
    cases=lambda: SIZES,
    random_case=random_size,
    read=readers.lines,
    sketch=sketches.line_lists,
    starter=_AS_DOWN_RIGHT,
    mistakes=[
        m.DOWN_LEFT_RANGE.when(**_AS_DOWN_RIGHT),
        m.DOWN_LEFT_RANGE.when(first_col=(0, 0)),
        m.DOWN_LEFT_RANGE.when(first_col=(1, 0)),
        m.DOWN_LEFT_RANGE.when(first_col=(1, -2)),
        m.DOWN_LEFT_RANGE.when(end_col=(-1, 1)),
        m.TOO_FEW.when(end_col=(0, -1)),
        m.TOO_FEW.when(extra_rows=-1),
        m.TOO_MANY.when(end_col=(0, 1)),
        m.TOO_MANY.when(extra_rows=1),
        WRONG_DIAGONAL.when(d_col=1, **_AS_DOWN_RIGHT),
        m.FIXED_CONNECT.when(fixed_connect=5),
    ],
    hints=[
        N_("Print the lines of a 3×3 board. Is every point on the board?"),
        N_("A line of 5 that ends in column 0 starts in column 4."),
        N_("range(a, b) can begin above 0. The last column is a good start too."),
    ],
)


def wins_array(rows: int, cols: int, connect: int) -> Any:
    return package.wins_array((rows, cols), connect)


WINS_ARRAY = Exercise(
    lesson=3,
    model=wins_array,
    cases=lambda: [
        *SIZES,
        *((4, 4, 3), (5, 5, 5), (6, 6, 4), (7, 7, 5), (9, 6, 5), (7, 8, 6)),
        *((3, 6, 5), (6, 3, 5), (5, 17, 5), (17, 5, 5)),
    ],
    read=layers.read,
    detect=layers.detect,
    describe=layers.describe,
    sketch=layers.sketch,
    mistakes=layers.MISTAKES,
    hints=[
        N_("A line fits on the board if its last point does. Where can that fall off?"),
        N_("Its row must be less than rows. Its column has a limit on both sides."),
        N_("For line number k, set wins[row][col][k] to True at each of its points."),
    ],
)
