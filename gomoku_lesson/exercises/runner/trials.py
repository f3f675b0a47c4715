"""Try a function on an exercise's cases, and record what it does."""

import copy
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.exercises.exercise import (
    ARRAY_ARGUMENTS,
    Case,
    Exercise,
    Observation,
    Trial,
    size_of,
)
from gomoku_lesson.exercises.mistakes import INTERRUPTIONS
from gomoku_lesson.exercises.readers import Unreadable, plain
from gomoku_lesson.exercises.runner.console import Console
from gomoku_lesson.exercises.runner.watchdog import Problem, Watchdog
from gomoku_lesson.language import _

# What one call may use. A bigger board gets more, as a clumsy answer is still right.
STEPS, STEPS_PER_POINT = 100_000, 15_000
SECONDS, SECONDS_PER_POINT = 1.5, 0.01
_THREAD_NAME = "gomoku-lesson check"
_one_at_a_time = threading.Lock()  # there is only one sys.stdout to stand in for


def try_answer(exercise: Exercise, answer: Callable[..., Any]) -> list[Trial]:
    """The trials, smallest first, given lists or arrays: whichever suits the answer."""
    cases = _cases_with_answers(exercise)
    trials = _run(exercise, answer, cases, arrays=False)
    failed = [trial for trial in trials if not trial.agrees]
    takes_lists = any(_could_be_array(*item) for item in cases[0][0].items())
    if not failed or not takes_lists or was_stopped(trials):
        return trials
    sample = [(trial.case, trial.expected) for trial in failed[:3]]
    retried = _run(exercise, answer, sample, arrays=True)
    is_alike = all(a.got.same_as(b.got) for a, b in zip(failed, retried, strict=False))
    if is_alike and not is_constant(trials):
        return trials
    with_arrays = _run(exercise, answer, cases, arrays=True)
    return min(trials, with_arrays, key=_badness)


def try_model(exercise: Exercise, case: Case, settings: dict[str, Any]) -> Observation:
    """What the model does with these settings. It is ours, so nothing watches it."""
    seen = Observation()
    arguments = copy.deepcopy(case) if exercise.changes else case
    try:
        _observe(exercise, partial(exercise.model, **settings), arguments, seen)
    except (IndexError, ValueError, ZeroDivisionError) as error:
        seen.problem = Problem(type(error).__name__)
    return seen


def is_constant(trials: list[Trial]) -> bool:
    first = trials[0].got
    return not first.problem and all(trial.got.same_as(first) for trial in trials)


def was_stopped(trials: list[Trial]) -> bool:
    problem = trials[-1].got.problem
    return problem is not None and problem.kind in INTERRUPTIONS


@cache
def _cases_with_answers(exercise: Exercise) -> list[tuple[Case, Observation]]:
    return [(case, try_model(exercise, case, {})) for case in exercise.smallest_first]


def _badness(trials: list[Trial]) -> tuple[int, bool, int]:
    """An answer for arrays trips over lists, or finds nothing in them (and back)."""
    problems = [trial.got.problem for trial in trials if trial.got.problem]
    misfits = sum(
        # Indexing a number is a TypeError in Python, but an IndexError in numpy.
        problem.kind in ("TypeError", "AttributeError") or "scalar" in problem.text
        for problem in problems
    )
    return misfits, is_constant(trials), sum(not trial.agrees for trial in trials)


def _run(
    exercise: Exercise,
    answer: Callable[..., Any],
    cases: list[tuple[Case, Observation]],
    arrays: bool,
) -> list[Trial]:
    if threading.current_thread().name == _THREAD_NAME:
        raise GomokuError(_("Call check after your function, not inside it."))
    trials: list[Trial] = []

    def work() -> None:
        for case, expected in cases:
            got = _try_case(exercise, answer, case, arrays, watchdog)
            got.printed = console.take()
            trials.append(Trial(case, expected, got, arrays))
            if was_stopped(trials):
                break

    watchdog = Watchdog()
    worker = threading.Thread(target=work, name=_THREAD_NAME, daemon=True)
    console = Console(worker, watchdog)
    with _one_at_a_time, console.installed():
        watchdog.supervise(worker)
    done = list(trials)
    if len(done) == len(cases) or (done and was_stopped(done)):
        return done
    stuck = Observation(problem=Problem(watchdog.reason or "endless"))
    return [*done, Trial(*cases[len(done)], stuck)]


def _try_case(
    exercise: Exercise,
    answer: Callable[..., Any],
    case: Case,
    arrays: bool,
    watchdog: Watchdog,
) -> Observation:
    arguments = {name: _fresh(name, value, arrays) for name, value in case.items()}
    seen = Observation()

    def action() -> None:
        _observe(exercise, answer, arguments, seen)
        for name in case:
            if name not in exercise.changes and _differs(arguments[name], case[name]):
                seen.altered[name] = plain(arguments[name])

    points = size_of(case)[0]
    steps = STEPS + STEPS_PER_POINT * points
    seen.problem = watchdog.call(action, steps, SECONDS + SECONDS_PER_POINT * points)
    return seen


def _observe(
    exercise: Exercise, function: Callable[..., Any], arguments: Case, seen: Observation
) -> None:
    seen.returned = function(*arguments.values())
    seen.after = {name: plain(arguments[name]) for name in exercise.changes}
    try:
        value = exercise.read(seen.returned)
        if exercise.probe:
            value = exercise.probe(value, function, *arguments.values())
        seen.value = value
    except Unreadable:
        seen.unreadable = True


def _differs(now: Any, before: Any) -> bool:
    with suppress(ValueError):  # an array has been put inside the list
        if isinstance(now, list):
            return bool(now != before)
    return bool(plain(now) != plain(before))


def _could_be_array(name: str, value: Any) -> bool:
    return name == "state" or (name in ARRAY_ARGUMENTS and isinstance(value, list))


def _fresh(name: str, value: Any, arrays: bool) -> Any:
    """A copy of an argument that the answer can spoil without harm."""
    if name == "state":
        return {key: _fresh(key, item, arrays) for key, item in value.items()}
    if arrays and _could_be_array(name, value):
        return np.array(value)
    if name == "wins":
        return [list(map(list, row)) for row in value]
    return list(map(list, value)) if name == "board" else copy.deepcopy(value)
