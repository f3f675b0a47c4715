import random
import sys
import threading
import types

import numpy as np
import pytest

from gomoku_lesson import BLACK, WHITE, Game, GomokuError
from gomoku_lesson.players import LEVELS, classic
from gomoku_lesson.players.matches import (
    match,
    player_from_text,
    read_openings,
    round_robin,
)
from gomoku_lesson.records import game_text, read_games
from tests.players.gomocup.helpers import MOCK, mock_engine, survivors

QUICK = {"openings": 2, "size": 7, "workers": 1, "progress": False}

NOTEBOOK = """
import os, random
import numpy as np
calls = []
def forgetful(game):
    calls.append(game)
    points = game.empty_points()
    choice = len(calls) + random.randrange(9) + np.random.randint(9)
    return points[choice % len(points)]
def tell_process(game):
    raise RuntimeError(os.getpid())
def crash(game):
    return game.empty_points()[0] if len(game.moves) < 6 else os._exit(1)
"""


@pytest.fixture
def notebook():
    names = {"__name__": "__main__"}
    exec(NOTEBOOK, names)
    return names


def first_free(game):
    return game.empty_points()[0]


def story(results):
    return [(g.black, g.white, g.winner, g.game.moves) for g in results.games]


def test_every_pair_plays_every_opening_with_both_colours():
    players = {"a": classic, "b": first_free, "c": first_free}
    results = round_robin(players, **QUICK | {"openings": ["d4", [(0, 0), (1, 1)]]})
    played = sorted((g.black + g.white, g.game.moves[0]) for g in results.games)
    pairs = ["ab", "ac", "ba", "bc", "ca", "cb"]
    assert played == [(pair, point) for pair in pairs for point in [(0, 0), (3, 3)]]
    assert all(g.game.is_over and g.winner == g.game.winner for g in results.games)
    assert results.standings[0].name == "a"
    assert sum(s.wins for s in results.standings) == sum(
        s.losses for s in results.standings
    )


def test_results_follow_the_seed_and_not_the_number_of_workers(notebook):
    player = notebook["forgetful"]
    before = random.getstate(), np.random.get_state()[1].tolist()
    alone = match(player, player, **QUICK)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
    assert story(match(player, player, **QUICK | {"workers": 2})) == story(alone)
    assert story(match(player, player, **QUICK, seed=1)) != story(alone)
    assert [s.name for s in alone.standings if "(" in s.name] == ["forgetful (2)"]


def test_only_what_cannot_be_sent_is_played_in_this_process(notebook, monkeypatch):
    lock = threading.Lock()
    unseen = types.ModuleType("only_in_this_process")
    exec(NOTEBOOK, vars(unseen))
    monkeypatch.setitem(sys.modules, unseen.__name__, unseen)
    tell = notebook["tell_process"]
    players = {
        "sent": tell,
        "also sent": tell,
        "locked": lambda game: lock and tell(game),
        "unseen": unseen.tell_process,
    }
    for played in round_robin(players, **QUICK | {"workers": 2}).games:
        here = f": {notebook['os'].getpid()}\n" in played.forfeit
        assert here == ({played.black, played.white} != {"sent", "also sent"})


def test_with_no_processes_the_games_are_played_here(monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError

    alone = match(classic, first_free, **QUICK)
    monkeypatch.setattr("subprocess.Popen", refuse)
    assert story(match(classic, first_free, **QUICK | {"workers": 2})) == story(alone)


def test_a_player_that_kills_its_worker_costs_only_its_own_games(notebook):
    players = {"crash": notebook["crash"], "first": first_free, "classic": classic}
    games = round_robin(players, **QUICK | {"workers": 2, "openings": 1}).games
    crashed = [each for each in games if each.forfeit]
    assert (len(games), len(crashed)) == (6, 4)
    for each in crashed:
        assert each.loser == "crash"
        assert "crashed Python" in each.forfeit
        assert len(each.game.moves) in (6, 7)


def endless(game):
    while True:
        try:
            sum(range(100))
        except Exception:
            continue


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        (lambda game: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda game: sys.exit("bye"), "SystemExit: bye"),
        (lambda game: None, "Is a return missing?"),
        (lambda game: game.moves[0], "already holds a stone"),
        (lambda game: (-1, 0), "off the board"),
        (lambda game: (0.5, 1), "not a point"),
        (endless, "within 0.2 seconds"),
    ],
)
def test_a_faulty_player_forfeits_and_the_match_goes_on(player, reason):
    limit = 0.2 if player is endless else 30
    results = match(player, first_free, **QUICK | {"openings": 1}, move_limit=limit)
    assert [g.winner for g in results.games] == [WHITE, BLACK]
    assert all(reason in g.forfeit for g in results.games)
    assert reason in repr(results)
    saved = read_games(game_text(results.games))
    assert [record.claimed_result for record in saved] == ["W+F", "B+F"]
    assert (saved[0].white, saved[0].comment) == (
        "first_free",
        results.games[0].forfeit,
    )


