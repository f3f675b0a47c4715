"""A small position to point at, with no game being played on it."""

from collections.abc import Callable, Sequence
from typing import Any

from ipywidgets import Box

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.widgets.surface.scene import Note, Switches, grid_of, scene_of
from gomoku_lesson.widgets.surface.widget import Surface


class PointPicker(Box):
    """Calls `on_pick(point)` for each click, tap or Enter, on a stone too."""

    def __init__(
        self, game: Game, on_pick: Callable[[Point], None], rings: Sequence[Point] = ()
    ) -> None:
        self._on_pick = on_pick
        scene = scene_of(game, Switches("index"), Note(rings=rings))
        # Crosses and a winning line could give a question's answer away.
        scene.update(forbidden=[], winning_line=[], legend="", announcement="")
        scene["ghost"] = game.to_move
        self._surface = Surface(grid=grid_of(game, "index"), scene=scene)
        self._surface.on_msg(lambda surface, message, buffers: self._receive(message))
        super().__init__([self._surface], _dom_classes=["gomoku", "gomoku-picker"])

    def _receive(self, message: dict[str, Any]) -> None:
        if message["kind"] == "click":
            row, col = message["point"]
            self._on_pick((row, col))
