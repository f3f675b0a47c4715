import numpy as np
import pytest

from gomoku_lesson import Game, wins_array
from gomoku_lesson.players import classic, classic_scores
from tests.players.brute_force import random_position, white_to_move


def test_it_can_overlook_a_four():
    black = [
        (0, 0),
        (0, 1),
        (0, 2),
        (0, 3),
        (14, 0),
        (14, 7),
        (14, 14),
        (10, 0),
        (10, 14),
        (12, 10),
    ]
    white = [(7, 5), (7, 6), (7, 8), (5, 7), (6, 7), (8, 7), (5, 5), (6, 6), (8, 8)]
    game = white_to_move(black, white)
    attack, defence = classic_scores(game)
    assert (attack[7, 7], defence[0, 4]) == (15_780, 12_600)
    assert classic(game) == (7, 7)


def test_opens_in_the_centre():
    assert classic(Game((6, 9))) == (3, 4)


@pytest.mark.parametrize("seed", range(10))
def test_agrees_with_the_wins_array(seed):
    game = random_position(seed, (9, 11), 5 + 4 * seed)
    wins = wins_array(game.size).astype(int)
    mine, theirs = (
        wins[game.board == color].sum(axis=0)
        for color in (game.to_move, 3 - game.to_move)
    )
    empty = game.board == 0
    attack = empty * (
        wins @ (np.take([0, 220, 420, 2100, 20000], mine) * (theirs == 0))
    )
    defence = empty * (
        wins @ (np.take([0, 200, 400, 2000, 10000], theirs) * (mine == 0))
    )
    assert np.array_equal(classic_scores(game), [attack, defence])
    higher, lower = np.maximum(attack, defence), np.minimum(attack, defence)
    assert higher[classic(game)] == higher.max()
    assert lower[classic(game)] == lower[higher == higher.max()].max()
