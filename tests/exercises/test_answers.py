"""Every exercise against the test answers, written apart from its checks."""

from collections import Counter

import pytest

from gomoku_lesson import check, my
from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.lessons.catalogue import EXERCISES
from tests.exercises.answer_bank import answers


def each(kind, quick_share=1):
    """One in `quick_share` is in the usual run, and the rest are marked slow."""
    marked = [
        pytest.param(answer, marks=pytest.mark.slow if place % quick_share else ())
        for place, answer in enumerate(answers(kind))
    ]
    return pytest.mark.parametrize(
        "answer", marked, ids=lambda a: f"{a.exercise} {a.label}"
    )


@each("right")
def test_a_right_answer_passes(answer):
    result = check(answer.exercise, answer.function())
    assert result.passed, result
    assert result.attempted
    assert result.mistake is None


@each("wrong", quick_share=5)
def test_a_wrong_answer_gets_its_mistakes_and_no_others(answer):
    result = check(answer.exercise, answer.function())
    assert not result.passed
    assert set(result.mistakes) == answer.mistakes, result
    assert result.exercise in repr(result)


@each("starter")
def test_an_untouched_starter_is_not_an_attempt(answer):
    result = check(answer.exercise, answer.function())
    assert not result.passed
    assert not result.attempted
    is_find_the_bug = "..." not in answer.source
    assert bool(result.mistake) == is_find_the_bug
    assert bool(result.facts and result.facts[0][0] == "Case") == is_find_the_bug


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("body", ["...", "pass", "raise NotImplementedError"])
def test_an_empty_function_is_not_an_attempt(name, body):
    names = {}
    exec(f"def f({', '.join(EXERCISES[name].parameters)}):\n 'Doc.'\n {body}", names)
    result = check(name, names["f"])
    assert (result.passed, result.attempted, result.mistake) == (False, False, None)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_cases_tell_every_version_of_a_mistake_apart(name):
    exercise = EXERCISES[name]
    for mistake in exercise.mistakes:
        for version in mistake.versions:
            result = check(name, exercise.function_with(version))
            assert result.mistakes == (mistake.id,), version
    assert check(name, exercise.reference).passed


@pytest.mark.parametrize("name", EXERCISES)
def test_the_bank_covers_the_exercise(name):
    assert sum(answer.exercise == name for answer in answers("right")) >= 3
    wrong = [answer for answer in answers("wrong") if answer.exercise == name]
    spellings = Counter(mistake for answer in wrong for mistake in answer.mistakes)
    known = {mistake.id for mistake in EXERCISES[name].mistakes}
    # These are judged by the same code as wins_array.
    if name in ("across_wins", "down_wins", "wins_from_memory"):
        known &= {"count_never_raised", "count_in_wrong_loop"}
    assert {mistake for mistake in known if spellings[mistake] < 2} == set()


def test_the_wins_array_from_memory_may_use_no_earlier_piece():
    exercise = EXERCISES["wins_from_memory"]
    own = [a.function() for a in answers("right") if a.exercise == exercise.id]

    def whole(rows, cols, connect):
        return my.wins_array(rows, cols, connect)

    def part(rows, cols, connect):
        my.empty_wins(rows, cols, 1)
        return own[0](rows, cols, connect)

    for answer in (whole, part):
        assert verdict(exercise, answer, own_work=True).mistakes == ("borrowed",)
    assert all(verdict(exercise, answer, own_work=True).passed for answer in own)
