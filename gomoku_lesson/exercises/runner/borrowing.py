"""Notice an answer that hands its whole job to the course's own function."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from gomoku_lesson.exercises.exercise import Exercise, Trial
from gomoku_lesson.exercises.runner.trials import try_once

# Package functions that do an exercise's job under other names.
_TWINS = {
    "is_win": "judge",
    "name_to_point": "to_point",
    "read_moves": "parse_moves",
    "wins_from_memory": "wins_array empty_wins count_starts count_lines line_points "
    "line_fits lines_from across_lines down_right_lines down_left_lines",
}
_CASES_WATCHED = 8


def borrows(
    exercise: Exercise, answer: Callable[..., Any], trials: list[Trial]
) -> bool:
    """Watch it on a few cases, as an import can give a function any name."""
    job, caught = (exercise.id, *_TWINS.get(exercise.id, "").split()), []

    def watch(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and _name_of(frame) in job and frame.f_back:
            caller = frame.f_back
            is_direct = caller.f_code is watched.__code__ or not _is_ours(caller)
            caught.append(_is_ours(frame) and is_direct)

    def watched(*arguments: Any) -> Any:
        usual_profiler = sys.getprofile()
        sys.setprofile(watch)
        try:
            return answer(*arguments)
        finally:
            sys.setprofile(usual_profiler)

    # A yes is what takes the work, so an answer may borrow only for those.
    telling = sorted(trials, key=lambda t: (t.passed, t.expected.value is False))
    for trial in telling[:_CASES_WATCHED]:
        try_once(exercise, watched, trial.case, trial.arrays)
    return any(caught)


def _name_of(frame: FrameType) -> str:
    """The name of the function that is starting. For my.name, that is the name."""
    if frame.f_code.co_name == "__call__" and _is_ours(frame):
        return getattr(frame.f_locals.get("self"), "__name__", "")
    return frame.f_code.co_name


def _is_ours(frame: FrameType) -> bool:
    """The learner's program counts too, as the course's stand-ins are kept there."""
    module = str(frame.f_globals.get("__name__"))
    return module.partition(".")[0] in ("gomoku_lesson", "my_gomoku")
