"""Proofs for lessons 11 and 12, whose answers come of many games."""

import math
import re

import numpy as np
import pytest

from gomoku_lesson import BLACK, EMPTY, Game, win_lines
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.players.eight_weights import WeightsPlayer, self_play

RATES = [0.00002, 0.0005, 0.005, 0.05] * 2


def percent_after(game, move, games=3000):
    """Of random games after Black's move, how many in 100 Black wins.

    Each point gets a turn. Black has the odd ones, and the first full line wins.
    """
    game = game.copy()
    game.play(move)
    cells = game.board.ravel()
    empty = np.flatnonzero(cells == EMPTY)
    turns = np.tile(np.where(cells == BLACK, -1, -2).astype(np.int16), (games, 1))
    in_order = np.tile(np.arange(len(empty)), (games, 1))
    turns[:, empty] = np.random.default_rng(0).permuted(in_order, axis=1)
    lines = turns.T[(win_lines(game.size, game.connect) @ (game.size[1], 1)).T]
    is_one_color = (lines & 1 == lines[0] & 1).all(axis=0)
    return 100 * np.mean(
        np.where(is_one_color, lines.max(axis=0), 1000).min(axis=0) % 2
    )


def best_by_chance(prediction):
    game = prediction.position
    return [max(game.empty_points(), key=lambda move: percent_after(game, move))]


def lured_by_chance(prediction):
    game, [block] = prediction.position, prediction.rings
    [best] = best_by_chance(prediction)
    assert percent_after(game, best) == pytest.approx(62, abs=2)
    assert percent_after(game, block) == pytest.approx(58, abs=2)
    assert Game.from_moves([*game.moves, best, block], 6, 4).is_over
    return [best]


def faint_signal(prediction):
    game = prediction.position
    assert percent_after(game, prediction.rings[0]) == pytest.approx(52, abs=2)
    assert len(game.empty_points()) == 219
    corner = percent_after(game, (0, 0))
    choices = [int(choice.split()[-1]) for choice in prediction.choices]
    return [abs(choice - corner) < 3 for choice in choices].index(True)


def room_for_hope(prediction):
    def odds(choice):
        """How much likelier the record is at 8 in 10 than at a rate that is unknown."""
        won, tries = map(int, re.findall(r"\d+", choice))
        return math.comb(tries, won) * 0.8**won * 0.2 ** (tries - won) * (tries + 1)

    return prediction.choices.index(max(prediction.choices, key=odds))


def who_is_to_blame(prediction):
    def value_with_less(i):
        exec(prediction.code, names := {})
        names["weights"][i] -= 0.1
        return EXERCISES["position_value"].reference(names["weights"], names["inputs"])

    return min(range(3), key=value_with_less)


def copy_the_winner(prediction):
    weights = np.zeros(8)
    for number in range(30):
        counters = self_play(weights.tolist(), seed=number)
        for k in range(1, len(counters)):
            before = EXERCISES["line_inputs"].reference(*counters[k - 1][::-1])
            change = np.subtract(
                EXERCISES["line_inputs"].reference(*counters[k]), before
            )
            weights += (-1) ** (len(counters) - k) * change * RATES
    player = WeightsPlayer(weights.tolist())
    # It answers a four by making one of its own.
    game = Game.from_stones("h8 i8 j8 a1", "b1 c1 d1 e1")
    game.play(player(game))
    assert max(game.counts(BLACK)) == 4
    return prediction.choices.index("To attack, but not to block")


def biggest_weight(prediction):
    weights = [0] * 8
    for number in range(40):
        positions = [
            EXERCISES["line_inputs"].reference(*each)
            for each in self_play(weights, number)
        ]
        weights = EXERCISES["learn_from_game"].reference(weights, positions, RATES)
    mine, theirs = abs(weights[3]), abs(weights[7])
    return 0 if mine > 2 * theirs else 1 if theirs > 2 * mine else 2


PROOFS = {
    proof.__name__: proof
    for proof in (
        *(best_by_chance, room_for_hope, lured_by_chance, faint_signal),
        *(copy_the_winner, who_is_to_blame, biggest_weight),
    )
}
