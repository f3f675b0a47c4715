"""How a board is handed over and a yes or no is read, for checks and referees alike."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from gomoku_lesson.language import brief_repr
from gomoku_lesson.running.calls import Attempt, call
from gomoku_lesson.running.monitor import Limits
from gomoku_lesson.running.problems import WORDS, Problem


class Unreadable(Exception):
    """The value is not the kind of thing that was asked for."""


@dataclass(frozen=True)
class Answer:
    is_yes: bool | None  # None if it is neither, and then `returned` shows it
    changed_the_board: bool
    returned: str = ""


def truth(value: Any) -> bool:
    """Yes or no, as `if` would take it, but not what would always mean yes."""
    if (
        value is Ellipsis
        or callable(value)
        or isinstance(value, str | Iterator)  # even "False" is a yes
        or (isinstance(value, np.ndarray) and value.size != 1)
    ):
        raise Unreadable
    return bool(value)


def is_wrong_type(problem: Problem | None) -> bool:
    """Might it have been written for lists and given arrays, or the reverse?"""
    # Indexing a number is a TypeError in Python, but an IndexError in numpy.
    return problem is not None and (
        problem.kind in ("TypeError", "AttributeError") or "scalar" in problem.text
    )


def ask_yes_or_no(
    question: Callable[[Any], Any], board: list[list[int]], due: bool, limits: Limits
) -> Attempt:
    """Ask about a copy of the board as lists. If the answer is not `due`, try an array.

    The attempt's value is an `Answer`.
    """

    def answer(form: Callable[[Any], Any]) -> Answer:
        copy = form([list(row) for row in board])
        returned = question(copy)
        is_changed = repr(copy if form is list else copy.tolist()) != repr(board)
        try:
            return Answer(truth(returned), is_changed)
        except Unreadable:
            return Answer(None, is_changed, brief_repr(returned))

    def is_due(attempt: Attempt) -> bool:
        return attempt.problem is None and attempt.value.is_yes is due

    lists = call(partial(answer, list), limits)
    if is_due(lists) or (lists.problem and lists.problem.kind in WORDS):
        return lists
    array = call(partial(answer, np.array), limits, keep_printed=True)
    suits = is_due(array) or (
        is_wrong_type(lists.problem) and not is_wrong_type(array.problem)
    )
    return array if suits else lists
