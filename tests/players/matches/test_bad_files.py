"""However a file goes wrong, it loses its own games and the match goes on."""

import sys
import time

import pytest

from gomoku_lesson.cli import main
from gomoku_lesson.players.matches import player_from_text, pool, round_robin
from tests.players.matches.test_entrants import is_alive
from tests.terminal import in_terminal, press_ctrl_c
from tests.widgets.helpers import wait_until

FIRST_FREE = "def f(game):\n return game.empty_points()[0]\n"
COMPILED_HANG = "sum(__import__('itertools').count())"
slow = pytest.mark.slow


def player(folder, source, name="bad"):
    (folder / f"{name}.py").write_text(source, encoding="utf-8")
    return player_from_text(f"{folder / name}.py:f")


def games_of(folder, source, **options):
    players = {"bad": player(folder, source), "classic": "classic"}
    return round_robin(players, openings=1, size=7, workers=1, **options).games


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import os\nos._exit(0)", "did not load. It crashed Python"),
        pytest.param("def f(game:\n", "did not load. SyntaxError", marks=slow),
        pytest.param("def g(game): pass", "no function called f", marks=slow),
        pytest.param(
            "import random\nrandom.setstate = None\n" + FIRST_FREE,
            "TypeError",
            marks=slow,
        ),
        pytest.param("name = input()", "input()", marks=slow),
        pytest.param(
            "import ctypes\ndef f(game): ctypes.pythonapi.Py_IncRef(8)",
            "crashed Python" if sys.platform != "win32" else "",
            marks=slow,
        ),
        pytest.param(
            "def f(game):\n type(game).free_point = lambda game, point: point\n"
            " return game.moves[0]",
            "already holds a stone",
            marks=slow,
        ),
    ],
)
def test_a_bad_file_forfeits(tmp_path, source, reason):
    for played in games_of(tmp_path, source):
        assert played.loser == "bad"
        assert reason in played.forfeit


@slow
def test_a_hang_in_compiled_code_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "GRACE_SECONDS", 0.5)
    games = games_of(tmp_path, f"def f(game): {COMPILED_HANG}", move_limit=0.3)
    assert {each.forfeit for each in games} == {"It did not move within 0.3 seconds."}
    assert {each.loser for each in games} == {"bad"}


@slow
def test_a_hang_on_loading_is_waited_for_once(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "loading_seconds", float)
    runs = tmp_path / "runs"
    source = f"with open({str(runs)!r}, 'a') as f: f.write('x')\n{COMPILED_HANG}"
    games = games_of(tmp_path, source, move_limit=0.5)
    assert all("did not load. It took more than" in each.forfeit for each in games)
    assert runs.read_text() == "x"


@slow
def test_memory_that_grows_move_by_move_is_blamed_on_its_owner(tmp_path, monkeypatch):
    source = "kept = []\ndef f(game):\n kept.append(b'x' * 2**26)\n"
    monkeypatch.setattr("gomoku_lesson.players.matches.workers.MEGABYTES", 100)
    for played in games_of(tmp_path, source + " return game.empty_points()[-1]"):
        assert (played.loser, played.forfeit) == (
            "bad",
            "It needed more than 100 MB of memory.",
        )


@slow
def test_a_flood_is_cut_short_and_costs_nothing(tmp_path, capfd):
    noisy = "import os\ndef f(game):\n print('x' * 10**6); os.write(1, b'y' * 10**6)\n"
    source = noisy + " return game.empty_points()[0]"
    players = {"noisy": player(tmp_path, source), "beginner": "beginner"}
    games = round_robin(players, openings=3, workers=1, progress=False).games
    assert not any(each.forfeit for each in games)
    assert capfd.readouterr().out == (
        "x" * 20_000 + "\nThe players print too much to show the rest.\n"
    )


def test_the_command_takes_a_limit_for_a_move(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player(tmp_path, "import time\ndef f(game): time.sleep(0.2); return 0, 0")
    command = "match bad.py:f classic --openings 1 --jobs 1 --move-limit 0.1"
    assert main(command.split()) == 0
    assert "did not move within 0.1 seconds" in capsys.readouterr().out
    assert main(command.replace("bad", "gone").split()) == 1
    assert "Cannot run gone.py" in capsys.readouterr().err


@slow
@pytest.mark.parametrize("how", ["Ctrl+C", "kill"])
def test_no_process_outlives_a_match_that_is_stopped(tmp_path, how):
    player(tmp_path, f"def f(game):\n open('began', 'w').close()\n {COMPILED_HANG}")
    limit = "600" if how == "Ctrl+C" else "0.5"
    command = f"-m gomoku_lesson match bad.py:f classic --jobs 1 --move-limit {limit}"
    with in_terminal([sys.executable, *command.split()], cwd=tmp_path) as parent:
        while not (tmp_path / "began").exists():
            assert parent.poll() is None
            time.sleep(0.05)
        family = parent.children(recursive=True)
        if how == "Ctrl+C":
            press_ctrl_c(parent)
            assert parent.wait(10) == 130
        else:
            parent.kill()
            parent.wait()
    assert len(family) >= 2  # Windows adds launchers
    wait_until(lambda: not any(map(is_alive, family)))
