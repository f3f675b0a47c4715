"""Earlier positions of a game, each as a game of its own."""

from gomoku_lesson.core.game import Game, make_move
from gomoku_lesson.core.points import BLACK, WHITE, points_of


def starting_position(game: Game, rule: str) -> Game:
    black, white = points_of(game.setup, BLACK), points_of(game.setup, WHITE)
    to_move = game.first_to_move
    return Game.from_stones(black, white, to_move, game.size, game.connect, rule)


def position_after(game: Game, count: int | None = None) -> Game:
    """A copy of the game after `count` moves, or after all of them.

    Unlike Game.copy, this keeps a learner's referee's verdicts, even wrong ones.
    """
    with game.lock:
        moves, outcome = game.moves, game.outcome
    copy = starting_position(game, game.rule)
    vars(copy)["_outcome_after"] = lambda *move: (
        outcome if len(copy.moves) == len(moves) else None
    )
    for move in moves[:count]:
        make_move(copy, move)
    del vars(copy)["_outcome_after"]
    return copy
