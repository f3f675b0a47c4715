"""Shapes and text for pictures of boards. x is the column and y is the row."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.points import (
    BLACK,
    DIRECTIONS,
    EMPTY,
    WHITE,
    Point,
    Shape,
    direction_of,
)
from gomoku_lesson.figures.painting.library import Axes
from gomoku_lesson.figures.painting.markings import edge_labels, star_points
from gomoku_lesson.figures.painting.style import (
    ALERT,
    DIRECTION_COLORS,
    GRID,
    INK,
    WOOD,
)
from gomoku_lesson.language import text_width

if TYPE_CHECKING:
    from matplotlib.path import Path

# From the rim of a stone to its highlight, as shades of grey.
_SHADES = {BLACK: (0.04, 0.45), WHITE: (0.80, 1.0)}
_SMALLEST_NUMBER = 8  # a font size. Below it, a projector shows only a smudge


def cell_size(ax: Axes) -> float:
    """The distance between neighbouring points, in the unit of font sizes."""
    left, right = ax.get_xlim()
    return float(ax.bbox.width / ax.figure.dpi * 72 / (right - left))


def fitting_size(ax: Axes, text: str, largest: float = 0.5) -> float:
    """A font size at which bold text fits on a stone. `largest` is in cells."""
    return cell_size(ax) * min(largest, 1.1 / max(text_width(text), 1))


def write(ax: Axes, x: float, y: float, text: str, size: float, **style: Any) -> None:
    look: dict[str, Any] = {"color": INK, "ha": "center", "zorder": 8, **style}
    ax.text(x, y, text, fontsize=size, va="center_baseline", parse_math=False, **look)


def discs(ax: Axes, points: Any, diameter: float, **style: Any) -> None:
    from matplotlib.collections import EllipseCollection

    centres = np.reshape(points, (-1, 2))[:, ::-1]
    shapes = EllipseCollection(
        diameter,
        diameter,
        0,
        units="xy",
        offsets=centres,
        offset_transform=ax.transData,
        **({"linewidths": 0} | style),
    )
    ax.add_collection(shapes, autolim=False)


def strokes(ax: Axes, paths: Any, width: float, **style: Any) -> None:
    """Paths of (row, col) pairs, with a width measured in cells."""
    from matplotlib.collections import LineCollection

    flipped = [np.array(path)[:, ::-1] for path in paths]
    size = width * cell_size(ax)
    look: dict[str, Any] = {"linewidths": size, "capstyle": "round", **style}
    lines = LineCollection(flipped, **look)
    ax.add_collection(lines, autolim=False)


def box(ax: Axes, x: float, y: float, wide: float, tall: float, **style: Any) -> None:
    from matplotlib.patches import Rectangle

    ax.add_patch(Rectangle((x, y), wide, tall, **style))


def polygons(ax: Axes, corners: Any, **style: Any) -> None:
    """Each polygon is a list of (x, y) pairs."""
    from matplotlib.collections import PolyCollection

    ax.add_collection(PolyCollection(corners, **style), autolim=False)


def paint_wood(ax: Axes) -> None:
    box(ax, 0, 0, 1, 1, transform=ax.transAxes, color=WOOD, zorder=0)


def grid_paths(shape: Shape) -> Sequence[Sequence[tuple[float, float]]]:
    rows, cols = shape
    # Points are where lines cross, so a single row or column needs short crossbars.
    (top, bottom), (left, right) = ((0, n - 1) if n > 1 else (-0.3, 0.3) for n in shape)
    across = [[(row, left), (row, right)] for row in range(rows)]
    down = [[(top, col), (bottom, col)] for col in range(cols)]
    return [*across, *down]


def paint_grid(ax: Axes, shape: Shape) -> None:
    strokes(ax, grid_paths(shape), 0.9 / cell_size(ax), colors=GRID, zorder=1)
    discs(ax, star_points(shape), 0.2, facecolors=GRID, zorder=1)


def paint_labels(ax: Axes, shape: Shape, labels: str, distance: float) -> None:
    row_labels, col_labels = edge_labels(shape, labels)
    size = min(0.52 * cell_size(ax), 13)
    for row, text in enumerate(row_labels):
        write(ax, -distance, row, text, size)
    y = -distance if labels == "index" else shape[0] - 1 + distance
    for col, text in enumerate(col_labels):
        write(ax, col, y, text, size)


def paint_stones(ax: Axes, board: NDArray[Any]) -> None:
    """Each stone is a pile of ever smaller, lighter discs, drifting to the top left."""
    for color, (rim, highlight) in _SHADES.items():
        points = np.argwhere(board == color)
        if len(points) == 0:
            continue
        discs(ax, points + 0.05, 0.92, facecolors="#00000040", zorder=4)
        outline = {"edgecolors": "0.25", "linewidths": 0.6, "gid": f"stones-{color}"}
        discs(ax, points, 0.9, facecolors=str(rim), zorder=4, **outline)
        for t in np.linspace(0.06, 0.92, 12):
            grey = rim + (highlight - rim) * t ** (1.8 if color == BLACK else 0.6)
            shade = (grey, grey, grey)
            discs(ax, points - 0.17 * t, 0.9 * (1 - t), facecolors=[shade], zorder=4)


def line_color(line: Sequence[Point]) -> str:
    return DIRECTION_COLORS.get(direction_of(line), INK)


def is_straight(line: Sequence[Point]) -> bool:
    """Are these points, in any order, an unbroken run in one of the four directions?"""
    steps = {(r2 - r1, c2 - c1) for (r1, c1), (r2, c2) in pairwise(sorted(line))}
    return len(steps) == 1 and steps <= set(DIRECTIONS.values())


def paint_line(ax: Axes, line: Sequence[Point]) -> None:
    """A band under the stones, with a dot on each of the line's points."""
    color = line_color(line)
    strokes(ax, [line], 0.5, colors="white", zorder=2)
    strokes(ax, [line], 0.38, colors=color, zorder=2, gid="line")
    discs(ax, line, 0.62, facecolors=color, edgecolors="w", linewidths=1, zorder=3)


