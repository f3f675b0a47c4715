"""The fitting tool computes what the searcher computes, and the right slopes."""

import json
import lzma
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from gomoku_lesson import Game
from gomoku_lesson.players.search import network
from gomoku_lesson.players.search.position import Position
from tools import fit_weights

KEPT = "self_play.jsonl.xz"


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "games.jsonl.xz"
    fit_weights.play(path, games=2, nodes=30, seed=1)
    return path


@pytest.fixture
def weights():
    rng = np.random.default_rng(0)
    first = fit_weights.first_weights(rng)
    return {k: v + rng.normal(0, 0.02, v.shape) for k, v in first.items()}


def test_slopes_agree_with_nudging_the_weights(games, weights):
    data = [column[:4] for column in fit_weights.read_examples([games])]
    slopes = fit_weights.slopes(weights, *data)[0]

    def loss(name, nudge):
        nudged = weights | {name: weights[name] + nudge}
        _slopes, in_value, in_moves = fit_weights.slopes(nudged, *data)
        return fit_weights.VALUE_WEIGHT * in_value + in_moves

    for name, slope in slopes.items():
        nudge = np.random.default_rng(1).normal(0, 1e-8, slope.shape)
        change = (loss(name, nudge) - loss(name, -nudge)) / 2
        assert change == pytest.approx((slope * nudge).sum(), rel=1e-3), name


def test_the_searcher_reads_what_was_fitted(games, weights, tmp_path, monkeypatch):
    monkeypatch.setattr(network, "WEIGHTS_FILE", tmp_path / "weights.json")
    for name in ("load_weights", "_pattern_rows"):  # leave the real ones in the caches
        monkeypatch.setattr(network, name, getattr(network, name).__wrapped__)
    fit_weights.write_weights(weights, network.WEIGHTS_FILE)
    position = Position.of(Game.from_moves("h8 i9 j7 g9 h9"))
    net = network.Network(position.grid)
    features, best = net.features(position), position.grid.cell((5, 7))
    patterns = fit_weights.pattern_numbers(position)[np.newaxis]
    example = patterns, np.ones((1, 225), bool), np.array([best]), np.ones(1)
    _slopes, in_value, in_moves = fit_weights.slopes(weights, *example)
    value = net.value(features) / network.VALUE_SCALE
    odds = np.exp(net.urgencies(features))
    assert np.log1p(np.exp(-value)) == pytest.approx(in_value, abs=0.02)
    assert -np.log(odds[best] / odds.sum()) == pytest.approx(in_moves, abs=0.05)


def test_play_makes_the_kept_games_again(tmp_path):
    """If the search has changed, play the games and fit the weights again."""
    tools, path = Path(fit_weights.__file__).parent, tmp_path / "games.jsonl.xz"
    command = [sys.executable, fit_weights.__file__, "play", path, "--seed", "1"]
    command += ["--games", "2", "--weights", tools / "start_weights.json"]
    subprocess.run(command, check=True, capture_output=True)
    with lzma.open(path, "rt") as new, lzma.open(tools / KEPT, "rt") as kept:
        assert list(new) == list(islice(kept, 1, 3))


def test_labels_look_ahead_but_not_past_a_move_left_to_chance():
    planned = {"result": 1, "moves": [[0, 0, 0], [1, 1, 0]]}
    assert fit_weights.labels(planned) == pytest.approx([0.68, 0.2])
    explored = {"result": 1, "moves": [[0, 0, 0], [1, 2, 0]]}
    assert fit_weights.labels(explored) == [0.5, 0.5]


def test_games_of_another_format_are_refused(tmp_path):
    path = tmp_path / "games.jsonl.xz"
    path.write_bytes(lzma.compress(json.dumps({"format": 2}).encode()))
    with pytest.raises(SystemExit, match="format 1"):
        fit_weights.read_examples([path])
