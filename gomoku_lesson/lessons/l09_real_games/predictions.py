"""Lesson 09: records and rules."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import draw_board
from gomoku_lesson.language import N_

FIND_A_NAME = Prediction(
    id="find_a_name",
    lesson=9,
    question=N_(
        "This board has nine rows, and our own numbers along its edges. Which point "
        "would players call c8?"
    ),
    position=Game(9),
    answer=[(1, 2)],
    why=N_(
        "c is the third letter, which is our column 2. Their rows count up from 1 and "
        "ours count down from 0, so their top row, 9, is our 0, and their 8 is our 1."
    ),
    after=lambda: draw_board(9, labels="letters", rings=[(1, 2)], inches=3.8),
)
BLACK_WINS_OF_TEN = Prediction(
    id="black_wins_of_ten",
    lesson=9,
    question=N_(
        "Those ten games were between two copies of one good player. How many do you "
        "think that Black won?"
    ),
    answer=9,
    why=N_(
        "Ten games are only a hint, but the hint is right. The better the players, the "
        "more the first move counts. Computers have proved that with perfect play, "
        "Black always wins."
    ),
)
_WITH_E5 = Game.from_stones("c5 d5 e5 e6 e7 f2 f3 f4", "a5 f1", size=9, rule="renju")
FALSE_THREE = Prediction(
    id="false_three",
    lesson=9,
    question=N_(
        "A black stone on the ring would make three across and three upwards. White's "
        "stone on the left means that the row could become an open four only at (4, "
        "5). Is the ring forbidden?"
    ),
    position=Game.from_stones("c5 d5 e6 e7 f2 f3 f4", "a5 f1", size=9, rule="renju"),
    rings=[(4, 4)],
    choices=[N_("Yes: it makes two open threes"), N_("No: Black may play there")],
    answer=1,
    why=N_(
        "A stone at (4, 5) would then make two fours, so that point is itself "
        "forbidden. The row can never become an open four, which leaves one real "
        "three. To judge one point we had to judge another: the rule is recursive, "
        "like minimax."
    ),
    after=lambda: draw_board(_WITH_E5, crosses=[(4, 5)], inches=3.8),
)
