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
    N_("A board that is too short one way can still have lines the other way."),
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
        N_("max(0, n) is n, unless n is negative."),
    ],
)


WRONG_DIAGONAL = Mistake(
    "wrong_diagonal", N_("These lines run down and to the right, not to the left.")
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
        m.TOO_FEW.edit("1, cols)", "1, cols - 1)").edit("connect + 1", "connect"),
        m.TOO_MANY.edit("1, cols)", "1, cols + 1)").edit("connect + 1", "connect + 2"),
        WRONG_DIAGONAL.edit_all(
            {"connect - 1, cols": "cols - connect + 1", "1, -1": "1, 1"}
        ),
        m.FIXED_CONNECT.edit("connect - 1", "4"),
    ],
    hints=[
        N_("Print the lines of a 3×3 board. Is every point on the board?"),
        N_("A line of 5 that ends in column 0 starts in column 4."),
        N_("range(a, b) can begin above 0. The last column is a good start too."),
    ],
)


WINS_ARRAY = Exercise(
    "wins_array",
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
