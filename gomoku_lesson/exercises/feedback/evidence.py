"""Put one failed trial into words: the call, what was expected, and what came back."""

import re
import reprlib
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.exercise import Exercise, Observation, Sketch, Trial
from gomoku_lesson.exercises.feedback.sketches import drawable, given_board
from gomoku_lesson.language import _
from gomoku_lesson.running import Problem
from gomoku_lesson.running.plain import plain

Fact = tuple[str, str]  # a label and its text
_LONGEST_TEXT = 240
_LINES_PRINTED = 4
_COLOR_NAMES = {str(EMPTY): "EMPTY", str(BLACK): "BLACK", str(WHITE): "WHITE"}
_DRAWN_ARGUMENTS = ("board", "wins", "game", "scores", "on_point", "window")


class _Brief(reprlib.Repr):
    """Short reprs in which numpy's values look like Python's."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = 12
        self.maxstring = self.maxother = 60
        self.maxlevel = 4

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, np.ndarray) and x.size > 10_000:
            return f"array(shape={x.shape})"
        if type(x).__module__ == "numpy":
            x = plain(x)
        if type(x).__module__ != "builtins" or callable(x):
            # Its repr may be the learner's code, and nothing is watching that now.
            return f"<{type(x).__name__}>"
        return super().repr1(x, level)


def brief(value: Any) -> str:
    try:
        return _shorten(_Brief().repr(value))
    except ValueError:  # an int with too many digits to print
        return f"<{type(value).__name__}>"


def named_color(value: Any) -> str:
    text = brief(value)
    return _COLOR_NAMES.get(text, text)


def facts(exercise: Exercise, trial: Trial) -> list[Fact]:
    got = trial.got
    arguments = ", ".join(_argument(*item) for item in trial.case.items())
    found = [(_("Case"), f"{exercise.id}({arguments})")]
    # A list of tests has no one right value, and ours would be the whole answer.
    if exercise.read is not readers.anything and not exercise.report:
        found.append((_("Expected"), _describe(exercise, trial.expected)))
        if not got.problem:
            found.append((_("Yours"), _describe(exercise, got)))
    if trial.arrays:
        names = ", ".join(exercise.array_arguments)
        found.insert(1, (_("Given as numpy arrays"), names))
    if got.problem:
        if got.problem.text and got.problem.kind != "SystemExit":
            found.append((_("Error"), _shorten(got.problem.text)))
        found += place(got.problem)
    else:
        found += _lines_that_differ(exercise, trial)
        found += _changes(trial.expected.after, got.after)
        found += _changes({name: trial.case[name] for name in got.altered}, got.altered)
    if printed := got.printed.strip().splitlines():
        more = ["..."] * (len(printed) > _LINES_PRINTED)
        shown = "\n".join(printed[:_LINES_PRINTED] + more)
        found.append((_("Printed"), _shorten(shown)))
    return found


def place(problem: Problem) -> list[Fact]:
    if problem.line_number is None:
        return []
    caller = place(problem.caller) if problem.caller else []
    return [*caller, (problem.place, _shorten(problem.line))]


def with_pointers(pointers: list[Fact], facts: list[Fact]) -> list[Fact]:
    """What points at the cause goes first, unless the error shows that line already."""
    if len(pointers) > 1:  # each belongs to one of the mistakes, in their order
        return pointers + facts
    shown = [text for label, text in facts if label not in (_("Expected"), _("Yours"))]
    return [each for each in pointers if each[1] not in shown] + facts


def sketches(exercise: Exercise, trial: Trial) -> list[Sketch]:
    drawn = (exercise.sketch or given_board)(trial)
    if "board" in trial.got.altered:
        left = drawable(trial.got.altered["board"])
        drawn.append(Sketch(left, _("After your function")))
    return [sketch for sketch in drawn if sketch.board]


def _argument(name: str, value: Any) -> str:
    is_long_list = name in ("moves", "lines") and len(repr(value)) > 40
    if name in _DRAWN_ARGUMENTS or is_long_list:
        return name
    if name == "state":
        shown = {key: _value(key, item) for key, item in value.items()}
        items = (f'"{key}": {x}' for key, x in (shown | {"board": "board"}).items())
        return f"state={{{', '.join(items)}}}"
    return f"{name.removesuffix('_')}={_value(name, value)}"


def _value(name: str, value: Any) -> str:
    return named_color(value) if name in ("color", "turn", "winner") else brief(value)


def _describe(exercise: Exercise, seen: Observation) -> str:
    if exercise.describe and not seen.unreadable:
        return _shorten(exercise.describe(seen))
    is_used_up = hasattr(seen.returned, "__next__") and not seen.unreadable
    return brief(seen.value if is_used_up else seen.returned)


def _lines_that_differ(exercise: Exercise, trial: Trial) -> list[Fact]:
    """Where both results read the same, spell out what the pictures show."""
    is_alike = _describe(exercise, trial.expected) == _describe(exercise, trial.got)
    if not is_alike or trial.got.value == trial.expected.value:
        return []
    drawn = [each for each in sketches(exercise, trial) if each.lines or each.crosses]
    return [(x.caption, brief(list(x.crosses or x.lines[0]))) for x in drawn]


def _changes(expected: dict[str, Any], got: dict[str, Any]) -> list[Fact]:
    """The arguments that were left wrong. Of a large one, its first wrong item."""
    if "state" in expected:
        return _changes(expected["state"], got["state"])
    should_be, it_is = _("{name} should be"), _("{name} is")
    found = []
    for name, right in expected.items():
        if right == (yours := got.get(name)) or isinstance(right, Game):
            continue
        if name in _DRAWN_ARGUMENTS:
            name, right, yours = _first_difference(name, right, yours)
        for label, each in ((should_be, right), (it_is, yours)):
            found.append(
                (label.format(name=name.removesuffix("_")), _value(name, each))
            )
    return found


def _first_difference(name: str, right: Any, yours: Any) -> tuple[str, Any, Any]:
    if isinstance(right, list) and isinstance(yours, list) and len(right) == len(yours):
        at = next(n for n in range(len(right)) if right[n] != yours[n])
        return _first_difference(f"{name}[{at}]", right[at], yours[at])
    return name, right, yours


def _shorten(text: str) -> str:
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)  # an address differs on every run
    text = text.encode("utf-8", "replace").decode("utf-8")
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + " ..."
