"""A small position to point at, with no game being played on it."""

from collections.abc import Callable, Sequence
from typing import Any

from ipywidgets import Box

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import EMPTY, Point
from gomoku_lesson.widgets.surface.scene import Note, Switches, grid_of, scene_of
from gomoku_lesson.widgets.surface.widget import Surface


class PointPicker(Box):
    """Calls `on_pick(point)` for each click, tap or Enter, on a stone too."""

    def __init__(
        self,
        game: Game,
        on_pick: Callable[[Point], None],
        labels: str | None = "index",
        rings: Sequence[Point] = (),
    ) -> None:
        self._game, self._switches, self._on_pick = game, Switches(labels), on_pick
        self._surface = Surface(grid=grid_of(game, labels))
        self._surface.on_msg(lambda surface, message, buffers: self._hear(message))
        self.show(rings)
        super().__init__([self._surface], _dom_classes=["gomoku", "gomoku-picker"])

    def show(
        self,
        rings: Sequence[Point] = (),
        lines: Sequence[Sequence[Point]] = (),
        takes_clicks: bool = True,
    ) -> None:
        """Draw these rings and lines in place of the earlier ones."""
        self._takes_clicks = takes_clicks
        scene = scene_of(self._game, self._switches, Note(rings=rings, lines=lines))
        # Crosses and a winning line could give a question's answer away.
        scene.update(forbidden=[], winning_line=[], legend="", announcement="")
        scene["ghost"] = self._game.to_move if takes_clicks else EMPTY
        self._surface.scene = scene

    def _hear(self, message: dict[str, Any]) -> None:
        if message["kind"] == "click" and self._takes_clicks:
            row, col = message["point"]
            self._on_pick((row, col))
