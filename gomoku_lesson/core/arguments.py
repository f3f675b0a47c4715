"""Refuse a count or a time that cannot be one, naming the argument."""

import math
from numbers import Real

from gomoku_lesson.core.points import is_whole
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _, brief_repr


def check_count(name: str, value: int, least: int = 0) -> None:
    if not is_whole(value) or value < least:
        message = _("{name} must be a whole number, {least} or more, not {value}.")
        raise GomokuError(
            message.format(name=name, least=least, value=brief_repr(value))
        )


def check_seconds(name: str, value: object) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
        message = _("{name} must be a time of 0 seconds or more, not {value}.")
        raise GomokuError(message.format(name=name, value=brief_repr(value)))
