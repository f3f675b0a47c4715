"""What every player checks before it thinks."""

import random

from gomoku_lesson.core.errors import GameOverError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.language import _
from gomoku_lesson.running.stopping import raise_if_stopped


def begin_turn(game: Game) -> None:
    """Refuse to think about a finished game, or when told to stop."""
    raise_if_stopped()
    if game.is_over:
        raise GameOverError(_("The game is over, so there is no move to choose."))


def playable_points(game: Game) -> list[Point]:
    """The empty points, without the forbidden ones unless nothing else is left."""
    empty, forbidden = game.empty_points(), set(game.forbidden_points())
    return [point for point in empty if point not in forbidden] or empty


def centre(game: Game) -> Point:
    """Where to open: no point lies on more lines."""
    return game.size[0] // 2, game.size[1] // 2


def chance_for(game: Game, seed: int | None) -> random.Random:
    """A random generator that depends only on the seed and the position."""
    return random.Random(None if seed is None else f"{seed} {game.board.tolist()}")
