"""Predictions and exit questions. Each prediction's answer is worked out again."""

import ast
import json
from collections import Counter
from pathlib import Path

import pytest

from gomoku_lesson import GomokuError, exit_answer, set_language
from gomoku_lesson.language import _
from gomoku_lesson.lessons.predictions import (
    MODEL_ANSWERS,
    PREDICTIONS,
    run_definition,
)
from tests.lessons import proving
from tools.lessons.questions import questions_file, questions_text
from tools.lessons.source import read_lessons

COURSE = [each for each in read_lessons() if not each.is_extra]
RELEASED = Path(__file__).parents[1] / "released" / "predictions.json"


@pytest.mark.parametrize(
    ("lesson", "name"),
    [
        pytest.param(lesson, name, id=f"{lesson.name}-{name}")
        for lesson in COURSE
        for name in lesson.predictions
    ],
)
def test_the_answer_is_true(lesson, name):
    prediction = run_definition(lesson.predictions[name], lesson.number)
    assert "p.answer" not in lesson.proofs[name]
    *steps, result = ast.parse(lesson.proofs[name]).body
    names = vars(proving) | {"p": prediction}
    exec(ast.unparse(ast.Module(steps, [])), names)
    assert eval(ast.unparse(result), names) == prediction.answer


@pytest.mark.parametrize("lesson", COURSE, ids=lambda each: each.name)
def test_the_package_has_the_lessons_questions(lesson):
    assert questions_file(lesson).read_text("utf-8") == questions_text(lesson)


def test_no_id_is_used_twice():
    used = Counter(
        n for each in COURSE for n in [*each.predictions, *each.model_answers]
    )
    assert [name for name in used if used[name] > 1] == []


def test_a_released_notebook_can_still_ask_its_predictions():
    """A stored guess is judged by the same answer. A new question needs a new id."""
    released = json.loads(RELEASED.read_bytes())
    assert released.keys() <= PREDICTIONS.keys(), 'Keep it, with tags=["retired"]'
    answers = {name: PREDICTIONS[name].answer for name in released}
    assert json.loads(json.dumps(answers)) == released


@pytest.mark.parametrize("language", ["en", "zh"])
def test_our_exit_answer_shows_only_beside_the_learners(language):
    set_language(language)
    for name, english in MODEL_ANSWERS.items():
        assert (_(english) == english) == (language == "en")
        ours = max(_(english).replace("'", "`").replace('"', "`").split("`"), key=len)
        for nothing in ("", "\n  \n", "..."):
            shown = exit_answer(name, nothing)
            assert ours not in repr(shown) + shown._repr_html_()
        shown = exit_answer(name, "\n<b>Because</b>\n")
        assert ours in repr(shown) and "&lt;b&gt;Because" in shown._repr_html_()


def test_an_answer_in_place_of_the_name_is_explained():
    with pytest.raises(GomokuError, match="between the quotes"):
        exit_answer("Because it is dead", "")
