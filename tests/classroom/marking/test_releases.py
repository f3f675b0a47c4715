"""A hand-in is marked on the lesson as its learner had it, released or new."""

import csv
import json
from pathlib import Path

import nbformat
import pytest

from gomoku_lesson.classroom.course.handout import hand_out
from gomoku_lesson.classroom.marking import syllabus as syllabus_module
from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.syllabus import Syllabus, installed_lessons
from gomoku_lesson.cli import main
from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.learner_folder import PROGRAM, mark_folder
from gomoku_lesson.lessons.catalogue import EXERCISES
from tests.classroom.helpers import notebook_text, snapshot, write
from tools.record_release import record

RELEASED = json.loads(
    (Path(__file__).parents[2] / "released/lessons.json").read_bytes()
)
FOURTH = "04_counting_to_five"
# A later lesson 04, so that these tests do not depend on the real one's cells.
STARTER = 'def {0}({1}):\n    ...\n\ncheck("{0}", {0})'
NEW_FOURTH = [
    "from gomoku_lesson import check, my, play, progress",
    STARTER.format("lines_through", "wins, row, col"),
    STARTER.format("live_lines", "mine, theirs"),
    STARTER.format("add_stone", "counts, lines"),
    'play(black="classic", white="classic")',
    "progress()",
]
USES_A_SKIPPED_PIECE = """def lines_through(wins, row, col):
    assert my.make_board(1, 2) == [[0, 0]]
    return [k for k, on in enumerate(wins[row][col]) if on]

check("lines_through", lines_through)"""


def released(name):
    return [cell.get("starter", cell["source"]) for cell in RELEASED[name]["cells"]]


def recognised(syllabus, sources):
    return syllabus.recognise(read_contents(notebook_text(*sources).encode()))


@pytest.fixture
def new_lesson(tmp_path, monkeypatch):
    notebook = nbformat.reads(notebook_text(*NEW_FOURTH), as_version=4)
    notebook.metadata.gomoku_lesson = {"language": "en"}
    nbformat.write(notebook, path := tmp_path / f"{FOURTH}.ipynb")
    monkeypatch.setattr(syllabus_module, "installed_lessons", lambda: [path])


def mark(folder, *options):
    table = folder.with_suffix(".csv")
    assert main(["mark", str(folder), "--csv", str(table), *options]) == 0
    with table.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def test_released_and_installed_lessons_are_known_by_their_code_alone():
    syllabus = Syllabus()
    for name, pinned in RELEASED.items():
        answered = [cell["source"] for cell in pinned["cells"]]
        code = "\n".join(answered)
        for sources in (released(name), answered):
            lesson = recognised(syllabus, sources)
            in_order = sorted(pinned["exercises"], key=lambda n: code.find(f"def {n}("))
            assert (lesson.name, list(lesson.exercises)) == (name, in_order)
            assert list(lesson.stretch) == in_order[3:]  # each "Exercise 4 (stretch)"
    for path in installed_lessons():
        notebook = nbformat.reads(learner_edition(path), as_version=4)
        tags = [tag for cell in notebook.cells for tag in cell.metadata.get("tags", [])]
        if count := tags.count("exercise"):
            notebook.metadata.gomoku_lesson.lesson = "00_play"
            lesson = syllabus.recognise(read_contents(json.dumps(notebook).encode()))
            assert (lesson.name, len(lesson.exercises)) == (path.stem, count)
            assert set(lesson.exercises) <= set(EXERCISES)
            assert lesson.stretch == lesson.exercises[count - tags.count("stretch") :]


def test_the_cells_around_an_exercise_tell_whether_the_learner_had_it(new_lesson):
    syllabus = Syllabus()
    cases = [
        ([*released(FOURTH), USES_A_SKIPPED_PIECE], False),  # Copied from a friend.
        ([NEW_FOURTH[0], *NEW_FOURTH[2:]], True),  # Deleted.
        ([USES_A_SKIPPED_PIECE], True),
        (["def add_stone(counts, lines): pass"], False),  # In doubt.
    ]
    for sources, had_it in cases:
        assert ("lines_through" in recognised(syllabus, sources).exercises) == had_it


