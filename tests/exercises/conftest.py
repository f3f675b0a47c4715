import pytest

from gomoku_lesson.exercises.feedback import behaviour
from gomoku_lesson.exercises.feedback.repairs import search
from gomoku_lesson.exercises.runner import shrinking, trials
from gomoku_lesson.program.choosing import chooser


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """What a check finds must not depend on the speed of the computer that tests it."""
    monkeypatch.setattr(search, "SECONDS", 30)
    monkeypatch.setattr(search, "_CALL_SECONDS", 0.3)
    monkeypatch.setattr(behaviour, "_QUICK_SECONDS", 5)
    monkeypatch.setattr(trials, "RANDOM_SECONDS", 5)
    monkeypatch.setattr(shrinking, "SECONDS", 30)


@pytest.fixture(autouse=True)
def only_the_courses_functions():
    """A right answer of one test must not be the `my` function of the next."""
    chooser.cache_clear()
