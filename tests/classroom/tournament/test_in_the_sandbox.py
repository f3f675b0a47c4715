"""The tournament as it runs by default. Each entry here is harmless."""

import socket
import time

import pytest

from gomoku_lesson import load_games, players
from gomoku_lesson.program.manifest import MANIFEST, Manifest
from tests.classroom.helpers import notebook_text
from tests.classroom.intake.downloads import zipped
from tests.classroom.tournament.helpers import FIRST_FREE, hand_in, hold

pytestmark = pytest.mark.slow


def test_an_entry_reaches_its_own_files_and_nothing_else(tmp_path, monkeypatch):
    secret, made = tmp_path / "secret.txt", tmp_path / "made.txt"
    secret.write_text("private")
    monkeypatch.setenv("TEST_SECRET", "private")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        curious = f"""import os, socket
seen = open({str(secret)!r}).read()
open({str(made)!r}, "w").close()
variable = os.environ["TEST_SECRET"]
rivals = open("weights.dat").read()
socket.create_connection({listener.getsockname()!r}, 1)
{FIRST_FREE}"""
        reads = "N = int(open('weights.dat').read())\n"
        files = {
            "Ann/my_gomoku.py": curious,
            "Bo/my_gomoku.py": reads + FIRST_FREE.replace("[0]", "[N]"),
            "Bo/weights.dat": "-1",
            "Cy/my_gomoku.py": "import scipy\ndef my_player(game): scipy.signal",
        }
        hand_ins, out = hand_in(tmp_path / "in", files), tmp_path / "out"
        rows = hold(hand_ins, out, sandbox=True)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert all(f"Line {n} was left out" in rows["Ann"]["notes"] for n in (2, 3, 4, 5))
    assert not made.exists()
    assert "scipy, which the sandbox lacks" in rows["Cy"]["notes"]
    assert (rows["Bo"]["games"], rows["Bo"]["notes"]) == ("2", "")
    assert all((14, 14) in game.moves for game in load_games(out / "games.sgf"))


def test_a_learned_player_plays_under_the_name_in_its_manifest(tmp_path):
    players.train(games=3, seed=1).save(tmp_path / "student.json")
    source = "from gomoku_lesson import players\n"
    source += "student = players.load_player('student.json')\n"
    work = {
        MANIFEST: Manifest("Ada Lovelace").to_bytes(),
        "my_gomoku.py": source + "def my_player(game): return student(game)",
        "student.json": (tmp_path / "student.json").read_bytes(),
    }
    uses_my = notebook_text(
        "from gomoku_lesson import my, play",
        "def my_player(game): return my.best_point([[0] * 15] * 15, game.board)",
    )
    files = {
        "gomoku-work (1).zip": zipped(work),
        "Bo/13.ipynb": uses_my,
        "Bo/my_gomoku.py": "def best_point(scores, board): return 14, 0",
    }
    rows = hold(hand_in(tmp_path / "in", files), out := tmp_path / "out", sandbox=True)
    assert (rows["Ada Lovelace"]["wins"], rows["Ada Lovelace"]["notes"]) == ("2", "")
    student = players.load_player(tmp_path / "student.json")
    first, second = load_games(out / "games.sgf")
    opening = first.game()
    while len(opening.moves) > 4:
        opening.undo()
    assert (first.moves[4], second.moves[4]) == (student(opening), (14, 0))


def test_the_limit_is_for_the_speed_of_a_notebook(tmp_path):
    """Both do a fixed amount of work, which is measured here in ordinary Python."""
    work = "def work(n):\n    total = 0\n    for i in range(n): total += i % 7\n"
    names = {}
    exec(work, names)
    began = time.thread_time()
    names["work"](2_000_000)
    turns_in_limit = 2_000_000 * 0.1 / (time.thread_time() - began)
    files = {
        f"{name}/my_gomoku.py": work
        + FIRST_FREE.replace("return", f"work({int(share * turns_in_limit)}); return")
        for name, share in {"Ann": 0.9, "Bo": 0, "Cy": 5}.items()
    }
    hand_ins = hand_in(tmp_path / "in", files)
    rows = hold(hand_ins, tmp_path / "out", "--move-limit", 0.1, sandbox=True)
    assert (rows["Ann"]["games"], rows["Ann"]["forfeits"]) == ("2", "0")
    assert "did not move within 0.1 seconds" in rows["Cy"]["notes"]
