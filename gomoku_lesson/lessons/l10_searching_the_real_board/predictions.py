"""Lesson 10: searching the real board."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import Picture, draw_board, draw_tree
from gomoku_lesson.language import N_

_OPENING = Game.from_moves("h8 h9 i9")
_TOUCHING = "g10 h10 i10 j10 g9 j9 g8 i8 j8 g7 h7 i7"
POINTS_THAT_TOUCH = Prediction(
    id="points_that_touch",
    lesson=10,
    question=N_(
        "There are 222 empty points. How many of them touch a stone, sideways or at a "
        "corner?"
    ),
    position=_OPENING,
    answer=12,
    why=N_(
        "Stones crowd together, so they share their neighbours. Twelve moves in place "
        "of 222 is a huge saving, and we make it again at every level of the tree."
    ),
    after=lambda: draw_board(_OPENING, rings=_TOUCHING.split(), inches=3.8),
)
_TREE = [[4, 6, 7], [3, 8, 9], [5, 2, 8]]
_READ: dict[tuple[int, ...], object] = {(): 4, (0,): 4, (1,): "≤3", (2,): "≤2"}
_READ |= {(0, 0): 4, (0, 1): 6, (0, 2): 7, (1, 0): 3, (2, 0): 5, (2, 1): 2}
ENDS_THAT_MATTER = Prediction(
    id="ends_that_matter",
    lesson=10,
    question=N_(
        "Black chooses a branch and wants a high score. White then chooses an end and "
        "wants a low one. Reading from the left, how many of the nine ends must you "
        "look at to be sure of Black's best choice?"
    ),
    before=lambda: draw_tree(_TREE),
    answer=6,
    why=N_(
        "The first branch makes Black sure of 4. In the second, White can get 3, so "
        "Black will never go there, whatever its other ends hold. The third is given "
        "up as soon as the 2 appears."
    ),
    after=lambda: draw_tree(_TREE, _READ),
)
_FOURS = Game.from_diagram("""
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    O X X X . . . . .
    . . . . X . . . .
    . . O . X . O . .
    . . . O . . . . .
    . . . . . . O . .
    . . . . . . . . .
""")


def _fours_played_out() -> Picture:
    game = _FOURS.copy()
    for move in [(3, 4), (3, 5), (2, 4), (1, 4), (6, 4)]:
        game.play(move)
    return draw_board(game, numbers=True, inches=3.8)


FIRST_FOUR = Prediction(
    id="first_four",
    lesson=10,
    question=N_(
        "Black is to move, and can win by making a four with every stone. Which comes "
        "first?"
    ),
    position=_FOURS,
    answer=[(3, 4)],
    why=N_(
        "It makes four across, so White must block at once. It also makes three going "
        "down, and Black's next stone turns those into a four with two open ends. "
        "White never had a choice."
    ),
    after=_fours_played_out,
)
