"""The classic player: score each empty point by the live lines through it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import EMPTY, Point, opponent
from gomoku_lesson.players.turn import begin_turn, centre, playable_points

# What a live line is worth when it lacks 1, 2, 3, and 4 or more stones.
ATTACK = (20_000, 2_100, 420, 220)
DEFENCE = (10_000, 2_000, 400, 200)

Scores = NDArray[np.int_]


def classic_scores(
    game: Game, attack: Sequence[int] = ATTACK, defence: Sequence[int] = DEFENCE
) -> tuple[Scores, Scores]:
    """The attack and the defence score of every point, for the player to move."""
    with game.lock:
        return (
            _scores(game, game.to_move, attack),
            _scores(game, opponent(game.to_move), defence),
        )


def classic(game: Game) -> Point:
    """Play the point with the highest single score. Its other score breaks ties."""
    begin_turn(game)
    if not game.board.any():
        return centre(game)
    attack, defence = (scores.tolist() for scores in classic_scores(game))

    def both_scores(point: Point) -> list[int]:
        row, col = point
        return sorted([attack[row][col], defence[row][col]], reverse=True)

    return max(playable_points(game), key=both_scores)


def _scores(game: Game, color: int, worth: Sequence[int]) -> Scores:
    scores = [[0] * game.size[1] for _row in range(game.size[0])]
    lines = line_table(game.size, game.connect).points
    counts = game.counts(color)
    for k in game.live_lines(color):
        if stones := counts[k]:
            lacking = min(game.connect - stones, len(worth))
            for row, col in lines[k]:
                scores[row][col] += worth[lacking - 1]
    return np.where(game.board == EMPTY, scores, 0)
