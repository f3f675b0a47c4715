"""Lesson 01: the board. Its first exercise is in checks_make_board.py."""

from gomoku_lesson.core.points import BLACK, WHITE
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


def _draw_click(trial: Trial) -> list[Sketch]:
    board = empty_board(15, 15)
    drawn = sketches.compare_points(board, [trial.expected.value], [trial.got.value])
    return [sketch for sketch in drawn if sketch.rings or sketch.crosses]


_PIXELS = [*range(500), *range(-1, -50, -1)]

OUTSIDE = Mistake(
    "click_outside_accepted", "A click outside the board is treated as a point."
)
XY_SWAPPED = Mistake(
    "rows_cols_swapped", "x and y are mixed up. Which of them picks the row?"
)
BAD_DIVISION = Mistake(
    "wrong_division",
    "Every pixel of a 30-pixel square should give the same whole number.",
)
_ON_BOARD = "0 <= row < 15 and 0 <= col < 15"
_DIVIDED, _ROUNDED = "y // 30, x // 30", "round(y / 30), round(x / 30)"
CLICK_TO_POINT = Exercise(
    "click_to_point",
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
        XY_SWAPPED.starting_with("x, y = y, x"),
        OUTSIDE.edit(
            _ON_BOARD,
            "True",
            "row < 15 and col < 15",
            "0 <= row and 0 <= col",
            "0 <= row < 16 and 0 <= col < 16",
            "0 <= x <= 450 and 0 <= y <= 450",
        ),
        OUTSIDE.edit(" and ", " or "),
        OUTSIDE.edit("row < 15", "row").edit("col < 15", "col"),
        OUTSIDE.edit(_DIVIDED, "int(y / 30), int(x / 30)"),
        BAD_DIVISION.edit(_DIVIDED, "y / 30, x / 30", _ROUNDED),
        BAD_DIVISION.edit_all(
            {_DIVIDED: _ROUNDED, _ON_BOARD: "0 <= x < 450 and 0 <= y < 450"}
        ),
        m.FIRST_SKIPPED.edit(
            _ON_BOARD, "0 < x < 450 and 0 < y < 450", "0 < row < 15 and 0 < col < 15"
        ),
        m.TOO_FEW.edit(
            _ON_BOARD,
            "0 <= x < 449 and 0 <= y < 449",
            "0 <= row < 14 and 0 <= col < 14",
        ),
    ],
    hints=[
        N_("x runs along the screen and y runs down it. Rows are counted downwards."),
        N_("// divides and rounds down: 100 // 30 is 3."),
        N_("Work out row and col first. Return them only if both are from 0 to 14."),
    ],
)


def _random_move(dice: Dice) -> tuple[Board, int, int, int]:
    board = random_board(dice, "..XO", most=5)
    return board, *random_point(dice, board), dice.pick((BLACK, WHITE))


NOT_PLACED = Mistake(
    "stone_not_placed", "The stone never reaches the board that you were given."
)
WRONG_REPORT = Mistake(
    "wrong_report",
    "The board ends up right, but what you return does not say what happened.",
)
ALWAYS_REFUSES = Mistake(
    "always_refuses",
    "Even an empty point is refused: your test says that every point has a stone.",
)
PLACE_STONE = Exercise(
    "place_stone",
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
    mistakes=[
        m.OCCUPIED_ONE_COLOR.edit(
            "!= EMPTY", "== BLACK", "== WHITE", "== color", "== 3 - color"
        ),
        m.OCCUPIED.edit("!= EMPTY", "is None"),
        m.OCCUPIED.edit("return False", "board[row][col] = color; return False"),
        ALWAYS_REFUSES.edit("!= EMPTY", "is not None"),
        NOT_PLACED.edit("] = color", "] == color"),
        m.ONE_COLOR.starting_with("color = BLACK", "color = WHITE"),
        m.SWAPPED.starting_with("row, col = col, row"),
        WRONG_REPORT.edit("return True", "return False").edit("False", "True"),
        WRONG_REPORT.edit_all({"return True": "return 0", "return False": "return 1"}),
    ],
    hints=[
        N_("A point can hold three different things. Try the code on each of them."),
        N_("For which of the three does the if give the wrong answer?"),
        N_("Ask whether the point is empty, not whether it holds one colour."),
    ],
)


