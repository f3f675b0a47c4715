"""What a saved notebook or a slide shows of a recording: its last step."""

import re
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
    FRAME,
    KIND,
    LINE,
    Recording,
    Replay,
)

_MOST_LINES = 20  # more would hide each other
_MARK = '<span style="background-color:rgba(255,196,0,0.35)">{}</span>'
_CODE = '<pre style="margin:0 0 0.6em;line-height:1.35;white-space:pre-wrap">{}</pre>'


class Still:
    """The code with its line marked, the variables, and a tree or a board."""

    def __init__(self, recording: Recording) -> None:
        self.alt, self._code, self._tree = recording["note"], "", ""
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
        self._tree = _tree(replay, number)
        counts = re.findall(r"(\w+)\[.*\] *\+=", self._code)
        boards = (_board(values[n]) for n in reversed(values) if n not in counts)
        self._board = next(filter(None, boards), {})

    @cached_property
    def _html(self) -> str:
        picture = self._tree and _CODE.format(escape(self._tree))
        if self._board and not picture:
            drawn, _about = draw_board(**self._board, inches=3)._repr_mimebundle_()
            picture = drawn["text/html"]
        words = _CODE.format(self._code) + _CODE.format(escape(self.alt))
        return (
            '<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start">'
            f'<div style="flex:1 1 24em;min-width:0">{words}</div>{picture}</div>'
        )

    def _repr_mimebundle_(self) -> tuple[dict[str, str], dict[str, Any]]:
        return {"text/html": self._html}, {}


def _tree(replay: Replay, last: int) -> str:
    """If the function at that step calls itself: its calls, each under its caller."""
    lines: dict[int, str] = {}
    depths: dict[int, int] = {}
    function = replay.function_at(last)
    for at, step in enumerate(replay.steps[: last + 1]):
        frame = step[FRAME]
        with suppress(RecursionError, GomokuError):
            if step[KIND] == "call" and replay.function_at(at) == function:
                depths[frame] = depths.get(replay.objects[frame].get("caller"), -1) + 1
                if len(lines) < _MOST_LINES:
                    given = (
                        replay.decode(v, {}) for v in replay.variables(at).values()
                    )
                    call = f"{function['name']}({', '.join(map(_brief, given))})"
                    lines[frame] = "│ " * depths[frame] + call
            elif step[KIND] == "return" and frame in lines:
                replay.seek(at)
                lines[frame] += f" → {_brief(replay.decode(step[DETAIL], {}))}"
    more = ["…"] * (len(depths) > len(lines))
    return "\n".join([*lines.values(), *more]) if any(depths.values()) else ""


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
