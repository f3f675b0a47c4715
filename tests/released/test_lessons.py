"""The first release's lessons, as learners have them, still run and are still marked.

lessons.json holds their code cells. tests/records/saved/ holds that release's games.
"""

import csv
import json
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from gomoku_lesson.cli import main

LESSONS = json.loads(Path(__file__).with_name("lessons.json").read_bytes())
MARKED = [name for name in LESSONS if LESSONS[name]["exercises"]]


def notebook(name, answered):
    sources = [
        cell["source"] if answered else cell.get("starter", cell["source"])
        for cell in LESSONS[name]["cells"]
    ]
    return nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])


def marks(folder, names, answered):
    (folder / "class" / "Ann").mkdir(parents=True)
    for name in names:
        nbformat.write(notebook(name, answered), folder / f"class/Ann/{name}.ipynb")
    assert main(["mark", str(folder / "class"), "--csv", str(folder / "m.csv")]) == 0
    with (folder / "m.csv").open(encoding="utf-8-sig", newline="") as table:
        return list(csv.reader(table))


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_released_lesson_runs_and_its_answers_pass(tmp_path, name):
    assert main(["handout", str(tmp_path)]) == 0
    lesson = notebook(name, answered=True)
    for exercise in LESSONS[name]["exercises"]:
        claim = f"assert check({exercise!r}, {exercise}).passed"
        lesson.cells.append(nbformat.v4.new_code_cell(claim))
    NotebookClient(lesson, resources={"metadata": {"path": tmp_path}}).execute()
    assert all(cell.execution_count for cell in lesson.cells)


@pytest.mark.parametrize(
    "names", [["04_counting_to_five"], pytest.param(MARKED, marks=pytest.mark.slow)]
)
def test_released_answers_earn_full_marks_on_their_own_exercises(tmp_path, names):
    header, *rows = marks(tmp_path, names, answered=True)
    code = "".join(cell["source"] for name in names for cell in LESSONS[name]["cells"])
    exercises = [id_ for name in names for id_ in LESSONS[name]["exercises"]]
    assert header[4:-2] == sorted(exercises, key=lambda x: code.index(f'check("{x}"'))
    assert [row[:4] for row in rows] == [["Ann", name, "4", "4"] for name in names]


def test_released_starters_earn_nothing(tmp_path):
    _header, *rows = marks(tmp_path, MARKED, answered=False)
    assert [row[:4] for row in rows] == [["Ann", name, "0", "4"] for name in MARKED]
