"""Whose code is an entry, and which of its statements are run."""

import pytest

from gomoku_lesson.classroom.intake import open_download
from gomoku_lesson.classroom.tournament.entries import entries_in
from gomoku_lesson.classroom.tournament.steps import steps_of
from tests.classroom.helpers import notebook_text
from tests.classroom.tournament.helpers import CLASSIC, FIRST_FREE, hand_in

IMPORTS = (
    "from gomoku_lesson import play\nfrom gomoku_lesson.players import match, train"
)
PLAYER = "def my_player(game):\n    return TABLE[0]"


def entries_of(folder, files, roster=None):
    with open_download(hand_in(folder / "in", files), roster) as download:
        return {e.name: e for e in entries_in(download, folder / "scratch")[0]}


def files_of(entry):
    folder = entry.programs[0].path.parent
    texts = {p.name: p.read_text("utf-8") for p in folder.iterdir() if p.is_file()}
    return {name: text for name, text in texts.items() if "my_player" not in text}


@pytest.mark.parametrize(
    ("code", "is_run"),
    [
        ("TABLE = train(seconds=1)", True),
        ("fill()", True),
        ("TABLE.append(1)", True),
        ("other = train(seconds=1)", False),
        ("play(white=my_player)", False),
        ("gl.play()", False),
        ("print(my_player(None))", False),
        ("name = input()", False),
        ("main()", False),
        ("print(results)", False),
    ],
)
def test_what_is_only_for_show_is_not_run(code, is_run):
    before = f"""{IMPORTS}
import gomoku_lesson as gl
TABLE = []
def fill(): TABLE.append(print("filling"))
def main(): input()
{PLAYER}
results = match("classic", "classic")
"""
    steps = steps_of("a.py", {None: before + code})[0]
    assert (steps[-1].text == code) == is_run
    assert not any("import play" in step.text for step in steps if step.is_import)


def test_a_broken_cell_costs_only_itself():
    cells = {1: "!pip list\n%time TABLE = [1]", 2: "oops(", 3: PLAYER, 4: PLAYER + "("}
    steps, notes = steps_of("a.ipynb", cells)
    assert [step.text for step in steps] == ["TABLE = [1]", PLAYER]
    assert notes == ["Cell 4, line 2: SyntaxError: '(' was never closed"]


def test_the_lessons_file_is_tried_first(tmp_path):
    names = ["Ann/my_gomoku.py", "Ann/old/my_gomoku.py", "Ann/13.ipynb"]
    files = dict(zip(names, [CLASSIC, FIRST_FREE, notebook_text(CLASSIC)], strict=True))
    entries = entries_of(tmp_path, files | {"Bo/my_gomoku.py": "X = 1"})
    assert [program.place for program in entries["Ann"].programs] == names
    assert "Several files" in entries["Ann"].notes[-1]
    assert entries["Bo"].trouble == "No file defines my_player."


def test_canvas_names_are_undone_and_never_mixed(tmp_path):
    files = {}
    for who in ("leeann_101_900", "wangbo_102_901"):
        files[f"{who}1_my_gomoku.py"] = "import brain\n" + CLASSIC
        files[f"{who}2_brain.py"] = files[f"{who}3_learned.json"] = who
    found = [files_of(entry) for entry in entries_of(tmp_path, files).values()]
    assert found == [
        {"brain.py": who, "learned.json": who}
        for who in ("leeann_101_900", "wangbo_102_901")
    ]


@pytest.mark.parametrize("is_alone", [True, False])
def test_a_flat_folders_helper_is_shared_only_if_there_is_one(tmp_path, is_alone):
    files = {"Ann.py": "import brain\n" + CLASSIC, "Bo.py": CLASSIC, "brain.py": "A"}
    entries = entries_of(tmp_path, files | ({} if is_alone else {"brain (1).py": "B"}))
    assert files_of(entries["Ann"]) == ({"brain.py": "A"} if is_alone else {})
    assert files_of(entries["Bo"]) == {}
    assert not is_alone or list(entries) == ["Ann", "Bo"]


def test_the_roster_shows_who_handed_in_nothing(tmp_path):
    roster = (
        hand_in(tmp_path, {"r.csv": "Name,ID\nAnn Lee,007\nBo Wang,008\n"}) / "r.csv"
    )
    entries = entries_of(tmp_path, {"Ann Lee/my_gomoku.py": CLASSIC}, roster)
    assert entries["Ann Lee"].ids["ID"] == "007"
    assert entries["Bo Wang"].trouble == "Nothing was handed in."
