"""The window in which the learner's own game runs in a notebook.

my_gomoku.py has two more windows with the same three methods, and so has the check.
"""

from collections.abc import Callable, Iterable
from functools import partial

from ipywidgets import HTML, Button, ButtonStyle, GridBox, HBox, Label, Layout, VBox

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, board_shape
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.figures import draw_board
from gomoku_lesson.figures.painting.style import GRID, WOOD
from gomoku_lesson.language import _
from gomoku_lesson.panels import WRONG, code_block, panel, paragraph
from gomoku_lesson.running import Limits, call
from gomoku_lesson.widgets.controls import button
from gomoku_lesson.widgets.picture_box import PictureBox, Still

_LIMITS = Limits(seconds=10, megabytes=300)
_COLORS = {"X": BLACK, "O": WHITE, ".": EMPTY}
_STYLE = f"""<style>
.game-window {{ flex-flow: row wrap; gap: 16px }}
.game-window > .widget-vbox {{ flex: 1 1 200px }}
.game-window .widget-label {{ font-size: 24px; height: auto; white-space: normal }}
.game-grid {{ background: {WOOD}; padding: 6px; align-self: start }}
.game-grid .jupyter-button {{
  width: auto; height: auto; aspect-ratio: 1; margin: 0; padding: 0; color: #000;
  background: var(--stone, none),
    linear-gradient({GRID} 0 0) center / 100% 1px no-repeat,
    linear-gradient({GRID} 0 0) center / 1px 100% no-repeat;
}}
.game-grid .jupyter-button.game-cell-0 {{ color: transparent }}
.game-grid .jupyter-button.game-cell-1 {{ color: #fff }}
.game-cell-1 {{ --stone: radial-gradient(closest-side, #333, #111 86%, #0000 92%) }}
.game-cell-2 {{
  --stone: radial-gradient(closest-side, #fff, #eee 80%, #555 87%, #0000 92%)
}}
</style>"""


class GameWindow(PictureBox):
    """A grid of buttons, named buttons and a status. It shows its callbacks' errors."""

    def __init__(self) -> None:
        self.grid = GridBox().add_class("game-grid")
        self.status, self.buttons, self.notes = Label(), VBox(), HTML()
        self._cols = 1
        beside = VBox([self.status, self.buttons, self.notes])
        body = HBox([self.grid, beside]).add_class("game-window")
        super().__init__([body, HTML(_STYLE, layout={"display": "none"})], self._draw)

    def add_grid(self, rows: int, cols: int, click: Callable[[int], object]) -> None:
        """Make the board. A click calls `click` with that button's number."""
        rows, self._cols = board_shape((rows, cols))
        _require_function(click)
        # Each layout or style is a widget too, so the buttons share theirs.
        shared = {"layout": Layout(), "style": ButtonStyle()}
        cells = [Button(**shared) for _index in range(rows * cols)]
        for index, cell in enumerate(cells):
            cell.on_click(lambda _cell, n=index: self._run(partial(click, n)))
        side = min(44, 460 // rows)
        self.grid.layout.grid_template_columns = f"repeat({cols}, minmax(0, {side}px))"
        self.grid.children = cells

    def add_button(self, name: str, press: Callable[[], object]) -> None:
        """Make a button that calls `press`, with no arguments."""
        _require_function(press)
        self.buttons.children += (button(str(name), partial(self._run, press)),)

    def show(self, labels: Iterable[object], status: str) -> None:
        """Show "X" as a black stone, "O" as a white one, and "." as an empty point."""
        cells, texts = self.grid.children, list(map(str, labels))
        if not cells:
            raise GomokuError(_("Call window.add_grid before window.show."))
        if len(texts) != len(cells):
            message = _(
                "window.show needs one list of {count} labels, then the status."
            )
            raise GomokuError(message.format(count=len(cells)))
        for cell, text in zip(cells, texts, strict=True):
            classes = [f"game-cell-{_COLORS[text]}"] if text in _COLORS else []
            with cell.hold_sync():
                cell.description, cell._dom_classes = text, classes
        self.status.value = str(status)

    def _run(self, callback: Callable[[], object]) -> None:
        # Jupyter would send an error, and anything printed, to a log that is not open.
        attempt = call(callback, _LIMITS, keep_printed=True)
        notes = code_block(attempt.printed) if attempt.printed else ""
        if attempt.problem:
            error = "".join(map(paragraph, attempt.problem.describe().splitlines()))
            notes += panel(_("Your callback has an error."), error, WRONG)
        self.notes.value = notes

    def _draw(self) -> Still:
        cells = [_COLORS.get(cell.description, EMPTY) for cell in self.grid.children]
        rows = [cells[at : at + self._cols] for at in range(0, len(cells), self._cols)]
        return draw_board(rows or [[EMPTY]], title=self.status.value)


def _require_function(callback: object) -> None:
    if not callable(callback):
        message = _("Give the window a function: its name, with no brackets after it.")
        raise GomokuError(message)
