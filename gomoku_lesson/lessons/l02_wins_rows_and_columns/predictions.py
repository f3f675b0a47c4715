"""Lesson 02: the lines across and down."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import draw_board, draw_lines_per_point
from gomoku_lesson.language import N_

WAYS_TO_WIN = Prediction(
    id="ways_to_win",
    lesson=2,
    question=N_(
        "Here are three lines. Take a guess: how many are there on the whole 15 × 15 "
        "board, diagonals included?"
    ),
    before=lambda: draw_board(
        15, lines=[line_table().points[k] for k in (24, 267, 409)], inches=3.8
    ),
    answer=572,
    why=N_(
        "Nobody knows that at a glance, so any guess in the hundreds is a good one. By "
        "the end of lesson 3, your own code will have found every one of them."
    ),
)
STARTS_IN_A_ROW = Prediction(
    id="starts_in_a_row",
    lesson=2,
    question=N_("In a row of six points, at how many places can a line of four start?"),
    before=lambda: draw_board([[0] * 6], rings=[(0, col) for col in range(6)]),
    answer=3,
    why=N_(
        "At columns 0, 1 and 2, drawn here one above another. The last start is 6 − 4 "
        "= 2, but we count from 0, so there is one more start than that. Forget it, "
        "and you lose the line that touches the right edge."
    ),
    after=lambda: draw_board(
        (3, 6),
        lines=[[(start, start + step) for step in range(4)] for start in range(3)],
        inches=3.2,
    ),
)
LINES_AT_A_POINT = Prediction(
    id="lines_at_a_point",
    lesson=2,
    question=N_(
        "Of those 18 across lines, how many pass through the ringed point? That is how "
        "often `True` stands in the list `wins[0][1]`."
    ),
    position=Game(6, connect=4),
    rings=[(0, 1)],
    answer=2,
    why=N_(
        "Line 0 starts one point to its left, and line 1 starts on it. Lines overlap, "
        "so one stone works for several at once. The picture gives the number at every "
        "point."
    ),
    after=lambda: draw_lines_per_point("across", 6, 4, inches=3.8),
)
