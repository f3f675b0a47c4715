"""How a board is handed over and a yes or no is read, for checks and referees alike."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gomoku_lesson.running.problems import Problem


class Unreadable(Exception):
    """The value is not the kind of thing that was asked for."""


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


def is_misfit(problem: Problem | None) -> bool:
    """Might it have been written for lists and given arrays, or the reverse?"""
    # Indexing a number is a TypeError in Python, but an IndexError in numpy.
    return problem is not None and (
        problem.kind in ("TypeError", "AttributeError") or "scalar" in problem.text
    )