def test_a_player_cannot_change_the_real_game():
    def meddler(game):
        point = first_free(game)
        game.undo()
        return point

    honest = round_robin({"a": first_free, "b": classic}, **QUICK)
    assert story(round_robin({"a": meddler, "b": classic}, **QUICK)) == story(honest)


def test_engines_play_in_workers_and_are_all_closed(tmp_path):
    good, dying = (mock_engine(kind, tmp_path, name=kind) for kind in ("good", "die"))
    results = match(good, dying, **QUICK | {"workers": 2})
    assert results.standing("good").wins == 4
    assert "exit code 3" in results.games[0].forfeit
    assert survivors(tmp_path) == []


@pytest.mark.parametrize(("size", "connect"), [(3, 3), (3, 2), ((3, 26), 4)])
def test_generated_openings_suit_any_board(size, connect):
    results = match(first_free, first_free, **QUICK | {"size": size}, connect=connect)
    assert results.standings[0].score == 0.5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"openings": 0}, "not 0"),
        ({"openings": 10**9}, "to 10000 openings"),
        ({"openings": []}, "not 0"),
        ({"openings": 2.5}, "whole number"),
        ({"openings": ["a1", "a1 a1"]}, "Opening 2 cannot be played"),
        ({"openings": [7]}, "Opening 1 cannot be played"),
        ({"openings": [Game.from_moves([None, None])]}, "finished game"),
        ({"workers": 0}, "workers"),
        ({"seed": "x"}, "seed"),
        ({"move_limit": -1}, "move_limit"),
        ({"rule": "go"}, "no rule"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(GomokuError, match=cause):
        match(classic, classic, **QUICK | options)


def test_bad_entrants():
    with pytest.raises(GomokuError, match=r"'clasic' is not a player.*beginner"):
        match("clasic", classic)
    with pytest.raises(GomokuError, match="at least two"):
        round_robin([classic])


def test_progress_can_be_switched_off(capsys):
    match(first_free, first_free, **QUICK)
    assert capsys.readouterr().err == ""
    match(first_free, first_free, **QUICK | {"progress": True})
    assert "0/4" in capsys.readouterr().err


def test_players_from_text(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    file = tmp_path / "my player.py"
    file.write_text("SPOT = (1, 2)\ndef mine(game):\n    return SPOT\n", "utf-8")
    assert player_from_text(f"{file}:mine")(Game()) == (1, 2)
    assert player_from_text("Classic") is classic
    assert player_from_text("searcher", 0.25).seconds == 0.25
    assert player_from_text(f'"{MOCK}" good .', 2).name == "mock_engine"
    for text, cause in [
        (f"{tmp_path}/gone.py:mine", "Cannot run"),
        (str(file), "Say which function"),
        ("clasic", ".*".join(LEVELS)),
    ]:
        with pytest.raises(GomokuError, match=cause):
            player_from_text(text)


def test_openings_from_a_file(tmp_path):
    (tmp_path / "o.txt").write_text("# mine\r\nh8 i9\r\n\r\nh8h9 # two\r\n", "utf-16")
    assert read_openings(tmp_path / "o.txt") == ["h8 i9", "h8h9"]
    with pytest.raises(GomokuError, match="Cannot open"):
        read_openings(tmp_path / "gone.txt")
