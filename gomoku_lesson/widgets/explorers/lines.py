"""One large board that shows lines one at a time: the course's, or the learner's."""

from collections.abc import Mapping, Sequence
from typing import Any

from ipywidgets import ToggleButtons

from gomoku_lesson.core.points import DIRECTIONS, Point, Shape, Size, board_shape
from gomoku_lesson.figures import Picture, draw_board
from gomoku_lesson.figures.lines import lines_of
from gomoku_lesson.figures.painting import brushes
from gomoku_lesson.figures.painting.library import Axes
from gomoku_lesson.figures.painting.style import DIRECTION_NAMES
from gomoku_lesson.language import _
from gomoku_lesson.widgets.controls import watched
from gomoku_lesson.widgets.explorers.own_lines import read_lines
from gomoku_lesson.widgets.explorers.stage import Stage, Stepper
from gomoku_lesson.widgets.picture_box import PictureBox

_MOST_NAMED = 10  # points of one line


def explore_lines(size: Size = 15, connect: int = 5) -> PictureBox:
    """Step, slide or play through the lines of a chosen direction."""
    lines = {name: lines_of(name, size, connect) for name in DIRECTIONS}
    names = [(_(DIRECTION_NAMES[name]), name) for name in lines if lines[name]]
    direction = ToggleButtons(options=names, style={"button_width": "auto"})
    show = _LineShow(board_shape(size), lines[direction.value])
    watched(direction, lambda name: show.start(lines[name]))
    return show.stage.with_controls([direction, *show.stepper.controls], show.picture)


def explore_wins(wins: Any, size: Size | None = None) -> PictureBox:
    """Step, slide or play through a wins array, or a list of lines on a board of
    the given size."""
    shape, lines = read_lines(wins, size)
    show = _LineShow(shape, dict(enumerate(lines)))
    return show.stage.with_controls(show.stepper.controls, show.picture)


class _LineShow:
    def __init__(self, shape: Shape, lines: Mapping[int, Sequence[Point]]) -> None:
        self._shape = shape
        self.stage, self.stepper = Stage(shape), Stepper(self._show)
        self.start(lines)

    def start(self, lines: Mapping[int, Sequence[Point]]) -> None:
        self._numbers, self._lines = list(lines), list(lines.values())
        self._colors = [line and brushes.line_color(line) for line in self._lines]
        self.stepper.start(len(lines))

    def picture(self) -> Picture:
        step = self.stepper.step
        line, title = self._lines[step], f"k = {self._numbers[step]}"
        lines, rings = ([line], ()) if brushes.is_straight(line) else ((), line)
        alt = self._total()
        return draw_board(self._shape, lines=lines, rings=rings, title=title, alt=alt)

    def _total(self) -> str:
        return _("Lines in all: {count}, from k = {first} to {last}.").format(
            count=len(self._lines), first=self._numbers[0], last=self._numbers[-1]
        )

    def _show(self, step: int) -> None:
        line, color = self._lines[step], self._colors[step]
        earlier = zip(self._lines[:step], self._colors, strict=False)
        starts = [each[0] for each, its_color in earlier if each and its_color == color]
        text = _("Its points: {points}") if line else _("It has no points.")
        points = " ".join(map(str, line[:_MOST_NAMED]))
        text = text.format(points=points + " …" * (len(line) > _MOST_NAMED))
        if len(line) > 1 and not brushes.is_straight(line):
            text += " " + _("These {count} points are not one unbroken line.").format(
                count=len(line)
            )

        def paint(ax: Axes) -> None:
            if brushes.is_straight(line):
                brushes.discs(ax, starts, 0.26, facecolors=color)
                brushes.paint_line(ax, line)
            else:
                brushes.paint_marks(ax, line)

        heading = f'<div class="explorer-k">k = {self._numbers[step]}</div>'
        self.stage.show(paint, text, f"{heading}<p>{self._total()}</p>")
