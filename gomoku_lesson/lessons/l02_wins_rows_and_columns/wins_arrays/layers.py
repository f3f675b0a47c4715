"""Judge a wins array by its layers: layer k is the set of points on line k."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises.exercise import (
    Exercise,
    Mistake,
    Observation,
    Sketch,
    Trial,
    board_of,
)
from gomoku_lesson.exercises.feedback.sketches import compare_lines
from gomoku_lesson.exercises.readers import Unreadable
from gomoku_lesson.language import _
from gomoku_lesson.lessons.l02_wins_rows_and_columns.wins_arrays import line_faults
from gomoku_lesson.lessons.l02_wins_rows_and_columns.wins_arrays.line_faults import (
    Line,
    Listing,
)

_MOST_ENTRIES = 5_000_000

AXES = Mistake(
    "axes_order",
    "The line number comes first in your array. It should be wins[row][col][k].",
)
UNUSED = Mistake(
    "unused_line_numbers",
    "Your array has room for more lines than it holds: some numbers have no points.",
)
NO_ROOM = Mistake(
    "array_too_small", "Your array has room for fewer lines than the board has."
)
MISTAKES = [
    *(m.SHARED_ROWS, m.SWAPPED, m.SIZE_15, m.FIXED_CONNECT, m.NEGATIVE_STARTS),
    *(AXES, UNUSED, NO_ROOM, *line_faults.MISTAKES),
]


@dataclass
class Layers:
    """A wins array. Two are equal if they hold the same lines, in any order."""

    shape: tuple[int, ...]
    lines: list[Line]
    array: NDArray[np.bool_] = field(compare=False)
    shares_lists: bool = field(default=False, compare=False)


def exercise(
    name: str, sizes: list[tuple[int, int, int]], *more: Mistake, hints: list[str]
) -> Exercise:
    """An exercise that returns a wins array, given rows, cols and connect."""
    return Exercise(
        name,
        cases=lambda: sizes,
        read=read,
        detect=detect,
        describe=describe,
        sketch=sketch,
        mistakes=[*MISTAKES, *more],
        hints=hints,
    )


def read(wins: Any) -> Layers:
    if not isinstance(wins, list | tuple | np.ndarray):
        raise Unreadable
    try:
        # numpy would follow a list that holds itself until the memory ran out.
        kinds = {kind for row in wins for point in row for kind in map(type, point)}
        if kinds & {list, tuple}:
            raise Unreadable
        array = np.asarray(wins)
        if array.ndim != 3 or array.size > _MOST_ENTRIES or array.dtype.kind in "SU":
            raise Unreadable
        return _layers_of(array.astype(bool), _shares_lists(wins))
    except (ValueError, TypeError):  # such as rows of different lengths
        raise Unreadable from None


def describe(seen: Observation) -> str:
    shape, lines = seen.value.shape, seen.value.lines
    sizes = sorted({len(line) for line in lines}) or [0]
    points = str(sizes[0]) if len(sizes) == 1 else f"{sizes[0]}–{sizes[-1]}"
    text = _("shape {shape}; points on each line: {points}")
    return text.format(shape=" × ".join(map(str, shape)), points=points)


def sketch(trial: Trial) -> list[Sketch]:
    got, expected = trial.got.value, trial.expected.value
    fits = got is not None and got.shape[:2] == expected.shape[:2]
    lines = got.lines if fits else None
    return compare_lines(board_of(trial.case), expected.lines, lines)


def detect(trials: list[Trial]) -> list[Mistake]:
    seen = [(trial, layers) for trial in trials if (layers := _layers_in(trial))]
    if any(layers.shares_lists and not trial.agrees for trial, layers in seen):
        return [m.SHARED_ROWS]
    if seen and all(_has_lines_first(trial, layers) for trial, layers in seen):
        return [AXES]
    if mistake := _by_which_cases_fail(trials):
        return [mistake]
    # With no room to spare, a fault can leave no lines at all, and so no array.
    without = [trial for trial in trials if not any(trial is t for t, _a in seen)]
    if not all(min(_shape(t)) <= t.case["connect"] for t in without):
        return []
    if all(layers.shape[:2] == _shape(trial) for trial, layers in seen):
        return _in_the_lines(seen)
    if all(layers.shape[:2] == _shape(trial)[::-1] for trial, layers in seen):
        turned = [(t, _layers_of(layers.array.swapaxes(0, 1))) for t, layers in seen]
        return [m.SWAPPED, *_in_the_lines(turned)]
    return [m.SIZE_15] if all(a.shape[:2] == (15, 15) for _trial, a in seen) else []


def _layers_of(array: NDArray[np.bool_], shares_lists: bool = False) -> Layers:
    lines: list[list[tuple[int, int]]] = [[] for _k in range(array.shape[2])]
    for row, col, k in np.argwhere(array).tolist():
        lines[k].append((row, col))
    return Layers(array.shape, sorted(map(tuple, lines)), array, shares_lists)


def _shares_lists(wins: Any) -> bool:
    rows = [row for row in wins if isinstance(row, list)]
    points = [id(point) for row in rows for point in row if isinstance(point, list)]
    return len(set(points)) < len(points)


def _layers_in(trial: Trial) -> Layers | None:
    """The array returned or, after an IndexError, the one that was being filled."""
    if not trial.got.problem:
        returned: Layers | None = trial.got.value
        return returned
    shapes = (_shape(trial), _shape(trial)[::-1], (15, 15))
    problem = trial.got.problem
    scopes = problem.variables if problem.kind == "IndexError" else []
    for array in filter(_is_3d, (each for scope in scopes for each in scope.values())):
        with suppress(Unreadable):
            if (layers := read(array)).shape[:2] in shapes:
                return layers
    return None


def _is_3d(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 3
    for _depth in range(2):
        value = value[0] if isinstance(value, list) and value else None
    return isinstance(value, list)


def _shape(trial: Trial) -> tuple[int, int]:
    return trial.case["rows"], trial.case["cols"]


def _is_thin(trial: Trial) -> bool:
    """Is there a direction with fewer than no starts, by the usual subtraction?"""
    return bool(min(_shape(trial)) - trial.case["connect"] + 1 < 0)


def _has_lines_first(trial: Trial, layers: Layers) -> bool:
    turned = (np.moveaxis(layers.array, 0, 2), layers.array.T)
    right = trial.expected.value
    return any(
        each.shape == right.shape and _layers_of(each) == right for each in turned
    )


def _skips_a_layer(layers: Layers) -> bool:
    """Is there an empty layer between two that have been filled?"""
    filled = np.flatnonzero(layers.array.any(axis=(0, 1)))
    return bool((np.diff(filled) > 1).any())


def _by_which_cases_fail(trials: list[Trial]) -> Mistake | None:
    """A mistake that shows in the kind of board on which an answer goes wrong."""
    right = [trial for trial in trials if trial.agrees]
    wrong = [trial for trial in trials if not trial.agrees]
    if all(map(_is_thin, wrong)):
        return m.NEGATIVE_STARTS if not any(map(_is_thin, right)) else None
    right = [trial for trial in right if not _is_thin(trial)]
    wrong = [trial for trial in wrong if not _is_thin(trial)]
    if [_shape(trial) for trial in right] == [(15, 15)]:
        return m.SIZE_15
    if all(max(_shape(t)) > 15 for t in wrong) and all(
        max(_shape(t)) <= 15 for t in right
    ):
        return m.SIZE_15
    if all(t.case["connect"] != 5 for t in wrong) and all(
        t.case["connect"] == 5 for t in right
    ):
        return m.FIXED_CONNECT
    oblong = [trial for trial in wrong + right if len(set(_shape(trial))) == 2]
    if all(len(set(_shape(t))) == 2 for t in wrong) and 2 * len(wrong) >= len(oblong):
        return m.SWAPPED
    return None


def _in_the_lines(seen: list[tuple[Trial, Layers]]) -> list[Mistake]:
    listings = [
        Listing(
            _shape(trial),
            trial.case["connect"],
            right=trial.expected.value.lines,
            given=[line for line in layers.lines if line],
            unfinished=trial.got.problem is not None,
        )
        for trial, layers in seen
    ]
    found = line_faults.explain(listings)
    if found != []:
        return found or []
    if all(layers.shape[2] == 572 for _trial, layers in seen):
        return [m.SIZE_15]
    crashed = [layers for trial, layers in seen if trial.got.problem]
    if any(map(_skips_a_layer, crashed)):
        return [line_faults.WRONG_LOOP]
    if crashed:
        is_full = all(all(layers.lines) for layers in crashed)
        is_short = any(a.shape[2] < t.expected.value.shape[2] for t, a in seen)
        return [NO_ROOM] if is_full and is_short else []
    return [UNUSED] if any(() in layers.lines for _trial, layers in seen) else []
