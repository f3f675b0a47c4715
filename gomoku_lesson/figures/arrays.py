"""Pictures of how a board is stored: as numbers, as pixels and as layers."""

from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.core.points import EMPTY, Point, to_point
from gomoku_lesson.figures.board import Position, as_board, board_panel, draw_board
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.figures.painting.library import Axes, Polygon, Rectangle
from gomoku_lesson.figures.painting.picture import Panel, Picture, best_fit, compose
from gomoku_lesson.figures.painting.style import ALERT, GRID, INK, WOOD
from gomoku_lesson.language import _

CELL_PIXELS = 30
MOST_LAYERS = 20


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
            ax.add_patch(Rectangle(corner, 1, 1, fc=WOOD if taken else "w", ec="0.75"))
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
        ax.add_patch(Rectangle((-0.5, -0.5), cols, rows, color=WOOD, zorder=0))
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
        square = Rectangle((col - 0.5, row - 0.5), 1, 1, fc="#FFFFFF90", ec=ALERT, lw=2)
        ax.add_patch(square)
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
    spacing, top = 0.62 * cols + 0.45, -0.36 * cols - 0.6
    shelf = rows + 0.8 - top
    per_row, scale = best_fit(count, spacing, shelf)

    def place(row: float, col: float, k: int) -> tuple[float, float]:
        """Where a cell lands on paper, as (y, x): layers stand like books, askew."""
        return (
            row - 0.36 * col + k // per_row * shelf,
            0.62 * col + k % per_row * spacing,
        )

    def paint_layer(ax: Axes, k: int) -> None:
        line = [(row, col) for row, col in np.argwhere(layers[:, :, k]).tolist()]
        for row, col in np.ndindex(rows, cols):
            square = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)]
            corners = [
                place(row + down, col + right, k)[::-1] for down, right in square
            ]
            lit = (row, col) in line
            fill = brushes.line_color(line) if lit else "white"
            ax.add_patch(Polygon(corners, fc=fill, ec=GRID, lw=0.8, zorder=2))
            if (row, col) == pin:
                ax.add_patch(Polygon(corners, fill=False, ec=ALERT, lw=3, zorder=3))
            y, x = place(row, col, k)
            look = {"color": "white", "weight": "bold"} if lit else {"color": "0.4"}
            size = 0.55 * brushes.cell_size(ax)
            brushes.write(ax, x, y, str(int(lit)), size, gid="value", **look)
        y, x = place(rows + 0.1, 0, k)[0], place(0, (cols - 1) / 2, k)[1]
        brushes.write(ax, x, y, f"k = {k}", min(0.65 * brushes.cell_size(ax), 16))

    width, height = per_row * spacing + 0.7, ceil(count / per_row) * shelf

    def paint(ax: Axes) -> None:
        ax.set(xlim=(-0.9, width - 0.9), ylim=(top + height, top))
        for k in range(count):
            paint_layer(ax, k)
            if pin:
                y, x = place(*pin, k)[0], place(0, 0, k)[1] - 0.7
                piece = [(y, x), (y, x + spacing + 0.3)]
                brushes.strokes(ax, [piece], 0.1, colors=ALERT, zorder=1)

    alt = _(
        "{count} layers of {rows} by {cols}, with the points of one line lit in each."
    )
    alt = alt.format(count=count, rows=rows, cols=cols)
    if pin:
        hits = np.flatnonzero(layers[pin]).tolist()
        pinned = _("A pin through {point} meets a 1 in layers {hits}.")
        alt += " " + pinned.format(point=pin, hits=hits)
    return compose([Panel(width * scale, height * scale, paint)], alt)
