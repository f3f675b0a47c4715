"""Earlier positions of a game, each as a game of its own."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE, points_of


def starting_position(game: Game, rule: str) -> Game:
    black, white = points_of(game.setup, BLACK), points_of(game.setup, WHITE)
    to_move = game.first_to_move
    return Game.from_stones(black, white, to_move, game.size, game.connect, rule)


def position_after(game: Game, count: int | None = None) -> Game:
    """A copy after `count` moves, or after all, whose new moves the rule judges."""
    copy = game.copy(count)
    copy.referee = None
    return copy
