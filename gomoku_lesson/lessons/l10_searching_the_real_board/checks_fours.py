"""Lesson 10's optional exercises: fours, and the points that make them."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import BLACK, DIRECTIONS, EMPTY, WHITE, Point, opponent
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Board, Exercise, Mistake
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.positions import (
    every_point,
    random_position,
    recolored,
    typed,
)
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l05_scanning_for_five.checks import ONE_COLOR
from gomoku_lesson.lessons.worked import worked_answer


def _gaps(board: Board, color: int, stones: int) -> Iterator[list[Point]]:
    """The empty points of each live line that holds this many stones of the colour."""
    for line in line_table((len(board), len(board[0]))).points:
        cells = [board[row][col] for row, col in line]
        if cells.count(color) == stones and opponent(color) not in cells:
            yield [(row, col) for row, col in line if board[row][col] == EMPTY]


def _first_gaps(board: Board, color: int, stones: tuple[int, ...]) -> set[Point]:
    return {gaps[0] for count in stones for gaps in _gaps(board, color, count)}


def _gap_of_every_four(board: Board, color: int) -> list[Point]:
    return [gaps[0] for gaps in _gaps(board, color, 4)]


def _on_two_threes(board: Board, color: int) -> list[Point]:
    threes = Counter(point for gaps in _gaps(board, color, 3) for point in gaps)
    return [point for point, count in threes.items() if count >= 2]


def _unbroken_fours(board: Board, color: int) -> list[Point]:
    count_run = worked_answer("count_run").function()
    return [
        (row, col)
        for row, col in every_point(len(board), len(board[0]))
        if board[row][col] == EMPTY
        and any(
            count_run(board, row, col, d_row, d_col, color)
            + count_run(board, row, col, -d_row, -d_col, color)
            == 3
            for d_row, d_col in _FOUR
        )
    ]


def _only(steps: list[Point]) -> str:
    """The start of a test that skips the lines of all other directions."""
    step = "(line[1][0] - line[0][0], line[1][1] - line[0][1])"
    return f"if {step} in {steps} and cells"


def _both_colors(*texts: str) -> list[tuple[Board, int]]:
    boards = [typed(text) for text in texts]
    return [case for b in boards for case in ((b, BLACK), (recolored(b), WHITE))]


def _random_threats(dice: Dice, most_on_a_line: int = 3) -> tuple[Board, int]:
    board = random_position(dice, "....OXXXXX", most_on_a_line)
    return dice.pick([(board, BLACK), (recolored(board), WHITE)])


WRONG_NUMBER = Mistake(
    "wrong_stone_count",
    "You look for lines with the wrong number of stones on them.",
)
OTHER_COLOR = Mistake(
    "sides_swapped", "You look at the opponent's stones, and not at those of color."
)
_WRONG_COLOR = [ONE_COLOR, OTHER_COLOR.starting_with("color = 3 - color")]
_FOUR = list(DIRECTIONS.values())
_FEWER = [*(_FOUR[:i] + _FOUR[i + 1 :] for i in range(4)), _FOUR[:2], _FOUR[:1]]
_GAPS = "[(r, c) for r, c in line if board[r][c] == EMPTY]"


WINNING_POINTS = Exercise(
    "winning_points",
    cases=lambda: _both_colors(
        *("XX.XX ..... .....", "XXX.. ..... .....", "XXXXO ..... ....."),
        *("OO.OO ..... .....", "..X ..X ... ..X ..X", ".XXXX. ...... ......"),
        *("XXXX.X ...... ......", "X...X .X.X. ..... .X.X. X...X"),
        *("X.... .X... ..X.. ...X. .....", "..... ...X. ..X.. .X... X...."),
    ),
    random_case=lambda dice: _random_threats(dice, most_on_a_line=4),
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        WRONG_NUMBER.written_as(partial(_first_gaps, stones=(3, 4))),
        WRONG_NUMBER.written_as(partial(_first_gaps, stones=(3,))),
        m.TWICE.written_as(_gap_of_every_four),
        m.RETURNS_EARLY.written_as(
            lambda board, color: _gap_of_every_four(board, color)[:1]
        ),
        m.NO_DIRECTION.edit(str(_FOUR), *map(str, _FEWER)),
        *_WRONG_COLOR,
    ],
    hints=[
        N_("Visit every empty point. Would one more stone there make five?"),
        N_("A win check looks at the point itself, so put the stone there first."),
        N_("Whatever the answer, make the point EMPTY again before you go on."),
    ],
)


ONE_GAP = Mistake(
    "one_gap_only", "Such a line has two empty points, and either makes a four."
)
UNBROKEN = Mistake(
    "unbroken_fours_only",
    "You look for four stones side by side. A four is a live line with four stones "
    "on it, and its gap can be anywhere.",
)
_THREES = (
    *("XX.X. ..... .....", "XX... ..... .....", "XXX.O ..... ....."),
    *("OO.O. ..... .....", "..X ... ..X ... ..X", ".XXX.. ...... ......"),
    *("..XXX.. ....... .......", "X.... .X... ..X.. ..... ....."),
    *("..... ..... ..X.. .X... X....", "XXX.. ....X ....X ....X ....."),
    *("X.X.X.X ....... .......", "XXX.O ...X. ...X. ...X. ....."),
    *("X...X .X.X. ..... .X.X. ....O", "XXX..X ...... ......"),
    ".XXX.. X..... X..... X..... O.....",
)
FOUR_MOVES = Exercise(
    "four_moves",
    cases=lambda: _both_colors(*_THREES, "XXXX. ..... ....."),
    random_case=_random_threats,
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        WRONG_NUMBER.edit_all({"== 3": "== 2", "(EMPTY) == 2": "(EMPTY) == 3"}),
        WRONG_NUMBER.edit_all({"== 3": "== 4", "(EMPTY) == 2": "(EMPTY) == 1"}),
        m.DEAD_LINES.edit(" and cells.count(EMPTY) == 2", ""),
        m.TWICE.edit(" and (row, col) not in points", ""),
        UNBROKEN.written_as(_unbroken_fours),
        ONE_GAP.edit(
            "for row, col in line:",
            *(f"for row, col in [{_GAPS}[{at}]]:" for at in (0, -1)),
        ),
        m.NO_DIRECTION.edit("if cells", *map(_only, _FEWER)),
        *_WRONG_COLOR,
    ],
    hints=[
        N_("Go through the lines. What does one hold, a move before it is a four?"),
        N_("It needs three stones of color, and its other two points must be empty."),
        N_("Add both empty points, unless they are in your list already."),
    ],
)


SAME_POINT = Mistake(
    "same_point_counted_twice",
    "Two fours that need the same point are blocked by one stone.",
)
SINGLE_FOUR = Mistake(
    "single_four_counts", "You list moves that leave only one winning point."
)
EXACTLY_TWO = Mistake(
    "exactly_two_only", "A move that leaves three or more winning points is missed."
)
DOUBLE_FOURS = Exercise(
    "double_fours",
    # Few and small, since a right answer may try every pair of empty points.
    cases=lambda: [
        *_both_colors("XX.X. ..... .....", ".XXX.. ...... ......"),
        *_both_colors("XXX..X ...... ......", "X.X.X.X ....... ......."),
        (typed("XXX.O ...X. ...X. ...X. ....."), BLACK),
        (typed("O...O .O.O. ..... .O.O. ....X"), WHITE),
        (typed("... .X. .X. .X. ... ..."), BLACK),
        (typed(".OOO.. ...... ......"), BLACK),
        (typed("...... .X.... ..X... ...X.. ...... ......"), BLACK),
        (typed("...... ....X. ...X.. ..X... ...... ......"), BLACK),
        (typed(".XXX.. ....X. ....X. ....X. ......"), BLACK),
    ],
    random_case=_random_threats,
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        SINGLE_FOUR.edit(">= 2", ">= 1"),
        EXACTLY_TWO.edit(">= 2", "== 2"),
        SAME_POINT.written_as(_on_two_threes),
        m.TWICE.edit(
            "moves.append((row, col))",
            "moves += [(row, col)] * len(my.winning_points(board, color))",
        ),
        *(
            m.NO_DIRECTION.edit_all({str(_FOUR): str(steps), "if cells": _only(steps)})
            for steps in _FEWER
        ),
        *_WRONG_COLOR,
    ],
    hints=[
        N_("Only a move that makes a four can leave a winning point."),
        N_("Put the stone down, list the winning points, and take it off again."),
        N_("Keep the move if that list is at least two points long."),
    ],
)
