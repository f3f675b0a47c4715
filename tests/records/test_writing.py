import os
from pathlib import Path

import pytest

from gomoku_lesson import WHITE, Game
from gomoku_lesson.records import RecordError, game_text, load_games, save_game
from tests.records.helpers import story

pytestmark = pytest.mark.filterwarnings("error")

FIVE = Game.from_moves("h8 a1 i8 a2 j8 a3 k8 a4 l8")
FORBIDDEN = Game.from_moves("f8 a1 g8 a3 h6 a5 h7 a7 h8", rule="renju")
SMALL = {"size": (6, 7), "connect": 4, "rule": "standard"}
POSITION = Game.from_stones("a1 g6", "d3", WHITE, **SMALL)
POSITION.play("b2")
POSITION.pass_turn()
POSITION.play("g1")

# Saved by the first release. Every later one must open them: never edit these files.
SAVED = {
    "five.sgf": [FIVE],
    "five.psq": [FIVE],
    "five.txt": [FIVE],
    "forbidden.sgf": [FORBIDDEN],
    "forbidden.psq": [FORBIDDEN],
    "position.sgf": [POSITION],
    "two.txt": [FIVE, Game.from_moves("g1 pass a6", **SMALL)],
}


@pytest.mark.parametrize("name", SAVED)
def test_files_saved_by_earlier_releases_still_open(name):
    records = load_games(Path(__file__).with_name("saved") / name)
    assert [story(r.game()) for r in records] == [story(game) for game in SAVED[name]]
    if name in ("five.sgf", "five.psq"):
        assert (records[0].black, records[0].white) == ("小明", "Zoë [2]")


def test_the_suffix_picks_the_format(tmp_path):
    assert save_game(FIVE, tmp_path / "round 1.2").name == "round 1.2.sgf"
    assert (
        save_game(FIVE, tmp_path / "a.PSQ").read_bytes().startswith(b"Piskvorky 15x15")
    )
    assert save_game(FIVE, tmp_path / "a.txt").read_bytes().startswith(b"h8 a1 i8")


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_is_replaced_only_when_asked(tmp_path, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(os, "link", fail)
    path = save_game(FIVE, tmp_path / "a.sgf")
    with pytest.raises(RecordError, match="already exists"):
        save_game(POSITION, path)
    assert load_games(path)[0].size == (15, 15)
    save_game(POSITION, path, overwrite=True)
    assert load_games(path)[0].size == (6, 7)
    assert list(tmp_path.iterdir()) == [path]


def fail(*arguments):
    raise OSError(28, "No space left on device")


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    path = save_game(FIVE, tmp_path / "a.sgf")
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    for target in (path, tmp_path / "new.sgf"):
        with pytest.raises(RecordError, match="No space left"):
            save_game(POSITION, target, overwrite=True)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.parametrize(
    ("game", "name", "cause"),
    [
        (POSITION, "a.psq", "set-up stones"),
        (POSITION, "a.txt", "set-up stones"),
        (Game.from_stones("", "", WHITE), "a.psq", "White begins"),
        (Game.from_moves("h8 pass"), "a.psq", "a pass"),
        (Game(connect=4), "a.psq", "run length"),
        (Game(rule="renju"), "a.psq", "the rule"),
        ([FIVE, FIVE], "a.psq", "more than one"),
        (Game(), "a.txt", "no moves"),
        ([], "a.sgf", "no games"),
        ("h8 i9", "a.sgf", "not a str"),
        (FIVE, "", "is a folder"),
        (FIVE, "missing/a.sgf", "Cannot save"),
    ],
)
def test_a_save_that_cannot_work_says_why_and_writes_nothing(
    tmp_path, game, name, cause
):
    with pytest.raises(RecordError, match=cause):
        save_game(game, tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_a_record_keeps_its_names_and_claim(tmp_path):
    (tmp_path / "a").write_text("(;PB[A]PW[B]RE[W+T]C[one\ntwo];B[hh])", "utf-8")
    [record] = load_games(tmp_path / "a")
    assert load_games(save_game(record, tmp_path / "b")) == [record]


def test_an_unknown_format():
    with pytest.raises(RecordError, match="no format 'pgn'"):
        game_text(FIVE, "pgn")


def test_version_1_of_our_own_properties_still_opens():
    [record] = load_games(Path(__file__).with_name("saved") / "refereed.sgf")
    assert record.extras == {"black": "", "white": "classic"}
    assert (len(record.game().moves), record.overruled) == (10, {9: False})


def test_a_tilde_is_the_home_folder_or_else_part_of_the_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    names = ["~/a.sgf"] + ["~draft.sgf"] * (os.name != "nt")  # there, a user's folder
    for name in names:
        save_game(Game.from_moves("h8"), name)
        assert (tmp_path / name.removeprefix("~/")).exists()
        assert load_games(name)[0].moves == [(7, 7)]
