import json
from dataclasses import astuple
from itertools import count, islice

import numpy as np
import pytest

from gomoku_lesson import Game, GomokuError
from gomoku_lesson.cli import main
from gomoku_lesson.players import LEVELS, load_player, match, train
from gomoku_lesson.players.learning import training
from gomoku_lesson.players.learning.inputs import INPUTS, Boards
from gomoku_lesson.players.learning.shortlist import Shortlist
from gomoku_lesson.players.learning.value import ValueNetwork
from tests.bare_python import run_bare


def quietly(**options):
    return train(progress=False, **options)


def weights(player):
    return [each.tolist() for each in astuple(player.network)]


@pytest.fixture(scope="module")
def player():
    return quietly(games=400, seed=1, size=9)


def test_it_learns_to_beat_the_beginner_from_nothing(player):
    def score(entrant):
        rival = LEVELS["beginner"].make(seed=1)
        results = match(entrant, rival, size=9, workers=1, progress=False)
        return results.standing("learned").score

    assert score(quietly(games=0)) < 0.2
    assert score(player) > 0.6


def test_it_takes_a_five_whatever_it_has_learned():
    game = Game.from_stones("a1 i5 i6 i7 i9", "b1 c1 d1 e1", size=9)
    assert quietly(games=0)(game) == (1, 8)


def test_a_seed_repeats_a_run_and_another_seed_does_not():
    first, again, other = (weights(quietly(games=4, seed=n)) for n in (1, 1, 2))
    assert first == again != other


def test_the_nudges_are_the_slope_of_the_loss():
    chance = np.random.default_rng(0)
    shapes = (INPUTS + 1,), (INPUTS + 1, 3), (3,), (INPUTS + 1,)
    network = ValueNetwork(*(chance.normal(0, 0.2, shape) for shape in shapes))
    inputs, targets = chance.random((5, INPUTS + 1)), chance.uniform(-1, 1, 5)

    def loss():  # cross-entropy, for a value that is a tanh
        totals = network.totals(inputs)
        return np.mean(np.log(np.cosh(totals)) - targets * totals)

    nudges, before = network.nudges(inputs, targets), loss()
    for each, nudge in zip(network.weights, nudges, strict=True):
        for place in np.ndindex(each.shape):
            each[place] += 1e-7
            assert (before - loss()) / 1e-7 == pytest.approx(nudge[place], abs=1e-5)
            each[place] -= 1e-7


def test_targets_change_sides_and_skip_what_follows_a_random_move():
    turns = [("a", 0.0, True), ("b", 0.5, False), ("c", -0.2, True), ("win", 1.0, True)]
    targets = dict(training.with_targets(turns, is_draw=False))
    assert targets == pytest.approx({"c": -1, "b": 0.2 + 0.75 * 0.8, "a": -0.5})


def test_the_shortlist_learns_which_points_to_try():
    boards = Boards.of(Game.from_stones("a1", "b1 c1 d1 e1")).only([0] * 20)
    shortlist, chance, block = Shortlist(), np.random.default_rng(0), 14 * 15 + 5
    found = []
    for _turn in range(20):
        moves, sorts = shortlist.choose(boards, chance)
        shortlist.record(sorts, sorts[moves == block])
        found.append((moves == block).sum())
    assert found[0] < 5
    assert found[-1] == 20


def test_the_shortlist_holds_only_empty_points():
    boards = Boards.of(Game.from_stones("a1 b2 c1", "b1 a2 c3", size=3, connect=3))
    moves, _sorts = Shortlist().choose(boards, np.random.default_rng(0))
    assert set(moves.flat) == {0, 1, 5}


@pytest.mark.parametrize(("size", "connect"), [(3, 2), (3, 3), ((3, 26), 26), (26, 6)])
def test_any_size_and_run_length(size, connect):
    player = quietly(games=3, seed=0, size=size, connect=connect)
    game = Game(size, connect)
    while not game.is_over and len(game.moves) < 30:
        game.play(player(game))
    assert (player.games, player.size, player.connect) == (3, game.size, connect)


