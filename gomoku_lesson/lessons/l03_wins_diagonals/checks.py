"""Lesson 03: the diagonals, and the whole wins array."""

from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import DIRECTIONS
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
from gomoku_lesson.lessons.l02_wins_rows_and_columns.wins_arrays.line_faults import (
    OFF_THE_BOARD,
)


def _random_line(dice: Dice) -> tuple[int, ...]:
    connect = dice.roll(2, 5)
    table = line_table(6, connect)
    k = dice.roll(0, len(table.points) - 1)
    return *table.points[k][0], *DIRECTIONS[table.directions[k]], connect


def _draw_line(trial: Trial) -> list[Sketch]:
    board = empty_board(6, 6)
    return sketches.compare_points(board, trial.expected.value, trial.got.value or [])


START_LEFT_OUT = Mistake(
    "start_left_out", "The point where the line starts is not in your list."
)
NO_DIRECTION_USED = Mistake(
    "direction_not_used", "Your line runs the same way, whatever the direction."
)
LINE_POINTS = Exercise(
    "line_points",
    cases=lambda: (
        [
            (row, col, *step, connect)
            for row, col, connect in ((1, 2, 3), (0, 3, 2))
            for step in DIRECTIONS.values()
        ]
        + [(0, 5, 1, -1, 5), (5, 0, -1, 1, 6)]
        # wins_array relies on the order, and on the points that are off the board.
        + [(0, 1, 1, -1, 4), (13, 14, 1, 1, 3), (0, 0, -1, 0, 2)]
    ),
    random_case=_random_line,
    read=readers.path,
    sketch=_draw_line,
    mistakes=[
        m.LINE_LENGTH.edit("(connect)", "(connect - 1)", "(connect + 1)"),
        START_LEFT_OUT.edit("(connect)", "(1, connect)", "(1, connect + 1)"),
        m.SWAPPED.starting_with("d_row, d_col = d_col, d_row"),
        NO_STEPS.edit("range(connect)", "[0] * connect", "[1] * connect"),
        NO_DIRECTION_USED.starting_with(
            *(f"d_row, d_col = {step}" for step in DIRECTIONS.values())
        ),
        m.FIXED_CONNECT.starting_with("connect = 5"),
    ],
    hints=[
        N_("The loop runs once for each point of the line."),
        N_("After 0 steps you are at the start. How far has row moved after 2 steps?"),
        N_("Multiply the number of steps by what one step adds."),
    ],
)


NARROW_BOARD = Mistake(
    "narrow_board_given_up",
    "A board that is too short one way can still have lines the other way.",
)
COUNT_LINES = Exercise(
    "count_lines",
    cases=lambda: [*SIZES, (6, 7, 4), (3, 7, 5), (8, 3, 6), (3, 3, 5), (19, 19, 5)],
    random_case=random_size,
    read=readers.number,
    mistakes=[
        m.TOO_FEW.starting_with("connect += 1"),
        m.TOO_MANY.starting_with("connect -= 1"),
        m.NEGATIVE_STARTS.edit("length < connect", "False"),
        m.NO_DIRECTION.edit("2 * ", "", "0 * ").edit("across + down", "across", "down"),
        m.NO_DIRECTION.edit("down + 2", "0"),
        m.TWICE.edit("2 * ", "4 * ").edit("down + 2", "across + 2 * down + 4"),
        NARROW_BOARD.starting_with("if min(rows, cols) < connect: return 0"),
        m.SWAPPED.edit_all(
            {"rows * col_": "rows * row_", "row_starts * cols": "col_starts * cols"}
        ),
        m.SWAPPED.starting_with("cols = rows", "rows = cols"),
        m.SWAPPED.edit("across + down", "2 * across", "2 * down"),
        m.SIZE_15.starting_with("rows = cols = 15"),
        m.FIXED_CONNECT.starting_with("connect = 5"),
    ],
    hints=[
        N_("Count each direction by itself, then add up the four."),
        N_("Across: every row, times its starts. A diagonal needs room both ways."),
        N_("Each diagonal direction has row_starts * col_starts lines."),
    ],
)


DOWN_RIGHT_LINES = Exercise(
    "down_right_lines",
    cases=lambda: SIZES,
    random_case=random_size,
    read=readers.lines,
    sketch=sketches.line_lists,
    mistakes=[
        OFF_THE_BOARD.edit("my.count_starts(rows, connect)", "rows"),
        OFF_THE_BOARD.edit("my.count_starts(cols, connect)", "cols"),
        m.TOO_FEW.edit("length - connect", "length - connect - 1"),
        m.SWAPPED.starting_with(
            "rows, cols = cols, rows", "cols = rows", "rows = cols"
        ),
        m.RETURNS_EARLY.edit("return lines", "    return lines"),
    ],
    hints=[
        N_("Begin with an empty list, and return it after both loops have ended."),
        N_("Use my.count_starts twice: with rows, and then with cols."),
        N_("Inside both loops, append my.line_points(row, col, 1, 1, connect)."),
    ],
)


