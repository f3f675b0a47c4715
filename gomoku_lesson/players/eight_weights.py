"""The player of lesson 12, whose whole knowledge is eight weights, and its games.

The lesson's outputs are compared on any computer, and one last bit would send a
training run elsewhere. So moves are chosen by adding whole numbers, which is exact.
"""

import random
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Point, opponent
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.players.learning.inputs import tables_for
from gomoku_lesson.players.matches.openings import starting_games
from gomoku_lesson.players.scoring import classic
from gomoku_lesson.players.turn import begin_turn, centre, chance_for

PRECISION = 10**9  # what the largest weight becomes, as a whole number
WIN = 100 * PRECISION  # more than the other 19 lines of a point can come to


class WeightsPlayer:
    """Plays where the total of weight * input is highest afterwards, or wins.

    The weights are for my live lines of 1 to 4 stones, then for my opponent's.
    Of equal moves, it takes the one nearest the centre.
    """

    name = "weights"

    def __init__(self, weights: Sequence[float]) -> None:
        whole = _whole_numbers(weights)
        self.weights = [float(weight) for weight in weights]
        # worth[my stones, their stones] on a line
        self._worth = np.zeros((7, 6), np.int64)
        self._worth[1:5, 0], self._worth[0, 1:5] = whole[:4], whole[4:]

    def __call__(self, game: Game) -> Point:
        return centre_first(game, self.best_moves(game))[0]

    def best_moves(self, game: Game) -> list[Point]:
        """Only the lines through a move change, so only their gains are added up."""
        begin_turn(game)
        if game.connect > 5:
            raise GomokuError(_("These eight weights are for five in a row."))
        worth = self._worth.copy()
        worth[game.connect, 0] = WIN
        # The 1 is for the tables' extra line, which is dead.
        mine, theirs = (
            np.frombuffer(bytes([*game.counts(color), 1]), np.uint8)
            for color in (game.to_move, opponent(game.to_move))
        )
        gains = np.diff(worth, axis=0).take(6 * mine + theirs)  # from one more stone
        empty = np.flatnonzero(game.board == EMPTY)
        lines = tables_for(game.size, game.connect).lines[empty]
        totals = gains.take(lines).sum(axis=(1, 2))
        best: list[int] = empty[totals == totals.max()].tolist()
        return [divmod(cell, game.size[1]) for cell in best]

    def explore(self, game: Game, chance: random.Random, share: float) -> Point:
        """Any of the best moves or, for this share of the turns, any move at all."""
        is_random = chance.random() < share
        return chance.choice(
            game.empty_points() if is_random else self.best_moves(game)
        )


def centre_first(game: Game, points: Iterable[Point]) -> list[Point]:
    """The points in order of their distance from the centre."""
    row, col = centre(game)
    return sorted(points, key=lambda p: (p[0] - row) ** 2 + (p[1] - col) ** 2)


def exploring_player(weights: Sequence[float], seed: int) -> Callable[[Game], Point]:
    """A player for self-play. One move in four is random.

    Its move depends only on the weights, the seed and the position, so that a check
    can compare two training runs, however often each asks for a move.
    """
    player = WeightsPlayer(weights)
    return lambda game: player.explore(game, chance_for(game, seed), 0.25)


def self_play(
    weights: Sequence[float], seed: int, explore: float = 0.1
) -> list[tuple[list[int], list[int]]]:
    """One game by these weights against themselves. `explore` of its moves are random.

    After each move but the winning one: the counters of the player who moved, and of
    the other. A drawn game gives an empty list.
    """
    player, chance = WeightsPlayer(weights), random.Random(seed)
    middle = [(row, col) for row in range(4, 11) for col in range(4, 11)]
    game = Game.from_moves(chance.sample(middle, 2))
    counters = []
    while not game.is_over:
        counters.append(
            (game.counts(opponent(game.to_move)), game.counts(game.to_move))
        )
        game.play(player.explore(game, chance, explore))
    return counters if game.winner else []


def score_against_classic(weights: Sequence[float], openings: int = 20) -> float:
    """The percentage that they score, over each opening with both colours."""
    # Both players are ours, so this can skip a match's guards, and be much quicker.
    player, points = WeightsPlayer(weights), 0.0
    for start in starting_games(openings, Game(), seed=0):
        for color in BLACK, WHITE:
            game = start.copy()
            while not game.is_over:
                game.play(player(game) if game.to_move == color else classic(game))
            points += game.winner == color if game.winner else 0.5
    return round(50 * points / openings, 1)


def _whole_numbers(weights: Sequence[float]) -> list[int]:
    try:
        largest = max(abs(float(weight)) for weight in weights) or 1
        whole = [round(weight / largest * PRECISION) for weight in weights]
    except (TypeError, ValueError, OverflowError):
        whole = []
    if len(whole) != 8:
        message = _("The weights must be a list of eight numbers, not {value}.")
        raise GomokuError(message.format(value=brief_repr(weights)))
    return whole