def test_it_keeps_off_a_forbidden_point():
    player = quietly(games=0)
    player.network.direct[1] = 1  # it wants nothing but lines of three
    stones = "c5 d5 e6 e7", "a1 a9 i1 i9"
    assert player(Game.from_stones(*stones, size=9)) == (4, 4)
    assert player(Game.from_stones(*stones, size=9, rule="renju")) != (4, 4)


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ({}, 5),
        ({"seconds": 25}, 2),
        ({"seconds": 25, "games": 1}, 1),
        ({"games": 7}, 7),
    ],
)
def test_the_first_limit_ends_it(monkeypatch, options, games):
    monkeypatch.setattr(training, "monotonic", count(step=10).__next__)
    assert quietly(size=3, connect=3, **options).games == games


def test_an_interrupt_keeps_what_was_learned(monkeypatch):
    self_play = training.self_play

    def interrupted(*arguments):
        yield from islice(self_play(*arguments), 3)
        raise KeyboardInterrupt

    monkeypatch.setattr(training, "self_play", interrupted)
    player = quietly(games=1000, seed=1)
    assert player.games == 3
    assert player.network.direct.any()


def test_it_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr("tqdm.std.time", count().__next__)
    train(games=3, size=3, connect=3)
    assert "Learning, game 2:  33%" in capsys.readouterr().err


def test_it_needs_no_threads():
    source = """
        import io, contextlib
        from gomoku_lesson import players
        with contextlib.redirect_stderr(io.StringIO()):
            print(players.train(games=2).games)
    """
    assert run_bare(source) == "2\n"


@pytest.mark.parametrize(
    "options",
    [
        *({"seconds": bad} for bad in (-1, "60", float("nan"))),
        *({"games": bad} for bad in (-1, 2.5, True)),
        *({"seed": -1}, {"seed": "x"}, {"size": 2}, {"connect": 16}),
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(GomokuError):
        quietly(**options)


def test_it_is_saved_whole_and_never_over_a_file_unasked(player, tmp_path):
    path = tmp_path / "pupil.json"
    player.save(path)
    with pytest.raises(GomokuError, match="already exists"):
        quietly(games=0).save(path)
    # As Notepad would save it again.
    path.write_text(path.read_text("utf-8"), "utf-8-sig")
    loaded = load_player(path)
    assert weights(loaded) == weights(player)
    assert (loaded.name, repr(loaded)) == ("pupil", repr(player))
    quietly(games=0).save(path, overwrite=True)
    assert load_player(path).games == 0


@pytest.mark.parametrize("name", ["pupil.pkl", "missing/pupil.json"])
def test_a_bad_place_to_save_is_named(player, tmp_path, name):
    with pytest.raises(GomokuError, match="pupil"):
        player.save(tmp_path / name)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda saved: json.dumps(saved)[:500], "damaged"),
        (lambda saved: "[1, 2]", "not a saved"),
        (
            lambda saved: json.dumps(saved | {"weights": [[1], [[1]], [1], [1]]}),
            "damaged",
        ),
        (lambda saved: json.dumps(saved).replace("[[", "[[NaN, ", 1), "damaged"),
        (lambda saved: json.dumps(saved | {"format": 2}), "newer version"),
    ],
)
def test_a_bad_file_is_refused(player, tmp_path, spoil, words):
    player.save(path := tmp_path / "pupil.json")
    path.write_text(spoil(json.loads(path.read_bytes())), "utf-8")
    with pytest.raises(GomokuError, match=words):
        load_player(path)


def test_it_enters_a_match_from_the_command_line(player, tmp_path, capsys):
    player.save(path := tmp_path / "my pupil.json")
    options = ["--openings", "1", "--size", "9", "--jobs", "1"]
    assert main(["match", str(path), "beginner", *options]) == 0
    printed = capsys.readouterr().out
    assert "my pupil.json" in printed
    assert "forfeit" not in printed.lower()
