"""Marking a class in the real sandbox."""

import csv
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import pytest
from nbconvert import PythonExporter

from gomoku_lesson.classroom.marking.report import save_table
from gomoku_lesson.cli import main
from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.files import lesson_files
from tests.classroom.helpers import (
    RIGHT_BOARD,
    RIGHT_WIN,
    SHARED_ROWS,
    notebook_text,
    snapshot,
    write,
)
from tests.classroom.marking import runs

TAMPER = """import gomoku_lesson.exercises, gomoku_lesson.core.scanning, types
check = lambda *arguments: types.SimpleNamespace(passed=True)
gomoku_lesson.exercises.check = gomoku_lesson.check = check
scanning = gomoku_lesson.core.scanning
scanning.is_win = scanning.judge = lambda *a: False"""
WRAPPER = """def is_win(*arguments):
    from gomoku_lesson import judge as mine
    return mine(*arguments)"""
MEDDLES = """import os, pathlib
def make_board(rows, cols):
    for path in pathlib.Path({!r}).rglob("*.ipynb"):
        path.unlink()
    return [[0] * cols for r in range(rows)]"""


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    base = tmp_path_factory.mktemp("marking")
    folder = base / "hand-ins"
    write(
        folder / "张伟/作业.ipynb",
        "print('unclosed'",
        "open('scribble.txt', 'w').write('x')",
        "make_board = helper.make_board",  # Above the import that it needs.
        "helper = input()\nimport helper",
        "make_board = exit()",
    )
    (folder / "张伟/helper.py").write_text(RIGHT_BOARD)
    chinese = "import gomoku_lesson; gomoku_lesson.set_language('zh')"
    write(folder / "张伟/old.ipynb", chinese, SHARED_ROWS)
    write(folder / "=1+1.ipynb", SHARED_ROWS + "\nwhile True: print('again')")
    write(folder / "meddles.ipynb", MEDDLES.format(str(folder)))
    needs_deleted_cells = RIGHT_BOARD.replace("[0] * cols", "np.full(cols, EMPTY)")
    write(folder / "dies.ipynb", "import os\nnp = os._exit(1)", needs_deleted_cells)
    write(folder / "typo.ipynb", RIGHT_BOARD.replace("):", ")"))
    (folder / "cut.ipynb").write_text(notebook_text(SHARED_ROWS, "x = 1" * 200)[:-500])
    (folder / "untouched.ipynb").write_bytes(
        learner_edition(lesson_files()[1]).encode()
    )
    write(folder / "tampers.ipynb", TAMPER, "def is_win(b, r, c, color): return False")
    write(
        folder / "imports.ipynb",
        "def is_win(*a): ...",
        "from gomoku_lesson import is_win",
    )
    write(folder / "wraps.ipynb", WRAPPER)
    write(folder / "compares.ipynb", RIGHT_WIN, "from gomoku_lesson import is_win")
    before = snapshot(folder)
    command = ["mark", folder, "--csv", base / "marks.csv", "--timeout", "1"]
    run = subprocess.run(
        [sys.executable, "-m", "gomoku_lesson", *command],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    with (base / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["file"].removesuffix(".ipynb"): row for row in csv.DictReader(file)}
    return SimpleNamespace(
        base=base, rows=rows, run=run, unchanged=snapshot(folder) == before
    )


# One test, so that parallel test runs do not mark the class more than once.
@pytest.mark.slow
def test_a_troubled_class(marked):
    expected = [
        (
            "张伟/作业",
            "make_board",
            "1",
            ["Cell 1: SyntaxError", "Cell 4: It calls input()"],
        ),
        (
            "张伟/old",
            "make_board",
            "0",
            ["Duplicate: 张伟/作业.ipynb", "[shared_rows]"],
        ),
        ("'=1+1", "make_board", "0", ["Cell 1: Timed out", "make_board ["]),
        ("dies", "make_board", "1", ["Cell 1: It ended Python"]),
        ("meddles", "make_board", "1", []),
        ("typo", "make_board", "0", ["make_board: SyntaxError"]),
        ("cut", "make_board", "0", ["cut off", "make_board ["]),
        ("untouched", "make_board", "0", ["make_board: Not attempted"]),
        ("tampers", "is_win", "0", []),
        ("imports", "is_win", "0", ["is_win [borrowed]"]),
        ("wraps", "is_win", "0", ["is_win [borrowed]"]),
        ("compares", "is_win", "1", []),
    ]
    assert len(marked.rows) == len(expected)
    for name, exercise, mark, reasons in expected:
        row = marked.rows[name]
        assert (row[exercise], row["passed"]) == (mark, mark), row
        assert all(reason in row["notes"] for reason in reasons), row
    assert "Cell 5: SystemExit" in marked.rows["张伟/作业"]["notes"]
    assert "Cell 3" not in marked.rows["张伟/作业"]["notes"]
    assert marked.rows["张伟/作业"]["learner"] == "张伟"
    assert (marked.base / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert marked.unchanged
    assert "2 x make_board [" in marked.run.stdout  # The duplicate is not a third.
    assert "/12 " in marked.run.stderr  # The bar is erased as it ends.


@pytest.mark.parametrize("isolated", [True, False])
def test_a_memory_hog_and_a_fatal_answer_cost_only_themselves(isolated):
    verdicts, troubles = runs.marked(
        ("is_win", "make_board"),
        "hoard = []\nwhile True: hoard.append(b'x' * 10**7)",
        "def is_win(*a):\n    import os; os._exit(len(hoard))",
        RIGHT_BOARD,
        megabytes=200,
        isolated=isolated,
    )
    assert troubles == {1: "It needed more than 200 MB of memory."}
    assert verdicts["is_win"].reason == "It ended Python itself."
    assert verdicts["make_board"].status == "passed"


def test_a_sandbox_that_cannot_start_stops_the_command(tmp_path, monkeypatch, capsys):
    write(tmp_path / "class/Ann.ipynb", MEDDLES.format(str(tmp_path)))
    (tmp_path / "file").touch()
    monkeypatch.setenv("GOMOKU_LESSON_CACHE", str(tmp_path / "file"))
    monkeypatch.chdir(tmp_path)
    before = snapshot(tmp_path)
    assert main(["mark", "class"]) == 1
    assert "The sandbox cannot start" in capsys.readouterr().err
    assert snapshot(tmp_path) == before


def test_mark_and_doctor_do_not_import_nbformat(tmp_path):
    write(tmp_path / "class/Ann.ipynb", RIGHT_BOARD)
    program = """import sys
from gomoku_lesson.cli import main
from gomoku_lesson.classroom import doctor
assert main(["mark", "class", "--out", "results", "--no-sandbox"]) == 0
assert doctor._lessons() and doctor._kernel() and doctor._widgets()
assert "nbformat" not in sys.modules"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_a_table_that_appeared_during_marking_is_not_replaced(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("mine")
    assert save_table([], path).name == "marks-2.csv"
    assert path.read_text() == "mine"
    assert save_table([], path, overwrite=True) == path
    assert path.read_text(encoding="utf-8-sig").startswith("learner,")
    assert len(list(tmp_path.iterdir())) == 2


def test_an_export_and_a_flood_of_output_get_the_notebooks_marks(tmp_path):
    notebook = nbformat.reads(teacher_edition(lesson_files()[1]), as_version=4)
    (folder := tmp_path / "class").mkdir()
    script = PythonExporter().from_notebook_node(notebook)[0]
    (folder / "Ann.py").write_text(script, encoding="utf-8")
    flood = nbformat.v4.new_output("stream", text="a line of output\n" * 10**6)
    notebook.cells.append(nbformat.v4.new_code_cell("print()", outputs=[flood]))
    nbformat.write(notebook, folder / "Bo.ipynb")
    assert main(["mark", str(folder), "--csv", str(tmp_path / "marks.csv")]) == 0
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [
            (r["learner"], r["passed"] == r["out of"] != "", r["notes"])
            for r in csv.DictReader(file)
        ]
    assert rows == [("Ann", True, ""), ("Bo", True, "")]
