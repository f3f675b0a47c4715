"""Make any right answer take lists or arrays, and give back what ours gives.

The work is done by templates/adapters.py, both here and in the learner's file.
"""

import copy
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from gomoku_lesson.exercises.exercise import Exercise, Trial
from gomoku_lesson.exercises.runner.trials import try_once
from gomoku_lesson.language import _
from gomoku_lesson.program.templates import adapters
from gomoku_lesson.source.statements import Statement

Function = Callable[..., Any]
_WINS_SHAPE = [[[bool]]]
_ADAPTER_LINE = re.compile(r"(?m)^ *(\w+) = (course_)?(returning|taking)\(.*, \1\b.*\Z")


def adapted(exercise: Exercise, function: Function, arrays: bool = False) -> Function:
    """The function for use in the kernel. `arrays` is the check's `Result.arrays`."""
    positions, shape = _array_positions(exercise), _shape(exercise)
    # Converting a whole wins array takes longer than the call, so it is done only for
    # a function that turns out to need it.
    takes_wins = "wins" in exercise.parameters and not arrays
    if takes_wins and all(t.passed for t in _sample(exercise, function, arrays=True)):
        positions.remove(exercise.parameters.index("wins"))
    if shape != _WINS_SHAPE or not all(
        trial.passed and _is_plain(trial.got.returned, shape)
        for trial in _sample(exercise, function, arrays=False)
    ):
        function = adapters.returning(shape, function)
    if positions:
        convert = adapters.to_arrays if arrays else adapters.to_lists
        function = adapters.taking(convert, positions, function, _changed(exercise))
    return function


def is_adapter_line(statement: Statement) -> bool:
    return bool(_ADAPTER_LINE.search(statement.text))


def shape_adapter_lines(exercise: Exercise, trials: list[Trial]) -> list[Statement]:
    """What the file needs after a function that gave these answers. Mostly nothing."""
    name, shape = exercise.id, _shape(exercise)
    if all(_is_plain(trial.got.returned, shape) for trial in trials):
        return []
    comment = _("Give the answer in the form that other code expects.")
    return [Statement(f"# {comment}\n{name} = returning({_written(shape)}, {name})")]


def array_adapter_lines(exercise: Exercise) -> list[Statement]:
    """For a function that passed only when it was given numpy arrays."""
    comment = _("This function needs numpy arrays, not lists.")
    return _taking_lines(exercise, "to_arrays", comment)


def list_adapter_lines(exercise: Exercise) -> list[Statement]:
    """For a function that is written for lists, and called by one that uses numpy."""
    comment = _("This function needs lists, not numpy arrays.")
    return _taking_lines(exercise, "to_lists", comment)


def _taking_lines(exercise: Exercise, convert: str, comment: str) -> list[Statement]:
    name, positions = exercise.id, _array_positions(exercise)
    changes = f", changes={_changed(exercise)}" if exercise.changes else ""
    call = f"{name} = taking({convert}, {positions}, {name}{changes})"
    return [Statement(f"# {comment}\n{call}")] if positions else []


def _sample(exercise: Exercise, function: Function, arrays: bool) -> Iterator[Trial]:
    cases = exercise.smallest_first[:5]
    return (try_once(exercise, function, case, arrays) for case in cases)


def _array_positions(exercise: Exercise) -> list[int]:
    return [exercise.parameters.index(name) for name in exercise.array_arguments]


def _changed(exercise: Exercise) -> list[int]:
    return [exercise.parameters.index(name) for name in exercise.changes]


@cache
def _shape(exercise: Exercise) -> Any:
    """The shape of the worked answer's answers, from the first that is not empty."""
    for case in exercise.cases():
        example = adapters.to_lists(exercise.reference(*copy.deepcopy(case)))
        if example is not None and example != []:
            return _shape_of(example)
    return None


def _shape_of(example: Any) -> Any:
    match example:
        case list([first, *_rest]):
            return [_shape_of(first)]
        case str() if example.islower():
            return str.lower
        case bool() | tuple((int(), int())) | str():
            return type(example)
        case int() | float():
            return int
    return None


def _is_plain(value: Any, shape: Any) -> bool:
    # By their text, since 1 == True and 3 == 3.0.
    text = repr(value)
    if shape == _WINS_SHAPE:  # where 0 and 1 will do
        text = text.replace("0", "False").replace("1", "True")
    return shape is None or repr(adapters.plain(value, shape)) == text


def _written(shape: Any) -> str:
    if isinstance(shape, list):
        return f"[{_written(shape[0])}]"
    return str(getattr(shape, "__qualname__", None))
