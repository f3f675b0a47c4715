"""Lesson 08: minimax on a small board."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import draw_tree
from gomoku_lesson.language import N_

ONLY_WINNING_MOVE = Prediction(
    id="only_winning_move",
    lesson=8,
    question=N_(
        "Three in a row wins, and Black is to move. Only one move wins whatever White "
        "does. Which?"
    ),
    position=Game.from_diagram("O O X \n X . O \n . . X", connect=3),
    answer=[(2, 0)],
    why=N_(
        "It threatens two things at once: the bottom row, and the diagonal through the "
        "centre. White can block only one."
    ),
)
_TREE = [[4, 6], [9, 1], [7, 2]]
_VALUES: dict[tuple[int, ...], int] = {(): 4, (0,): 4, (1,): 1, (2,): 2}
_VALUES |= {(0, 0): 4, (0, 1): 6, (1, 0): 9, (1, 1): 1, (2, 0): 7, (2, 1): 2}
BOTH_SIDES_CHOOSE = Prediction(
    id="both_sides_choose",
    lesson=8,
    question=N_(
        "Black chooses a branch and wants a high score. Then White chooses an end of "
        "that branch, and wants a low one. If both play their best, what is the score?"
    ),
    before=lambda: draw_tree(_TREE),
    answer=4,
    why=N_(
        "The 9 is tempting, but White would answer with the 1. Each branch is only as "
        "good as its worst end: 4, 1 and 2. Black takes the best of those."
    ),
    after=lambda: draw_tree(_TREE, _VALUES),
)
ANSWER_TO_A_CORNER = Prediction(
    id="answer_to_a_corner",
    lesson=8,
    question=N_(
        "Black opens in a corner. Seven of White's eight replies lose against perfect "
        "play. Which one does not?"
    ),
    position=Game.from_moves([(0, 0)], size=3, connect=3),
    answer=[(1, 1)],
    why=N_(
        "Only the centre holds the draw. After any other reply, Black can force two "
        "threats at once."
    ),
)
SIZE_OF_THE_TREE = Prediction(
    id="size_of_the_tree",
    lesson=8,
    question=N_(
        "The whole tree of noughts and crosses has 549,946 positions. On the empty 15 "
        "× 15 board, how many moves deep can a tree go, and still be smaller than that?"
    ),
    answer=2,
    why=N_(
        "Two moves give 225 × 224 = 50,400 positions, and three give over 11 million. "
        "Nobody can even win before move nine. On the real board, a search must stop "
        "early and skip most moves."
    ),
)
