"""A player keeps its own code, and costs only its own games."""

import importlib
import subprocess
import sys

import psutil
import pytest

from gomoku_lesson import Game, set_language
from gomoku_lesson.players import LEVELS, Searcher, classic, match, round_robin
from gomoku_lesson.players.matches import player_from_text
from tests.running.unruly import written
from tests.widgets.helpers import first_free, wait_until

QUICK = {"openings": 2, "size": 7, "workers": 1, "progress": False}
ENTRIES = {
    "at the top": "import brain\ndef mine(game):\n return brain.choose(game)",
    "inside": "def mine(game):\n import brain\n return brain.choose(game)",
    "folder": "def mine(game):\n import lib.brain\n return lib.brain.choose(game)",
}
COUNTING = """
calls = 0
def choose(game):
    global calls
    calls += 1
    return game.empty_points()[{sign} * calls % len(game.empty_points())]
"""


def counting(sign):
    """What COUNTING does in a game, if it starts afresh."""

    def choose(game):
        free = game.empty_points()
        return free[sign * (len(game.moves) // 2 - 1) % len(free)]

    return choose


def entry_in(folder, entry, sign):
    (folder / "lib").mkdir(parents=True)
    (folder / "entry.py").write_text(entry)
    for place in folder, folder / "lib":
        (place / "brain.py").write_text(COUNTING.format(sign=sign))
    return f"{folder / 'entry.py'}:mine"


def moves(results):
    return [(played.forfeit, played.game.moves) for played in results.games]


@pytest.mark.parametrize("workers", [1, 2])
def test_each_entrant_has_its_own_brain_afresh_in_every_game(tmp_path, workers):
    signs, before = (1, -1, 3), sys.path.copy()
    players = [
        player_from_text(entry_in(tmp_path / name, entry, sign))
        for (name, entry), sign in zip(ENTRIES.items(), signs, strict=True)
    ]
    results = round_robin(players, **QUICK | {"workers": workers})
    assert moves(results) == moves(round_robin(map(counting, signs), **QUICK))
    assert sys.path == before
    assert not {"brain", "lib"} & sys.modules.keys()


@pytest.mark.parametrize("entry", ENTRIES.values())
def test_outside_a_match_too(tmp_path, entry):
    one, other = (
        player_from_text(entry_in(tmp_path / str(s), entry, s)) for s in (1, 5)
    )
    assert [p(Game()) for p in (one, other, one)] == [(0, 1), (0, 5), (0, 2)]


def test_an_imported_players_module_starts_afresh_too(tmp_path, monkeypatch):
    entry_in(tmp_path, "", 1)
    monkeypatch.syspath_prepend(tmp_path)
    brain = importlib.import_module("brain")
    results = match(brain.choose, brain.choose, **QUICK)
    assert sys.modules.pop("brain") is brain
    assert moves(results) == moves(match(counting(1), counting(1), **QUICK))


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("while True:\n  try: sum(range(999))\n  except: pass", "within 0.2 seconds"),
        ("import time; time.sleep(5)", "waited"),
        ("return (1 // 0 for _ in range(2))", "ZeroDivisionError"),
        ("return (0 for _ in iter(int, 1))", "not a point"),
        ("return 10**5000, 0", "illegal"),
        ("return 10**5000", "illegal"),
        ("return 1e999, 0", "illegal"),
        ("import numpy; return numpy.array(3)", "illegal"),
        ("class P:\n  def __iter__(p): raise OSError\n return P()", "OSError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("from gomoku_lesson.running.stopping import Stopped; raise Stopped", "Stop"),
        ("raise ValueError('\\ud800' * 9999)", "ValueError"),
    ],
)
def test_an_unruly_player_costs_only_its_own_games(body, reason):
    limit = 0.2 if body.startswith(("while", "import time")) else 30
    options = QUICK | {"openings": 1, "move_limit": limit}
    results = match(written(body), "classic", **options)
    assert [played.loser for played in results.games] == ["f", "f"]
    assert all(reason in played.forfeit for played in results.games)
    assert len(repr(results).encode()) < 1000


def test_a_worker_quotes_the_cells_line_too():
    results = match(written("return 1 / 0"), "classic", **QUICK | {"workers": 2})
    assert results.games[0].forfeit.endswith("Line 2, in f: return 1 / 0")


def test_any_pair_of_whole_numbers_is_a_move():
    def loosely(game):
        return (float(number) for number in first_free(game))

    assert moves(match(loosely, classic, **QUICK)) == moves(
        match(first_free, classic, **QUICK)
    )


def test_a_fault_of_ours_is_no_forfeit(monkeypatch):
    monkeypatch.setattr(Searcher, "think", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        match("careful", "classic", **QUICK)


def test_a_built_in_player_keeps_to_the_limit_as_well():
    options = QUICK | {"openings": ["h8"], "size": 15, "move_limit": 0.05}
    results = match(Searcher(nodes=10**9), "classic", **options)
    assert "did not move within" in results.games[0].forfeit


def test_levels_play_by_id_and_show_in_the_language():
    results = round_robin(["beginner", "classic", classic], **QUICK)
    assert moves(results) == moves(round_robin(["beginner", classic, classic], **QUICK))
    assert results.standing("classic (2)").score > results.standing("beginner").score
    set_language("zh")
    assert f"{LEVELS['classic'].label} (2)" in repr(results)
    assert "beginner" not in repr(results) + results._repr_html_()


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    script = (
        "import os\nfrom gomoku_lesson.players import match\n"
        "def endless(game):\n"
        f"  open(os.path.join({str(tmp_path)!r}, str(os.getpid())), 'w').close()\n"
        "  while True: __import__('time').sleep(0.01)\n"
        "match(endless, endless, workers=2, move_limit=None)"
    )
    with psutil.Popen(
        [sys.executable, "-c", script], stderr=subprocess.DEVNULL
    ) as parent:
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
            family = parent.children(recursive=True)
        finally:
            parent.kill()
        wait_until(lambda: not any(map(is_alive, family)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
