"""Lesson 11: what random games can tell, and what they cannot."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.language import N_

_MOVES = [(2, 1), (3, 2), (2, 3), (3, 3)]

BEST_BY_CHANCE = Prediction(
    id="best_by_chance",
    lesson=11,
    question=N_(
        "Four in a row wins. Black makes one move, and then both sides play completely "
        "at random. After which move does Black win most often?"
    ),
    position=Game.from_moves(_MOVES, size=6, connect=4),
    answer=[(2, 2)],
    why=N_(
        "It makes three with both ends open, so there are two points where a random "
        "stone would win. It is also what a good player would choose. Chance has found "
        "a good move without knowing why."
    ),
)
ROOM_FOR_HOPE = Prediction(
    id="room_for_hope",
    lesson=11,
    question=N_(
        "Three moves have had some random games. One of them is really excellent: in "
        "the long run it wins 8 games in 10. Which is it most likely to be?"
    ),
    choices=[
        N_("The one that has won 60 of 100"),
        N_("The one that has won 1 of 2"),
        N_("The one that has won 10 of 50"),
    ],
    answer=1,
    why=N_(
        "After 100 games, we know that the first is near 6 in 10. Two games tell us "
        "almost nothing. A move deserves another try if it looks good, and also if we "
        "hardly know it."
    ),
)
LURED_BY_CHANCE = Prediction(
    id="lured_by_chance",
    lesson=11,
    question=N_(
        "Black is to move, and White threatens to win at the ring. After which move "
        "does Black win the most random games?"
    ),
    position=Game.from_moves([*_MOVES, (1, 3), (3, 5)], size=6, connect=4),
    rings=[(3, 4)],
    answer=[(2, 2)],
    why=N_(
        "The open three at (2, 2) wins about 62 games in 100, and the block only about "
        "58. A random White seldom finds its winning point, but a real one would win "
        "at once. More games cannot help: they measure the wrong opponent."
    ),
)
FAINT_SIGNAL = Prediction(
    id="faint_signal",
    lesson=11,
    question=N_(
        "Black must stop White's open three, or lose. After a block at the ring, Black "
        "wins about 52 random games in 100. How many after a useless stone in a corner?"
    ),
    position=Game.from_moves([(6, 6), (7, 6), (6, 9), (7, 7), (9, 7), (7, 8)]),
    rings=[(7, 9)],
    choices=[N_("About 5"), N_("About 20"), N_("About 45")],
    answer=2,
    why=N_(
        "With over 200 points to choose from, a random White seldom finishes the "
        "three. It takes hundreds of games to see so small a gap, and there are 219 "
        "moves to compare."
    ),
)
