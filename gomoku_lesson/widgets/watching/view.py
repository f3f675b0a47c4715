"""watch(): the widget, and the words that its JavaScript needs."""

import gzip
import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from IPython.display import display
from traitlets import Bytes

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises.feedback.result import Result
from gomoku_lesson.exercises.feedback.watch_button import failures
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.panels import panel, paragraph
from gomoku_lesson.widgets.picture_box import PictureBox
from gomoku_lesson.widgets.surface.drawing import Drawing, bundled, styles
from gomoku_lesson.widgets.watching.failed_case import record_failure
from gomoku_lesson.widgets.watching.recorder import Recorder
from gomoku_lesson.widgets.watching.recording import (
    LINE,
    Recording,
    Replay,
    Step,
    record,
)
from gomoku_lesson.widgets.watching.still import Still


def watch(
    function: Callable[..., Any] | Result, /, *arguments: Any, **named: Any
) -> "Watched":
    """Call the function with these arguments, and step through what it did.

    Given a check that has failed, it opens on the failing case.
    """
    if isinstance(function, Result):
        if function.failure is None:
            raise GomokuError(_("This check has no failing case to watch."))
        return Watched(*record_failure(function.failure))
    if not callable(function):
        message = _(
            "watch needs the function itself and then its arguments, as in "
            "watch(make_board, 3, 4), not {thing}."
        )
        raise GomokuError(message.format(thing=brief_repr(function)))
    attempt, recording = record(Recorder(function), *arguments, **named)
    print(attempt.printed, end="")
    return Watched(attempt.value, recording)


def show_case(key: str) -> None:
    """What a check's "Watch this case" button runs."""
    if key in failures:
        display(Watched(*record_failure(failures[key])))
    else:
        words = _("Run this cell again, then press Watch this case.")
        display({"text/html": panel("", paragraph(words))}, raw=True)


class _Stepper(Drawing):
    _esm = bundled(Path(__file__).with_name("watch.js"))
    _css = styles(Path(__file__).with_name("watch.css"))

    recording = Bytes().tag(sync=True)  # JSON, in gzip


class Watched(PictureBox):
    """`result` is what the function returned, or None if it did not return."""

    def __init__(self, result: Any, recording: Recording) -> None:
        self.result = result
        text = json.dumps(recording, separators=(",", ":"), check_circular=False)
        self._packed = gzip.compress(text.encode(), compresslevel=1, mtime=0)
        stepper = _Stepper(_words(), recording=self._packed)
        still = Still(recording)
        super().__init__([stepper], lambda: still)

    @cached_property
    def steps(self) -> list[Step]:
        replay = Replay(json.loads(gzip.decompress(self._packed)))
        return [
            Step(step[LINE], replay.function_at(number)["name"], number, replay)
            for number, step in enumerate(replay.steps)
        ]


def _words() -> dict[str, str]:
    return {
        "label": _(
            "Your code, step by step. Left and Right go by line, Up and Down by turn "
            "of a loop, and Space plays."
        ),
        "next_turn": _("Next turn"),
        "last_turn": _("Previous turn"),
        "restart": _("Start from the beginning"),
        "cause": _("This line may be right. Press Back to see what led to it."),
        "appears": _("The wrong value first appears here."),
        "missing": _("There is no {name}."),
        "jump": _("Click a line to go to the next time that it runs."),
        "stand_in": _("The course's {name} stands in for yours."),
        "call": _("{call} starts."),
        "return": _("{name} returns {value}"),
        "error": _("This line raises {error}."),
        "true": _("The test is True."),
        "false": _("The test is False."),
        "turn": _("Turn {number}."),
        "turn_of": _("Turn {number} of {count}."),
        "done": _("The loop is over."),
        "break": _("break leaves the loop."),
        "continue": _("continue skips the rest of this turn."),
        "is": _("{name} is {value}"),
        "is_now": _("{name} is now {value}"),
        "gains": _("{name} gains {value}"),
        "changed": _("{name} has changed."),
        "unchanged": _("Nothing has changed."),
        "global": _("global"),
        "calls": _("The calls of {name}"),
        "cut": _("cut"),
    }
