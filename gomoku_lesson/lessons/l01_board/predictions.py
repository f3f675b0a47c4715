"""Lesson 01: the board."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import draw_board
from gomoku_lesson.language import N_

ROW_THEN_COLUMN = Prediction(
    id="row_then_column",
    lesson=1,
    question=N_("The board is empty. Where does this line put its stone?"),
    code="board[1][3] = BLACK",
    position=Game((4, 6)),
    answer=[(1, 3)],
    why=N_(
        "The first number counts rows down from the top, and the second counts columns "
        "from the left. Both start at 0, so this is the second row and the fourth "
        "column."
    ),
)
SHARED_ROWS = Prediction(
    id="shared_rows",
    lesson=1,
    question=N_("We put down one stone. How many stones are on the board then?"),
    code="board = [[0] * 6] * 4\nboard[0][0] = BLACK",
    answer=4,
    why=N_(
        "A whole column! `* 4` does not copy the row. It lists the very same row four "
        "times, so a change to one shows in all. Each row must be a new list."
    ),
    after=lambda: draw_board([[BLACK, 0, 0, 0, 0, 0]] * 4, inches=3.2),
)
CLICK_OFF_THE_LEFT = Prediction(
    id="click_off_the_left",
    lesson=1,
    question=N_("Someone clicks just to the left of the board. What happens?"),
    code="x, y = -10, 110\nboard[y // 30][x // 30] = BLACK",
    position=Game((4, 6)),
    choices=[
        N_("Python stops with an error"),
        N_("Nothing"),
        N_("A stone lands on the left edge"),
        N_("A stone lands on the right edge"),
    ],
    answer=3,
    why=N_(
        "`-10 // 30` is `-1`, and in Python index `-1` means the last one. No error "
        "warns us, so we must test both ends ourselves."
    ),
    after=lambda: draw_board(
        Game.from_stones([(3, 5)], [], size=(4, 6)), rings=[(3, 5)], inches=3.8
    ),
)
