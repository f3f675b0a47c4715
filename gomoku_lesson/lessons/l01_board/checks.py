"""Lesson 01: the board. Its first exercise is in make_board.py."""

from collections.abc import Callable
from math import floor

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import (
    Board,
    Exercise,
    Mistake,
    Sketch,
    Trial,
    empty_board,
)
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.feedback.evidence import named_color
from gomoku_lesson.exercises.positions import (
    every_point,
    random_board,
    random_point,
    typed,
)
from gomoku_lesson.language import N_


def click_to_point(
    x: int,
    y: int,
    *,
    swap: bool = False,
    to_whole: Callable[[float], float] = floor,
    pixels: range | None = None,
    lowest: float = 0,
    limits: tuple[float, float] = (15, 15),
    either: bool = False,
) -> tuple[float, float] | None:
    if swap:
        x, y = y, x
    row, col = to_whole(y / 30), to_whole(x / 30)
    if pixels:  # the test is made on the pixels, not on the point
        return (row, col) if x in pixels and y in pixels else None
    fits = [lowest <= row < limits[0], lowest <= col < limits[1]]
    return (row, col) if (any(fits) if either else all(fits)) else None


def _draw_click(trial: Trial) -> list[Sketch]:
    board = empty_board(15, 15)
    drawn = sketches.compare_points(board, [trial.expected.value], [trial.got.value])
    return [sketch for sketch in drawn if sketch.rings or sketch.crosses]


_PIXELS = [*range(500), *range(-1, -50, -1)]
_FAR = float("inf")
OUTSIDE = Mistake(
    "click_outside_accepted", N_("A click outside the grid is taken for a point.")
)
XY_SWAPPED = Mistake(
    "rows_cols_swapped", N_("x and y are mixed up. Which of them picks the row?")
)
BAD_DIVISION = Mistake(
    "wrong_division",
    N_("Every pixel of a 30-pixel square should give the same whole number."),
)
CLICK_TO_POINT = Exercise(
    lesson=1,
    model=click_to_point,
    cases=lambda: [
        *((100, 40), (15, 15), (40, 100), (0, 0), (29, 59), (30, 60), (225, 225)),
        *((449, 449), (420, 10), (10, 435), (600, 100), (100, 600), (450, 100)),
        *((100, 450), (455, 100), (100, 479), (-1, 100), (100, -1), (-40, 100)),
        *((100, -40), (600, 600), (-40, -40)),
    ],
    random_case=lambda dice: (dice.pick(_PIXELS), dice.pick(_PIXELS)),
    read=readers.point_or_none,
    sketch=_draw_click,
    mistakes=[
        XY_SWAPPED.when(swap=True),
        OUTSIDE.when(lowest=-_FAR, limits=(_FAR, _FAR)),
        OUTSIDE.when(lowest=-_FAR),
        OUTSIDE.when(either=True),
        OUTSIDE.when(to_whole=int),
        *(
            OUTSIDE.when(limits=limits)
            for limits in ((_FAR, _FAR), (15, _FAR), (_FAR, 15), (16, 16))
        ),
        OUTSIDE.when(pixels=range(451)),
        BAD_DIVISION.when(to_whole=float),
        BAD_DIVISION.when(to_whole=round),
        BAD_DIVISION.when(to_whole=round, pixels=range(450)),
        m.FIRST_SKIPPED.when(pixels=range(1, 450)),
        m.TOO_FEW.when(pixels=range(449)),
        m.FIRST_SKIPPED.when(lowest=1),
        m.TOO_FEW.when(limits=(14, 14)),
    ],
    hints=[
        N_("x runs along the screen and y runs down it. Rows are counted downwards."),
        N_("// divides and rounds down: 100 // 30 is 3."),
        N_("Work out row and col first. Return them only if both are from 0 to 14."),
    ],
)


def place_stone(
    board: Board,
    row: int,
    col: int,
    color: int,
    *,
    blocks: str = "both",
    puts: int | None = None,
    swap: bool = False,
    says: tuple[bool, bool] = (False, True),
    overwrites: bool = False,
) -> bool:
    if swap:
        row, col = col, row
    in_the_way = {
        "both": (BLACK, WHITE),
        "black": (BLACK,),
        "white": (WHITE,),
        "own": (color,),
        "other": (BLACK + WHITE - color,),
        "none": (),
        "all": (EMPTY, BLACK, WHITE),
    }[blocks]
    is_free = board[row][col] not in in_the_way
    if (is_free or overwrites) and puts != EMPTY:
        board[row][col] = puts or color
    return says[is_free]


def _random_move(dice: Dice) -> tuple[Board, int, int, int]:
    board = random_board(dice, "..XO", most=5)
    return board, *random_point(dice, board), dice.pick((BLACK, WHITE))


