"""Lesson 05: scanning for five."""

from gomoku_lesson.core.points import BLACK, DIRECTIONS, EMPTY, WHITE, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Exercise, Mistake
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.positions import (
    laid,
    random_board,
    random_question,
    recolored,
    typed,
)
from gomoku_lesson.exercises.writing_tests import bug, tests_for
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l05_scanning_for_five.win_checks import cases, faults
from gomoku_lesson.lessons.worked import with_answer


def _random_walk(dice: Dice) -> tuple[object, ...]:
    board, row, col, color = random_question(dice)
    return board, row, col, *dice.pick(_WAYS), color


_WAYS = [*DIRECTIONS.values(), *((-row, -col) for row, col in DIRECTIONS.values())]
ITSELF_COUNTED = Mistake(
    "point_itself_counted", "The point that you start from should not be counted."
)
ONE_STEP = Mistake(
    "direction_not_used",
    "After its first step, your walk goes one way, whatever the direction.",
)
# Mistakes in count_run, which show in every answer that calls it.
WRAPS = m.WRAPS.edit_all({"0 <= row": "-99 <= row", "0 <= col": "-99 <= col"})
RUNS_OFF = m.RUNS_OFF.edit_all({"row < len": "row <= len", "col < len": "col <= len"})
NOT_RESET = m.NOT_RESET.edit("break", "count -= 1")
SWAPPED = m.SWAPPED.edit("col < len(board[0])", "col < len(board)").edit_all(
    {
        "row < len(board)": "row < len(board[0])",
        "col < len(board[0])": "col < len(board)",
    }
)
SIZE_15 = m.SIZE_15.edit_all({"len(board)": "15", "len(board[0])": "15"})
ONE_COLOR = m.ONE_COLOR.starting_with("color = BLACK")
# Every stone is made the colour that is asked about.
ANY_COLOR = m.ANY_COLOR.starting_with(
    "board = [[cell and color for cell in cells] for cells in board]"
)
_FOUR = list(DIRECTIONS.values())
NO_DIRECTION = m.NO_DIRECTION.edit(
    str(_FOUR),
    *(str(_FOUR[:i] + _FOUR[i + 1 :]) for i in range(4)),
    str(_FOUR[:2]),
    str(_FOUR[:1]),
)


def wraps_by(steps: int) -> Mistake:
    """A walk that goes this far past the top or the left edge."""
    return m.WRAPS.edit_all(
        {"0 <= row": f"-{steps} <= row", "0 <= col": f"-{steps} <= col"}
    )


COUNT_RUN = Exercise(
    "count_run",
    cases=lambda: [
        *((typed("XXX XXX XXX"), 1, 1, *way, BLACK) for way in _WAYS),
        *((typed("XXX.X ..... ....."), 0, 0, 0, 1, c) for c in (BLACK, WHITE)),
        (typed("OOOXO ..... ....."), 0, 0, 0, 1, WHITE),
        (typed("XX..X ..... ....."), 0, 1, 0, -1, BLACK),
        (typed("..... XXXXX ....."), 1, 0, 0, 1, BLACK),
        (typed(".O. .O. .O. .O. .O."), 0, 1, 1, 0, WHITE),
        (laid((17, 17), "XXXXXXX", (10, 10), (1, 1)), 10, 10, 1, 1, BLACK),
    ],
    random_case=_random_walk,
    read=readers.number,
    mistakes=[
        WRAPS,
        wraps_by(1),
        wraps_by(3),
        m.FIRST_SKIPPED.edit_all({"0 <= row": "0 < row", "0 <= col": "0 < col"}),
        RUNS_OFF,
        m.TOO_FEW.edit_all(
            {"(board) ": "(board) - 1 ", "(board[0])": "(board[0]) - 1"}
        ),
        SWAPPED.edit("row < len(board)", "row < len(board[0])"),
        SIZE_15,
        ITSELF_COUNTED.edit("count = 0", "count = 1"),
        ONE_STEP.edit(
            "while ", *(f"d_row, d_col = {step}\n    while " for step in _FOUR[:3])
        ),
        NOT_RESET,
        ONE_COLOR,
        ANY_COLOR,
    ],
    hints=[
        N_("The while line keeps the walk on the board. What is the smallest index?"),
        N_("A row must be less than len(board), and a column less than len(board[0])."),
        N_("The loop ends with one more step, just like the step before it."),
    ],
)


