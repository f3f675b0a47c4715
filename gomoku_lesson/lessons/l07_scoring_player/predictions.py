"""Lesson 07: scoring lines and points."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import WHITE
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.language import N_

_THREE = Game.from_moves([(4, 4), (3, 4), (4, 3), (2, 5), (4, 5)], size=9)
WHERE_TO_BLOCK = Prediction(
    id="where_to_block",
    lesson=7,
    question=N_("You are White, and it is your move. Where would you play?"),
    position=_THREE,
    answer=[(4, 2), (4, 6)],
    why=N_(
        "Black has three in a row with both ends open. Leave it, and Black makes a "
        "four that can be finished at either end. You felt that as danger. A program "
        "needs a number."
    ),
)
DEFENCE_SCORE = Prediction(
    id="defence_score",
    lesson=7,
    question=N_(
        "Three across lines pass through the ringed point. Count the black stones on "
        "each, and use the table. What is White's defence score there?"
    ),
    position=_THREE,
    rings=[(4, 6)],
    answer=4400,
    why=N_(
        "The lines that start in columns 2 and 3 hold three black stones each, and the "
        "one that starts in column 4 holds two: 2,000 + 2,000 + 400. No other line "
        "through the point holds a black stone."
    ),
)
FIRST_MOVE = Prediction(
    id="first_move",
    lesson=7,
    question=N_(
        "Our player has the first move. It scores every point of the empty board, and "
        "keeps the first best one that it meets. Where does it play?"
    ),
    position=Game(9),
    answer=[(0, 0)],
    why=N_(
        "In the corner, the worst point there is. No line holds a stone, so every "
        "score is 0, and the first point wins the tie. We shall need a better way to "
        "break ties."
    ),
)
_FOUR = [(0, 0), (0, 1), (0, 2), (0, 3)]
_SCATTERED = [(14, 0), (14, 7), (14, 14), (10, 0), (10, 14), (12, 10)]
_STAR = [(7, 5), (7, 6), (7, 8), (5, 7), (6, 7), (8, 7), (5, 5), (6, 6), (8, 8)]
BLIND_SPOT = Prediction(
    id="blind_spot",
    lesson=7,
    question=N_(
        "Black has four along the top, and wins next move unless White blocks. Where "
        "does the classic player, as White, put its stone?"
    ),
    position=Game.from_stones(_FOUR + _SCATTERED, _STAR, to_move=WHITE),
    answer=[(7, 7)],
    why=N_(
        "The block at (0, 4) scores 12,600, but many good lines through (7, 7) add up "
        "to 15,780. So White attacks, and loses. A score can say that a move is good. "
        "It cannot say that nothing else matters."
    ),
)
