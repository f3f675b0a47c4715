"""Pictures of the winning lines: one, their starts, or those through a point."""

import numpy as np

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
from gomoku_lesson.figures.board import board_panel, draw_board
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.figures.painting.fonts import label
from gomoku_lesson.figures.painting.library import Axes
from gomoku_lesson.figures.painting.picture import Picture, compose
from gomoku_lesson.figures.painting.style import (
    DIRECTION_COLORS,
    DIRECTION_NAMES,
    TOTAL_COLOR,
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
    wins, color, name = wins_array(size, connect), TOTAL_COLOR, ""
    if direction is not None:
        wins = wins[:, :, list(lines_of(direction, size, connect))]
        color, name = DIRECTION_COLORS[direction], DIRECTION_NAMES[direction]
    heat, title = wins.sum(axis=2), name and label(name)
    picture = draw_board(
        board_shape(size), heat=heat, heat_color=color, title=title, inches=inches
    )
    # The title's language depends on this computer's fonts. The alt text must not.
    words = _("The number of lines through each point."), name and _(name)
    board = picture.alt.removeprefix(title).strip()
    picture.alt = " ".join(filter(None, [*words, board]))
    return picture
