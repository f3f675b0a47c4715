"""Lesson 05: scanning for five."""

from itertools import product
from typing import Any

from gomoku_lesson.core import scanning
from gomoku_lesson.core.points import BLACK, DIRECTIONS, EMPTY, WHITE, Point, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Board, Exercise, Mistake
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.positions import (
    laid,
    random_board,
    random_question,
    recolored,
    typed,
)
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l05_scanning_for_five.win_checks import cases, faults


def count_run(
    board: Board,
    row: int,
    col: int,
    d_row: int,
    d_col: int,
    color: int,
    *,
    lowest: int = 0,
    beyond: int = 0,
    sides: str = "right",
    plus: int = 0,
    stops: bool = True,
    counted: tuple[int, ...] = (),
    later_step: Point | None = None,
) -> int:
    rows, cols = len(board), len(board[0])
    rows, cols = {
        "right": (rows, cols),
        "swapped": (cols, rows),
        "rows": (rows, rows),
        "cols": (cols, cols),
        "fixed": (15, 15),
    }[sides]
    count = plus
    row, col = row + d_row, col + d_col
    d_row, d_col = later_step or (d_row, d_col)
    while lowest <= row < rows + beyond and lowest <= col < cols + beyond:
        if board[row][col] in (counted or (color,)):
            count += 1
        elif stops:
            break
        row, col = row + d_row, col + d_col
    return count


def _random_walk(dice: Dice) -> tuple[object, ...]:
    board, row, col, color = random_question(dice)
    return board, row, col, *dice.pick(_WAYS), color


_WAYS = [*DIRECTIONS.values(), *((-row, -col) for row, col in DIRECTIONS.values())]
ITSELF_COUNTED = Mistake(
    "point_itself_counted", N_("The point that you start from should not be counted.")
)
ONE_STEP = Mistake(
    "direction_not_used",
    N_("After its first step, your walk goes one way, whatever the direction."),
)
COUNT_RUN = Exercise(
    lesson=5,
    model=count_run,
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
        m.WRAPS.when(lowest=-99),
        m.WRAPS.when(lowest=-1),
        m.WRAPS.when(lowest=-3),
        m.FIRST_SKIPPED.when(lowest=1),
        m.RUNS_OFF.when(beyond=1),
        m.TOO_FEW.when(beyond=-1),
        *(m.SWAPPED.when(sides=sides) for sides in ("swapped", "rows", "cols")),
        m.SIZE_15.when(sides="fixed"),
        ITSELF_COUNTED.when(plus=1),
        *(ONE_STEP.when(later_step=step) for step in ((1, 1), (0, 1), (1, 0))),
        m.NOT_RESET.when(stops=False),
        m.ONE_COLOR.when(counted=(BLACK,)),
        m.ANY_COLOR.when(counted=(BLACK, WHITE)),
    ],
    hints=[
        N_("The while line keeps the walk on the board. What is the smallest index?"),
        N_("A row must be less than len(board), and a column less than len(board[0])."),
        N_("The loop ends with one more step, just like the step before it."),
    ],
)


def is_win(board: Board, row: int, col: int, color: int) -> bool:
    return scanning.is_win(board, row, col, color)


IS_WIN = Exercise(
    lesson=5,
    model=is_win,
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


def five_in_list(
    cells: list[int],
    color: int,
    *,
    goal: int = 5,
    ends_run: str = "both",
    restart: int = 0,
    gives_up: bool = False,
    at_end: bool = False,
    counted: tuple[int, ...] = (),
) -> bool:
    enders = {"both": (EMPTY, BLACK, WHITE), "gap": (EMPTY,), "stone": (BLACK, WHITE)}
    run = 0
    for cell in cells:
        if cell in (counted or (color,)):
            run += 1
            if run >= goal and not at_end:
                return True
        elif gives_up:
            return False
        elif cell in enders.get(ends_run, ()):
            run = restart
    return run >= goal


def _random_cells(dice: Dice) -> tuple[list[int], int]:
    color = dice.pick((BLACK, WHITE))
    return dice.several((EMPTY, opponent(color), *[color] * 6), 3, 12), color


LAST_RUN = Mistake(
    "last_run_decides", N_("A five is forgotten when something else comes after it.")
)
FIVE_IN_LIST = Exercise(
    lesson=5,
    model=five_in_list,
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
    starter={"ends_run": "nothing"},
    mistakes=[
        *(m.NOT_RESET.when(ends_run=what) for what in ("nothing", "gap", "stone")),
        m.FOUR_WINS.when(goal=4),
        m.FOUR_WINS.when(restart=1),
        m.NEEDS_SIX.when(goal=6),
        m.RETURNS_EARLY.when(gives_up=True),
        LAST_RUN.when(at_end=True),
        m.ONE_COLOR.when(counted=(BLACK,)),
        m.ANY_COLOR.when(counted=(BLACK, WHITE)),
    ],
    hints=[
        N_("Follow run by hand along XXX.XX."),
        N_("What should happen to run at a cell that is not color?"),
        N_("The first if needs an else, which starts the run again."),
    ],
)


def longest_run(
    board: Board,
    color: int,
    *,
    steps: tuple[Point, ...] = tuple(DIRECTIONS.values()),
    most: int = 99,
    least: int = 0,
    plus: int = 0,
    looks: bool = True,
    **walk: Any,
) -> int:
    runs = [
        1 + plus + count_run(board, row, col, *step, color, **walk)
        for row, col in product(range(len(board)), range(len(board[0])))
        if not looks or board[row][col] in walk.get("counted", (color,))
        for step in steps
    ]
    return min(most, max(runs, default=least))


_FOUR = tuple(DIRECTIONS.values())
CAPPED = Mistake("stops_at_five", N_("You stop counting at five. A run can be longer."))
LONGEST_RUN = Exercise(
    lesson=5,
    model=longest_run,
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
        *(m.NO_DIRECTION.when(steps=_FOUR[:i] + _FOUR[i + 1 :]) for i in range(4)),
        m.NO_DIRECTION.when(steps=_FOUR[:2]),
        m.NO_DIRECTION.when(steps=_FOUR[:1]),
        m.WRAPS.when(lowest=-99),
        m.RUNS_OFF.when(beyond=1),
        m.NOT_RESET.when(stops=False),
        m.ONE_COLOR.when(counted=(BLACK,)),
        m.ANY_COLOR.when(counted=(BLACK, WHITE)),
        m.OFF_BY_ONE.when(plus=-1),
        m.OFF_BY_ONE.when(plus=1),
        m.OFF_BY_ONE.when(least=1),
        CAPPED.when(most=5),
        m.POINT_UNSEEN.when(looks=False),
    ],
    hints=[
        N_("Every run starts at some point and goes in one of four directions."),
        N_("From each point, in each direction, walk while you are on color."),
        N_("Keep the best so far: longest = max(longest, run)."),
    ],
)
