"""Lesson 03: the diagonals, and the whole wins array."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import draw_board, draw_lines_through, draw_starts
from gomoku_lesson.language import N_

DIAGONAL_COUNT = Prediction(
    id="diagonal_count",
    lesson=3,
    question=N_(
        "An across line can start at any of these 15 × 11 = 165 points. At how many "
        "points can a down-right line start?"
    ),
    before=lambda: draw_starts("across", inches=4),
    answer=121,
    why=N_(
        "It needs four more rows as well as four more columns, so the last four of "
        "each are ruled out. That leaves 11 × 11."
    ),
    after=lambda: draw_starts("down_right", inches=4),
)
DIAGONAL_WRAPS = Prediction(
    id="diagonal_wraps",
    lesson=3,
    question=N_(
        "We put stones along a down-left line that starts at (0, 2). The first three "
        "are down. Where does the fifth land?"
    ),
    code="for step in range(5):\n    board[step][2 - step] = BLACK",
    position=Game.from_stones([(0, 2), (1, 1), (2, 0)], [], size=7),
    answer=[(4, 5)],
    why=N_(
        "The line walks off the left edge, and columns `-1` and `-2` quietly bring it "
        "back on the right. A program with this line would call these five stones a "
        "win."
    ),
    after=lambda: draw_board(
        Game.from_stones([(0, 2), (1, 1), (2, 0), (3, 6), (4, 5)], [], size=7),
        rings=[(4, 5)],
        inches=3.8,
    ),
)
LINES_AT_THE_CENTRE = Prediction(
    id="lines_at_the_centre",
    lesson=3,
    question=N_(
        "Three lines pass through a corner. How many pass through the centre, (7, 7)?"
    ),
    before=lambda: draw_lines_through((0, 0), inches=4),
    answer=20,
    why=N_(
        "The point can be first, second, third, fourth or fifth in a line, in each of "
        "four directions: 5 × 4."
    ),
    after=lambda: draw_lines_through((7, 7), inches=4),
)
