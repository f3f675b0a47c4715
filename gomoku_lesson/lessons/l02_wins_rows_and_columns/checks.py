"""Lesson 02: the lines across and down."""

from gomoku_lesson.core.lines import wins_array
from gomoku_lesson.core.points import EMPTY
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l01_board.checks import point_list_mistakes
from gomoku_lesson.lessons.l02_wins_rows_and_columns.wins_arrays import empty, layers
from gomoku_lesson.lessons.l02_wins_rows_and_columns.wins_arrays.line_faults import (
    OFF_THE_BOARD,
)

SMALL_SIZES = [(3, 3, 3), (3, 4, 3), (4, 3, 3), (4, 6, 4), (7, 5, 5), (6, 9, 5)]
SIZES = [*SMALL_SIZES, (15, 15, 5)]


def random_size(dice: Dice) -> tuple[int, int, int]:
    rows, cols = dice.roll(3, 7), dice.roll(3, 7)
    return rows, cols, dice.roll(2, max(rows, cols))


SHARED_LISTS = Mistake(
    "shared_rows",
    "Several points share one list, so a change at one point shows at the others.",
)
NOT_FALSE = Mistake("not_empty", "Your new array has entries that are not False.")
EMPTY_WINS = Exercise(
    "empty_wins",
    cases=lambda: [(2, 3, 4), (3, 2, 1), (3, 3, 8), (4, 6, 5), (17, 16, 20)],
    read=empty.read,
    describe=empty.describe,
    detect=lambda trials: [SHARED_LISTS] * any(map(empty.shares_lists, trials)),
    mistakes=[
        SHARED_LISTS,
        m.SWAPPED.starting_with("rows, cols = cols, rows"),
        layers.AXES.starting_with("rows, cols, total = total, rows, cols"),
        NOT_FALSE.edit("False", "True"),
        m.RETURNS_EARLY.edit("return wins", "    return wins"),
    ],
    hints=[
        N_("This is like make_board, but each point is a list and not a 0."),
        N_("row is only a number. Fill the list new_row in a loop over range(cols)."),
        N_(
            "In that loop, append [False] * total to new_row. After it, append new_row."
        ),
    ],
)


ONE_FEWER = Mistake(
    "one_start_too_few",
    "You find one start too few. Try a row that is just as long as the line.",
)
COUNT_STARTS = Exercise(
    "count_starts",
    cases=lambda: [(3, 3), (4, 3), (5, 5), (3, 5), (4, 5), (7, 4), (15, 5), (19, 5)],
    random_case=lambda dice: (dice.roll(1, 12), dice.roll(2, 7)),
    read=readers.number,
    sketch=lambda t: sketches.one_row([EMPTY] * t.case["length"]),
    mistakes=[
        ONE_FEWER.edit("start + 1", "start"),
        ONE_FEWER.written_as(lambda length, connect: length - connect),
        m.TOO_MANY.edit("start + 1", "start + 2"),
        m.TOO_MANY.written_as(lambda length, connect: max(0, length - connect + 2)),
        m.NEGATIVE_STARTS.edit("length < connect", "False"),
        m.SIZE_15.starting_with("length = 15"),
        m.FIXED_CONNECT.starting_with("connect = 5"),
    ],
    hints=[
        N_("Draw a row of 6 points. Where can a line of 5 start?"),
        N_("On 15 points, the last line of 5 covers columns 10 to 14."),
        N_("The starts are numbered from 0, so there is one more than the last."),
    ],
)


NOT_RESTARTED = Mistake(
    "line_not_restarted", "Each line still holds the points of the lines before it."
)
NO_STEPS = Mistake(
    "step_not_used", "A line stays on one point. Each step should go one point further."
)
ADDED_TOO_OFTEN = Mistake(
    "counted_twice",
    "Each line is listed once for every point on it. Which loop adds it?",
)
_ALONG_A_ROW = [
    OFF_THE_BOARD.edit("my.count_starts(cols, connect)", "cols"),
    m.TOO_FEW.edit("cols, connect))", "cols, connect) - 1)"),
    m.TOO_MANY.edit("my.count_starts(cols, connect)", "cols - connect + 2"),
    m.LINE_LENGTH.edit("(connect)", "(connect - 1)", "(connect + 1)"),
    m.SWAPPED.edit("row, col + step", "col + step, row"),
    NO_STEPS.edit("col + step", "col"),
]
ROW_LINES = Exercise(
    "row_lines",
    cases=lambda: [(1, 4, 3), (0, 3, 3), (2, 6, 4), (7, 3, 2), (3, 3, 5), (9, 15, 5)],
    read=readers.lines,
    mistakes=_ALONG_A_ROW,
    hints=[
        N_(
            "The outer loop runs once for each start, and the inner one for each point."
        ),
        N_("There are my.count_starts(cols, connect) starts, and connect steps."),
        N_("The row stays the same. The point to add is (row, col + step)."),
    ],
)
ACROSS_LINES = Exercise(
    "across_lines",
    cases=lambda: [*SMALL_SIZES, (5, 3, 5)],
    random_case=random_size,
    read=readers.lines,
    sketch=sketches.line_lists,
    mistakes=[
        *_ALONG_A_ROW,
        m.TOO_FEW.edit("range(rows)", "range(rows - 1)"),
        m.FIRST_SKIPPED.edit("(rows)", "(1, rows)").edit("range(my", "range(1, my"),
        m.FIRST_SKIPPED.edit_all({"(rows)": "(1, rows)", "range(my": "range(1, my"}),
        m.SWAPPED.starting_with("rows, cols = cols, rows"),
        m.SWAPPED.edit_all(
            {"": "rows, cols = cols, rows", "row, col + step": "col + step, row"}
        ),
        m.SIZE_15.starting_with("rows = cols = 15"),
        m.FIXED_CONNECT.starting_with("connect = 5"),
        m.RETURNS_EARLY.edit("return lines", "    return lines"),
        NOT_RESTARTED.edit_all({"line = []": "pass", "": "line = []"}),
        ADDED_TOO_OFTEN.edit("lines.append", "    lines.append"),
    ],
    hints=[
        N_("Use three loops, each inside the last: for row, for col and for step."),
        N_("Make lines = [] before all the loops, and return it after all of them."),
        N_("At each start, begin a new list. Add (row, col + step) for each step."),
    ],
)