NOT_ROW_BY_ROW = Mistake(
    "not_row_by_row", "You have the right points, but they are not row by row."
)
PAIR_REVERSED = Mistake(
    "rows_cols_swapped", "Your pairs are (col, row). The row should come first."
)


def point_list_mistakes(grid: str) -> list[Mistake]:
    """For an answer that visits each point of `grid`, and lists some of them."""
    rows, cols = f"len({grid}))", f"len({grid}[0]))"
    return [
        PAIR_REVERSED.edit("((row, col))", "((col, row))"),
        NOT_ROW_BY_ROW.edit(
            "return points", "return sorted(points, key=lambda p: p[::-1])"
        ),
        m.SWAPPED.edit(cols, rows),
        m.TOO_FEW.edit(rows, f"-1 + {rows}").edit(cols, f"-1 + {cols}"),
        m.RETURNS_EARLY.edit("return points", "    return points"),
    ]


STONES_OF = Exercise(
    "stones_of",
    cases=lambda: [
        (typed(board), color)
        for board in (".XO X.. .O.", "X..O .OX. O..X", "..X O.. ... XO.", "... ... ...")
        for color in (BLACK, WHITE)
    ],
    random_case=lambda dice: (random_board(dice, "..XO"), dice.pick((BLACK, WHITE))),
    read=readers.path,
    sketch=sketches.point_lists,
    mistakes=[
        *point_list_mistakes("board"),
        m.ONE_COLOR.starting_with("color = BLACK", "color = WHITE"),
        m.ANY_COLOR.edit("== color", "!= EMPTY"),
    ],
    hints=[
        N_("Begin with an empty list, and return it after both loops have ended."),
        N_("Use the two loops of count_stones, for the row and for the column."),
        N_("Inside both loops: if board[row][col] == color, append (row, col)."),
    ],
)


def _random_game(dice: Dice) -> list[Board]:
    rows, cols = dice.roll(3, 5), dice.roll(3, 5)
    board, stones = empty_board(rows, cols), dice.roll(0, rows * cols - 1)
    for number, (row, col) in enumerate(
        dice.shuffled(every_point(rows, cols))[:stones]
    ):
        board[row][col] = WHITE if number % 2 else BLACK
    return [board]


WRONG_COUNT = Mistake(
    "wrong_thing_counted", "What you count is not the number of stones played."
)
ONE_ROW = Mistake("one_row_only", "Only one row of the board is being counted.")
WHOSE_TURN = Exercise(
    "whose_turn",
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
        m.TURNS_REVERSED.edit("== 0", "== 1"),
        ONE_ROW.edit("in board", "in board[:1]", "in board[-1:]"),
        m.FIRST_SKIPPED.edit("in board", "in board[1:]"),
        m.TOO_FEW.edit("in board", "in board[:-1]"),
        WRONG_COUNT.edit("+= 1", "+= cell").edit("!= EMPTY", "== WHITE", "== EMPTY"),
        WRONG_COUNT.edit_all({"!= EMPTY": "== EMPTY", "== 0": "== 1"}),
        m.SIZE_15.starting_with(
            "board = [[board[r][c] for c in range(15)] for r in range(15)]"
        ),
        m.SWAPPED.edit("in row:", "in [row[col] for col in range(len(board))]:"),
    ],
    hints=[
        N_("Write down who plays next after 0, 1, 2 and 3 stones."),
        N_("Two loops, one inside the other, visit every point. Count the stones."),
        N_("n % 2 is 0 when n is even."),
    ],
)
