import random
from fractions import Fraction
from itertools import pairwise

import pytest

from gomoku_lesson import Game, GomokuError
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.players.eight_weights import WeightsPlayer, self_play

line_inputs = EXERCISES["line_inputs"].reference

WEIGHTS = [-0.006, 0.048, 0.255, 1.352, 0.001, -0.071, -0.407, -4.494]


def total_after(game, move, weights):
    me, game = game.to_move, game.copy()
    game.play(move)
    if game.winner:
        return 10**9
    inputs = line_inputs(game.counts(me), game.counts(game.to_move))
    return sum(Fraction(str(w)) * n for w, n in zip(weights, inputs, strict=True))


def test_it_chooses_as_the_lessons_own_functions_would():
    game, chance = Game((7, 8)), random.Random(1)
    while not game.is_over:
        totals = {p: total_after(game, p, WEIGHTS) for p in game.empty_points()}
        move = WeightsPlayer(WEIGHTS)(game)
        assert totals[move] == max(totals.values())
        game.play(move if game.to_move == 1 else chance.choice(game.empty_points()))
    assert game.winner == 1


def test_self_play_ends_with_the_losers_view():
    counters = self_play(WEIGHTS, seed=3)
    assert counters == self_play(WEIGHTS, seed=3) != self_play(WEIGHTS, seed=4)
    assert max(counters[-1][1]) == 4
    for (mine, theirs), (next_mine, next_theirs) in pairwise(counters):
        assert next_theirs == mine
        assert sum(next_mine) > sum(theirs)


@pytest.mark.parametrize("weights", [None, [], [0] * 7, ["1"] * 8, [float("inf")] * 8])
def test_bad_weights_are_refused(weights):
    with pytest.raises(GomokuError, match="eight numbers"):
        WeightsPlayer(weights)