def test_a_class_with_both_releases(new_lesson, tmp_path, monkeypatch, capsys):
    folder = tmp_path / "class"
    write(folder / "Ann/old.ipynb", *released(FOURTH), "print('typed')")
    borrows = "def add_stone(counts, lines):\n    return my.add_stone(counts, lines)"
    takes = "from my_gomoku import live_lines"
    setup, *_exercises, board, progress = NEW_FOURTH
    write(
        folder / "Bo/new.ipynb",
        setup,
        USES_A_SKIPPED_PIECE,
        borrows,
        takes,
        board,
        progress,
    )
    (folder / "Bo" / PROGRAM).write_text(
        "def make_board(rows, cols): return None\n"
        "def live_lines(mine, theirs):\n"
        "    return [k for k in range(len(mine)) if not (mine[k] and theirs[k])]\n"
    )
    write(folder / "Bo/old.ipynb", *released(FOURTH))
    renames = "ours = my.add_stone\ndef add_stone(c, lines): return ours(c, lines)"
    write(
        folder / "Bo/renames.ipynb", setup, renames, "live_lines = my.live_lines", board
    )
    mark_folder(folder / "Bo")
    monkeypatch.chdir(folder / "Bo")
    before = snapshot(folder)

    rows = mark(folder)
    ann, bo = rows["Ann/old.ipynb"], rows["Bo/new.ipynb"]
    assert list(ann)[4:7] == ["lines_through", "live_lines", "add_stone"]
    assert (ann["passed"], ann["out of"], ann["lines_through"]) == ("0", "4", "")
    assert ann["notes"].count("Not attempted") == 4 and "Cell" not in ann["notes"]
    assert (bo["passed"], bo["out of"], bo["take_back"]) == ("1", "3", ""), bo
    assert bo["lines_through"] == "1" and "Cell" not in bo["notes"]
    assert bo["notes"].count("[borrowed]") == 2
    assert rows["Bo/renames.ipynb"]["notes"].count("[borrowed]") == 2
    assert "Duplicate" in rows["Bo/old.ipynb"]["notes"]
    tally = "1 passed, 0 did not, 0 not attempted (1 had the lesson without it)"
    assert tally in capsys.readouterr().out
    assert snapshot(folder) == before


@pytest.mark.parametrize("is_new", [False, True])
def test_rows_with_no_code_follow_the_class(new_lesson, tmp_path, is_new):
    folder = tmp_path / "class"
    write(folder / "Ann.ipynb", *(NEW_FOURTH if is_new else released(FOURTH)))
    write(folder / "Bo.ipynb", *released("01_board"))
    (folder / f"Cy {FOURTH}.ipynb").touch()
    rows = mark(folder, "--lesson", "4")
    assert [row["out of"] for row in rows.values()] == ["3" if is_new else "4"] * 3
    assert len(rows["Bo.ipynb"]) == 6 + (3 if is_new else 4)


def test_a_recorded_release_outlives_its_lessons(new_lesson, tmp_path, monkeypatch):
    copy = tmp_path / "releases.json"
    copy.write_bytes(syllabus_module.RELEASES.read_bytes())
    monkeypatch.setattr(syllabus_module, "RELEASES", copy)
    record("9.0")
    with pytest.raises(SystemExit, match="recorded already"):
        record("9.0")
    monkeypatch.setattr(syllabus_module, "installed_lessons", list)
    syllabus = Syllabus()
    assert len(recognised(syllabus, NEW_FOURTH).exercises) == 3
    assert len(recognised(syllabus, released(FOURTH)).exercises) == 4


@pytest.mark.slow
def test_every_installed_lesson_with_its_answers_earns_full_marks(tmp_path):
    (folder := tmp_path / "class").mkdir()
    for path in lesson_files():
        (folder / path.name).write_text(teacher_edition(path), encoding="utf-8")
    rows = mark(folder, "--timeout", "300").values()  # a busy machine is no fault
    assert len(rows) >= 9
    assert all((row["passed"], row["notes"]) == (row["out of"], "") for row in rows), (
        rows
    )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_untouched_folder_holds_no_attempt(tmp_path, language):
    hand_out(tmp_path / "class/Ann", language)
    rows = mark(tmp_path / "class", "--no-sandbox", "--lesson", "1-13").values()
    notes = [note for row in rows for note in row["notes"].split(" | ")]
    assert len(notes) > 80
    assert {note.partition(": ")[2] for note in notes} == {"Not attempted."}