IS_WIN = Exercise(
    "is_win",
    cases=cases.all_cases,
    random_case=random_question,
    read=readers.truth,
    detect=faults.detect,
    mistakes=faults.MISTAKES,
    hints=[
        N_("First look at the point itself. Then take the four directions in turn."),
        N_("In each direction, count the run ahead and the run behind."),
        N_("Add 1 for the point. Say no only when all four directions have failed."),
    ],
)


IS_WIN_TESTS = tests_for(
    "is_win_tests",
    with_answer(IS_WIN),
    bugs=[
        bug(N_("It goes on counting after a gap.")).edit("break", "count -= 1"),
        bug(N_("It walks off the left edge, and comes back on the right.")).edit(
            "0 <= col", "-len(board[0]) <= col"
        ),
        bug(N_("It never looks at the point itself.")).edit(
            "board[row][col] != color", "False"
        ),
        bug(N_("It counts only to the right of the point, and below it.")).edit(
            "1 + behind", "1"
        ),
        bug(N_("It does not accept six in a row.")).edit(">= 5", "== 5"),
        bug(N_("It looks only across.")).edit(str(_FOUR), "[(0, 1)]"),
    ],
    hints=[
        N_("Take one bug that is not caught. Draw a row where it would be wrong."),
        N_("The three traps need tests that expect False. The other bugs miss a win."),
        N_("For the edge, ask about column 0, and put stones at both ends of the row."),
    ],
)


def _random_cells(dice: Dice) -> tuple[list[int], int]:
    color = dice.pick((BLACK, WHITE))
    return dice.several((EMPTY, opponent(color), *[color] * 6), 3, 12), color


LAST_RUN = Mistake(
    "last_run_decides", "A five is forgotten when something else comes after it."
)
FIVE_IN_LIST = Exercise(
    "five_in_list",
    cases=lambda: [
        (board[0], color)
        for text in (
            *("XXXX", ".....", "XXXXX", "XXXX.", ".XXXX", "XXOXX", "OOOOO", "XXX.XX"),
            *("XXXOXX", ".XXXXX", "XXXXX.", "XXXXXX", "XX.XXXXXO", "X.X.X.X.X"),
        )
        for board, color in ((typed(text), BLACK), (recolored(typed(text)), WHITE))
    ],
    random_case=_random_cells,
    read=readers.truth,
    sketch=lambda trial: sketches.one_row(trial.case["cells"]),
    mistakes=[
        m.NOT_RESET.edit(
            "else:", "if False:", "elif cell == EMPTY:", "elif cell != EMPTY:"
        ),
        m.FOUR_WINS.edit(">= 5", ">= 4").edit(
            "else:\n            run = 0", "else: run = 1"
        ),
        m.NEEDS_SIX.edit(">= 5", "> 5"),
        m.RETURNS_EARLY.edit("else:\n            run = 0", "else: return False"),
        LAST_RUN.edit_all({"return True": "pass", "return False": "return run >= 5"}),
        ONE_COLOR,
        m.ANY_COLOR.edit("== color", "!= EMPTY"),
    ],
    hints=[
        N_("Watch the failing case. After the gap, what is the value of run?"),
        N_("What should happen to run at a cell that is not color?"),
        N_("The first if needs an else, which starts the run again."),
    ],
)


CAPPED = Mistake("stops_at_five", "You stop counting at five. A run can be longer.")
LONGEST_RUN = Exercise(
    "longest_run",
    cases=lambda: [
        (board, color)
        for board in (
            *map(typed, ("... ... ...", "... .X. ...", "XX. ... ...", "... ..X ..X")),
            *map(typed, ("X.O .XO ..X", "..X .X. X..", "X.X ... ...", "X.. ..X ...")),
            *map(typed, ("XOX ... ...", ".XXXXXX ....... OO.OOO.")),
            typed("O.. ... ..X ..X ..X"),
        )
        for color in (BLACK, WHITE)
    ],
    random_case=lambda dice: (
        random_board(dice, "..XO", most=6),
        dice.pick((BLACK, WHITE)),
    ),
    read=readers.number,
    mistakes=[
        NO_DIRECTION,
        WRAPS,
        RUNS_OFF,
        NOT_RESET,
        ONE_COLOR,
        ANY_COLOR,
        m.OFF_BY_ONE.edit("= 1 + ", "= ", "= 2 + ").edit("longest = 0", "longest = 1"),
        CAPPED.edit("return longest", "return min(longest, 5)"),
        m.POINT_UNSEEN.edit("board[row][col] == color", "True"),
    ],
    hints=[
        N_("Every run starts at some point and goes in one of four directions."),
        N_("From each point, in each direction, walk while you are on color."),
        N_("Keep the best so far: longest = max(longest, run)."),
    ],
)
