import subprocess
import sys

import numpy as np
import pytest

from gomoku_lesson import Game
from gomoku_lesson.players.search import network, shapes
from gomoku_lesson.players.search.position import Position
from tests.players.brute_force import random_position, stones, white_to_move


def judge(game):
    position = Position.of(game)
    net = network.network_for(position.grid)
    features = net.features(position)
    return net.value(features), net.urgencies(features).reshape(game.size)


def in_whole_numbers(position):
    """The network from its description, with no floats and no empty board."""
    w = {k: (v * 256).astype(int) for k, v in network.load_weights().items()}
    shares = (np.kron(*map(network.region_shares, position.grid.size)) * 16).astype(int)
    pairs = np.array(position.patterns).reshape(4, -1)
    mine, theirs = np.divmod(pairs, shapes.PATTERNS)[:: 3 - 2 * position.color]
    rows = [
        w["patterns"][side, direction // 2, patterns[direction]]
        for side, patterns in enumerate((mine, theirs))
        for direction in range(4)
    ]
    points = sum(rows).clip(0)
    regions = (shares @ points @ w["region"] + w["region_bias"] * 2**14).clip(0)
    context = np.rint(regions @ w["context"] / 2**22).astype(int)
    moves = (points @ w["move"] + shares.T @ context * 16).clip(0)
    return regions.sum(0) @ w["board"], moves @ w["urgency"], w


@pytest.mark.parametrize(("size", "count"), [(15, 31), ((7, 10), 20), (26, 200)])
def test_no_sum_is_rounded(size, count):
    game = random_position(1, size, count)
    totals, urgencies, w = in_whole_numbers(Position.of(game))
    totals -= in_whole_numbers(Position.of(Game(size)))[0]
    value = int((totals + w["board_bias"] * 2**25).clip(0) @ w["value"]) * 200
    assert judge(game)[0] == int(value / 2**41)
    assert (judge(game)[1].ravel() * 2**24 == urgencies).all()


def test_a_turned_or_mirrored_board_is_judged_alike():
    game = random_position(2, 15, 20, calm=True)
    value, urgencies = judge(game)
    turned = judge(Game.from_moves([(14 - col, row) for row, col in game.moves]))
    mirrored = judge(Game.from_moves([(col, row) for row, col in game.moves]))
    assert turned[0] == mirrored[0] == value
    assert (turned[1] == np.rot90(urgencies)).all()
    assert (mirrored[1] == urgencies.T).all()


@pytest.mark.parametrize("size", [11, 15, 26])
def test_it_knows_who_leads_on_any_board(size):
    black, white = "f6 g6 f7 e5", "a1 k1 a11"
    assert judge(stones(black, white, size=size))[0] > 200
    assert judge(white_to_move(black, white, size=size))[0] < -200


def test_a_forbidden_point_does_not_tempt_it():
    fork = "f8 g8 h9 h10", "a1 o1 a15 o15"
    free, renju = (judge(stones(*fork, rule=r))[1] for r in ("freestyle", "renju"))
    assert free[7, 7] > np.median(free) + 3
    assert renju[7, 7] < free[7, 7] - 3


def test_importing_reads_no_weights():
    code = (
        "from gomoku_lesson.players.search import network;"
        "print(network.load_weights.cache_info().misses)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"0"
