"""Run All must reach the end of every lesson before the learner has typed anything.

Both languages have the same code, so one Chinese lesson is enough.
"""

import nbformat
import pytest
from nbclient import NotebookClient

from gomoku_lesson.classroom.course.handout import hand_out
from gomoku_lesson.editions.files import lesson_files

LESSONS = [("en", path.name) for path in lesson_files()] + [("zh", "01_board.ipynb")]


@pytest.mark.parametrize(("language", "name"), LESSONS)
def test_an_untouched_lesson_runs_to_the_end(tmp_path, language, name):
    hand_out(tmp_path, language)
    notebook = nbformat.read(tmp_path / name, as_version=4)
    ids = [cell.id for cell in notebook.cells]
    for answer in (each[7:] for each in ids if each.startswith("answer-")):
        claim = f"assert not check({answer!r}, {answer}).passed, {answer!r}"
        notebook.cells.append(nbformat.v4.new_code_cell(claim))
    NotebookClient(
        notebook, timeout=300, resources={"metadata": {"path": tmp_path}}
    ).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs
    assert not [output for output in outputs if output.output_type == "error"]
