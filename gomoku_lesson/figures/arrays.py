"""Pictures of how a board is stored: as numbers, as pixels and as layers."""

from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.core.points import EMPTY, Point, to_point
from gomoku_lesson.figures.board import Position, as_board, board_panel, draw_board
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.figures.painting.library import Axes
from gomoku_lesson.figures.painting.picture import Panel, Picture, best_fit, compose
from gomoku_lesson.figures.painting.style import ALERT, GRID, INK, WOOD
from gomoku_lesson.language import _

CELL_PIXELS = 30
MOST_LAYERS = 20
SMALLEST_DIGIT = 11  # a font size. Smaller layers show their line by colour alone


def draw_array(position: Position) -> Picture:
    """The numbers that the computer holds, beside the board that we see."""
    board = as_board(position)
    rows, cols = board.shape
    picture = draw_board(board)
    (board_side,) = picture._panels

    def paint(ax: Axes) -> None:
        ax.set(xlim=(-1.5, cols - 0.3), ylim=(rows - 0.3, -1.45))
        cell = brushes.cell_size(ax)
        brushes.paint_labels(ax, (rows, cols), "index", 1.0)
        for (row, col), value in np.ndenumerate(board):
            corner, taken = (col - 0.5, row - 0.5), value != EMPTY
            brushes.box(ax, *corner, 1, 1, fc=WOOD if taken else "w", ec="0.75")
            look = {"weight": "bold"} if taken else {"color": "0.45"}
            brushes.write(ax, col, row, str(value), 0.6 * cell, gid="value", **look)

    numbers = Panel(board_side.width, board_side.height, paint)
    alt = _("A table of 0s, 1s and 2s beside the board that it stands for.")
    return compose([numbers, board_side], f"{alt} {picture.alt}")


def draw_click(x: float, y: float) -> Picture:
    """The top left of the screen, in pixels, with the square that a click falls in."""
    rows, cols = 4, 6
    if not (0 <= x < cols * CELL_PIXELS and 0 <= y < rows * CELL_PIXELS):
        raise SizeError(_("This picture shows x from 0 to 179 and y from 0 to 119."))
    row, col = int(y // CELL_PIXELS), int(x // CELL_PIXELS)

    def paint(ax: Axes) -> None:
        ax.set(xlim=(-1.5, cols - 0.1), ylim=(rows - 0.25, -1.2))
        brushes.box(ax, -0.5, -0.5, cols, rows, color=WOOD, zorder=0)
        across = [[(r, 0), (r, cols - 0.5)] for r in range(rows)]
        down = [[(0, c), (rows - 0.5, c)] for c in range(cols)]
        brushes.strokes(ax, across + down, 0.03, colors=GRID)
        edges = np.array(brushes.grid_paths((rows + 1, cols + 1))) - 0.5
        brushes.strokes(ax, edges, 0.03, colors="white", linestyles="dashed")
        for c in range(cols + 1):
            text = str(c * CELL_PIXELS) if c else "x = 0"
            brushes.write(ax, c - 0.5, -0.8, text, 13)
        for r in range(rows + 1):
            text = str(r * CELL_PIXELS) if r else "y = 0"
            brushes.write(ax, -0.62, r - 0.42, text, 13, ha="right")
        brushes.box(ax, col - 0.5, row - 0.5, 1, 1, fc="#FFFFFF90", ec=ALERT, lw=2)
        brushes.discs(ax, [(row, col)], 0.2, facecolors=INK, zorder=3, gid="point")
        spot = x / CELL_PIXELS - 0.5, y / CELL_PIXELS - 0.5
        ax.plot(*spot, "X", color=ALERT, mec="white", ms=14, zorder=4)

    board = np.zeros((rows, cols), dtype=int)
    board[row, col] = 1
    title = f"board[{row}][{col}]"
    stone = board_panel(
        (rows, cols), lambda ax: brushes.paint_stones(ax, board), "index", title, 3.9
    )
    alt = _("A click at x={x}, y={y} falls in the square of row {row}, column {col}.")
    return compose(
        [Panel(4.7, 3.15, paint), stone], alt.format(x=x, y=y, row=row, col=col)
    )


def draw_layers(wins: ArrayLike, through: Point | None = None) -> Picture:
    """A small wins array as a stack of layers, with a pin through one point."""
    layers = np.array(wins, dtype=bool)
    if layers.ndim != 3 or not 0 < layers.shape[2] <= MOST_LAYERS:
        message = _("draw_layers needs a wins array with 1 to {most} lines.")
        raise SizeError(message.format(most=MOST_LAYERS))
    rows, cols, count = layers.shape
    pin = None if through is None else to_point(through, (rows, cols))
    # A layer is drawn at an angle: each column is narrower, and higher, than the last.
    to_paper = np.array([(0, 1), (0.66, -0.3)])  # (row, col) to (x, y)
    wide, top = 0.66 * cols + 0.3, -0.3 * cols - 0.5
    caption = max(0.95, 0.22 * rows)
    tall = rows - 0.3 + caption - top
    per_row, scale = best_fit(count, wide, tall)
    width, height = per_row * wide + 0.4, ceil(count / per_row) * tall
    square = np.array([(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)]) @ to_paper

    def paint_layer(ax: Axes, k: int) -> None:
        left, down, cell = k % per_row * wide, k // per_row * tall, 72 * scale
        points, lit = np.array([*np.ndindex(rows, cols)]), layers[:, :, k].ravel()
        centres = points @ to_paper + (left, down)
        line = [(row, col) for row, col in points[lit].tolist()]
        fills = np.where(lit, brushes.line_color(line) if line else "w", "w")
        edges = {"edgecolors": GRID, "linewidths": cell / 36, "zorder": 2}
        brushes.polygons(ax, centres[:, None] + square, facecolors=fills, **edges)
        if 0.66 * cell >= SMALLEST_DIGIT:
            for (x, y), is_lit in zip(centres, lit, strict=True):
                look = {"color": "white", "weight": "bold"} if is_lit else {}
                text = str(int(is_lit))
                brushes.write(ax, x, y, text, 0.66 * cell, gid="value", **look)
        middle, below = left + 0.33 * (cols - 1), down + rows - 0.3 + caption / 2
        size = min(0.27 * wide * cell, 0.8 * caption * cell, 22)
        brushes.write(ax, middle, below, f"k = {k}", size, weight="bold")
        if pin:
            centre = pin @ to_paper + (left, down)
            frame = {"edgecolors": ALERT, "linewidths": max(1, cell / 9), "zorder": 3}
            brushes.polygons(ax, [centre + square], facecolors="none", **frame)
            shaft = [(centre[1], left - 0.63), (centre[1], left + wide - 0.33)]
            brushes.strokes(ax, [shaft], 0.12, colors=ALERT, zorder=1)

    def paint(ax: Axes) -> None:
        ax.set(xlim=(-0.7, width - 0.7), ylim=(top + height, top))
        for k in range(count):
            paint_layer(ax, k)

    alt = _(
        "{count} layers of {rows} by {cols}, with the points of one line lit in each."
    )
    alt = alt.format(count=count, rows=rows, cols=cols)
    if pin:
        hits = np.flatnonzero(layers[pin]).tolist()
        pinned = _("A pin through {point} meets a 1 in layers {hits}.")
        alt += " " + pinned.format(point=pin, hits=hits)
    return compose([Panel(width * scale, height * scale, paint)], alt)
