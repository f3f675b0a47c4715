"""The second release's lessons are still marked on the exercises that they had.

second_lessons.json holds their code cells.
"""

import csv
import json
from pathlib import Path

import pytest

from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.syllabus import Syllabus
from gomoku_lesson.cli import main
from tests.classroom.helpers import notebook_text, write

LESSONS = json.loads(Path(__file__).with_name("second_lessons.json").read_bytes())


@pytest.mark.parametrize("key", ["starter", "source"])
def test_each_is_known_by_its_code_alone(key):
    syllabus = Syllabus()
    for name, released in LESSONS.items():
        sources = [cell.get(key, cell["source"]) for cell in released["cells"]]
        lesson = syllabus.recognise(read_contents(notebook_text(*sources).encode()))
        assert (lesson.name, list(lesson.exercises)) == (name, released["exercises"])


@pytest.mark.slow
def test_their_answers_earn_full_marks(tmp_path):
    for name, released in LESSONS.items():
        sources = [cell["source"] for cell in released["cells"]]
        write(tmp_path / f"class/Ann/{name}.ipynb", *sources)
    table = tmp_path / "marks.csv"
    assert main(["mark", str(tmp_path / "class"), "--csv", str(table)]) == 0
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = [(r["lesson"], r["passed"], r["notes"]) for r in csv.DictReader(file)]
    assert rows == [(n, str(len(each["exercises"])), "") for n, each in LESSONS.items()]
