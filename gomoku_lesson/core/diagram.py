"""A position as text: X is Black, O is White and a dot is empty."""

import re
import unicodedata
from dataclasses import dataclass
from string import ascii_lowercase

from gomoku_lesson.core.errors import NotationError
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Point, Shape
from gomoku_lesson.core.scanning import Board
from gomoku_lesson.language import _

SYMBOLS = {EMPTY: ".", BLACK: "X", WHITE: "O"}
_COLORS = {".": EMPTY, "+": EMPTY, "·": EMPTY, "x": BLACK, "o": WHITE}
_SETTING = re.compile(r"(connect(?==[0-9]{1,2}\b)|rule|last)=(\w+)")
# A diagram printed in one language must be readable in the other.
_WHITE_NEXT = re.compile(r"(white|\bo) to (move|play)|black wins|轮到白|黑方获?胜")
_BLACK_NEXT = re.compile(r"(black|\bx) to (move|play)|轮到黑")


@dataclass
class Diagram:
    shape: Shape
    stones: dict[Point, int]
    to_move: int
    settings: dict[str, str]


def write_diagram(board: Board) -> str:
    lines = ["   " + " ".join(ascii_lowercase[: len(board[0])])]
    for row, cells in enumerate(board):
        lines.append(f"{len(board) - row:2} " + " ".join(SYMBOLS[c] for c in cells))
    return "\n".join(lines)


def read_diagram(text: str) -> Diagram:
    """Read a printed game, or bare rows of X, O and dots with or without spaces."""
    text = unicodedata.normalize("NFKC", text).lower()
    rows = _read_rows(text.strip())
    stones = {
        (row, col): color
        for row, cells in enumerate(rows)
        for col, color in enumerate(cells)
        if color != EMPTY
    }
    colors = list(stones.values())
    to_move = WHITE if colors.count(BLACK) > colors.count(WHITE) else BLACK
    if _WHITE_NEXT.search(text):
        to_move = WHITE
    elif _BLACK_NEXT.search(text):
        to_move = BLACK
    shape = (len(rows), len(rows[0]))
    return Diagram(shape, stones, to_move, dict(_SETTING.findall(text)))


def _read_rows(text: str) -> list[list[int]]:
    lines = ["".join(line.split()).strip("0123456789|") for line in text.splitlines()]
    # Column letters, a title or the status may stand above and below the rows.
    row_like = [
        index
        for index, cells in enumerate(lines)
        if 2 * sum(cell in _COLORS for cell in cells) > len(cells)
        or re.fullmatch("[.bwxo]+", cells)
    ]
    if not row_like:
        raise NotationError(_("The diagram has no rows of X, O and dots."))
    rows: list[list[int]] = []
    for number, cells in enumerate(lines, start=1):
        if not cells or not row_like[0] < number <= row_like[-1] + 1:
            continue
        unknown = [cell for cell in cells if cell not in _COLORS]
        if unknown:
            message = _(
                "Line {number} of the diagram holds {symbol!r}. "
                "Use X for Black, O for White and a dot for an empty point."
            )
            raise NotationError(message.format(number=number, symbol=unknown[0]))
        if rows and len(cells) != len(rows[0]):
            message = _(
                "Line {number} of the diagram has {found} points, "
                "but the first row has {cols}."
            )
            raise NotationError(
                message.format(number=number, found=len(cells), cols=len(rows[0]))
            )
        rows.append([_COLORS[cell] for cell in cells])
    return rows