def paint_stone_rings(ax: Axes, line: Sequence[Point], board: NDArray[Any]) -> None:
    """Stones hide a line's dots, so ring them in its colour."""
    covered = [point for point in line if board[point] != EMPTY]
    rim = {"edgecolors": line_color(line), "linewidths": 0.13 * cell_size(ax)}
    discs(ax, covered, 0.92, facecolors="none", zorder=5, **rim)


def paint_marks(
    ax: Axes, rings: Sequence[Point], crosses: Sequence[Point] = ()
) -> None:
    width = 0.1 * cell_size(ax)
    # A white edge keeps the ring visible on the darkest square of a heat map.
    edge = {"facecolors": "none", "edgecolors": "white", "linewidths": 1.7 * width}
    ring = {"facecolors": "none", "edgecolors": ALERT, "linewidths": width}
    discs(ax, rings, 1.0, zorder=7, **edge)
    discs(ax, rings, 1.0, zorder=7, gid="rings", **ring)
    arms = [
        [(row - 0.25, col - reach), (row + 0.25, col + reach)]
        for row, col in crosses
        for reach in (-0.25, 0.25)
    ]
    strokes(ax, arms, 0.14, colors=ALERT, zorder=7, gid="crosses")


def paint_last_move(ax: Axes, points: Any, diameter: float = 0.26) -> None:
    discs(ax, points, diameter, facecolors="#F0483E", zorder=6, gid="last")


