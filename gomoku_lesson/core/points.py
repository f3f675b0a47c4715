"""Colours, board sizes and points, and how people write them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Any

import numpy as np

from gomoku_lesson.core.errors import (
    GomokuError,
    NotationError,
    OffBoardError,
    SizeError,
)
from gomoku_lesson.language import _, brief_repr

EMPTY, BLACK, WHITE = 0, 1, 2
SMALLEST_SIDE, LARGEST_SIDE = 3, len(ascii_lowercase)

Point = tuple[int, int]  # (row, col), from 0, row 0 on top
Shape = tuple[int, int]  # (rows, cols)
Size = int | Shape

# The step (d_row, d_col) of each direction, in the order that lines are numbered.
DIRECTIONS = {
    "across": (0, 1),
    "down": (1, 0),
    "down_right": (1, 1),
    "down_left": (1, -1),
}

_NAME = re.compile(r"([a-z])\s*([0-9]{1,4})")
# A move, a move number such as "12." before a move, a separator, or anything else.
_TOKEN = re.compile(
    r"(?P<move>[a-z][0-9]+|pass)|[0-9]+[.):、]\s*(?=[a-z])|[\s,;、。]+|(?P<junk>\S+)"
)


def opponent(color: int) -> int:
    return WHITE if color == BLACK else BLACK


def points_of(stones: Mapping[Point, int], color: int) -> list[Point]:
    return [point for point, stone in stones.items() if stone == color]


def direction_of(line: Sequence[Point]) -> str:
    """The direction that the points run in, whichever way round. A point has none."""
    (top, left), (bottom, right) = min(line), max(line)
    step = np.sign(bottom - top), np.sign(right - left)
    return next((name for name in DIRECTIONS if DIRECTIONS[name] == step), "")


def color_name(color: int) -> str:
    return _("Black") if color == BLACK else _("White")


def check_color(color: object) -> None:
    if not is_whole(color) or color not in (BLACK, WHITE):
        message = _("A colour is BLACK (1) or WHITE (2), not {color}.")
        raise GomokuError(message.format(color=brief_repr(color)))


def is_whole(number: object) -> bool:
    return isinstance(number, int | np.integer) and not isinstance(number, bool)


def board_shape(size: Size) -> Shape:
    """(rows, cols) for a size given as one number or as a pair."""
    shape = _whole_pair((size, size) if is_whole(size) else size)
    if shape is None or min(shape) < SMALLEST_SIDE or max(shape) > LARGEST_SIDE:
        message = _(
            "A board cannot have size {size}. Give a whole number from 3 to 26, "
            "or (rows, cols) with each from 3 to 26."
        )
        raise SizeError(message.format(size=brief_repr(size)))
    return shape


def point_name(point: Point, size: Size = 15, labels: str | None = "letters") -> str:
    """The name that players use: (7, 7) is "h8". Row 1 is at the bottom.

    On a board whose labels are "index", it is "(7, 7)".
    """
    row, col = to_point(point, size)
    if labels == "index":
        return str((row, col))
    return f"{ascii_lowercase[col]}{board_shape(size)[0] - row}"


def to_point(point: Point | str, size: Size = 15) -> Point:
    """The (row, col) of a pair or a name such as "h8", checked to be on the board."""
    return point_within(point, board_shape(size))


def point_within(point: Point | str, shape: Shape) -> Point:
    """Like to_point, for any shape: even a single row, too thin to play on."""
    rows, cols = shape
    pair = _read_name(point, rows) if isinstance(point, str) else _whole_pair(point)
    if pair is None:
        message = _(
            "{point} is not a point. Write two whole numbers (row, col), such as "
            '(7, 7), or a letter and a number, such as "h8".'
        )
        raise NotationError(message.format(point=brief_repr(point)))
    if not (0 <= pair[0] < rows and 0 <= pair[1] < cols):
        message = _(
            "{point} is off the board. Its points run from (0, 0) to {last}, "
            "or from a1 to {last_name}."
        )
        raise OffBoardError(
            message.format(
                point=point if isinstance(point, str) else brief_repr(pair),
                last=(rows - 1, cols - 1),
                last_name=f"{ascii_lowercase[:cols][-1:]}{rows}",
            )
        )
    return pair


def parse_moves(text: str, size: Size = 15) -> list[Point | None]:
    """The points in text such as "h8 i9", "H8,I9" or "1. h8i9". None is a pass."""
    moves: list[Point | None] = []
    for token in _TOKEN.finditer(_plain(text)):
        if token["junk"]:
            message = _(
                "Cannot read {text} as move {number}. A move is a column letter "
                'and a row number, such as "h8".'
            )
            junk = brief_repr(token["junk"])
            raise NotationError(message.format(text=junk, number=len(moves) + 1))
        if move := token["move"]:
            moves.append(None if move == "pass" else to_point(move, size))
    return moves


def _plain(text: str) -> str:
    """Lower case, with a Chinese keyboard's full-width characters made ordinary."""
    return unicodedata.normalize("NFKC", text).lower().strip()


def _read_name(name: str, rows: int) -> Point | None:
    match = _NAME.fullmatch(_plain(name))
    if match is None:
        return None
    return rows - int(match[2]), ascii_lowercase.index(match[1])


def _whole_pair(pair: Any) -> tuple[int, int] | None:
    if isinstance(pair, set | frozenset | dict | bytes):
        return None
    try:
        first, second = pair
    except (TypeError, ValueError):
        return None
    return (int(first), int(second)) if is_whole(first) and is_whole(second) else None
