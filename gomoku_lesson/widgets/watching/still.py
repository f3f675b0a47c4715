"""What a saved notebook or a slide shows of a recording: its last step."""

import reprlib
from contextlib import suppress
from functools import cached_property
from html import escape
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.figures import draw_board
from gomoku_lesson.figures.board import as_board
from gomoku_lesson.language import _, shortened
from gomoku_lesson.widgets.explorers.own_lines import read_lines
from gomoku_lesson.widgets.watching.recording import (
    DETAIL,
    KIND,
    LINE,
    Recording,
    Replay,
)

_MOST_LINES = 20  # more would hide each other
_MARK = '<span style="background-color:rgba(255,196,0,0.35)">{}</span>'
_CODE = '<pre style="margin:0 0 0.6em;line-height:1.35;white-space:pre-wrap">{}</pre>'


class Still:
    """The code with its line marked, the variables, and a board if there is one."""

    def __init__(self, recording: Recording) -> None:
        self.alt, self._code = recording["note"], ""
        self._board: dict[str, Any] = {}
        if not recording["steps"]:
            return
        replay = Replay(recording)
        number = recording["start"] or len(replay.steps) - 1
        step, function = replay.steps[number], replay.function_at(number)
        written = replay.variables(number)
        if step[KIND] == "return":
            written["return"] = step[DETAIL]
        values: dict[str, Any] = {}
        with suppress(RecursionError, GomokuError):
            values = {name: replay.decode(each, {}) for name, each in written.items()}
        self._code = "\n".join(
            (_MARK if line == step[LINE] else "{}").format(escape(text))
            for line, text in enumerate(function["lines"], start=1)
            if text is not None
        )
        place = _("Line {number}, in {function}")
        lines = [place.format(number=step[LINE], function=function["name"])]
        for name, value in values.items():
            lines.append(f"{name} {'= ' * (name != 'return')}{_brief(value)}")
        self.alt = "\n".join(filter(None, [*lines, self.alt]))
        self._board = next(filter(None, map(_board, reversed(values.values()))), {})

    @cached_property
    def _html(self) -> str:
        picture = ""
        if self._board:
            drawn, _about = draw_board(**self._board, inches=3)._repr_mimebundle_()
            picture = drawn["text/html"]
        words = _CODE.format(self._code) + _CODE.format(escape(self.alt))
        return (
            '<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start">'
            f'<div style="flex:1 1 24em;min-width:0">{words}</div>{picture}</div>'
        )

    def _repr_mimebundle_(self) -> tuple[dict[str, str], dict[str, Any]]:
        return {"text/html": self._html}, {}


def _brief(value: Any) -> str:
    if isinstance(value, Game):
        return f"Game({value.size})"
    with suppress(ValueError):  # Python refuses to write a huge number
        value = value.tolist() if isinstance(value, np.ndarray) else value
        return shortened(reprlib.repr(value), 60)
    return "…"


def _board(value: Any) -> dict[str, Any]:
    """draw_board's arguments for a game, a board or a wins array."""
    if isinstance(value, Game):
        return {"position": value}
    with suppress(GomokuError, ValueError, RecursionError):
        if not isinstance(value, list | np.ndarray):
            return {}
        if np.ndim(value) == 2 and not isinstance(value[0], tuple):
            return {"position": as_board(value)}
        shape, lines = read_lines(value, None)
        return {"position": shape, "lines": lines[-_MOST_LINES:]}
    return {}
