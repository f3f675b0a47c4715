"""A game as an animated GIF."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.figures.board import draw_board
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.language import _
from gomoku_lesson.saving import save_as

DPI = 120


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
    game, empty = game.copy(), draw_board(game.size, labels="letters")
    (ax,) = empty.figure.axes  # without matplotlib, this says so
    from PIL import Image

    def drawn(
        shown: Game, dots: Sequence[Point | None], line: Sequence[Point] | None = None
    ) -> Image.Image:
        grid = len(ax.collections)
        brushes.paint_stones(ax, shown.board)
        if line:
            brushes.paint_line(ax, line)
            brushes.paint_stone_rings(ax, line, shown.board)
        brushes.paint_last_move(ax, [point for point in dots if point])
        png = empty.render("png", DPI)
        for added in ax.collections[grid:]:
            added.remove()
        return Image.open(io.BytesIO(png)).convert("RGB")

    def square(point: Point) -> tuple[int, int, int, int]:
        corners = ax.transData.transform(np.add(point[::-1], [[-0.5], [0.5]]))
        (left, top), (right, bottom) = corners * DPI / ax.figure.dpi
        height = board.height  # matplotlib counts upwards
        return round(left), round(height - top), round(right), round(height - bottom)

    dotted = drawn(game, game.moves).quantize()
    board, stones = (
        drawn(shown, []).quantize(palette=dotted, dither=Image.Dither.NONE)
        for shown in (game.copy(0), game)
    )
    frames = [board.copy()]
    for move in game.moves:
        frames.append(board.copy())
        if move:
            frames[-1].paste(dotted.crop(box := square(move)), box)
            board.paste(stones.crop(box), box)
    frames[-1] = drawn(game, game.moves[-1:], game.winning_line).quantize()
    durations = [1000 * seconds] * (len(frames) - 1) + [4000 * seconds]
    data = io.BytesIO()
    frames[0].save(
        data, "gif", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    return data.getvalue()
