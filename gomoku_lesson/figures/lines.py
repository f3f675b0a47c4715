"""Pictures of the winning lines: one, all of a direction, or all through a point."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.lines import line_table, wins_array
from gomoku_lesson.core.points import (
    DIRECTIONS,
    Point,
    Size,
    board_shape,
    is_whole,
    to_point,
)
from gomoku_lesson.figures import brushes
from gomoku_lesson.figures.board import board_panel, draw_board
from gomoku_lesson.figures.picture import Panel, Picture, compose
from gomoku_lesson.figures.style import (
    DIRECTION_COLORS,
    DIRECTION_NAMES,
    GRID,
    TOTAL_COLOR,
    WOOD,
)
from gomoku_lesson.language import _


def lines_of(direction: str, size: Size, connect: int) -> dict[int, tuple[Point, ...]]:
    """The lines of one direction, by number."""
    if direction not in DIRECTIONS:
        message = _("There is no direction {direction!r}. Choose from: {choices}.")
        choices = ", ".join(DIRECTIONS)
        raise GomokuError(message.format(direction=direction, choices=choices))
    table = line_table(size, connect)
    lines = enumerate(table.points)
    return {k: line for k, line in lines if table.directions[k] == direction}


def draw_line(
    k: int, size: Size = 15, connect: int = 5, inches: float | None = None
) -> Picture:
    """Line number k on an empty board."""
    lines = line_table(size, connect).points
    if not is_whole(k) or not 0 <= k < len(lines):
        message = _("There is no line {k}. This board has lines 0 to {last}.")
        raise GomokuError(message.format(k=k, last=len(lines) - 1))
    shape = board_shape(size)
    return draw_board(shape, lines=[lines[k]], title=f"k = {k}", inches=inches)


def draw_direction(direction: str, size: Size = 15, connect: int = 5) -> Picture:
    """Every line of a direction, each on its own little board, with its number."""
    lines = lines_of(direction, size, connect)
    rows, cols = board_shape(size)
    # Whole rows of starts stay together, in a picture wider than it is tall.
    starts_in_row = len({line[0][1] for line in lines.values()}) or 1
    per_row = min(starts_in_row * max(1, 22 // starts_in_row), len(lines)) or 1
    if len(lines) <= 30:
        per_row = min(per_row, starts_in_row * max(1, 9 // starts_in_row))
    tile_width, tile_height = cols * 1.12, rows + 0.45 * cols
    gaps = np.arange(per_row) // starts_in_row * 0.5 * cols
    lefts = np.arange(per_row) * tile_width + gaps
    corners = [
        np.array([i // per_row * tile_height, lefts[i % per_row]])
        for i in range(len(lines))
    ]
    width = lefts[-1] + tile_width
    height = max(1, -(-len(lines) // per_row)) * tile_height
    scale = min(9.2 / width, 1.2 / tile_width)
    outline = np.array([(0, 0), (0, cols), (rows, cols), (rows, 0)]) - 0.5

    def paint(ax: Axes) -> None:
        left, top = -0.5 - 0.06 * cols, -0.5 - 0.4 * cols
        ax.set(xlim=(left, left + width), ylim=(top + height, top))
        tiles = [(outline + corner)[:, ::-1] for corner in corners]
        ax.add_collection(PolyCollection(tiles, color=WOOD), autolim=False)
        if cols <= 9:
            grids = [p + c for c in corners for p in brushes.grid_paths((rows, cols))]
            brushes.strokes(ax, grids, 0.05, colors=GRID)
        paths = [line + c for line, c in zip(lines.values(), corners, strict=True)]
        color, thickness = DIRECTION_COLORS[direction], max(0.55, cols / 10)
        brushes.strokes(ax, paths, thickness, colors=color, gid="line")
        size = min(0.33 * cols * brushes.cell_size(ax), 14)
        for k, (y, x) in zip(lines, corners, strict=True):
            brushes.write(ax, x + (cols - 1) / 2, y - 0.5 - 0.17 * cols, str(k), size)

    alt = _("{count} little boards, one for each line that runs {direction}.")
    alt = alt.format(count=len(lines), direction=_(DIRECTION_NAMES[direction]))
    return compose([Panel(width * scale, height * scale, paint)], alt)


def draw_starts(
    direction: str, size: Size = 15, connect: int = 5, inches: float | None = None
) -> Picture:
    """The points where a line of this direction can start, and the last such line."""
    lines = list(lines_of(direction, size, connect).values())
    starts = [line[0] for line in lines]
    tall, wide = len({row for row, _col in starts}), len({col for _row, col in starts})
    color = DIRECTION_COLORS[direction]

    def paint(ax: Axes) -> None:
        brushes.discs(ax, starts, 0.5, facecolors=color, zorder=2, gid="starts")
        for line in lines[-1:]:
            brushes.strokes(ax, [line], 0.14, colors=color, zorder=2)
            rim = {"facecolors": "white", "edgecolors": color, "linewidths": 1.5}
            brushes.discs(ax, line[1:], 0.4, zorder=3, **rim)

    title = f"{tall} × {wide} = {len(starts)}"
    alt = _("Dots mark the {count} starts of the lines that run {direction}.")
    alt = alt.format(count=title, direction=_(DIRECTION_NAMES[direction]))
    return compose([board_panel(board_shape(size), paint, "index", title, inches)], alt)


def draw_lines_through(
    point: Point | str, size: Size = 15, connect: int = 5, inches: float | None = None
) -> Picture:
    """Every line through a point, spread a little so that each can be counted."""
    table, point = line_table(size, connect), to_point(point, size)
    through = table.through[point]

    def paint(ax: Axes) -> None:
        for direction, (d_row, d_col) in DIRECTIONS.items():
            lines = [
                table.points[k] for k in through if table.directions[k] == direction
            ]
            sideways = np.array([-d_col, d_row]) / np.hypot(d_row, d_col)
            gap, color = (
                min(0.4, 1.25 / max(len(lines), 1)),
                DIRECTION_COLORS[direction],
            )
            shifts = (np.arange(len(lines)) - (len(lines) - 1) / 2) * gap
            paths = [line + s * sideways for line, s in zip(lines, shifts, strict=True)]
            brushes.strokes(ax, paths, gap, colors="white", zorder=2)
            brushes.strokes(ax, paths, 0.7 * gap, colors=color, zorder=2, gid="line")
        brushes.discs(ax, [point], 1.0, facecolors="white", zorder=3)
        brushes.paint_marks(ax, [point])
        font = 0.55 * brushes.cell_size(ax)
        brushes.write(ax, point[1], point[0], str(len(through)), font, weight="bold")

    alt = _("The {count} lines through the point {point}.")
    panel = board_panel(board_shape(size), paint, "index", str(point), inches)
    return compose([panel], alt.format(count=len(through), point=point))


def draw_lines_per_point(
    direction: str | None = None,
    size: Size = 15,
    connect: int = 5,
    inches: float | None = None,
) -> Picture:
    """A heat map of how many lines each point lies on: one direction's, or all."""
    wins, color = wins_array(size, connect), TOTAL_COLOR
    if direction is not None:
        wins = wins[:, :, list(lines_of(direction, size, connect))]
        color = DIRECTION_COLORS[direction]
    return draw_board(
        board_shape(size),
        heat=wins.sum(axis=2),
        heat_color=color,
        title=direction or "",
        alt=_("The number of lines through each point."),
        inches=inches,
    )
