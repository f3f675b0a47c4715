"""The second start, and the start after an upgrade."""

import json
import os
import subprocess
import sys

import pytest

from gomoku_lesson import GomokuError, get_newer_lessons, learner_folder
from gomoku_lesson.classroom.course.handout import hand_out, lesson_to_open
from gomoku_lesson.cli import main
from gomoku_lesson.editions.files import lesson_files, stamp_of
from gomoku_lesson.editions.versions import newer_notice, outdated
from tests.classroom.helpers import snapshot

FIRST, SECOND, THIRD = (path.name for path in lesson_files()[:3])
KILLED_WHILE_WRITING = """
import os, pathlib, sys
from gomoku_lesson.cli import main

def half_then_die(path, mode="r", *more, opener=pathlib.Path.open, **options):
    file = opener(path, mode, *more, **options)
    if mode[0] in "wx":
        os.write(file.fileno(), b'{"cells": [')
        os._exit(9)
    return file

pathlib.Path.open = half_then_die
main(["handout", sys.argv[1]])
"""


def edit(path, version=..., run=False):
    notebook = json.loads(path.read_bytes())
    stamp = notebook["metadata"]["gomoku_lesson"]
    if version is None:  # as in the first release
        del stamp["version"]
    elif version is not ...:
        stamp["version"] = version
    if run:
        code = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
        code["execution_count"] = 1
    path.write_text(json.dumps(notebook), "utf-8")


def test_a_killed_handout_leaves_no_half_lesson(tmp_path):
    assert subprocess.call([sys.executable, "-c", KILLED_WHILE_WRITING, tmp_path]) == 9
    again = hand_out(tmp_path)
    assert FIRST in again.copied and not again.warnings()


def test_a_lesson_that_is_cut_off_is_pointed_out_and_left_alone(tmp_path):
    (tmp_path / SECOND).write_text('{"cells": [')
    handout = hand_out(tmp_path)
    [warning] = handout.warnings()
    assert "cut off" in warning and SECOND in warning and SECOND not in handout.kept
    assert (tmp_path / SECOND).read_text() == '{"cells": ['


@pytest.mark.parametrize("solutions", [False, True])
def test_an_unmarked_folder_is_marked_as_what_it_holds(
    tmp_path, monkeypatch, solutions
):
    hand_out(tmp_path, solutions=solutions)
    (tmp_path / learner_folder.HIDDEN).rename(tmp_path / "gone")
    monkeypatch.chdir(tmp_path)
    assert learner_folder.find_folder() is None
    hand_out(tmp_path)
    edition = learner_folder.memory().get("folder", "edition")
    assert edition == ("teacher" if solutions else "learner")


def test_a_start_opens_where_work_stopped(tmp_path, monkeypatch):
    hand_out(tmp_path)
    assert lesson_to_open(tmp_path) == FIRST
    for age, name in enumerate([SECOND, THIRD]):
        edit(tmp_path / name, run=True)
        os.utime(tmp_path / name, (0, 1000 - age))
    assert lesson_to_open(tmp_path) == SECOND
    monkeypatch.chdir(tmp_path)
    learner_folder.set_last_lesson(2)
    assert lesson_to_open(tmp_path) == THIRD


def test_a_teacher_starts_at_the_first_lesson(tmp_path):
    hand_out(tmp_path, solutions=True)
    assert lesson_to_open(tmp_path) == FIRST


@pytest.mark.parametrize("version", [None, "an older one"])
def test_a_newer_lesson_is_offered_and_goes_beside_the_old(tmp_path, capsys, version):
    hand_out(tmp_path)
    assert not newer_notice(tmp_path)
    for name in (FIRST, SECOND):
        edit(tmp_path / name, version)
    before = snapshot(tmp_path)
    assert main(["handout", str(tmp_path)]) == 0
    assert "newer version of: 00_play, 01_board." in capsys.readouterr().out
    assert snapshot(tmp_path) == before

    for _repeat in range(2):
        assert main(["handout", str(tmp_path), "--newer"]) == 0
    assert "newer version" not in capsys.readouterr().out
    after = snapshot(tmp_path)
    assert before.items() <= after.items()
    added = sorted(path.name for path in after.keys() - before.keys())
    assert added == ["00_play-new.ipynb", "01_board-new.ipynb"]
    assert lesson_to_open(tmp_path) == "00_play-new.ipynb"
    assert "](01_board-new.ipynb)" in (tmp_path / added[0]).read_text("utf-8")


def test_the_notice_gives_code_that_gets_the_same_edition(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(GomokuError, match="your own folder"):
        get_newer_lessons()
    hand_out(tmp_path, "zh", solutions=True)
    for old, new in [
        (SECOND, "01_board-new"),
        ("01_board-new.ipynb", "01_board-new-2"),
    ]:
        edit(tmp_path / old, "older")
        assert outdated(tmp_path) == [SECOND]
        exec(newer_notice(tmp_path).splitlines()[-1])
        stamp = stamp_of(tmp_path / f"{new}.ipynb")
        assert (stamp["language"], stamp["edition"]) == ("zh", "teacher")
        assert not outdated(tmp_path)


def test_a_duplicate_of_a_newer_lesson_does_not_take_its_place(tmp_path):
    hand_out(tmp_path)
    edit(tmp_path / FIRST, None)
    main(["handout", str(tmp_path), "--newer"])
    for name in ("00_play-new-Copy1.ipynb", "00_play-new - Copy.ipynb"):
        (tmp_path / name).write_bytes((tmp_path / "00_play-new.ipynb").read_bytes())
    assert lesson_to_open(tmp_path) == "00_play-new.ipynb"
