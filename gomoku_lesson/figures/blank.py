"""Empty boards on which learners draw with matplotlib's own functions."""

from functools import partial
from typing import Any

from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.core.points import Size, board_shape, is_whole
from gomoku_lesson.figures.board import board_panel
from gomoku_lesson.figures.painting.library import can_draw
from gomoku_lesson.figures.painting.picture import Picture, compose
from gomoku_lesson.language import _

MOST_BOARDS = 24  # more would be too small to read


class _NoAxes:
    """Takes any call and does nothing, so that a cell runs without matplotlib."""

    def __getattr__(self, name: str) -> Any:
        return lambda *_arguments, **_options: None


class Sheet:
    """Boards to draw on. `axes[k]` is board k: its x is the column, and y the row."""

    def __init__(self, picture: Picture, count: int) -> None:
        self.picture = picture
        self.axes: list[Any] = (
            picture.figure.axes if can_draw() else [_NoAxes()] * count
        )
        self._empty = picture.alt

    def __repr__(self) -> str:
        """What has been plotted so far, in words."""
        if not can_draw():
            return self._empty
        boards = [
            " ".join(
                f"({y:g},{x:g})" for line in ax.lines for x, y in line.get_xydata()
            )
            for ax in self.axes
        ]
        drawn = _("Drawn: {points}.").format(points="; ".join(filter(None, boards)))
        return f"{self._empty} {drawn}" if any(boards) else self._empty

    def _repr_mimebundle_(self, **options: object) -> object:
        self.picture.alt = repr(self)
        return self.picture._repr_mimebundle_(**options)


def blank_boards(count: int = 1, size: Size = 15) -> Sheet:
    """A sheet of empty boards. If there are several, they are numbered from k = 0."""
    if not is_whole(count) or not 1 <= count <= MOST_BOARDS:
        message = _("A sheet has room for 1 to {most} boards. Try a smaller board.")
        raise SizeError(message.format(most=MOST_BOARDS))
    rows, cols = shape = board_shape(size)
    empty = partial(board_panel, shape, lambda _ax: None)
    if count == 1:
        panels = [empty(inches=4 if rows == cols else None)]
    else:
        inches = 2.0 if count <= 10 else 1.6  # five boards in a row, or six
        panels = [empty(None, f"k = {k}", inches) for k in range(count)]
    alt = _("Boards to draw on: {count}, each {rows} by {cols}.")
    return Sheet(compose(panels, alt.format(count=count, rows=rows, cols=cols)), count)
