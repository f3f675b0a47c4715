"""Put a passed answer to work, whether it was written for lists or for arrays."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from gomoku_lesson.exercises.exercise import ARRAY_ARGUMENTS, Exercise
from gomoku_lesson.exercises.readers import Unreadable, plain
from gomoku_lesson.exercises.runner.trials import try_answer


def usable(
    exercise: Exercise, answer: Callable[..., Any], arrays: bool | None = None
) -> Callable[..., Any]:
    """The answer as a function that takes either form, and returns what the model does.

    `arrays` is the form that it passed in. None finds that out by trying it.
    """
    if arrays is None:
        arrays = try_answer(exercise, answer)[0].arrays

    @wraps(answer)
    def call(*arguments: Any, **named: Any) -> Any:
        given = dict(zip(exercise.parameters, arguments, strict=False)) | named
        if len(arguments) + len(named) != len(given) or given.keys() != expected:
            return answer(*arguments, **named)  # its own defaults, or its own error
        handed = {n: _in_form(n, given[n], arrays) for n in exercise.parameters}
        returned = answer(*handed.values())
        for name in exercise.changes:
            _copy_back(handed[name], given[name])
        try:
            return (exercise.tidy or exercise.read)(returned)
        except Unreadable:
            return returned

    expected = set(exercise.parameters)
    return call


def _in_form(name: str, value: Any, arrays: bool) -> Any:
    if name == "state":
        return value | {"board": _in_form("board", value["board"], arrays)}
    if arrays and name in ARRAY_ARGUMENTS and isinstance(value, list):
        return np.array(value)
    if isinstance(value, np.ndarray) and not (arrays and name in ARRAY_ARGUMENTS):
        value = value.tolist()
    return _with_tuples(value) if name in ("moves", "lines") else value


def _with_tuples(value: Any) -> Any:
    """Points as tuples, as the cases have them: (0, 1) is not equal to [0, 1]."""
    return [
        item
        if np.isscalar(item)
        else (tuple(item) if np.isscalar(item[0]) else _with_tuples(item))
        for item in value
    ]


def _copy_back(changed: Any, original: Any) -> None:
    if changed is original:
        return
    if isinstance(original, dict):
        _copy_back(changed["board"], original["board"])
        original.update(changed, board=original["board"])
    elif np.ndim(changed) == 2:
        for new_row, row in zip(changed, original, strict=True):
            row[:] = plain(new_row)
    else:
        original[:] = plain(changed)
