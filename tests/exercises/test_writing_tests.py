"""An exercise whose answer is a list of tests."""

from dataclasses import replace

import pytest

from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.exercises.exercise import Mistake
from gomoku_lesson.exercises.writing_tests import tests_for as exercise_for
from gomoku_lesson.lessons.catalogue import EXERCISES

GOOD = [(6, 4, 3), (3, 5, 0)]
BUGS = [
    Mistake("five", "Takes 5.").written_as(lambda length, _: max(0, length - 4)),
    Mistake("negative", "Goes below 0.").written_as(lambda n, k: n - k + 1),
]
EXERCISE = replace(
    exercise_for("starts_tests", EXERCISES["count_starts"], BUGS, hints=[]),
    answer=lambda: lambda: GOOD,
)


def test_tests_that_catch_every_bug_pass_and_are_told_which_caught_it():
    result = verdict(EXERCISE, lambda: [(15, 5, 11), *GOOD])
    assert result.passed
    assert result.facts == [
        ("✓ Caught by test 2", "Takes 5."),
        ("✓ Caught by test 3", "Goes below 0."),
    ]


def test_a_bug_that_slips_through_is_shown():
    result = verdict(EXERCISE, lambda: GOOD[:1])
    assert result.mistakes == ("bug_missed",)
    assert result.facts[1] == ("✗ Not caught", "Goes below 0.")


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ((15, 5, 10), "You expect 10, but the right answer is 11."),
        ((15, 5), "(length, connect, expected)"),
        (("15", 5, 11), "cannot be called with these arguments: TypeError"),
    ],
)
def test_a_wrong_test_is_named_by_its_number(test, said):
    result = verdict(EXERCISE, lambda: [*GOOD, test])
    assert result.mistakes == ("wrong_test",)
    assert result.facts[0][0] == "Test 3"
    assert said in result.facts[0][1]


def test_the_untouched_starter_shows_the_bugs_and_is_no_attempt():
    exercise = EXERCISES["is_win_tests"]
    result = verdict(exercise, exercise.starter)
    assert (result.passed, result.attempted, result.mistakes) == (False, False, ())
    assert [label for label, _bug in result.facts] == ["✗ Not caught"] * 6


def test_a_board_of_one_row_needs_both_pairs_of_brackets():
    result = verdict(EXERCISES["is_win_tests"], lambda: [([1, 1], 0, 0, 1, False)])
    assert "list of rows" in result.message


def test_an_error_does_not_show_our_tests():
    result = verdict(
        EXERCISES["is_win_tests"], lambda: [].append([[1]], 0, 0, 1, False)
    )
    assert result.mistake == "pair_not_bracketed"
    assert "Expected" not in dict(result.facts)