ACROSS_WINS = layers.exercise(
    "across_wins",
    SIZES,
    NO_STEPS.edit("col + step", "col"),
    hints=[
        N_("Loop over range(rows), then range(starts), then range(connect)."),
        N_("In the third loop, set wins[row][col + step][count] to True."),
        N_("Put count += 1 after the third loop, but inside the second."),
    ],
)


OTHER_LAYER = Mistake("wrong_layer", "These points are not the points of layer k.")
LAYER_POINTS = Exercise(
    "layer_points",
    cases=lambda: [
        (wins_array(shape, connect).tolist(), k)
        for shape, connect in (((3, 3), 3), ((3, 4), 3), ((5, 4), 4))
        for k in range(8)
    ],
    read=readers.path,
    sketch=sketches.point_lists,
    mistakes=[
        *point_list_mistakes("wins"),
        OTHER_LAYER.edit("[k]", "[0]", "[k - 1]"),
    ],
    hints=[
        N_("Begin with an empty list, and return it after both loops have ended."),
        N_("Loop over range(len(wins)), and inside that over range(len(wins[0]))."),
        N_("Inside both loops: if wins[row][col][k] is True, append (row, col)."),
    ],
)


STILL_ACROSS = Mistake("wrong_direction", "These lines run across, and not down.")
DOWN_WINS = layers.exercise(
    "down_wins",
    [*SIZES, (5, 5, 3)],
    NO_STEPS.edit("row + step", "row"),
    STILL_ACROSS.edit_all(
        {
            "(rows, connect)": "(cols, connect)",
            "starts * cols": "rows * starts",
            "row in range(starts)": "row in range(rows)",
            "col in range(cols)": "col in range(starts)",
            "[row + step][col]": "[row][col + step]",
        }
    ),
    hints=[
        N_("Each column has my.count_starts(rows, connect) starts. What is the total?"),
        N_("Make wins, and set count to 0. Loop over the start rows and every column."),
        N_("A third loop sets wins[row + step][col][count]. After it, add 1 to count."),
    ],
)


def _random_column(dice: Dice) -> tuple[int, int, int]:
    cols = dice.roll(3, 12)
    return dice.roll(0, cols - 1), cols, dice.roll(2, 6)


EDGE_IGNORED = Mistake(
    "edge_ignored", "You count lines that would go past an end of the row."
)
LINES_AT = Exercise(
    "lines_at",
    cases=lambda: [
        (col, cols, connect)
        for cols, connect in ((3, 3), (4, 3), (4, 5), (3, 6), (6, 5), (7, 3), (15, 5))
        for col in range(cols)
    ],
    random_case=_random_column,
    read=readers.number,
    sketch=lambda t: sketches.one_row([EMPTY] * t.case["cols"], [t.case["col"]]),
    mistakes=[
        m.TOO_FEW.edit("cols, connect))", "cols, connect) - 1)"),
        m.TOO_MANY.edit("my.count_starts(cols, connect)", "cols - connect + 2"),
        m.FIRST_SKIPPED.edit("range(my", "range(1, my"),
        m.LINE_LENGTH.edit("+ connect", "+ connect + 1", "+ connect - 1"),
        m.LINE_LENGTH.edit("start <= col", "start < col"),
        EDGE_IGNORED.edit(
            "my.count_starts(cols, connect)",
            "cols",
            "-connect, cols - connect + 1",
            "-connect, cols",
        ),
        EDGE_IGNORED.edit("return count", "return min(col + 1, cols - col, connect)"),
        m.SIZE_15.starting_with("cols = 15"),
        m.FIXED_CONNECT.starting_with("connect = 5"),
    ],
    hints=[
        N_("Go through every start, and ask whether that line covers the column."),
        N_("A line of 5 that starts at column 2 covers columns 2 to 6."),
        N_("Count the starts for which col is in range(start, start + connect)."),
    ],
)
