"""Whole tournaments, through the command."""

import json
import re
import shutil
import sys

import pytest

from gomoku_lesson import load_games, players
from gomoku_lesson.classroom.tournament import trial
from gomoku_lesson.cli import main
from gomoku_lesson.editions.files import lesson_files
from tests.classroom.helpers import notebook_text, snapshot
from tests.classroom.tournament.helpers import (
    CLASSIC,
    FIRST_FREE,
    arguments,
    hand_in,
    hold,
)
from tests.terminal import in_terminal, press_ctrl_c
from tests.widgets.helpers import wait_until

slow = pytest.mark.slow
HANG = "sum(__import__('itertools').count())"


def first_moves(out, name):
    """What the player did with Black, straight after each opening."""
    games = load_games(out / "games.sgf")
    return {record.moves[4] for record in games if record.black == name}


def test_a_small_class(tmp_path, capsys):
    files = {"Ann/my_gomoku.py": FIRST_FREE, "Bo/my_gomoku.py": "def my_player(game:"}
    hand_ins, out = hand_in(tmp_path / "in", files), tmp_path / "out"
    before = snapshot(hand_ins)
    rows = hold(hand_ins, out, "--levels", "classic")
    table = [(name, r["place"], r["wins"], r["losses"]) for name, r in rows.items()]
    assert table == [
        ("Classic", "", "2", "0"),
        ("Ann", "1", "0", "2"),
        ("Bo", "", "0", "0"),
    ]
    assert "Line 1: SyntaxError" in rows["Bo"]["notes"]
    assert "Line 1: SyntaxError" in (out / "index.html").read_text("utf-8")
    page = (out / "index.html").read_text("utf-8")
    assert re.findall(r'<tr class="(\w+) place-(\d)', page) == [("learner", "1")]
    games = load_games(out / "games.sgf")
    assert [(g.black, g.game().winner) for g in games] == [("Classic", 1), ("Ann", 2)]
    assert games[0].moves[:4] == games[1].moves[:4]
    said = capsys.readouterr().out
    assert "no sandbox" in said and "should take about" in said
    assert snapshot(hand_ins) == before


@pytest.mark.parametrize(
    ("theirs", "options", "words"),
    [
        ("index.html", [], "left alone"),
        ("tournament.jsonl", [], "left alone"),
        ("notes.txt", ["--levels", "clasic"], "no level 'clasic'"),
        ("notes.txt", ["--out", "in/out"], "not inside"),
    ],
)
def test_a_refusal_changes_nothing(
    tmp_path, monkeypatch, capsys, theirs, options, words
):
    monkeypatch.chdir(
        hand_in(tmp_path, {"in/Ann.py": CLASSIC, f"out/{theirs}": "mine"})
    )
    before = snapshot(tmp_path)
    assert main(arguments("in", "out", *options)) == 1
    assert words in capsys.readouterr().err
    assert snapshot(tmp_path) == before


def test_a_later_format_is_left_alone(tmp_path, capsys):
    heading = json.dumps({"kind": "gomoku-lesson tournament", "format": 2})
    hand_in(tmp_path, {"in/Ann.py": CLASSIC, "out/tournament.jsonl": heading})
    assert main(arguments(tmp_path / "in", tmp_path / "out")) == 1
    assert "newer version" in capsys.readouterr().err


