"""The three loops that fill the wins array, under watch."""

from typing import Any

from gomoku_lesson.core.errors import SizeError
from gomoku_lesson.core.points import DIRECTIONS, Size, board_shape
from gomoku_lesson.figures.lines import lines_of
from gomoku_lesson.language import _
from gomoku_lesson.source.statements import cache_lines
from gomoku_lesson.widgets.watching.view import Watched, watch

_LOOPS = """\
def fill_{direction}(wins):
    count = 0
    for row in range({rows}):
        for col in range({cols}):
            for step in range({connect}):
                wins[row{down}][col{right}][count] = True
            count += 1
    return wins
"""
_MOVED = {0: "", 1: " + step", -1: " - step"}


def explore_loops(
    direction: str = "across", size: Size = 6, connect: int = 4
) -> Watched:
    """Step through the three loops that fill the wins array, one point at a time."""
    lines = list(lines_of(direction, size, connect).values())
    if not lines:
        raise SizeError(_("No line of that direction fits on this board."))
    (_top, left), (bottom, right) = lines[0][0], lines[-1][0]
    d_row, d_col = DIRECTIONS[direction]
    source = _LOOPS.format(
        direction=direction,
        rows=bottom + 1,
        cols=f"{left}, {right + 1}" if left else right + 1,
        connect=connect,
        down=_MOVED[d_row],
        right=_MOVED[d_col],
    )
    file = "<explore_loops>"
    cache_lines(source, file)
    made: dict[str, Any] = {}
    exec(compile(source, file, "exec"), made)
    rows, cols = board_shape(size)
    wins = [[[False] * len(lines) for _col in range(cols)] for _row in range(rows)]
    return watch(made[f"fill_{direction}"], wins)
