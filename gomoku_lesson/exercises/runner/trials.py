"""Try a function on an exercise's cases, and record what it does."""

import copy
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from inspect import isroutine, signature
from math import inf
from traceback import walk_tb
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.exercise import (
    Case,
    Exercise,
    Observation,
    RandomCase,
    Trial,
    could_be_array,
    size_of,
)
from gomoku_lesson.exercises.mistakes import INTERRUPTIONS
from gomoku_lesson.exercises.readers import Unreadable, plain
from gomoku_lesson.language import _
from gomoku_lesson.running import Limits, Problem, call
from gomoku_lesson.running.yes_or_no import is_wrong_type

# What one call may use. A bigger board gets more, as a clumsy answer is still right.
TURNS, TURNS_PER_POINT = 4_000, 300
SECONDS, SECONDS_PER_POINT = 1.5, 0.01
MEGABYTES = 300
TOTAL_SECONDS = 10.0
RANDOM_SECONDS = 0.5  # after this, no more random cases are begun
_PATIENCE = 3  # the wall clock may run this many times longer than the processor's
_HEAVY_STEPS = 40_000  # once its calls have ended after so many, it runs at full speed
_is_checking = ContextVar("is_checking", default=False)


def try_answer(exercise: Exercise, answer: Callable[..., Any]) -> list[Trial]:
    """The trials, smallest first, given lists or arrays: whichever suits the answer."""
    cases = cases_with_answers(exercise)
    trials = _run(exercise, answer, cases, arrays=False)
    failed = [trial for trial in trials if not trial.agrees]
    if not failed or not exercise.array_arguments or was_stopped(trials):
        return trials
    sample = [(trial.case, trial.expected) for trial in failed[:3]]
    retried = _run(exercise, answer, sample, arrays=True)
    is_alike = all(a.got.same_as(b.got) for a, b in zip(failed, retried, strict=False))
    if is_alike and not is_constant(trials):
        return trials
    with_arrays = _run(exercise, answer, cases, arrays=True)
    # Plain Python can do better on arrays by chance, as their copy() is deep.
    is_plain = not _meets(trials, "Error") and not _may_use_numpy(answer)
    if is_plain and (not is_constant(trials) or any(t.got.altered for t in trials)):
        return trials
    # And numpy's errors would puzzle someone who has written for lists.
    if _meets(with_arrays, "ValueError") and not _meets(trials, "not tuple"):
        return trials
    if _meets(with_arrays, "Error") and not _meets(trials, "Error"):
        return trials
    return min(trials, with_arrays, key=_badness)


def can_be_called(exercise: Exercise, answer: Any) -> bool:
    """Is it a function that takes the exercise's arguments?"""
    if not callable(answer):
        return False
    try:
        signature(answer, follow_wrapped=False).bind(*exercise.parameters)
    except ValueError:
        return True  # some built-in functions have no signature
    except TypeError:
        return False
    return True


def try_once(
    exercise: Exercise, answer: Callable[..., Any], case: Case, arrays: bool
) -> Trial:
    got = try_case(exercise, answer, case, arrays, _limits_for(case))
    return Trial(case, try_trusted(exercise, exercise.reference, case), got, arrays)


def try_trusted(
    exercise: Exercise, function: Callable[..., Any], case: Case
) -> Observation:
    """What one of the course's own functions does, right or wrong. It has no limits."""
    seen = Observation()
    arguments = {name: _fresh(name, value, False) for name, value in case.items()}
    try:
        _observe(exercise, function, arguments, seen)
    except Exception as error:  # a wrong version may fail in any way
        seen.problem = Problem(type(error).__name__)
    return seen


def is_constant(trials: list[Trial]) -> bool:
    first = trials[0].got
    return not first.problem and all(trial.got.same_as(first) for trial in trials)


def was_stopped(trials: list[Trial]) -> bool:
    problem = trials[-1].got.problem
    return problem is not None and problem.kind in INTERRUPTIONS


@cache
def cases_with_answers(exercise: Exercise) -> list[tuple[Case, Observation]]:
    return [
        (case, try_trusted(exercise, exercise.reference, case))
        for case in exercise.smallest_first
    ]


def _may_use_numpy(answer: Any) -> bool:
    """Is numpy, or a helper that might use it, among the names in the answer?"""
    if not isinstance(answer, FunctionType) or answer.__closure__:
        return True
    codes = [answer.__code__]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    names = {name for code in codes for name in code.co_names} - {answer.__name__}
    values = [answer.__globals__.get(name) for name in names]
    return "numpy" in names or any(v is np or isroutine(v) for v in values)


