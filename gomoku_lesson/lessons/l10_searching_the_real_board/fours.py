"""Lesson 10's optional exercises: fours, and the points that make them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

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
from gomoku_lesson.lessons.l09_real_games.checks import exactly_five


def _gaps(
    board: Board,
    color: int,
    stones: int,
    *,
    left_out: tuple[str, ...] = (),
    dead_too: bool = False,
    side: str = "own",
) -> Iterator[list[Point]]:
    """The empty points of each live line that holds this many stones of the colour."""
    color = {"own": color, "black": BLACK, "other": opponent(color)}[side]
    table = line_table((len(board), len(board[0])))
    for line, direction in zip(table.points, table.directions, strict=True):
        cells = [board[row][col] for row, col in line]
        is_live = dead_too or opponent(color) not in cells
        if cells.count(color) == stones and is_live and direction not in left_out:
            yield [(row, col) for row, col in line if board[row][col] == EMPTY]


def _both_colors(*texts: str) -> list[tuple[Board, int]]:
    boards = [typed(text) for text in texts]
    return [case for b in boards for case in ((b, BLACK), (recolored(b), WHITE))]


def _random_threats(dice: Dice, most_on_a_line: int = 3) -> tuple[Board, int]:
    board = random_position(dice, "....OXXXXX", most_on_a_line)
    return dice.pick([(board, BLACK), (recolored(board), WHITE)])


def _listed(gaps: Iterator[list[Point]], repeats: bool, keep: slice) -> list[Point]:
    points = [point for gap in gaps for point in gap[keep]]
    return points if repeats else list(dict.fromkeys(points))


WRONG_NUMBER = Mistake(
    "wrong_stone_count",
    N_("You look for lines with the wrong number of stones on them."),
)
OTHER_COLOR = Mistake(
    "sides_swapped", N_("You look at the opponent's stones, and not at those of color.")
)
_IN_ANY_SEARCH = [
    *(m.NO_DIRECTION.when(left_out=(direction,)) for direction in DIRECTIONS),
    m.NO_DIRECTION.when(left_out=("down_right", "down_left")),
    m.NO_DIRECTION.when(left_out=("down", "down_right", "down_left")),
    m.ONE_COLOR.when(side="black"),
    OTHER_COLOR.when(side="other"),
]


def winning_points(
    board: Board,
    color: int,
    *,
    counts: tuple[int, ...] = (4,),
    repeats: bool = False,
    most: int | None = None,
    **search: Any,
) -> list[Point]:
    gaps = (gap for stones in counts for gap in _gaps(board, color, stones, **search))
    # With more than one gap, cells.index finds only the first.
    return _listed(gaps, repeats, slice(1))[:most]


WINNING_POINTS = Exercise(
    lesson=10,
    model=winning_points,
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
        *(WRONG_NUMBER.when(counts=counts) for counts in ((3, 4), (3,))),
        m.TWICE.when(repeats=True),
        m.RETURNS_EARLY.when(most=1),
        *_IN_ANY_SEARCH,
    ],
    hints=[
        N_("Visit every empty point. Would one more stone there make five?"),
        N_("A win check looks at the point itself, so put the stone there first."),
        N_("Whatever the answer, make the point EMPTY again before you go on."),
    ],
)


def four_moves(
    board: Board,
    color: int,
    *,
    stones: int = 3,
    repeats: bool = False,
    keep: slice = slice(None),
    unbroken: bool = False,
    **search: Any,
) -> list[Point]:
    if unbroken:
        return [
            (row, col)
            for row, col in every_point(len(board), len(board[0]))
            if board[row][col] == EMPTY
            and exactly_five(board, row, col, color, wins=range(4, 5), looks=False)
        ]
    return _listed(_gaps(board, color, stones, **search), repeats, keep)


ONE_GAP = Mistake(
    "one_gap_only", N_("Such a line has two empty points, and either makes a four.")
)
UNBROKEN = Mistake(
    "unbroken_fours_only",
    N_(
        "You look for four stones side by side. A four is a live line with four stones "
        "on it, and its gap can be anywhere."
    ),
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
    lesson=10,
    model=four_moves,
    cases=lambda: _both_colors(*_THREES, "XXXX. ..... ....."),
    random_case=_random_threats,
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        WRONG_NUMBER.when(stones=2),
        WRONG_NUMBER.when(stones=4),
        m.DEAD_LINES.when(dead_too=True),
        m.TWICE.when(repeats=True),
        UNBROKEN.when(unbroken=True),
        ONE_GAP.when(keep=slice(1)),
        ONE_GAP.when(keep=slice(-1, None)),
        *_IN_ANY_SEARCH,
    ],
    hints=[
        N_("Go through the lines. What does one hold, a move before it is a four?"),
        N_("It needs three stones of color, and its other two points must be empty."),
        N_("Add both empty points, unless they are in your list already."),
    ],
)


def double_fours(
    board: Board,
    color: int,
    *,
    needed: range = range(2, 99),
    by_lines: bool = False,
    repeats: bool = False,
    **search: Any,
) -> list[Point]:
    pairs = [
        (move, win)
        for gaps in _gaps(board, color, 3, **search)
        for move in gaps
        for win in gaps
        if win != move
    ]
    wins = Counter(move for move, _win in (pairs if by_lines else set(pairs)))
    moves = sorted(move for move in wins if wins[move] in needed)
    return [move for move in moves for _copy in range(wins[move] if repeats else 1)]


SAME_POINT = Mistake(
    "same_point_counted_twice",
    N_("Two fours that need the same point are blocked by one stone."),
)
SINGLE_FOUR = Mistake(
    "single_four_counts", N_("You list moves that leave only one winning point.")
)
EXACTLY_TWO = Mistake(
    "exactly_two_only", N_("A move that leaves three or more winning points is missed.")
)
DOUBLE_FOURS = Exercise(
    lesson=10,
    model=double_fours,
    cases=lambda: _both_colors(
        *_THREES,
        *(".OOO.. ...... ......", "..X ..X ..X ... ... ...", "... .X. .X. .X. ... ..."),
        "...... .X.... ..X... ...X.. ...... ......",
        "...... ....X. ...X.. ..X... ...... ......",
        ".XXX.. ....X. ....X. ....X. ......",
    ),
    random_case=_random_threats,
    read=readers.points,
    sketch=sketches.point_lists,
    mistakes=[
        SINGLE_FOUR.when(needed=range(1, 99)),
        EXACTLY_TWO.when(needed=range(2, 3)),
        SAME_POINT.when(by_lines=True),
        m.TWICE.when(repeats=True),
        *_IN_ANY_SEARCH,
    ],
    hints=[
        N_("Only a move that makes a four can leave a winning point."),
        N_("Put the stone down, list the winning points, and take it off again."),
        N_("Keep the move if that list is at least two points long."),
    ],
)