WRONG_DIAGONAL = Mistake(
    "wrong_diagonal", "These lines run down and to the right, not to the left."
)

DOWN_LEFT_LINES = Exercise(
    "down_left_lines",
    cases=lambda: SIZES,
    random_case=random_size,
    read=readers.lines,
    sketch=sketches.line_lists,
    mistakes=[
        m.DOWN_LEFT_RANGE.edit(
            "connect - 1, cols",
            "cols - connect + 1",
            "cols",
            "connect, cols",
            "connect - 2, cols",
            "connect - 1, cols - connect + 1",
        ),
        m.TOO_FEW.edit("1, cols)", "1, cols - 1)").edit("connect))", "connect) - 1)"),
        m.TOO_MANY.edit("1, cols)", "1, cols + 1)"),
        m.TOO_MANY.edit("my.count_starts(rows, connect)", "rows - connect + 2"),
        WRONG_DIAGONAL.edit_all(
            {"connect - 1, cols": "cols - connect + 1", "1, -1": "1, 1"}
        ),
        m.FIXED_CONNECT.edit("connect - 1", "4"),
    ],
    hints=[
        N_("Begin as in down_right_lines. Only the step and the columns change."),
        N_("A line of 5 that ends in column 0 starts in column 4."),
        N_("The start columns are range(connect - 1, cols), and the step is 1, -1."),
    ],
)


_STEPS = "(0, 1), (1, 0), (1, 1), (1, -1)"
LINES_FROM = Exercise(
    "lines_from",
    cases=lambda: [(1, 2, 2), (0, 0, 2), (2, 3, 3), (7, 7, 5), (14, 1, 5)],
    read=readers.lines,
    mistakes=[
        m.NO_DIRECTION.edit(
            _STEPS, "(0, 1), (1, 0), (1, 1)", "(0, 1), (1, 0)", "(0, 1)"
        ),
        m.SWAPPED.starting_with("row, col = col, row"),
        m.FIXED_CONNECT.starting_with("connect = 5"),
    ],
    hints=[
        N_("Begin with an empty list. Add one line to it for each direction."),
        N_("The loop is: for d_row, d_col in [(0, 1), (1, 0), (1, 1), (1, -1)]:"),
        N_("In the loop, append my.line_points(row, col, d_row, d_col, connect)."),
    ],
)


NEGATIVE_FITS = Mistake(
    "index_wraps", "A point with a negative row or column is not on the board."
)
EDGE_FITS = Mistake(
    "runs_off_board",
    "A point just past the last row or column is accepted. They count from 0.",
)
LAST_POINT = Mistake(
    "last_point_decides", "Only the last point of the line decides your answer."
)
LINE_FITS = Exercise(
    "line_fits",
    cases=lambda: [
        ([(row + i * d_row, col + i * d_col) for i in range(n)], rows, cols)
        for rows, cols, n in ((3, 4, 2), (4, 3, 3), (17, 16, 5))
        for row in (0, rows - n + 1, -1)
        for col in (0, n - 2, cols - n + 1, cols - 1, cols)
        for d_row, d_col in DIRECTIONS.values()
    ],
    read=readers.truth,
    mistakes=[
        NEGATIVE_FITS.edit("col < 0 or ", "").edit("row < 0 or ", ""),
        EDGE_FITS.edit(">= rows", "> rows").edit(">= cols", "> cols"),
        m.SWAPPED.starting_with("rows, cols = cols, rows"),
        m.RETURNS_EARLY.edit("return True", "    return True"),
        LAST_POINT.edit("in line", "in line[-1:]"),
    ],
    hints=[
        N_("Use for row, col in line. Look for a point that is off the board."),
        N_("A row is off the board if row < 0 or row >= rows. Test the column too."),
        N_("Return False inside the loop. Return True only after the loop has ended."),
    ],
)


START_LOST = Mistake(
    "start_overwritten",
    "Your loop over a line's points changes row, but an outer loop needs it.",
)
WINS_SIZES = [
    *SIZES,
    *((4, 4, 3), (5, 5, 5), (6, 6, 4), (7, 7, 5), (9, 6, 5), (7, 8, 6)),
    *((3, 6, 5), (6, 3, 5), (5, 17, 5), (17, 5, 5)),
]
WINS_ARRAY = layers.exercise(
    "wins_array",
    WINS_SIZES,
    NO_STEPS.edit("[r][c]", "[row][col]"),
    START_LOST.edit_all({"r, c in": "row, col in", "[r][c]": "[row][col]"}),
    hints=[
        N_("Begin as in down_wins: work out total, make wins, and set count to 0."),
        N_("Loop over the directions, the rows and the columns. Inside, get one line."),
        N_("If it fits, set wins[r][c][count] for each r, c in line. Then count += 1."),
    ],
)