@slow
def test_each_learner_has_their_own_files(tmp_path):
    corner = "def best_point(scores, board):\n    return {}\n"
    uses_my = notebook_text(
        "from gomoku_lesson import my, play",
        "%matplotlib inline\ndef my_player(game):\n"
        "    return my.best_point([[0] * 15] * 15, game.board)",
        "play(white=my_player)",
    )
    uses_brain = "import brain\ndef my_player(game):\n    return brain.POINT"
    players.train(games=1, seed=1).save(tmp_path / "learned.json")
    files = {
        "Ann/13.ipynb": uses_my,
        "Ann/my_gomoku.py": corner.format((14, 14)),
        "Bo/13.ipynb": uses_my,
        "Bo/my_gomoku.py": corner.format((14, 0)),
        "Cy/13.ipynb": uses_my,
        "Di/my_gomoku.py": uses_brain,
        "Di/brain.py": "POINT = 1, 1",
        "Ed/my_gomoku.py": f"# 我的棋手，会导入旁边的文件\n{uses_brain}".encode("gbk"),
        "Ed/brain.py": "POINT = 1, 2",
        "Flo/learned.json": (tmp_path / "learned.json").read_bytes(),
        "Flo/my_gomoku.py": "from gomoku_lesson.players import load_player\n"
        "my_player = load_player('learned.json')",
        "Gus/13_your_own_player.ipynb": lesson_files()[13].read_bytes(),
    }
    zipped = shutil.make_archive(tmp_path / "in", "zip", hand_in(tmp_path / "f", files))
    rows = hold(zipped, out := tmp_path / "out")
    expected = {"Ann": (14, 14), "Bo": (14, 0), "Di": (1, 1), "Ed": (1, 2)}
    for name, point in expected.items():
        assert first_moves(out, name) == {point}
    for name in ("Cy", "Flo", "Gus"):
        assert (rows[name]["games"], rows[name]["notes"]) == ("12", "")
    assert "learned.json" not in (out / "index.html").read_text("utf-8")


@slow
def test_an_unruly_entry_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "OTHER_STEP_SECONDS", 2)
    later = """def my_player(game):
    if len(game.moves) > 7: {}
    return game.empty_points()[-1]"""
    entries = {
        "Ann": (FIRST_FREE, ""),
        "Bo": (later.format("__import__('os')._exit(0)"), "crashed Python"),
        "Cy": (later.format("x = b'x' * 2**29; __import__('time').sleep(9)"), "300 MB"),
        "Di": (f"def my_player(game): {HANG}", "did not move within 2 seconds"),
        "Ed": (f"{HANG}\n{FIRST_FREE}", "Line 1 was left out. It took more than 2"),
        "Flo": (later.format("print('x' * 10**7)"), ""),
        "Gus": (f"import absent\n{later.format('absent.f()')}", "No module named"),
        "Hal": (
            "def my_player(game): __import__('time').sleep(30)\nmy_player.seconds = 99",
            "did not move within 2 seconds",
        ),
    }
    files = {f"{name}/my_gomoku.py": code for name, (code, _why) in entries.items()}
    options = "--memory", 300, "--move-limit", 2, "--jobs", 2
    rows = hold(hand_in(tmp_path / "in", files), tmp_path / "out", *options)
    for name, (_code, reason) in entries.items():
        assert reason in rows[name]["notes"]
        assert rows[name]["games"] == ("0" if name in ("Di", "Hal") else "10")
    assert [rows[name]["forfeits"] for name in ("Ann", "Ed", "Flo")] == ["0"] * 3


def test_a_newer_player_is_never_passed_over_in_silence(tmp_path):
    kept = "def my_player(game):\n    return best_point([[0] * 15] * 15, game.board)\n"
    kept += "def best_point(scores, board): return 0, 0"
    typed = "def my_player(game):\n  return my.best_point([[0]*15]*15, game.board)"
    files = {
        "Ann/my_gomoku.py": kept,
        "Ann/13.ipynb": notebook_text(typed),
        "Bo/my_gomoku.py": kept,
        "Bo/13.ipynb": notebook_text(CLASSIC),
        "Cy/13.ipynb": notebook_text(CLASSIC, "my_player = open('student.json')"),
        "Di/my_gomoku.py": "def my_player(game): return student(game)",
        "Di/old.py": CLASSIC,
    }
    rows = hold(hand_in(tmp_path / "in", files), tmp_path / "out", "--minutes", 0)
    assert rows["Ann"]["notes"] == ""
    assert "Bo/13.ipynb has a different my_player" in rows["Bo"]["notes"]
    assert "did not load. Cell 2, line 1: FileNotFoundError" in rows["Cy"]["notes"]
    assert rows["Di"]["notes"].startswith("Di/my_gomoku.py could not play, so Di/old")


