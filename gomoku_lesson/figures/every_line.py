"""Every line of a direction in one picture that a class can read from a projector."""

from collections.abc import Mapping
from math import ceil
from typing import Any

import numpy as np

from gomoku_lesson.core.points import DIRECTIONS, Point, Shape, Size, board_shape
from gomoku_lesson.figures.lines import lines_of
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.figures.painting.fonts import label
from gomoku_lesson.figures.painting.library import Axes
from gomoku_lesson.figures.painting.picture import Panel, Picture, best_fit, compose
from gomoku_lesson.figures.painting.style import (
    DIRECTION_COLORS,
    DIRECTION_NAMES,
    GRID,
    INK,
    WOOD,
)
from gomoku_lesson.language import N_, _

Lines = Mapping[int, tuple[Point, ...]]  # by number
_GAP = 0.2  # between boards, in cells
_LARGE_CELL = 0.33  # inches between points, from which a number fits on one point


def draw_direction(direction: str, size: Size = 15, connect: int = 5) -> Picture:
    """Every line of a direction with its number. Lines that overlap go on different
    boards, so it takes `connect` boards at most."""
    lines = lines_of(direction, size, connect)
    rows, cols = shape = board_shape(size)
    # Lines that start `connect` apart along their direction share no point.
    axis = 1 if direction == "across" else 0
    boards: dict[int, dict[int, tuple[Point, ...]]] = {}
    for k, line in lines.items():
        boards.setdefault(line[0][axis] % connect, {})[k] = line
    before, after = (1.35, 0.65) if max(shape) > 9 else (1.2, 0.55)  # margins, in cells
    wide, tall = (side - 1 + before + after + _GAP for side in (cols, rows))
    per_row, cell = best_fit(max(len(boards), 1), wide, tall)
    down = ceil(max(len(boards), 1) / per_row)

    def paint(ax: Axes) -> None:
        edge = -before - _GAP / 2
        ax.set(xlim=(edge, edge + per_row * wide), ylim=(edge + down * tall, edge))
        for place in range(per_row * down):
            y, x = place // per_row * tall, place % per_row * wide
            if place in boards or not lines:
                extent = wide - _GAP, tall - _GAP
                brushes.box(ax, x - before, y - before, *extent, fc=WOOD, zorder=0)
                own = boards.get(place, {})
                _paint_edges(ax, (y, x), shape, own, axis, 0.66 * before)
                paths = {k: np.add(line, (y, x)) for k, line in own.items()}
                if cell >= _LARGE_CELL:
                    _paint_dotted_lines(ax, paths, DIRECTION_COLORS[direction])
                else:
                    _paint_labelled_bars(ax, paths, direction)
            elif place == len(boards):
                _paint_key(ax, (y + rows / 2 - 1, x + cols / 2 - 1), lines, direction)

    alt = _("The {count} lines that run {direction}, numbered, on {boards} boards.")
    name = _(DIRECTION_NAMES[direction])
    alt = alt.format(count=len(lines), direction=name, boards=len(boards))
    return compose([Panel(per_row * wide * cell, down * tall * cell, paint)], alt)


def _paint_edges(
    ax: Axes,
    corner: tuple[float, float],
    shape: Shape,
    lines: Lines,
    axis: int,
    distance: float,
) -> None:
    """A faint grid, with the rows or columns where these lines start in bold."""
    grid = np.add(brushes.grid_paths(shape), corner)
    brushes.strokes(ax, grid, 0.6 / brushes.cell_size(ax), colors=GRID, alpha=0.6)
    (y, x), size = corner, min(0.8 * brushes.cell_size(ax), 14)
    starts = {line[0][axis] for line in lines.values()}
    for side, length in enumerate(shape):
        plain = range(length) if size == 14 else () if side == axis else (0, length - 1)
        bold = starts if side == axis else set()
        for n in bold.union(plain):
            right, down = (n, -distance) if side else (-distance, n)
            look = {"weight": "bold"} if n in bold else {"color": GRID}
            brushes.write(ax, x + right, y + down, str(n), size, **look)


def _paint_dotted_lines(ax: Axes, paths: dict[int, Any], color: str) -> None:
    """Where there is room: a dot on each point, and the number on the first."""
    brushes.strokes(ax, paths.values(), 0.24, colors=color, zorder=2, gid="line")
    brushes.discs(ax, list(paths.values()), 0.46, facecolors=color, zorder=2)
    rim = {"edgecolors": color, "linewidths": 2.5, "zorder": 3}
    brushes.discs(ax, [path[0] for path in paths.values()], 0.84, facecolors="w", **rim)
    for k, ((y, x), *_rest) in paths.items():
        size = brushes.fitting_size(ax, str(k), 0.46)
        brushes.write(ax, x, y, str(k), size, weight="bold", gid="number")


def _paint_labelled_bars(ax: Axes, paths: dict[int, Any], direction: str) -> None:
    """On a crowded board: a bar, with its number on a tag that lies along it."""
    color, step = DIRECTION_COLORS[direction], np.array(DIRECTIONS[direction])
    is_diagonal = step.all()
    width = 0.24 if is_diagonal else 0.4
    brushes.strokes(ax, paths.values(), width, colors=color, zorder=2, gid="line")
    angle = {"across": 0, "down": 90, "down_right": -45, "down_left": 45}[direction]
    look = {"rotation": angle, "rotation_mode": "anchor", "gid": "number"}
    tags = []
    for k, path in paths.items():
        # Diagonals lie closer together than tags can, so their places alternate.
        along = 0.5 if not is_diagonal else 0.74 if (path[0, 1] // 1) % 2 else 0.26
        middle = path[0] + along * (path[-1] - path[0])
        reach = step / np.hypot(*step) * (0.26 * len(str(k)) - 0.16)
        tags.append([middle - reach, middle + reach])
        size = 0.82 * brushes.cell_size(ax)
        brushes.write(ax, middle[1], middle[0], str(k), size, **look)
    brushes.strokes(ax, tags, 0.96, colors=color, zorder=3)
    brushes.strokes(ax, tags, 0.82, colors="white", zorder=3)


def _paint_key(
    ax: Axes, middle: tuple[float, float], lines: Lines, direction: str
) -> None:
    """The totals, in a place that no board needs."""
    (y, x), size = middle, min(2 * brushes.cell_size(ax), 19)
    texts = {
        label(DIRECTION_NAMES[direction]): DIRECTION_COLORS[direction],
        label(N_("{count} lines")).format(count=len(lines)): INK,
        f"k = {min(lines)} … {max(lines)}": INK,
    }
    for n, (text, color) in enumerate(texts.items(), start=-1):
        offset = 1.7 * n * size / brushes.cell_size(ax)
        brushes.write(ax, x, y + offset, text, size, color=color, weight="bold")