NOT_PLACED = Mistake(
    "stone_not_placed", N_("The stone never reaches the board that you were given.")
)
WRONG_REPORT = Mistake(
    "wrong_report",
    N_("The board ends up right, but what you return does not say what happened."),
)
ALWAYS_REFUSES = Mistake(
    "always_refuses",
    N_("Even an empty point is refused: your test takes every point for a taken one."),
)
PLACE_STONE = Exercise(
    lesson=1,
    model=place_stone,
    cases=lambda: [
        (typed(board), row, col, color)
        for board, row, col in (
            *(("... ... ...", 0, 1), ("... .X. ...", 1, 1), ("... .O. ...", 1, 1)),
            *(("X... .... ...O", 2, 3), ("O..X .... ....", 0, 3)),
            ("XO. ... ... ...", 3, 0),
        )
        for color in (BLACK, WHITE)
    ],
    random_case=_random_move,
    read=readers.truth,
    changes=["board"],
    sketch=sketches.boards_after,
    starter={"blocks": "black"},
    mistakes=[
        *(
            m.OCCUPIED_ONE_COLOR.when(blocks=blocks)
            for blocks in ("black", "white", "own", "other")
        ),
        m.OCCUPIED.when(blocks="none"),
        ALWAYS_REFUSES.when(blocks="all"),
        m.OCCUPIED.when(overwrites=True),
        NOT_PLACED.when(puts=EMPTY),
        m.ONE_COLOR.when(puts=BLACK),
        m.ONE_COLOR.when(puts=WHITE),
        m.SWAPPED.when(swap=True),
        WRONG_REPORT.when(says=(False, False)),
        WRONG_REPORT.when(says=(True, True)),
        WRONG_REPORT.when(says=(True, False)),
    ],
    hints=[
        N_("A point can hold three different things. Try the code on each of them."),
        N_("Which of the three gets past the if, although it should not?"),
        N_("Ask whether the point is empty, not whether it holds one colour."),
    ],
)


def whose_turn(
    board: Board,
    *,
    flip: bool = False,
    rows: slice = slice(None),
    add_up: bool = False,
    count: tuple[int, ...] = (BLACK, WHITE),
    side: str = "",
) -> int:
    if side:
        n = 15 if side == "fixed" else len(board)
        board = [[board[row][col] for col in range(n)] for row in range(n)]
    stones = [cell for row in board[rows] for cell in row if cell in count]
    total = sum(stones) if add_up else len(stones)
    return BLACK if total % 2 == flip else WHITE


def _random_game(dice: Dice) -> list[Board]:
    rows, cols = dice.roll(3, 5), dice.roll(3, 5)
    board, stones = empty_board(rows, cols), dice.roll(0, rows * cols - 1)
    for number, (row, col) in enumerate(
        dice.shuffled(every_point(rows, cols))[:stones]
    ):
        board[row][col] = WHITE if number % 2 else BLACK
    return [board]


WRONG_COUNT = Mistake(
    "wrong_thing_counted", N_("What you count is not the number of stones played.")
)
ONE_ROW = Mistake("one_row_only", N_("Only one row of the board is being counted."))
WHOSE_TURN = Exercise(
    lesson=1,
    model=whose_turn,
    cases=lambda: [
        [typed(board)]
        for board in (
            *("... ... ...", "X.. ... ...", "... .X. ...", "... ... ..X"),
            *("XO. ... ...", "X.. ... ..O", "... OX. ..X", "XO. .X. O.."),
            *("XOX .O. X..", "...X .... ....", "O..X .... X...", "X.. ... ... .O."),
            *("XOXO OXOX X...", "XO.. .... .... ...."),
            "X" + "." * 14 + " ..............." * 14,
        )
    ],
    random_case=_random_game,
    read=readers.number,
    describe=lambda seen: named_color(seen.returned),
    mistakes=[
        m.TURNS_REVERSED.when(flip=True),
        ONE_ROW.when(rows=slice(1)),
        ONE_ROW.when(rows=slice(-1, None)),
        m.FIRST_SKIPPED.when(rows=slice(1, None)),
        m.TOO_FEW.when(rows=slice(-1)),
        WRONG_COUNT.when(add_up=True),
        WRONG_COUNT.when(count=(WHITE,)),
        WRONG_COUNT.when(count=(EMPTY,)),
        WRONG_COUNT.when(count=(EMPTY,), flip=True),
        m.SIZE_15.when(side="fixed"),
        m.SWAPPED.when(side="square"),
    ],
    hints=[
        N_("Write down who plays next after 0, 1, 2 and 3 stones."),
        N_("Two loops, one inside the other, visit every point. Count the stones."),
        N_("n % 2 is 0 when n is even."),
    ],
)
