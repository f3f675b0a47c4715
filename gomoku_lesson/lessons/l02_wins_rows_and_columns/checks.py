"""Lesson 02: the lines across and down."""

from gomoku_lesson.core.points import EMPTY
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


ONE_FEWER = Mistake(
    "one_start_too_few",
    N_("You find one start too few. Try a row that is just as long as the line."),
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
    "across_lines",
    cases=lambda: [*SMALL_SIZES, (5, 3, 5)],
    random_case=random_size,
    read=readers.lines,
    sketch=sketches.line_lists,
    mistakes=[
        m.TOO_FEW.edit("cols, connect))", "cols, connect) - 1)"),
        m.TOO_FEW.edit("range(rows)", "range(rows - 1)"),
        m.TOO_MANY.edit("my.count_starts(cols, connect)", "cols - connect + 2"),
        m.FIRST_SKIPPED.edit("(rows)", "(1, rows)").edit("range(my", "range(1, my"),
        m.FIRST_SKIPPED.edit_all({"(rows)": "(1, rows)", "range(my": "range(1, my"}),
        m.LINE_LENGTH.edit("(connect)", "(connect - 1)", "(connect + 1)"),
        m.SWAPPED.starting_with("rows, cols = cols, rows"),
        m.SWAPPED.edit("row, start + step", "start + step, row"),
        m.SWAPPED.edit_all(
            {"": "rows, cols = cols, rows", "row, start + step": "start + step, row"}
        ),
        m.SIZE_15.starting_with("rows = cols = 15"),
        m.FIXED_CONNECT.starting_with("connect = 5"),
        m.RETURNS_EARLY.edit("return lines", "    return lines"),
        NOT_RESTARTED.edit_all({"line = []": "pass", "": "line = []"}),
        NO_STEPS.edit("start + step", "start"),
        ADDED_TOO_OFTEN.edit("lines.append", "    lines.append"),
    ],
    hints=[
        N_("Use three loops: for the row, for the start, and for the step."),
        N_("A row has cols - connect + 1 starts."),
        N_("At each start, begin a new list. Add (row, start + step) for each step."),
    ],
)


DOWN_WINS = Exercise(
    "down_wins",
    cases=lambda: [*SIZES, (5, 5, 3)],
    read=layers.read,
    detect=layers.detect,
    describe=layers.describe,
    sketch=layers.sketch,
    mistakes=layers.MISTAKES,
    hints=[
        N_("Print count just before the step loop. Does each line get a new number?"),
        N_("Indentation decides which loop a statement belongs to."),
        N_("count should go up once for each start, after its steps are done."),
    ],
)


def _random_column(dice: Dice) -> tuple[int, int, int]:
    cols = dice.roll(3, 12)
    return dice.roll(0, cols - 1), cols, dice.roll(2, 6)


EDGE_IGNORED = Mistake(
    "edge_ignored", N_("You count lines that would stick out past an end of the row.")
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
