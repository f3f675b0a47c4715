"""Lesson 05: scanning for five."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.random_play import random_games
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import draw_bars
from gomoku_lesson.language import N_, _

WINNING_STONE = Prediction(
    id="winning_stone",
    lesson=5,
    question=N_("Black is to move, and can make five at once. Where?"),
    position=Game.from_diagram("""
        . . . . . . . . .
        . . . . . . X . .
        . . O . O X . . .
        . . . O . O . . .
        . O X X X X O . .
        . . X . O . . . .
        . . . . . X O . .
        . . . . . . . . .
    """),
    answer=[(3, 4)],
    why=N_(
        "It fills the gap in a diagonal. To be sure, you only had to look outwards "
        "from that one point, because a new five must pass through the new stone. "
        "Notice that the stone is in the middle of its five, not at an end."
    ),
)
RUN_OFF_THE_EDGE = Prediction(
    id="run_off_the_edge",
    lesson=5,
    question=N_(
        "We start on the ringed stone and walk left, counting. What is printed?"
    ),
    code=(
        "row = [1, 1, 0, 0, 0, 0, 1, 1, 1]\n"
        "col, count = 1, 0\n"
        "while row[col] == 1:\n"
        "    count += 1\n"
        "    col -= 1\n"
        "print(count)"
    ),
    position=Game.from_stones([(1, col) for col in (0, 1, 6, 7, 8)], [], size=(3, 9)),
    rings=[(1, 1)],
    answer=5,
    why=N_(
        "After column 0 comes index `-1`, which is the far right, and the walk carries "
        "on there. A five that is not on the board! Every step must first test that it "
        "is still inside."
    ),
)
THE_POINT_ITSELF = Prediction(
    id="the_point_itself",
    lesson=5,
    question=N_(
        "A program counts black stones to the left and to the right, and adds 1 for "
        "the point itself. We ask it whether Black has five at the ringed point. What "
        "total does it get?"
    ),
    position=Game.from_stones(
        [(1, col) for col in (2, 3, 5, 6)], [(1, 4)], size=(3, 9)
    ),
    rings=[(1, 4)],
    answer=5,
    why=N_(
        "2 + 1 + 2, so it gives Black the win. It never looked at the point itself, "
        "which holds a white stone. Many published win checks have this bug. Yours "
        "should look first."
    ),
)
FIRST_MOVE_EDGE = Prediction(
    id="first_move_edge",
    lesson=5,
    question=N_(
        "Both sides play blindly, but Black goes first. How many of 100,000 games does "
        "Black win?"
    ),
    choices=[
        N_("50,000, give or take 300"),
        N_("About 51,000"),
        N_("About 60,000"),
        N_("About 75,000"),
    ],
    answer=1,
    why=N_(
        "Luck alone would seldom move the total more than 300 from 50,000, so the edge "
        "is small but real. To try it, import `random_games` from `gomoku_lesson` and "
        "print `random_games(100_000).black_wins`. The chart shows how long random "
        "games last."
    ),
    after=lambda: draw_bars(
        random_games(20_000, seed=5).lengths.tolist(), _("moves"), _("games")
    ),
)