def _meets(trials: list[Trial], error: str) -> bool:
    return any(t.got.problem and error in t.got.problem.text for t in trials)


def _badness(trials: list[Trial]) -> tuple[int, bool, int]:
    """An answer for arrays trips over lists, or finds nothing in them (and back)."""
    type_errors = sum(is_wrong_type(trial.got.problem) for trial in trials)
    return type_errors, is_constant(trials), sum(not trial.agrees for trial in trials)


def _run(
    exercise: Exercise,
    answer: Callable[..., Any],
    cases: list[tuple[Case, Observation]],
    arrays: bool,
) -> list[Trial]:
    if _is_checking.get():
        raise GomokuError(_("Call check after your function, not inside it."))
    trials: list[Trial] = []
    began, processor_began, steps = time.monotonic(), time.process_time(), 0
    for case, expected in cases:
        if isinstance(case, RandomCase):
            # Chance is for finding what the chosen cases miss, while there is time.
            chosen = (t for t in trials if not isinstance(t.case, RandomCase))
            is_slow = time.process_time() - processor_began > RANDOM_SECONDS
            if is_slow or not all(trial.agrees for trial in chosen):
                break
        limits = _limits_for(case)
        limits = replace(limits, turns=inf) if steps > _HEAVY_STEPS else limits
        got = try_case(exercise, answer, case, arrays, limits)
        steps += got.steps
        trials.append(Trial(case, expected, got, arrays))
        waited = (time.monotonic() - began) / _PATIENCE
        is_late = max(waited, time.process_time() - processor_began) > TOTAL_SECONDS
        if is_late and len(trials) < len(cases) and not was_stopped(trials):
            got.problem = Problem("slow")
        if was_stopped(trials):
            break
    return trials


def _limits_for(case: Case) -> Limits:
    points = size_of(case)[0]
    seconds = SECONDS + SECONDS_PER_POINT * points
    turns = TURNS + TURNS_PER_POINT * points
    return Limits(seconds * _PATIENCE, seconds, MEGABYTES, turns)


def try_case(
    exercise: Exercise,
    answer: Callable[..., Any],
    case: Case,
    arrays: bool,
    limits: Limits,
) -> Observation:
    arguments = {name: _fresh(name, value, arrays) for name, value in case.items()}
    seen = Observation()

    def action() -> None:
        try:
            _observe(exercise, answer, arguments, seen)
        except TypeError as error:
            *_outer, (frame, _line) = walk_tb(error.__traceback__)
            seen.failed_in = frame.f_code.co_qualname.partition(".")[0]
            raise
        for name in case:
            if name not in exercise.changes and _differs(arguments[name], case[name]):
                seen.altered[name] = _state(arguments[name])

    token = _is_checking.set(True)
    try:
        attempt = call(action, limits, keep_printed=True)
    finally:
        _is_checking.reset(token)
    seen.problem, seen.printed = attempt.problem, attempt.printed
    seen.steps = attempt.steps
    return seen


def _observe(
    exercise: Exercise, function: Callable[..., Any], arguments: Case, seen: Observation
) -> None:
    began = time.process_time()
    seen.returned = function(*arguments.values())
    seen.after = {name: _state(arguments[name]) for name in exercise.changes}
    try:
        value = exercise.read(seen.returned)
        if exercise.probe:
            value = exercise.probe(value, function, *arguments.values())
        seen.value = value
    except Unreadable:
        seen.unreadable = True
    seen.seconds = time.process_time() - began


def _differs(now: Any, before: Any) -> bool:
    with suppress(ValueError):  # an array has been put inside the list
        if isinstance(now, list):
            return bool(now != before)
    return bool(_state(now) != (before if isinstance(before, list) else _state(before)))


def _state(argument: Any) -> Any:
    """What to compare, to see whether an argument has changed."""
    return argument.moves if isinstance(argument, Game) else plain(argument)


def fresh_arguments(trial: Trial) -> Case:
    """Copies of the trial's arguments, in the form in which they were given."""
    return {key: _fresh(key, value, trial.arrays) for key, value in trial.case.items()}


def _fresh(name: str, value: Any, arrays: bool) -> Any:
    """A copy of an argument that the answer can spoil without harm."""
    if name == "state":
        return {key: _fresh(key, item, arrays) for key, item in value.items()}
    if arrays and could_be_array(name, value):
        return np.array(value)
    if name == "wins":
        return [list(map(list, row)) for row in value]
    return list(map(list, value)) if name == "board" else copy.deepcopy(value)
