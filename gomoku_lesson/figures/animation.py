"""A game as an animated GIF."""

import io
from collections.abc import Callable
from pathlib import Path

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Shape
from gomoku_lesson.figures.board import draw_board
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.figures.painting.library import CAN_DRAW, Axes
from gomoku_lesson.figures.painting.picture import Picture
from gomoku_lesson.language import _
from gomoku_lesson.saving import save_as

if CAN_DRAW:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image


class FrameRenderer:
    """Draws an empty board once, then only what changes from frame to frame."""

    def __init__(self, shape: Shape, labels: str = "index") -> None:
        picture: Picture = draw_board(shape, labels=labels)
        picture.figure.set_dpi(120)
        self._canvas = FigureCanvasAgg(picture.figure)
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(picture.figure.bbox)
        (self._ax,) = picture.figure.axes

    def frame(self, paint: Callable[[Axes], None]) -> "Image.Image":
        """The empty board with paint(ax) on top."""
        before = set(self._ax.get_children())
        paint(self._ax)
        added = [artist for artist in self._ax.get_children() if artist not in before]
        self._canvas.restore_region(self._background)
        for artist in sorted(added, key=lambda artist: artist.zorder):
            self._ax.draw_artist(artist)
            artist.remove()
        return Image.fromarray(np.asarray(self._canvas.buffer_rgba())).convert("RGB")


def save_gif(
    game: Game, path: str | Path, seconds: float = 0.7, overwrite: bool = False
) -> None:
    """Write a game as an animated GIF, with `seconds` between moves."""
    if Path(path).suffix.lower() != ".gif":
        message = _("Cannot save {path}: an animation's name ends in .gif.")
        raise GomokuError(message.format(path=path))
    save_as(path, gif_bytes(game, seconds), overwrite)


def gif_bytes(game: Game, seconds: float = 0.7) -> bytes:
    game, renderer = game.copy(), FrameRenderer(game.size, "letters")

    def paint(ax: Axes) -> None:
        brushes.paint_stones(ax, game.board)
        if game.winning_line:
            brushes.paint_line(ax, game.winning_line)
            brushes.paint_stone_rings(ax, game.winning_line, game.board)
        brushes.paint_last_move(ax, [point for point in game.moves[-1:] if point])

    # The last position has every colour, so its palette serves all the frames.
    frames = [renderer.frame(paint).quantize()]
    while game.moves:
        game.undo()
        frame = renderer.frame(paint)
        frames.append(frame.quantize(palette=frames[0], dither=Image.Dither.NONE))
    frames.reverse()
    durations = [1000 * seconds] * (len(frames) - 1) + [4000 * seconds]
    data = io.BytesIO()
    frames[0].save(
        data, "gif", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    return data.getvalue()
