"""A wins array as a board beside its stack of layers: to point at, or to fill in."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from traitlets import Dict, List

from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import DIRECTIONS, Point, Shape, Size, board_shape
from gomoku_lesson.figures import Picture, draw_board
from gomoku_lesson.figures.lines import lines_of
from gomoku_lesson.figures.painting.brushes import is_straight
from gomoku_lesson.figures.painting.style import DIRECTION_NAMES
from gomoku_lesson.language import _
from gomoku_lesson.widgets.explorers.own_lines import read_lines
from gomoku_lesson.widgets.picture_box import PictureBox
from gomoku_lesson.widgets.surface.drawing import Drawing, bundled, styles

MOST_TO_MARK = 10  # layers, which is as many as the stack shows at once


class _Layers(Drawing):
    _esm = bundled(Path(__file__).with_name("layers.js"))
    _css = styles(Path(__file__).with_name("explorer.css"))

    shape = List[int]().tag(sync=True)
    groups = List[Any]().tag(sync=True)  # of {"name", "first": its first k, "lines"}
    chosen = Dict({"group": 0, "step": 0}).tag(sync=True)


class _Marking(Drawing):
    _esm = bundled(Path(__file__).with_name("marking.js"))
    _css = _Layers._css

    shape = List[int]().tag(sync=True)
    lines = List[Any]().tag(sync=True)  # the right ones
    layers = List[Any]().tag(sync=True)  # the points that the learner has marked


def explore_lines(size: Size = 15, connect: int = 5) -> PictureBox:
    """Step, slide or play through the lines of a chosen direction."""
    groups = [
        {"name": _(DIRECTION_NAMES[name]), "first": min(of), "lines": [*of.values()]}
        for name in DIRECTIONS
        if (of := lines_of(name, size, connect))
    ]
    return _explorer(board_shape(size), groups)


def explore_wins(wins: Any, size: Size | None = None) -> PictureBox:
    """Point at a square to see its layers, or at a layer to see its line.

    It takes a wins array, or a list of lines on a board of the given size.
    """
    shape, lines = read_lines(wins, size)
    return _explorer(shape, [{"name": "", "first": 0, "lines": lines}])


def _explorer(shape: Shape, groups: list[dict[str, Any]]) -> PictureBox:
    total = _("Lines in all: {count}, from k = {first} to {last}.")
    words = {
        "label": _(
            "A wins array. Left and Right step through its layers. "
            "Shift and the arrow keys choose a point."
        ),
        "total": total,
        "points": _("Its points: {points}"),
        "empty": _("It has no points."),
        "broken": _("These {count} points are not one unbroken line."),
        "invite": _("Point at the board, or at a layer."),
        "through": _("Lines through {point}: {count}."),
    }
    view = _Layers(words, shape=list(shape), groups=groups)

    def picture() -> Picture:
        group, step = groups[view.chosen["group"]], view.chosen["step"]
        first, count = group["first"], len(group["lines"])
        alt = total.format(count=count, first=first, last=first + count - 1)
        return _picture(shape, [group["lines"][step]], f"k = {first + step}", alt)

    return PictureBox([view], picture)


def explore_layers(size: Size = 3, connect: int = 3) -> PictureBox:
    """Fill an empty wins array yourself, by clicking the points of each line."""
    shape, lines = board_shape(size), line_table(size, connect).points
    if len(lines) > MOST_TO_MARK:
        message = _(
            "This board has {count} lines. Choose one with at most {most} to mark by "
            "hand, such as explore_layers(3, 3)."
        )
        raise SizeError(message.format(count=len(lines), most=MOST_TO_MARK))
    progress = _("Lines found: {found} of {count}.")
    words = {
        "label": _(
            "An empty wins array. The arrow keys choose a point, and Enter marks it. "
            "Page Up and Page Down choose a layer."
        ),
        "progress": progress,
        "invite": _("Click the {connect} points of a winning line, for layer {k}."),
        "found": _("Layer {k} holds a line. Now find another."),
        "holds": _("Layer {k} holds a line."),
        "wrong": _("These points are not a winning line. Click one to take it off."),
        "twice": _("Layer {k} has this line already. Click a point to take it off."),
        "all": _("You have all {count} lines! Click a point to see its list."),
        "again": _("Start again"),
    }
    empty: list[Any] = [[] for _line in lines]
    view = _Marking(words, shape=list(shape), lines=lines, layers=empty)

    def picture() -> Picture:
        marked = {tuple(sorted(map(tuple, layer))) for layer in view.layers}
        found = [line for line in lines if line in marked]
        title = progress.format(found=len(found), count=len(lines))
        return _picture(shape, found, "", title)

    return PictureBox([view], picture)


def _picture(
    shape: Shape, lines: Sequence[Sequence[Point]], title: str, alt: str
) -> Picture:
    rings = [point for line in lines if not is_straight(line) for point in line]
    straight = filter(is_straight, lines)
    return draw_board(shape, lines=straight, rings=rings, title=title, alt=alt)
