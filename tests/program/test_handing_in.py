"""From the check to the zip. test_players.py goes on to the tournament."""

import builtins
import zipfile

import pytest

from gomoku_lesson import GomokuError, hand_in
from gomoku_lesson.program import handing_in, trial
from gomoku_lesson.program.manifest import MANIFEST, Manifest, read_manifest
from tests.bare_python import run_bare

PLAYER = """
def my_player(game):
    for color in game.to_move, 3 - game.to_move:
        for point in my.winning_points(game.board.tolist(), color):
            return point
    return game.empty_points()[0]
"""


def name_in(path):
    with zipfile.ZipFile(path) as archive:
        return read_manifest(archive.read(MANIFEST)).name


def test_the_name_is_asked_once_and_can_be_put_right(learner, monkeypatch):
    typed = ["  Ada \t Lovelace "]
    monkeypatch.setattr(builtins, "input", lambda prompt: typed.pop())
    first = hand_in()
    learner.restart()
    assert hand_in().path == first.path
    assert (first.path.name, name_in(first.path)) == (
        "gomoku-Ada-Lovelace.zip",
        "Ada Lovelace",
    )
    assert not first.has_warning and "no player" in first.message
    other = hand_in("../李 <b>明")
    assert other.path.parent == first.path.parent and "<b>" not in other._repr_html_()
    assert name_in(hand_in().path) == "../李 <b>明"


@pytest.mark.parametrize("name", ["", " ", "...", 7, "x" * 101])
def test_what_is_no_name_is_refused(learner, name):
    with pytest.raises(GomokuError, match="Give your name"):
        hand_in(name)


def test_no_other_folder_is_zipped(outside):
    with pytest.raises(GomokuError, match="holds your lessons"):
        hand_in("Ada")


def test_the_zip_holds_their_files_and_no_clutter(learner, tmp_path, monkeypatch):
    theirs = ["01_board.ipynb", "data/w.dat", "recent-games/a.sgf", "草稿.ipynb"]
    clutter = [
        ".env",
        ".ipynb_checkpoints/a.ipynb",
        "venv/pyvenv.cfg",
        "gomoku-Ada.zip",
    ]
    for name in theirs + clutter:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("theirs")
    (tmp_path / "film.mp4").write_bytes(bytes(2**20 + 1))
    monkeypatch.setattr(handing_in, "MOST_MEGABYTES", 1)
    done = hand_in("Ada")
    with zipfile.ZipFile(done.path) as archive:
        names = {n for n in archive.namelist() if not n.startswith(".gomoku-lesson/")}
    assert names == {MANIFEST, *theirs}
    assert done.warnings == ["film.mp4 is left out: it is over 1 MB."]
    assert (tmp_path / "gomoku-Ada.zip").read_text() == "theirs"
    assert hand_in().path == done.path


def test_a_slow_player_is_told_its_time(learner, monkeypatch):
    learner.keep("my_player", PLAYER)
    assert "slowest move took" in hand_in("Ada").message
    monkeypatch.setattr(trial, "MOVE_LIMIT", 0.1)
    pause = "def my_player(game):\n    __import__('time').sleep(0.16)"
    learner.edit("def my_player(game):", pause)
    (warning,) = hand_in().warnings
    assert "too slow" in warning and "limit is 0.1 s" in warning


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("N = len(open('.secret').read())", "FileNotFoundError"),
        ("N = len(open({path!r}).read())", "teacher's computer does not have"),
        ("N = 999", "IndexError"),
        ("N = (", "SyntaxError"),
    ],
)
def test_a_player_that_cannot_play_is_told_so_and_the_zip_is_made(learner, line, told):
    (secret := learner.file.with_name(".secret")).write_text("")
    learner.keep("my_player", "N = 0" + PLAYER.replace("[0]", "[N]"))
    learner.edit("N = 0", line.format(path=str(secret)))
    done = hand_in("Ada")
    assert told in "".join(done.warnings) and name_in(done.path) == "Ada"


def test_it_needs_no_threads_processes_or_ipython(learner):
    learner.keep("my_player", PLAYER)
    source = """
import sys
sys.modules["IPython"] = None
from gomoku_lesson import Game, hand_in, my
assert my.my_player(Game()) == (0, 0) and not my.my_player.is_stand_in
assert "slowest move took" in hand_in("Ada").message
"""
    run_bare(source, learner.file.parent)


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"format": 1, "name": " "}', "damaged"),
        (b'{"format": 2, "name": "Ada"}', "newer version"),
    ],
    ids=["empty", "nested", "no name", "newer"],
)
def test_a_manifest_that_cannot_be_read_says_why(data, told):
    assert read_manifest(Manifest("李明").to_bytes()) == Manifest("李明")
    with pytest.raises(GomokuError, match=told):
        read_manifest(data)
