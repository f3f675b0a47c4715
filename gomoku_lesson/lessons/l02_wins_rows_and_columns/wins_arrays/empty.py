"""Judge an empty wins array by writing in it, as the later exercises will."""

from typing import Any, NamedTuple

import numpy as np

from gomoku_lesson.exercises.exercise import Observation, Trial
from gomoku_lesson.exercises.readers import Unreadable
from gomoku_lesson.language import _
from gomoku_lesson.lessons.l02_wins_rows_and_columns.wins_arrays import layers


class Tried(NamedTuple):
    shape: tuple[int, ...]
    true_entries: int
    is_shared: bool


def read(wins: Any) -> Tried:
    before = layers.read(wins).array
    points = [wins[row][col] for row, col in np.ndindex(before.shape[:2])]
    try:
        for point in points:
            point[0] = point[0]
    except (TypeError, ValueError, IndexError):  # a tuple, read-only, or too short
        raise Unreadable from None
    return Tried(before.shape, int(before.sum()), len({*map(id, points)}) < len(points))


def shares_lists(trial: Trial) -> bool:
    return bool(trial.got.value and trial.got.value.is_shared)


def describe(seen: Observation) -> str:
    if seen.value.is_shared:
        text = _("shape {shape}, with shared lists; True entries: {count}")
    else:
        text = _("shape {shape}; True entries: {count}")
    shape = " × ".join(map(str, seen.value.shape))
    return text.format(shape=shape, count=seen.value.true_entries)
