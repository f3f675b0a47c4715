"""Read what an answer returned, so that lists, tuples and arrays all count alike."""

from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from gomoku_lesson.core.points import Point
from gomoku_lesson.running.plain import plain as plain
from gomoku_lesson.running.yes_or_no import Unreadable as Unreadable
from gomoku_lesson.running.yes_or_no import truth as truth

_MOST_ITEMS = 100_000


def is_sequence(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def items(value: Any) -> list[Any]:
    if not is_sequence(value):
        raise Unreadable
    found = list(islice(value, _MOST_ITEMS + 1))
    if len(found) > _MOST_ITEMS:
        raise Unreadable
    return found


def anything(value: Any) -> None:
    """For an exercise that is judged by what it changes, whatever it returns."""


def number(value: Any) -> Any:
    """A Python number. 3.0 becomes 3, which can serve as an index."""
    if type(value) is int:  # most are, and lines of points have thousands
        return value
    value = plain(value)
    if not isinstance(value, Real):
        raise Unreadable
    return int(value) if isinstance(value, float) and value.is_integer() else value


def number_or_none(value: Any) -> float | None:
    return None if value is None else number(value)


def numbers(value: Any) -> list[float]:
    """Numbers in any order."""
    return sorted(number(item) for item in items(value))


def fraction(value: Any) -> float:
    """A number without the last digits, which depend on the order of working."""
    rounded: float = number(round(number(value), 6))
    return rounded


def fractions(value: Any) -> list[float]:
    """Such numbers, in order."""
    return [fraction(item) for item in items(value)]


def pair(value: Any) -> tuple[Any, Any]:
    found = items(value)
    if len(found) != 2 or isinstance(value, set):
        raise Unreadable
    return number(found[0]), number(found[1])


def point_or_none(value: Any) -> Point | None:
    return None if value is None else pair(value)


def path(value: Any) -> list[Point]:
    """Points whose order matters."""
    return [pair(item) for item in items(value)]


def points(value: Any) -> list[Point]:
    """Points in any order."""
    return sorted(path(value))


def lines(value: Any) -> list[list[Point]]:
    """Lines in any order, each read from either end."""
    return sorted(points(line) for line in items(value))


def word(value: Any) -> str:
    if not isinstance(value, str):
        raise Unreadable
    return value.lower()
