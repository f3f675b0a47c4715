"""Ways to show a failed trial on a board, which the exercises choose from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from gomoku_lesson.core.points import BLACK, EMPTY, LARGEST_SIDE, WHITE, Point
from gomoku_lesson.exercises.exercise import Board, Sketch, Trial, board_of
from gomoku_lesson.language import _


def drawable(board: Any) -> Board:
    """The learner's board if it is one that can be drawn, or else []."""
    if not isinstance(board, list) or not all(isinstance(r, list) for r in board):
        return []
    widths = {len(row) for row in board}
    if len(widths) != 1 or min(widths) < 1 or max(len(board), *widths) > LARGEST_SIDE:
        return []
    cells = [cell for row in board for cell in row]
    if all(isinstance(c, int | float) and c in (EMPTY, BLACK, WHITE) for c in cells):
        return [[int(cell) for cell in row] for row in board]
    return []


def on_board(points: Iterable[Any], board: Board) -> list[Point]:
    rows, cols = range(len(board)), range(len(board[0]))
    return [(row, col) for row, col in points if row in rows and col in cols]


def given_board(trial: Trial) -> list[Sketch]:
    """The board of the case, with a ring on the point that it asks about."""
    case = trial.case
    if "row" in case and "col" in case:
        caption = _("The ring marks the point asked about.")
        return [Sketch(board_of(case), caption, rings=[(case["row"], case["col"])])]
    return [Sketch(board_of(case))]


def one_row(cells: Sequence[int], ringed: Iterable[int] = ()) -> list[Sketch]:
    return [Sketch([list(cells)], rings=[(0, col) for col in ringed])]


def boards_after(trial: Trial) -> list[Sketch]:
    """The board before the call, and after it if it was left wrong."""
    before = given_board(trial)[0]
    if trial.got.problem:
        return [before]
    expected, got = (
        seen.after.get("state", seen.after).get("board")
        for seen in (trial.expected, trial.got)
    )
    if expected == got:
        return [before]
    before.caption = _("Before")
    return [before, Sketch(expected, _("Expected")), Sketch(drawable(got), _("Yours"))]


def compare_points(
    board: Board, expected: Iterable[Point | None], got: Iterable[Point | None]
) -> list[Sketch]:
    right = on_board(filter(None, expected), board)
    wrong = [p for p in on_board(filter(None, got), board) if p not in right]
    legend = [_("Rings mark the right answer.")] * bool(right)
    legend += [_("Crosses mark where yours differs.")] * bool(wrong)
    return [Sketch(board, " ".join(legend), rings=right, crosses=wrong)]


def point_lists(trial: Trial) -> list[Sketch]:
    """For an answer that is a list of points."""
    board = board_of(trial.case)
    return compare_points(board, trial.expected.value, trial.got.value or [])


def compare_lines(
    board: Board,
    expected: Iterable[Sequence[Point]],
    got: Iterable[Sequence[Point]] | None,
) -> list[Sketch]:
    """One line that is missing, and one that should not be there."""
    right = Counter(tuple(line) for line in expected)
    if got is None:
        return [Sketch(board, _("The lines of this board"), lines=list(right))]
    given = Counter(tuple(line) for line in got)
    found = []
    if missing := list(right - given):
        found.append(Sketch(board, _("A line that you are missing"), lines=missing[:1]))
    if extra := [line for line in given - right if line]:
        if extra[0] in right:
            caption = _("A line that you have more than once")
            found.append(Sketch(board, caption, lines=extra[:1]))
        else:
            # A negative index is drawn where Python would take it to be.
            rows, cols = len(board), len(board[0])
            wrapped = [(r + rows * (r < 0), c + cols * (c < 0)) for r, c in extra[0]]
            caption = _("You have these points as one line")
            found.append(Sketch(board, caption, crosses=on_board(wrapped, board)))
    return found or [Sketch(board)]


def line_lists(trial: Trial) -> list[Sketch]:
    """For an answer that is a list of lines."""
    return compare_lines(board_of(trial.case), trial.expected.value, trial.got.value)


def with_moves(trial: Trial) -> list[Sketch]:
    """The board after the case's moves, each with its number."""
    board = board_of(trial.case)
    notes = {}
    for number, (row, col) in enumerate(trial.case["moves"], start=1):
        board[row][col] = BLACK if number % 2 else WHITE
        notes[row, col] = str(number)
    return [Sketch(board, notes=notes)]
