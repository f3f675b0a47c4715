from html import escape

import pytest
from ipywidgets import HTML, Button, Label

from gomoku_lesson import GomokuError, learner_folder, predict, set_language
from gomoku_lesson.lessons.predictions import PREDICTIONS
from gomoku_lesson.widgets.number_box import NumberBox


@pytest.fixture(autouse=True)
def handed_out(tmp_path, monkeypatch):
    learner_folder.mark_folder(tmp_path)
    monkeypatch.chdir(tmp_path)


def parts(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [p for c in getattr(widget, "children", ()) for p in parts(c, kind)]


def shown(view):
    return "".join(part.value for part in parts(view, HTML | Label))


def saved(view):
    return view._repr_mimebundle_()


def press(view, words):
    [button] = [each for each in parts(view, Button) if words in each.description]
    button.click()


def type_in(view, text):
    [box] = parts(view, NumberBox)
    box._handle_custom_msg({"typed": text}, [])


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow if each.lesson > 1 else ())
        for name, each in PREDICTIONS.items()
    ],
)
def test_the_reason_is_nowhere_before_a_guess_and_everywhere_after(name):
    prediction = PREDICTIONS[name]
    reason = escape(max(prediction.why.split("`"), key=len))
    view = predict(name)
    assert reason not in shown(view) + saved(view)[0]["text/html"]
    learner_folder.set_guess(name, [0, 0] if prediction.is_click else 0)
    view = predict(name)
    assert reason in shown(view)
    assert reason in saved(view)[0]["text/html"]


@pytest.mark.parametrize("typed", ["4400", " 4,400 ", "4 400", "４，４００"])
def test_a_number_is_read_as_people_type_it(typed):
    view = predict("defence_score")
    type_in(view, typed)
    assert "You were right: 4,400" in shown(view)


@pytest.mark.parametrize("typed", ["", "four", "4.5", "9" * 5000])
def test_anything_else_commits_nothing(typed):
    view = predict("shared_rows")
    type_in(view, typed)
    assert "whole number" in shown(view)
    assert learner_folder.get_guess("shared_rows") is None


def test_a_guess_stands_until_the_learner_asks_again():
    view = predict("click_off_the_left")
    wrong, *_others, right = parts(view, Button)
    wrong.click()
    right.click()
    tomorrow = predict("click_off_the_left")
    assert "You said: Python stops with an error" in shown(tomorrow)
    assert saved(tomorrow)[1]["gomoku_prediction"]["guess"] == 0
    press(tomorrow, "Ask me again")
    assert "You said" not in shown(predict("click_off_the_left"))


@pytest.mark.parametrize("stored", [9, "x", [1, 2], {}])
def test_a_stored_guess_that_does_not_fit_is_asked_again(stored):
    learner_folder.set_guess("click_off_the_left", stored)
    assert len(parts(predict("click_off_the_left"), Button)) == 4


def test_chinese():
    set_language("zh")
    assert "猜一猜" in shown(predict("shared_rows"))


def test_a_guess_in_place_of_the_name_is_explained():
    with pytest.raises(GomokuError, match="your guess goes in the box"):
        predict(4)
