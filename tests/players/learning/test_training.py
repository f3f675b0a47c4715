import json
from dataclasses import astuple, replace
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest

from gomoku_lesson import Game, GomokuError
from gomoku_lesson.cli import main
from gomoku_lesson.players import LEVELS, load_player, match, train
from gomoku_lesson.players.learning import training
from gomoku_lesson.players.learning.inputs import INPUTS, Boards
from gomoku_lesson.players.learning.shortlist import SORTS, Shortlist
from gomoku_lesson.players.learning.value import ValueNetwork
from tests.bare_python import run_bare


def quietly(**options):
    return train(progress=False, **options)


def weights(player):
    arrays = [*astuple(player.network), player.shortlist.counts]
    return [each.tolist() for each in arrays]


@pytest.fixture(scope="module")
def player():
    return quietly(games=400, seed=1, size=9)


def test_it_learns_to_beat_the_beginner_from_nothing(player):
    def score(entrant):
        rival = LEVELS["beginner"].make(seed=1)
        results = match(entrant, rival, openings=5, size=9, workers=1, progress=False)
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


def test_targets_change_sides():
    turns = [("a", 0.0), ("b", 0.5), ("c", -0.2), ("win", 1.0)]
    targets = dict(zip(*training.with_targets(turns), strict=True))
    b = 0.25 * 0.2 + 0.75 * 1
    assert targets == pytest.approx({"c": -1, "b": b, "a": -0.25 * 0.5 - 0.75 * b})


@pytest.fixture
def greedy():
    """It wants nothing but fours, and tries first the points that make five."""
    student = quietly(games=0)
    student.network.direct[0] = 1
    student.shortlist.counts[0] = 1000
    student.shortlist.counts[0, 60::SORTS] = 0
    return student


def test_the_search_finds_what_one_move_ahead_does_not(greedy):
    game = Game.from_stones("a1 b1 c1", "a9 b9 c9 d9", size=9)
    assert replace(greedy, shortlist=None)(game) == (8, 3)
    assert greedy(game) == (0, 4)


def test_it_blocks_a_four_even_in_a_lost_game(greedy):
    game = Game.from_stones("i1", "a9 b9 c9 d9 d5 e5 f5", size=9)
    assert greedy(game) == (0, 4)


def test_rounding_never_changes_its_move(greedy, monkeypatch):
    games = [Game.from_moves(moves, 9) for moves in ("e5", "e5 d4 f6", "e5 e6 e4 e3")]
    expected = [greedy(game) for game in games]
    exact, chance = ValueNetwork.totals, np.random.default_rng(0)

    def rounded(network, inputs):  # as another machine might
        return exact(network, inputs) + chance.uniform(-1e-6, 1e-6, len(inputs))

    monkeypatch.setattr(ValueNetwork, "totals", rounded)
    for _try in range(3):
        assert [greedy(game) for game in games] == expected


def test_a_player_that_the_release_saved_plays_as_it_did(tmp_path):
    old = load_player(Path(__file__).parents[2] / "released" / "learned_player.json")
    old.save(tmp_path / "again.json")
    played = Game.from_moves(
        "c3 d5 h8 e4 c6 f5 d3 f3 b5 f4 f6 e5 g5 h4 g4 e6 e7 e2 e3 g2 h1 f2 f1 h2 i2 d2"
    )
    for each in old, load_player(tmp_path / "again.json"):
        assert [each(played.copy(n)) for n in range(3, 26)] == played.moves[3:]


def test_the_shortlist_learns_which_points_to_try():
    boards = Boards.of(Game.from_stones("a1", "b1 c1 d1 e1")).only([0] * 20)
    shortlist, chance, block = Shortlist(), np.random.default_rng(0), 14 * 15 + 5
    found = []
    for _turn in range(20):
        moves, sorts = shortlist.choose(boards, chance, 6)
        shortlist.record(sorts, sorts[moves == block])
        found.append((moves == block).sum())
    assert found[0] < 5
    assert found[-1] == 20


def test_the_shortlist_holds_only_empty_points():
    boards = Boards.of(Game.from_stones("a1 b2 c1", "b1 a2 c3", size=3, connect=3))
    moves, _sorts = Shortlist().choose(boards, np.random.default_rng(0), 16)
    assert set(moves.flat) == {0, 1, 5}


@pytest.mark.parametrize(("size", "connect"), [(3, 2), (3, 3), ((3, 26), 26), (26, 6)])
def test_any_size_and_run_length(size, connect):
    player = quietly(games=3, seed=0, size=size, connect=connect)
    game = Game(size, connect)
    while not game.is_over and len(game.moves) < 10:
        game.play(player(game))
    assert (player.games, player.size, player.connect) == (3, game.size, connect)


def test_it_keeps_off_a_forbidden_point():
    player = replace(quietly(games=0), shortlist=None)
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
        (lambda saved: json.dumps(saved | {"format": 3}), "newer version"),
        (lambda saved: json.dumps(saved | {"shortlist": [[1], [1]]}), "damaged"),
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