@slow
def test_time_that_the_computer_spends_elsewhere_is_not_a_players(tmp_path):
    waits = FIRST_FREE.replace("return", "__import__('time').sleep(0.15); return")
    files = {"Ann/my_gomoku.py": waits, "Bo/my_gomoku.py": CLASSIC}
    rows = hold(hand_in(tmp_path / "in", files), tmp_path / "out", "--move-limit", 0.1)
    assert (rows["Ann"]["games"], rows["Ann"]["forfeits"]) == ("2", "0")


@slow
def test_slow_training_is_done_once(tmp_path):
    runs = tmp_path / "runs"
    source = f"""import time
def learn():
    with open({str(runs)!r}, "a") as file: file.write("x")
    began = time.process_time()
    while time.process_time() - began < 1.1: pass
    return 0, 3
POINT = learn()
def my_player(game): return POINT if not game.board[POINT] else game.empty_points()[0]
"""
    files = {"Ann/my_gomoku.py": source, "Bo/my_gomoku.py": CLASSIC}
    hold(hand_in(tmp_path / "in", files), tmp_path / "out")
    assert first_moves(tmp_path / "out", "Ann") == {(0, 3)}
    assert runs.read_text("utf-8") == "x"


@slow
def test_only_what_has_changed_is_played_again(tmp_path, capsys):
    def to_play(*options):
        hold(hand_ins, out, *options)
        return int(capsys.readouterr().out.split("Games to play: ")[1].split(".")[0])

    files = {f"{name}/my_gomoku.py": FIRST_FREE for name in ("Ann", "Bo")}
    hand_ins, out = hand_in(tmp_path / "in", files), tmp_path / "out"
    assert to_play("--minutes", 0) == 2
    assert to_play() == 2
    hand_in(hand_ins, {"Cy/my_gomoku.py": CLASSIC, "Ann/photo.png": "png"})
    assert to_play() == 4
    hand_in(hand_ins, {"Bo/brain.py": "X = 1"})
    assert to_play() == 4
    assert to_play("--move-limit", 21) == 6
    assert len(load_games(out / "games.sgf")) == 6
    assert to_play() == 0


@slow
@pytest.mark.parametrize("how", ["Ctrl+C", "kill"])
def test_an_interruption_changes_no_result(tmp_path, how):
    gate = tmp_path / "gate"
    waits = f"""import os, random, time
def my_player(game):
    store = {str(tmp_path / "out" / "tournament.jsonl")!r}
    while os.path.exists({str(gate)!r}) and len(open(store).readlines()) > 3:
        time.sleep(0.01)
    return random.choice(game.empty_points())
"""
    files = {"Ann/my_gomoku.py": waits, "Bo/my_gomoku.py": waits, "Cy/a.py": CLASSIC}
    hand_ins, out = hand_in(tmp_path / "in", files), tmp_path / "out"
    store = out / "tournament.jsonl"
    gate.touch()
    command = [sys.executable, "-m", "gomoku_lesson", *arguments(hand_ins, out)]
    with in_terminal(command) as running:  # which kills it on the way out
        wait_until(store.exists)
        for games in (1, 2, 3):
            wait_until(lambda n=games: store.read_bytes().count(b"\n") >= n)
        if how == "Ctrl+C":
            press_ctrl_c(running)
            assert running.wait(30) == 130
    if how == "Ctrl+C":
        assert len(load_games(out / "games.sgf")) == 3
    else:
        store.write_bytes(store.read_bytes()[:-30])
    gate.unlink()
    whole = tmp_path / "whole"
    assert hold(hand_ins, out) == hold(hand_ins, whole, "--jobs", 2)
    assert (out / "games.sgf").read_bytes() == (whole / "games.sgf").read_bytes()
    assert store.read_bytes().count(b"\n") == (6 if how == "Ctrl+C" else 7)
