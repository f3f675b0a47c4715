"""Exercises in which the learner writes test cases, and we supply the bugs."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.exercise import Exercise, Function, Mistake, Observation
from gomoku_lesson.exercises.feedback.evidence import Fact, brief
from gomoku_lesson.language import _

WRONG_TEST = Mistake(
    "wrong_test",
    "A right function must pass every test, and one of yours fails it.",
)
BUG_MISSED = Mistake(
    "bug_missed",
    "Your tests are right, but a buggy version passes them all. Add a test for it.",
)
_MOST_TESTS = 200


@dataclass
class _Report:
    """Two lists of tests are equally good if they have the same mistake, or none."""

    mistake: Mistake | None
    facts: list[Fact] = field(compare=False)


def bug(text: str) -> Mistake:
    """What a buggy version does wrong. Give it that version, as for any mistake."""
    return Mistake("", text)


def tests_for(
    exercise_id: str,
    tested: Exercise,
    bugs: Sequence[Mistake],
    hints: Sequence[str],
) -> Exercise:
    """The answer returns a list of tests. Each is the arguments, then the result.

    `tested` is the exercise whose worked answer the bugs are edits of.
    """
    return Exercise(
        exercise_id,
        cases=lambda: [()],
        read=lambda tests: readers.items(tests)[:_MOST_TESTS],
        probe=lambda tests, _answer: _try_tests(tests, tested, bugs),
        detect=lambda trials: [t.got.value.mistake for t in trials if t.got.value],
        report=_facts,
        mistakes=[WRONG_TEST, BUG_MISSED],
        hints=hints,
    )


def _facts(seen: Observation) -> list[Fact]:
    return list(seen.value.facts)


def _try_tests(tests: list[Any], tested: Exercise, bugs: Sequence[Mistake]) -> _Report:
    for number, test in enumerate(tests, start=1):
        if fault := _fault_in(test, tested):
            return _Report(
                WRONG_TEST, [(_("Test {number}").format(number=number), fault)]
            )
    facts, mistake = [], None
    for bug in bugs:
        buggy = tested.function_with(bug.versions[0])
        failing = (
            n for n, test in enumerate(tests, 1) if not _passes(buggy, test, tested)
        )
        if number := next(failing, 0):
            label = "✓ " + _("Caught by test {number}").format(number=number)
        else:
            label, mistake = "✗ " + _("Not caught"), BUG_MISSED
        facts.append((label, _(bug.text)))
    return _Report(mistake, facts)


def _fault_in(test: Any, tested: Exercise) -> str:
    """Why the right function does not pass this test, if it does not."""
    names = ", ".join([*tested.parameters, "expected"])
    if not isinstance(test, tuple | list) or len(test) != len(tested.parameters) + 1:
        return _("Each test must have the form ({names}).").format(names=names)
    board = dict(zip(tested.parameters, test, strict=False)).get("board")
    if isinstance(board, list) and board and not isinstance(board[0], list | tuple):
        return _("A board is a list of rows. Even one row needs [[ and ]] around it.")
    if _passes(tested.reference, test, tested):
        return ""
    try:
        right = tested.reference(*copy.deepcopy(test[:-1]))
    except IndexError:
        return _("This test asks about an index that its list or board does not have.")
    except Exception as error:
        message = _("{name} cannot be called with these arguments: {error}")
        return message.format(name=tested.id, error=f"{type(error).__name__}: {error}")
    message = _("You expect {yours}, but the right answer is {right}.")
    return message.format(yours=brief(test[-1]), right=brief(right))


def _passes(function: Function, test: Sequence[Any], tested: Exercise) -> bool:
    try:
        returned = function(*copy.deepcopy(test[:-1]))
        return bool(tested.read(returned) == tested.read(test[-1]))
    except Exception:  # a test that makes a buggy version crash has caught it
        return False
