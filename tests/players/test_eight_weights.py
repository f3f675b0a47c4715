import random
from fractions import Fraction
from itertools import pairwise

import pytest

from gomoku_lesson import Game, GomokuError
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.players.eight_weights import (
    WeightsPlayer,
    exploring_player,
    self_play,
)

line_inputs = EXERCISES["line_inputs"].reference
self_play_loop = EXERCISES["self_play_loop"].reference

WEIGHTS = [-0.006, 0.048, 0.255, 1.352, 0.001, -0.071, -0.407, -4.494]


def total_after(game, move, weights):
    me, game = game.to_move, game.copy()
    game.play(move)
    if game.winner:
        return 10**9
    inputs = line_inputs(game.counts(me), game.counts(game.to_move))
    return sum(Fraction(str(w)) * n for w, n in zip(weights, inputs, strict=True))


@pytest.mark.parametrize("connect", [3, 4, 5])
def test_it_chooses_as_the_lessons_own_functions_would(connect):
    game, chance = Game((7, 8), connect), random.Random(1)
    while not game.is_over:
        totals = {p: total_after(game, p, WEIGHTS) for p in game.empty_points()}
        move = WeightsPlayer(WEIGHTS)(game)
        assert totals[move] == max(totals.values())
        game.play(move if game.to_move == 1 else chance.choice(game.empty_points()))
    assert game.winner == 1


@pytest.mark.parametrize("first", [0, 1000, 2000])
def test_a_trained_pupil_opens_in_the_centre_answers_beside_it_and_blocks(first):
    rates = [0, 0.0005, 0.005, 0.05] * 2
    weights = self_play_loop([0] * 8, Game(), range(first, first + 40), rates)
    pupil = WeightsPlayer(weights)
    assert pupil(Game()) == (7, 7)
    assert pupil(Game.from_moves([(7, 7)])) == (6, 7)
    assert pupil(Game.from_stones("a1 h8 i8 j8", "b1 c1 d1 e1")) == (14, 5)


def test_an_exploring_move_depends_on_the_seed_and_not_on_earlier_calls():
    game = Game.from_moves("h8 i9")
    players = [exploring_player(WEIGHTS, seed) for seed in range(20)]
    moves = [player(game) for player in players]
    assert moves == [player(game) for player in players]
    assert set(moves) - set(WeightsPlayer(WEIGHTS).best_moves(game))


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
