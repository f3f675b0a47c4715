import json
import re

import nbformat
import pytest

from gomoku_lesson.classroom.course.handout import hand_out
from gomoku_lesson.editions.answers import learner_source, teacher_source
from gomoku_lesson.editions.files import data_files, lesson_files
from gomoku_lesson.errors import GomokuError
from tests.classroom.helpers import snapshot

ANSWER = "def f(n):\n    ### BEGIN SOLUTION\n    return 2 * n\n    ### END SOLUTION"
STARTER = "\n    #| if n:\n    #|     return ...\n    #|\n    #| return 0"


def test_an_answer_gives_way_to_its_starter():
    expected = "def f(n):\n    if n:\n        return ...\n\n    return 0"
    assert learner_source(ANSWER + STARTER) == expected


def test_an_answer_with_no_starter_gives_way_to_a_blank():
    assert learner_source(ANSWER) == "def f(n):\n    ...  # your code here"


def test_the_teacher_gets_the_answer_without_the_starter():
    assert teacher_source(ANSWER + STARTER) == ANSWER


@pytest.mark.parametrize("words", [["BEGIN"], ["END"], ["BEGIN", "BEGIN", "END"]])
def test_unpaired_markers_are_refused(words):
    with pytest.raises(GomokuError, match="do not pair up"):
        learner_source("\n".join(f"### {word} SOLUTION\nsecret" for word in words))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_learners_edition_leaks_nothing(tmp_path, language):
    hand_out(tmp_path, language)
    answers = 0
    for lesson in lesson_files(language):
        text = (tmp_path / lesson.name).read_text(encoding="utf-8")
        notebook = nbformat.reads(text, as_version=4)
        nbformat.validate(notebook)
        assert notebook.metadata.gomoku_lesson.language == language
        assert "SOLUTION" not in text and "#|" not in text
        assert "widgets" not in notebook.metadata
        originals = {c.id: c for c in nbformat.read(lesson, as_version=4).cells}
        for cell in notebook.cells:
            original = originals[cell.id]
            assert not cell.id.startswith("why-")
            assert not cell.get("outputs") and not cell.get("execution_count")
            if "exercise" in cell.metadata.get("tags", []):
                answers += 1
                worked = re.search(r"BEGIN SOLUTION(.*)\n *###", original.source, re.S)
                assert worked[1] + "\n" not in cell.source + "\n"
    assert answers
    assert data_files()
    for name, path in data_files().items():
        assert (tmp_path / name).read_bytes() == path.read_bytes()


def test_the_teachers_edition_keeps_answers_and_outputs(tmp_path):
    hand_out(tmp_path, solutions=True)
    text = (tmp_path / "01_board.ipynb").read_text(encoding="utf-8")
    assert "BEGIN SOLUTION" in text and "#|" not in text
    assert any(cell.get("outputs") for cell in json.loads(text)["cells"])


def test_a_second_handout_only_fills_gaps(tmp_path):
    hand_out(tmp_path)
    (tmp_path / "00_play.ipynb").write_text('{"cells": []}')
    before = snapshot(tmp_path)
    (tmp_path / "01_board.ipynb").unlink()
    again = hand_out(tmp_path)
    assert snapshot(tmp_path) == before
    assert again.copied == ["01_board.ipynb"]
    assert "kept unchanged: 00_play.ipynb" in again.describe()
    assert not again.of_another_edition


def test_a_folder_that_holds_the_answers_is_pointed_out(tmp_path):
    hand_out(tmp_path, solutions=True)
    assert "01_board.ipynb" in hand_out(tmp_path).of_another_edition
