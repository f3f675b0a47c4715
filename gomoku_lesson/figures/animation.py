"""A game as an animated GIF."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point, Shape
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

    def square(self, point: Point) -> tuple[int, int, int, int]:
        """The pixels around a point: left, top, right and bottom."""
        corners = np.add(point[::-1], [[-0.5], [0.5]])
        (left, top), (right, bottom) = self._ax.transData.transform(corners)
        height = self._canvas.get_width_height()[1]
        return round(left), round(height - top), round(right), round(height - bottom)


def save_gif(
    game: Game, path: str | Path, seconds: float = 0.7, overwrite: bool = False
) -> None:
    """Write a game as an animated GIF, with `seconds` between moves."""
    if Path(path).suffix.lower() != ".gif":
        message = _("Cannot save {path}: an animation's name ends in .gif.")
        raise GomokuError(message.format(path=path))
    save_as(path, gif_bytes(game, seconds), overwrite)


def gif_bytes(game: Game, seconds: float = 0.7) -> bytes:
    """Only four pictures are drawn. Each frame is put together from their squares."""
    game, renderer = game.copy(), FrameRenderer(game.size, "letters")

    def drawn(
        shown: Game, dots: Sequence[Point | None], is_last: bool = False
    ) -> "Image.Image":
        def paint(ax: Axes) -> None:
            brushes.paint_stones(ax, shown.board)
            if is_last and shown.winning_line:
                brushes.paint_line(ax, shown.winning_line)
                brushes.paint_stone_rings(ax, shown.winning_line, shown.board)
            brushes.paint_last_move(ax, [point for point in dots if point])

        return renderer.frame(paint)

    dotted = drawn(game, game.moves).quantize()
    board, stones = (
        drawn(shown, []).quantize(palette=dotted, dither=Image.Dither.NONE)
        for shown in (game.copy(0), game)
    )
    frames = [board.copy()]
    for move in game.moves:
        frames.append(board.copy())
        if move:
            square = renderer.square(move)
            frames[-1].paste(dotted.crop(square), square)
            board.paste(stones.crop(square), square)
    frames[-1] = drawn(game, game.moves[-1:], is_last=True).quantize()
    durations = [1000 * seconds] * (len(frames) - 1) + [4000 * seconds]
    data = io.BytesIO()
    frames[0].save(
        data, "gif", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    return data.getvalue()