def paint_heat(ax: Axes, heat: NDArray[Any], color: str) -> None:
    """Shade each point by its number, and write the number where it fits.

    Where nothing is below 0, a 0 stays bare wood.
    """
    from matplotlib.colors import LinearSegmentedColormap, to_rgb

    rows, cols = heat.shape
    low, high = min(0, np.nanmin(heat)), np.nanmax(heat)
    if np.nanmin(heat) == high:
        high += 2 * abs(high) or 1  # all equal: a light wash, not a solid block
    level = np.where((heat == 0) & (low == 0), np.nan, (heat - low) / (high - low))
    palest = 0.78 + 0.22 * np.array(to_rgb(color))  # never as pale as a white stone
    shades = LinearSegmentedColormap.from_list("heat", [palest, color])
    edges = np.arange(cols + 1) - 0.5, np.arange(rows + 1) - 0.5
    ax.pcolormesh(*edges, level, cmap=shades, vmin=0, vmax=1, zorder=1.5, gid="heat")
    is_dark = shades(level)[:, :, :3] @ (0.3, 0.59, 0.11) < 0.52
    texts, size = _heat_numbers(ax, heat, ~np.isnan(level))
    inks = ["white" if is_dark[point] else INK for point in texts]
    _write_many(ax, texts, size, facecolors=inks, gid="heat-numbers")

    # The grid is drawn again over the shade, up to the edge of each number.
    arms, rules, em = [], [], size / cell_size(ax)
    for row, col in np.argwhere(~np.isnan(level)).tolist():
        wide = min(0.5, em * (0.32 * len(texts.get((row, col), "")) + 0.2))
        for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
            if 0 <= row + down < rows and 0 <= col + right < cols:
                start = row + down * em / 2, col + right * wide
                arms.append([start, (row + down / 2, col + right / 2)])
                rules.append(WOOD if is_dark[row, col] else GRID)
    # Faintly, or an arm beside a number would read as a minus sign.
    look = {"colors": rules, "alpha": 0.55, "zorder": 1.6, "capstyle": "butt"}
    strokes(ax, arms, 0.9 / cell_size(ax), **look)


def _write_many(
    ax: Axes, texts: Mapping[Point, str], size: float, **style: Any
) -> None:
    """Numbers as one set of shapes: hundreds of ax.text would be slow to draw."""
    from matplotlib.collections import PathCollection
    from matplotlib.transforms import IdentityTransform

    shapes = PathCollection(
        [outline(text) for text in texts.values()],
        sizes=[size**2],
        offsets=np.reshape(list(texts), (-1, 2))[:, ::-1],
        offset_transform=ax.transData,
        transform=IdentityTransform(),
        linewidths=0,
        zorder=8,
        **style,
    )
    ax.add_collection(shapes, autolim=False)


@lru_cache(maxsize=2000)
def outline(number: str) -> "Path":
    """The shape of a number at font size 1, around its middle."""
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath

    path = TextPath((0, 0), number, size=1)
    corners = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY]
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    return Path(path.vertices - middle, path.codes)


def _heat_numbers(
    ax: Axes, heat: NDArray[Any], shaded: NDArray[np.bool_]
) -> tuple[dict[Point, str], float]:
    """The numbers and their font size: in full, or rounded, or none if none fits."""
    for written in (_in_full, _rounded):
        texts = {(r, c): written(heat[r, c]) for r, c in np.argwhere(shaded).tolist()}
        longest = max((len(t) - t.count(".") / 2 for t in texts.values()), default=1)
        size = min(cell_size(ax) * min(0.56, 1.42 / longest), 18)
        if size >= _SMALLEST_NUMBER:
            return texts, size
    return {}, 0


def _in_full(number: float) -> str:
    return f"{number:.5g}" if abs(number) < 100_000 else _rounded(number)


def _rounded(number: float) -> str:
    """2.4k for 2,400, and 16k for 15,780."""
    units = [(1, ""), (1000, "k"), (1_000_000, "M")]
    unit, suffix = units[int(abs(number) >= 1000) + int(abs(number) >= 1_000_000)]
    scaled = number / unit
    return (
        f"{scaled:.0f}" if abs(scaled) >= 10 else f"{round(scaled, 2):.2g}"
    ) + suffix


def paint_notes(ax: Axes, notes: Mapping[Point, str], board: NDArray[Any]) -> None:
    """Short texts on points: straight on a stone, or in a gap in the grid."""
    bare = [point for point in notes if board[point] not in _SHADES]
    discs(ax, bare, 1.04, facecolors=WOOD, zorder=1.2)  # a stub would read as a minus
    discs(ax, bare, 0.66, facecolors=WOOD, zorder=6)  # over heat and lines
    for (row, col), text in notes.items():
        size = fitting_size(ax, text)
        color = "white" if board[row, col] == BLACK else INK
        write(ax, col, row, text, size, color=color, weight="bold", gid="note")
