"""What is printed on an empty board, in pictures and on the clickable board alike."""

from itertools import product
from string import ascii_lowercase

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.points import Point, Shape
from gomoku_lesson.language import _, brief_repr


def check_labels(labels: object) -> None:
    if labels not in ("letters", "index", None):
        message = _('labels must be "letters", "index" or None, not {labels}.')
        raise GomokuError(message.format(labels=brief_repr(labels)))


def edge_labels(shape: Shape, labels: str | None) -> tuple[list[str], list[str]]:
    """The names of the rows, from the top, and of the columns, from the left."""
    rows, cols = shape
    if labels == "index":
        return list(map(str, range(rows))), list(map(str, range(cols)))
    return list(map(str, range(rows, 0, -1))), list(ascii_lowercase[:cols])


def star_points(shape: Shape) -> list[Point]:
    """The points that are marked with a dot, to help the eye."""
    rows, cols = shape
    inset = 3 if min(shape) >= 13 else 2
    near_corners = product((inset, rows - 1 - inset), (inset, cols - 1 - inset))
    centre = [(rows // 2, cols // 2)] if rows % 2 and cols % 2 else []
    return [*near_corners, *centre] if min(shape) >= 9 else []
