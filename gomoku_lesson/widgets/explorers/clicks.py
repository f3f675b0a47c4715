"""A board of pixels, worked by the learner's own three functions."""

import html
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from anywidget import AnyWidget
from ipywidgets import HTML
from traitlets import Dict, List

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.points import BLACK, WHITE, color_name, opponent
from gomoku_lesson.figures import Picture, draw_board
from gomoku_lesson.figures.arrays import CELL_PIXELS
from gomoku_lesson.figures.board import as_board
from gomoku_lesson.figures.painting.markings import star_points
from gomoku_lesson.language import _, brief_repr, shortened
from gomoku_lesson.running import Limits, call
from gomoku_lesson.widgets.controls import button
from gomoku_lesson.widgets.explorers.layout import lay_out, part
from gomoku_lesson.widgets.picture_box import PictureBox
from gomoku_lesson.widgets.surface.drawing import bundled, styles

SIDE = 15
_LIMITS = Limits(seconds=5, turns=100_000, megabytes=500)
_MOST_ROWS = 3  # of those that one click changed

Function = Callable[..., Any]


class _Screen(AnyWidget):
    """Draws the stones that it is sent, and reports the pixel of each click."""

    _esm = bundled(Path(__file__).with_name("clicks.js"))
    _css = styles(Path(__file__).with_name("explorer.css"))

    grid = Dict().tag(sync=True)
    stones = List[list[int]]().tag(sync=True)  # of [row, col, color]
    clicked = List[int]().tag(sync=True)  # [x, y], or [] before the first click


class _Failed(Exception):
    """One of the learner's functions went wrong, so the click goes no further."""


def explore_clicks(
    make_board: Function, click_to_point: Function, place_stone: Function
) -> PictureBox:
    """Play on a board that runs on these functions, and see each call that it makes."""
    functions = {
        "make_board": make_board,
        "click_to_point": click_to_point,
        "place_stone": place_stone,
    }
    for name, function in functions.items():
        if not callable(function):
            message = _(
                "explore_clicks needs the function {name} itself, with no brackets "
                "after its name, not {thing}."
            )
            raise GomokuError(message.format(name=name, thing=brief_repr(function)))
    board = _ClickedBoard(functions)
    controls = [part("buttons", button(_("New board"), board.start))]
    box = lay_out(board.screen, controls, board.caption, board.picture)
    box.add_class("explorer-with-calls")
    return box


class _ClickedBoard:
    def __init__(self, functions: dict[str, Function]) -> None:
        self._functions = functions
        label = _(
            "A board of pixels. The arrow keys move 30 pixels, or 1 with Shift. "
            "Enter clicks."
        )
        stars = star_points((SIDE, SIDE))
        grid = {"side": SIDE, "step": CELL_PIXELS, "stars": stars, "label": label}
        self.screen, self.caption = _Screen(grid=grid), HTML()
        self.screen.on_msg(lambda screen, pixel, buffers: self.click(**pixel))
        self.start()

    def start(self) -> None:
        self._board: Any = None  # the learner's own list
        self._cells = np.zeros((SIDE, SIDE), dtype=int)  # what it held when last read
        self._color = BLACK
        self._entries: list[str] = []
        with suppress(_Failed):
            board, _shown = self._call("make_board", (SIDE, SIDE), result="board")
            self._cells, self._board = self._read(board), board
            self._say(_("Click anywhere, even outside the board."))
        self._redraw([])

    def click(self, x: int, y: int) -> None:
        if self._board is None:  # make_board failed, and the screen still says why
            return
        self._entries = []
        with suppress(_Failed):
            point, shown = self._call("click_to_point", (x, y))
            if point is None:
                self._say(_("That is not a point, so place_stone is not called."))
            elif isinstance(point, tuple | list) and len(point) == 2:
                self._place(*point)
            else:
                message = _(
                    "click_to_point should give (row, col) or None, not {thing}."
                )
                self._say(message.format(thing=shown), "problem")
        self._redraw([x, y])

    def picture(self) -> Picture:
        return draw_board(self._cells)

    def _place(self, row: Any, col: Any) -> None:
        with suppress(_Failed):  # it may have changed the board before it failed
            self._call("place_stone", (self._board, row, col, self._color))
        before, self._cells = self._cells, self._read(self._board)
        changed = np.flatnonzero((before != self._cells).any(axis=1)).tolist()
        for number in changed[:_MOST_ROWS]:
            cells = ", ".join(
                str(now) if now == old else f"<mark>{now}</mark>"
                for old, now in zip(before[number], self._cells[number], strict=True)
            )
            self._entries.append(f"<pre>board[{number}] =\n[{cells}]</pre>")
        if len(changed) > 1:
            self._say(_("{count} rows changed!").format(count=len(changed)), "problem")
        if changed:
            self._color = opponent(self._color)
        else:
            self._say(_("The board did not change."))

    def _call(
        self, name: str, arguments: tuple[Any, ...], result: str = ""
    ) -> tuple[Any, str]:
        """Make a call and list it. Returns its value, and that value as text."""
        function = self._functions[name]
        written: list[str] = []

        def action() -> tuple[Any, str]:
            written[:] = [
                "board" if each is self._board else _brief(each) for each in arguments
            ]
            value = function(*arguments)
            return value, result if result and value is not None else _brief(value)

        attempt = call(action, _LIMITS, keep_printed=True)
        outcome = "" if attempt.problem else f" → {attempt.value[1]}"
        text = html.escape(f"{name}({', '.join(written)}){outcome}")
        self._entries.append(f'<pre class="explorer-call">{text}</pre>')
        if getattr(function, "is_stand_in", False):
            self._say(_("The course's {name} stands in for yours.").format(name=name))
        if printed := attempt.printed.rstrip():
            self._say(shortened(printed, 200), "printed")
        if attempt.problem:
            self._say(attempt.problem.describe(), "problem")
            raise _Failed
        value, shown = attempt.value
        return value, shown

    def _read(self, board: Any) -> Any:
        with suppress(GomokuError):
            if isinstance(board, list | np.ndarray):
                cells = as_board(board)
                if cells.shape == (SIDE, SIDE):
                    return cells
        message = _("The board should be 15 lists of 15 numbers, each 0, 1 or 2.")
        self._say(message, "problem")
        raise _Failed

    def _say(self, text: str, tone: str = "note") -> None:
        # MathJax leaves <code> alone, so a learner's dollar signs stay dollar signs.
        self._entries.append(
            f'<code class="explorer-{tone}">{html.escape(text)}</code>'
        )

    def _redraw(self, clicked: list[int]) -> None:
        with self.screen.hold_sync():
            self.screen.clicked = clicked
            self.screen.stones = [
                [row, col, color]
                for color in (BLACK, WHITE)
                for row, col in np.argwhere(self._cells == color).tolist()
            ]
        turn = _("{color} to move.").format(color=color_name(self._color))
        entries = "".join(self._entries)
        self.caption.value = f'<div role="status"><p><b>{turn}</b></p>{entries}</div>'


def _brief(value: Any) -> str:
    return brief_repr(value.item() if isinstance(value, np.generic) else value)
