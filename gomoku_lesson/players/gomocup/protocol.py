"""What both ends of the protocol agree on."""

import re

from gomoku_lesson.core.points import Point

CONNECT = 5  # the protocol has no word for any other run length
OWN, OPPONENTS = 1, 2  # whose stone a line of BOARD holds
UNLIMITED = 2147483647

_NUMBER = re.compile(r"\s*-?[0-9]{1,19}\s*")


def numbers_in(text: str, count: int) -> list[int] | None:
    """The numbers in text such as "7,8", or None unless there are exactly `count`."""
    fields = text.split(",")
    if len(fields) != count or not all(map(_NUMBER.fullmatch, fields)):
        return None
    return [int(field) for field in fields]


def point_text(point: Point) -> str:
    """The protocol puts x, the column, first."""
    row, col = point
    return f"{col},{row}"
