"""Whose code is an entry, and which files it is given."""

from contextlib import ExitStack

import pytest

from gomoku_lesson.classroom.intake import open_download
from gomoku_lesson.classroom.tournament.entries import entries_in
from gomoku_lesson.editions.answers import learner_edition
from gomoku_lesson.editions.files import lesson_files
from tests.classroom.helpers import notebook_text
from tests.classroom.tournament.helpers import CLASSIC, FIRST_FREE, hand_in


@pytest.fixture
def entries_of(tmp_path):
    def entries(files, roster=None):
        opened = open_download(hand_in(tmp_path / "in", files), roster)
        return {e.name: e for e in entries_in(stack.enter_context(opened))[0]}

    with ExitStack() as stack:
        yield entries


def files_of(entry):
    texts = {name: data.decode() for name, data in entry.programs[0].files().items()}
    return {name: text for name, text in texts.items() if "my_player" not in text}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_untouched_lesson_is_not_attempted(entries_of, language):
    blank = learner_edition(lesson_files(language)[13])
    entries = entries_of(
        {"Ann/13.ipynb": blank, "Bo/13.ipynb": blank, "Bo/b.py": CLASSIC}
    )
    assert (entries["Ann"].programs, entries["Ann"].trouble) == ([], "Not attempted.")
    assert [each.file.name for each in entries["Bo"].programs] == ["b.py"]


@pytest.mark.parametrize(("changed", "is_new"), [("w.dat", True), ("me.odt", False)])
def test_only_data_that_the_code_names_makes_a_new_version(entries_of, changed, is_new):
    files = {
        "Ann/a.py": "open('w.dat')\n" + CLASSIC,
        "Ann/w.dat": "1",
        "Ann/me.odt": "1",
    }
    before = entries_of(files)["Ann"].programs[0].version()
    after = entries_of(files | {f"Ann/{changed}": "2"})["Ann"].programs[0].version()
    assert (before != after) == is_new


def test_the_lessons_file_is_tried_first(entries_of):
    names = ["Ann/my_gomoku.py", "Ann/old/my_gomoku.py", "Ann/13.ipynb"]
    files = dict(zip(names, [CLASSIC, FIRST_FREE, notebook_text(CLASSIC)], strict=True))
    entries = entries_of(files | {"Bo/my_gomoku.py": "X = 1"})
    assert [str(program.file.place) for program in entries["Ann"].programs] == names
    assert "Several files" in entries["Ann"].notes[-1]
    assert entries["Bo"].trouble == "No file defines my_player."


def test_canvas_names_are_undone_and_never_mixed(entries_of):
    files = {}
    for who in ("leeann_101_900", "wangbo_102_901"):
        files[f"{who}1_my_gomoku.py"] = "import brain\n" + CLASSIC
        files[f"{who}2_brain.py"] = files[f"{who}3_learned.json"] = who
    found = [files_of(entry) for entry in entries_of(files).values()]
    assert found == [
        {"brain.py": who, "learned.json": who}
        for who in ("leeann_101_900", "wangbo_102_901")
    ]


@pytest.mark.parametrize("is_alone", [True, False])
def test_a_flat_folders_helper_is_shared_only_if_there_is_one(entries_of, is_alone):
    files = {"Ann.py": "import brain\n" + CLASSIC, "Bo.py": CLASSIC, "brain.py": "A"}
    entries = entries_of(files | ({} if is_alone else {"brain (1).py": "B"}))
    assert files_of(entries["Ann"]) == ({"brain.py": "A"} if is_alone else {})
    assert files_of(entries["Bo"]) == {}
    assert not is_alone or list(entries) == ["Ann", "Bo"]


def test_the_roster_shows_who_handed_in_nothing(tmp_path, entries_of):
    roster = (
        hand_in(tmp_path, {"r.csv": "Name,ID\nAnn Lee,007\nBo Wang,008\n"}) / "r.csv"
    )
    entries = entries_of({"Ann Lee/my_gomoku.py": CLASSIC}, roster)
    assert entries["Ann Lee"].ids["ID"] == "007"
    assert entries["Bo Wang"].trouble == "Nothing was handed in."
