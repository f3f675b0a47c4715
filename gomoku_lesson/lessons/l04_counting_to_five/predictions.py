"""Lesson 04: a counter for every line."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import draw_board, draw_lines_through
from gomoku_lesson.language import N_

COUNTERS_THAT_CHANGE = Prediction(
    id="counters_that_change",
    lesson=4,
    question=N_(
        "Black plays in the middle of the top edge. How many of Black's 572 counters "
        "go up?"
    ),
    position=Game.from_stones([(0, 7)], []),
    answer=8,
    why=N_(
        "Five lines across, one down and one on each diagonal. No stone changes more "
        "than 20 counters, so a move is very little work."
    ),
    after=lambda: draw_lines_through((0, 7), inches=4),
)
_BLOCKED = Game.from_stones([(1, 3), (1, 4), (1, 5)], [(1, 2)], size=(3, 9))
LINES_THAT_DIE = Prediction(
    id="lines_that_die",
    lesson=4,
    question=N_(
        "Five across lines pass through the ringed stone. White has just blocked one "
        "end. How many of the five are dead?"
    ),
    position=_BLOCKED,
    rings=[(1, 4)],
    answer=3,
    why=N_(
        "The lines that start in columns 0, 1 and 2 all hold the white stone. Those "
        "that start in columns 3 and 4 are still live. The first of them, drawn here, "
        "is Black's best hope."
    ),
    after=lambda: draw_board(
        _BLOCKED, lines=[[(1, col) for col in range(3, 8)]], inches=3.8
    ),
)
MARKED_WITH_SIX = Prediction(
    id="marked_with_six",
    lesson=4,
    question=N_(
        "Black has three stones on a line. White blocks it, then takes the move back. "
        "Black adds two more stones and has five. What does Black's counter say?"
    ),
    code=(
        "black, white = 3, 0\n"
        "black, white = 6, white + 1\n"
        "white -= 1\n"
        "black += 2\n"
        "print(black)"
    ),
    answer=8,
    why=N_(
        "The 6 wiped out the 3, and no undo can bring it back. Black has five in a "
        "row, and the counter never says 5. So we keep true counts, and never store a "
        "mark in a counter."
    ),
)
