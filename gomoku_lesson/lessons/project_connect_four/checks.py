"""The checks of the Connect Four project."""

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import Board, Exercise, empty_board
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.language import N_


def _board(dice: Dice) -> Board:
    """Stones that have fallen. No column is full."""
    cols = dice.roll(4, 7)
    heights = [dice.roll(0, 5) for _col in range(cols)]
    return [
        [dice.pick([BLACK, WHITE]) if row + tall > 5 else EMPTY for tall in heights]
        for row in range(6)
    ]


def _with_stones(points: list[tuple[int, int]], color: int) -> tuple[Board, int]:
    board = empty_board(6, 7)
    for row, col in points:
        board[row][col] = color
    return board, color


_SMALL = [[0, 2, 0, 0], [0, 1, 0, 2], [1, 2, 0, 1]]
LANDING_ROW = Exercise(
    "landing_row",
    cases=lambda: [(_SMALL, col) for col in range(4)],
    random_case=lambda dice: (_board(dice), dice.roll(0, 3)),
    read=readers.number_or_none,
    mistakes=[],
    hints=[
        N_("Go down the column. The last empty point that you meet is the answer."),
        N_("Keep the answer in a variable that starts as None."),
    ],
    sketch=sketches.given_board,
)
LINES_OF_FOUR = Exercise(
    "lines_of_four",
    cases=lambda: [(1, 4), (4, 1), (3, 3), (2, 5), (4, 4), (5, 4), (6, 7)],
    read=readers.lines,
    mistakes=[m.NO_DIRECTION.edit(", (1, -1)]", "]")],
    hints=[
        N_("A line is a start and a direction. Try every direction from every start."),
        N_("Keep a line only if all of its points are on the board, as in lesson 3."),
    ],
    sketch=sketches.line_lists,
)
HAS_FOUR = Exercise(
    "has_four",
    cases=lambda: [
        ([[2, 1, 1, 1, 1]], BLACK),
        ([[2, 1, 1, 1, 1]], WHITE),
        ([[1, 1, 2, 1, 1]], BLACK),
        _with_stones([(2 + step, 6) for step in range(4)], WHITE),
        _with_stones([(2 + step, 3 + step) for step in range(4)], BLACK),
        _with_stones([(2 + step, 3 - step) for step in range(4)], WHITE),
        _with_stones([(2, 2), (3, 1), (4, 0), (5, 6)], BLACK),
    ],
    random_case=lambda dice: (_board(dice), dice.pick([BLACK, WHITE])),
    read=readers.truth,
    mistakes=[m.ANY_COLOR.edit("== color", "!= EMPTY")],
    hints=[
        N_("You have listed every line already. The rest is counting."),
        N_("Start a new count for each line. Return False only after the last line."),
    ],
    sketch=sketches.given_board,
)
COLUMN_SCORE = Exercise(
    "column_score",
    cases=lambda: [
        ([[1, 1, 0, 0, 0, 0]], 2, BLACK),
        ([[1, 1, 1, 0]], 3, BLACK),
        ([[1, 1, 1, 0]], 3, WHITE),
        ([[1, 2, 0, 0]], 3, WHITE),
    ],
    random_case=lambda dice: (_board(dice), dice.roll(0, 3), dice.pick([BLACK, WHITE])),
    read=readers.number,
    mistakes=[],
    hints=[
        N_("Find the point first. `point in line` tells if a line goes through it."),
        N_("Count both colours on the line. An empty line scores in both rows."),
    ],
    sketch=sketches.given_board,
)
