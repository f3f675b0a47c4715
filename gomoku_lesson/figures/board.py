"""The one board renderer. Every other picture of a board adds to it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gomoku_lesson.core.errors import GomokuError, SizeError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import (
    BLACK,
    EMPTY,
    LARGEST_SIDE,
    WHITE,
    Point,
    Shape,
    Size,
    board_shape,
    is_whole,
    point_name,
    point_within,
)
from gomoku_lesson.core.scanning import Board, shape_of
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.figures.painting.library import Axes
from gomoku_lesson.figures.painting.markings import check_labels
from gomoku_lesson.figures.painting.picture import PAGE_HEIGHT, Panel, Picture, compose
from gomoku_lesson.figures.painting.style import TOTAL_COLOR
from gomoku_lesson.language import _, text_width

Position = Game | Board | Size
Points = Iterable[Point | str]


def draw_board(
    position: Position = 15,
    *,
    labels: str | None = "index",
    lines: Iterable[Points] = (),
    rings: Points = (),
    crosses: Points = (),
    notes: Mapping[Any, object] | None = None,
    heat: ArrayLike | None = None,
    heat_color: str = TOTAL_COLOR,
    numbers: bool = False,
    title: str = "",
    alt: str = "",
    inches: float | None = None,
) -> Picture:
    """Draw a Game, a board (lists or an array), or an empty board of some size.

    labels is "index", "letters" or None. Each of `lines` is a list of points, `notes`
    maps points to short texts, `heat` holds a number for every point, and `numbers`
    writes a Game's move numbers on its stones. `inches` is the picture's width.
    """
    check_labels(labels)
    board = as_board(position)
    shape = (len(board), len(board[0]))
    paths = [path for line in lines if (path := _on_board(line, shape))]
    ringed, crossed = _on_board(rings, shape), _on_board(crosses, shape)
    notes = notes or {}
    texts = dict(zip(_on_board(notes, shape), map(str, notes.values()), strict=True))
    shading = None if heat is None else _as_heat(heat, board)
    last: list[Point] = []
    if isinstance(position, Game):
        paths += [position.winning_line] if position.winning_line else []
        played = {p: str(n) for n, p in enumerate(position.moves, start=1) if p}
        texts = played | texts if numbers else texts
        last = [point for point in list(played)[-1:] if point not in texts]

    def paint(ax: Axes) -> None:
        if shading is not None:
            brushes.paint_heat(ax, shading, heat_color)
        brushes.paint_stones(ax, board)
        for path in paths:
            brushes.paint_line(ax, path)
            brushes.paint_stone_rings(ax, path, board)
        brushes.paint_last_move(ax, last)
        brushes.paint_marks(ax, ringed, crossed)
        brushes.paint_notes(ax, texts, board)

    parts = [alt, title, _describe(board, paths, ringed, crossed, texts, labels)]
    if shading is not None:
        parts.append(_describe_heat(shading))
    panel = board_panel(shape, paint, labels, title, inches)
    return compose([panel], " ".join(filter(None, parts)))


def board_panel(
    shape: Shape,
    paint_over: Callable[[Axes], None],
    labels: str | None = "index",
    title: str = "",
    inches: float | None = None,
) -> Panel:
    """Wood, grid, labels and title, with `paint_over(ax)` on top of them."""
    rows, cols = shape
    side = 4.6 if max(shape) <= 15 else PAGE_HEIGHT - 0.35  # leave room for a title
    cell = inches / (cols + 1.2) if inches else min(0.46, side / (max(shape) + 1.2))
    # Text keeps its size on any board, so its margins are set in inches.
    label_room = min(0.3 / cell, 0.9) if labels else 0.0
    title_room = 0.32 / cell if title else 0.0
    left, right = -0.7 - label_room, cols - 0.3
    top = -0.7 - title_room - (label_room if labels == "index" else 0)
    bottom = rows - 0.3 + (label_room if labels == "letters" else 0)

    def paint(ax: Axes) -> None:
        ax.set(xlim=(left, right), ylim=(bottom, top))
        brushes.paint_wood(ax)
        brushes.paint_grid(ax, shape)
        if labels:
            brushes.paint_labels(ax, shape, labels, 0.6 + label_room / 2)
        if title:
            size = min(14, 100 * (right - left) * cell / text_width(title))
            middle = (left + right) / 2
            brushes.write(
                ax, middle, top + 0.62 * title_room, title, size, weight="bold"
            )
        paint_over(ax)

    scale = inches / (right - left) if inches else cell
    return Panel((right - left) * scale, (bottom - top) * scale, paint)


def as_board(position: Any) -> NDArray[Any]:
    if isinstance(position, Game):
        return position.board
    if is_whole(position) or (
        isinstance(position, tuple) and all(map(is_whole, position))
    ):
        return np.zeros(board_shape(position), dtype=int)
    shape = shape_of(position)
    if min(shape) < 1 or max(shape) > LARGEST_SIDE:
        raise SizeError(_("A board to draw has from 1 to 26 rows and columns."))
    cells = np.array([list(row) for row in position], dtype=object)
    if cells.ndim != 2 or not np.isin(cells, (EMPTY, BLACK, WHITE)).all():
        raise GomokuError(_("A board holds only 0 (empty), 1 (black) and 2 (white)."))
    return cells.astype(int)


def _on_board(points: Points, shape: Shape) -> list[Point]:
    return [point_within(point, shape) for point in points]


def _as_heat(heat: ArrayLike, board: NDArray[Any]) -> NDArray[np.float64] | None:
    values = np.array(heat, dtype=float)
    if values.shape != board.shape:
        raise SizeError(_("heat needs one number for every point of the board."))
    values[(board != EMPTY) | np.isinf(values)] = np.nan
    return None if np.isnan(values).all() else values


def _describe(
    board: NDArray[Any],
    lines: list[list[Point]],
    rings: list[Point],
    crosses: list[Point],
    notes: dict[Point, str],
    labels: str | None,
) -> str:
    """What is drawn, in words: for screen readers, and for nbval to compare."""
    rows, cols = board.shape

    def names(points: Iterable[Any], between: str = " ") -> str:
        pairs = [(int(row), int(col)) for row, col in points]
        if labels == "letters" and min(rows, cols) >= 3:
            return between.join(point_name(pair, (rows, cols)) for pair in pairs)
        return between.join(f"({row},{col})" for row, col in pairs)

    lists = {
        _("Black: {points}."): names(np.argwhere(board == BLACK)),
        _("White: {points}."): names(np.argwhere(board == WHITE)),
        _("Lines: {points}."): ", ".join(names([p[0], p[-1]], "-") for p in lines),
        _("Ringed: {points}."): names(rings),
        _("Crossed: {points}."): names(crosses),
        _("Labels: {points}."): " ".join(f"{names([p])}={t}" for p, t in notes.items()),
    }
    found = [text.format(points=points) for text, points in lists.items() if points]
    size = _("A board of {rows} by {cols}.").format(rows=rows, cols=cols)
    return " ".join([size, *found])


def _describe_heat(heat: NDArray[np.float64]) -> str:
    row, col = np.unravel_index(np.nanargmax(heat), heat.shape)
    message = _("Points are shaded from {low:g} to {high:g}, darkest at ({row},{col}).")
    return message.format(low=np.nanmin(heat), high=np.nanmax(heat), row=row, col=col)
