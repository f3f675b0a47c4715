"""Marking a teacher's own lessons."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from gomoku_lesson.classroom.course.own_lessons import read_course
from gomoku_lesson.classroom.marking import hidden_cases
from gomoku_lesson.classroom.marking.notebook_run import NotebookRun
from gomoku_lesson.classroom.marking.syllabus import Lesson, Syllabus
from gomoku_lesson.editions.course import Course
from gomoku_lesson.exercises.own.tables import DEFINED
from gomoku_lesson.running.sandbox.workers import Worker
from gomoku_lesson.source.notebooks import Cell
from tests.classroom.marking.runs import sandbox


def row(argument, right, halved):
    results = {"": repr((right, {})), "halved": repr((halved, {}))}
    return {"arguments": [repr(argument)], "results": results}


TABLE = {
    "id": "double",
    "lesson": 14,
    "parameters": ["n"],
    "changes": [],
    "hints": [],
    "mistakes": {"halved": "You halve large numbers."},
    "stretch": False,
    "starter": "",
    "cases": [row(1, 2, 2), row(2, 4, 4)],
    "hidden_cases": [row(617_284, 1_234_568, 308_642)],
}


@pytest.mark.parametrize(
    "body, mistake",
    [
        ("n + n", None),
        ("n * 2 if n < 9 else n / 2", "halved"),
        ("{1: 2, 2: 4}[n]", "only_the_given_cases"),
    ],
)
def test_hidden_results_stay_outside(body, mistake, monkeypatch):
    sent, call = [], Worker.call

    def spy(worker, *arguments, **options):
        sent.append(json.dumps(arguments))
        return call(worker, *arguments, **options)

    monkeypatch.setattr(Worker, "call", spy)
    lesson = Lesson("14_own", ("double",), course=Course(tables={"double": TABLE}))
    cells = [Cell(1, f"def double(n):\n    return {body}")]
    verdict = NotebookRun(cells, lesson, sandbox()).verdicts()["double"]
    assert (verdict.status == "passed", verdict.mistake) == (not mistake, mistake)
    assert "617284" in "".join(sent) and "617284" not in verdict.reason
    assert "1234568" not in "".join(sent) and "308642" not in "".join(sent)


@pytest.mark.parametrize(
    "results", [None, [], ["("], ["'exit'"], ["'KeyboardInterrupt'"], ["(1, {'x': 1})"]]
)
def test_made_up_results_only_fail(results):
    assert hidden_cases.judge(TABLE, results).mistake == "only_the_given_cases"


def test_a_number_chooses_every_lesson_that_has_it():
    course = read_course(Path(__file__).parents[3] / "examples/my-course")
    DEFINED.clear()
    (notebook,) = course.notebooks.values()
    syllabus = Syllabus(replace(course, notebooks={"08_test.ipynb": notebook}))

    def chosen(text):
        return [lesson.name for lesson in syllabus.choose_several(text)]

    assert chosen("8") == ["08_looking_ahead", "08_test"]
    assert chosen("7-8")[1:] == chosen("8-9")[:2] == chosen("8")
    assert chosen("08_test") == ["08_test"]
