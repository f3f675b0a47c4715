"""Lesson 01's make_board. A board is judged by putting stones on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises.exercise import (
    Exercise,
    Mistake,
    Observation,
    Sketch,
    Trial,
)
from gomoku_lesson.exercises.feedback.evidence import brief
from gomoku_lesson.exercises.feedback.sketches import drawable
from gomoku_lesson.exercises.readers import (
    Unreadable,
    is_sequence,
    items,
    plain,
)
from gomoku_lesson.language import N_, _

REUSED = Mistake(
    "board_reused",
    "Every call returns the same board, so a new game would keep old stones.",
)
FROZEN = Mistake(
    "cannot_hold_stones",
    "A stone cannot be put on your board. Its rows must be able to change.",
)
NOT_EMPTY = Mistake(
    "not_empty", "The points of your new board hold something other than EMPTY."
)
FLAT = Mistake(
    "flat_list", "Your board is one plain list. It should be a list of rows."
)
SQUARE = Mistake(
    "always_square", "Your board is always square: one of its sizes is never used."
)
ONE_OUT = Mistake(
    "size_off_by_one", "Your board has one row or column too few, or one too many."
)
ROW_GROWS = Mistake(
    "row_not_restarted", "Each row still holds the points of the rows before it."
)


@dataclass
class TriedBoard:
    widths: list[int] | None  # the length of each row; None for a flat list
    faults: list[Mistake]
    with_stone: Any = field(default=None, compare=False)  # after board[0][0] = BLACK


def _read(board: Any) -> Any:
    if not items(board if hasattr(board, "__getitem__") else None):
        raise Unreadable
    return board


def _try_out(board: Any, make: Callable[..., Any], rows: int, cols: int) -> TriedBoard:
    if not any(is_sequence(row) for row in board):
        is_text = all(isinstance(row, str) and len(row) > 1 for row in board)
        widths = [len(row) for row in board] if is_text else None
        return TriedBoard(widths, [FROZEN if is_text else FLAT])
    cells = _cells(board)
    tried = TriedBoard([len(row) for row in cells], [])
    if not all(cells):
        return tried
    if not all(np.isscalar(cell) and cell == EMPTY for row in cells for cell in row):
        tried.faults.append(NOT_EMPTY)
    other = make(rows, cols)
    try:
        tried.with_stone = _with_stone(board, 0, BLACK, board)
        if _leaks(board):
            tried.faults.insert(0, m.SHARED_ROWS)
        if _with_stone(board, 0, BLACK, other) != _cells(other):
            tried.faults.insert(0, REUSED)
        if not tried.faults and _with_stone(board, 0, WHITE, board)[0][0] != WHITE:
            tried.faults.append(FROZEN)
    except (TypeError, ValueError):  # tuples, or an array that is read-only
        tried.faults.append(FROZEN)
    return tried


def _cells(board: Any) -> list[list[Any]]:
    return [plain(row if isinstance(row, np.ndarray) else items(row)) for row in board]


def _with_stone(board: Any, row: int, color: int, watched: Any) -> list[list[Any]]:
    """How `watched` looks while a stone stands at the start of a row of `board`."""
    before = board[row][0]
    board[row][0] = color
    try:
        return _cells(watched)
    finally:
        board[row][0] = before


def _leaks(board: Any) -> bool:
    """Does a stone in one row show up in another?"""
    before = _cells(board)
    for row in range(min(len(before), 30)):
        color = WHITE if before[row][0] == BLACK else BLACK
        after = _with_stone(board, row, color, board)
        if sum(old != new for old, new in zip(before, after, strict=True)) > 1:
            return True
    return False


def _wrong_shapes(rows: int, cols: int) -> list[tuple[Mistake, list[int]]]:
    """The row lengths that each mistake would give, always in the same order."""
    nearly = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
    return [
        (m.SWAPPED, [rows] * cols),
        (m.SIZE_15, [15] * 15),
        (m.SIZE_15, [15] * rows),
        (m.SIZE_15, [cols] * 15),
        (SQUARE, [rows] * rows),
        (SQUARE, [cols] * cols),
        (m.RETURNS_EARLY, [cols]),
        (ROW_GROWS, [rows * cols] * rows),
        (ROW_GROWS, [cols * (row + 1) for row in range(rows)]),
        *((ONE_OUT, [cols + wider] * (rows + taller)) for taller, wider in nearly),
    ]


def _detect(trials: list[Trial]) -> list[Mistake]:
    boards = [trial for trial in trials if trial.got.value]
    found = [fault for trial in boards for fault in trial.got.value.faults]
    if len(boards) == len(trials):
        for shapes in zip(*(_wrong_shapes(**t.case) for t in trials), strict=True):
            widths = [trial.got.value.widths for trial in trials]
            if widths == [shape for _mistake, shape in shapes]:
                found.append(shapes[0][0])
    return found


def _describe(seen: Observation) -> str:
    widths = seen.value.widths
    if widths and len(set(widths)) == 1 and NOT_EMPTY not in seen.value.faults:
        if m.SHARED_ROWS in seen.value.faults:
            text = _("{rows} × {cols} points, in rows that change together")
        elif seen.value.faults:
            return brief(seen.returned)
        else:
            text = _("{rows} × {cols} points, in separate rows")
        return text.format(rows=len(widths), cols=widths[0])
    return brief(seen.returned)


def _sketch(trial: Trial) -> list[Sketch]:
    got = drawable(trial.got.value.with_stone) if trial.got.value else []
    return [
        Sketch(trial.expected.value.with_stone, _("Expected, with one stone played")),
        Sketch(got, _("Yours, after board[0][0] = BLACK")),
    ]


MAKE_BOARD = Exercise(
    "make_board",
    cases=lambda: [
        *((3, 3), (3, 4), (4, 3), (3, 8), (5, 5)),
        *((6, 9), (9, 6), (15, 15), (19, 19), (16, 26)),
    ],
    read=_read,
    probe=_try_out,
    detect=_detect,
    describe=_describe,
    sketch=_sketch,
    mistakes=[
        *(m.SHARED_ROWS, m.SWAPPED, m.SIZE_15, m.RETURNS_EARLY),
        *(REUSED, FROZEN, NOT_EMPTY, FLAT, SQUARE, ONE_OUT, ROW_GROWS),
    ],
    hints=[
        N_("A board is a list of rows, and each row is a list of points."),
        N_("[EMPTY] * 3 makes one row of three points. How long is each of your rows?"),
        N_("The loop runs once for each row, and makes a new row every time."),
    ],
)
