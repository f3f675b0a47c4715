"""Boards for the exercises' cases, typed as pictures, and their edges."""

import random
from collections.abc import Iterable, Iterator

from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Point, Shape
from gomoku_lesson.exercises.exercise import Board, empty_board

CELLS = {".": EMPTY, "X": BLACK, "O": WHITE}
EDGES = ("top", "left", "bottom", "right")


def typed(text: str) -> Board:
    """The board of rows such as "XO. ... ...", with spaces between the rows."""
    return [[CELLS[symbol] for symbol in row] for row in text.split()]


def laid(shape: Shape, pattern: str, start: Point, step: Point) -> Board:
    """A board with the pattern along one line, which wraps round at an edge."""
    board = empty_board(*shape)
    for i, symbol in enumerate(pattern):
        row, col = start[0] + i * step[0], start[1] + i * step[1]
        board[row % shape[0]][col % shape[1]] = CELLS[symbol]
    return board


def recolored(board: Board) -> Board:
    """The board with Black and White changed over."""
    other = {EMPTY: EMPTY, BLACK: WHITE, WHITE: BLACK}
    return [[other[cell] for cell in row] for row in board]


def transposed(board: Board) -> Board:
    return [list(column) for column in zip(*board, strict=True)]


def edges_touched(points: Iterable[Point], shape: Shape) -> set[str]:
    rows, cols = zip(*points, strict=True)
    touches = (0 in rows, 0 in cols, shape[0] - 1 in rows, shape[1] - 1 in cols)
    return {edge for edge, touched in zip(EDGES, touches, strict=True) if touched}


def scattered(shape: Shape, how_many: int, symbols: str) -> Iterator[Board]:
    """Boards filled at random from these symbols, the same on every run."""
    chance = random.Random(572)
    for _board in range(how_many):
        # random() is the one method whose sequence Python promises to keep.
        yield [
            [CELLS[symbols[int(chance.random() * len(symbols))]] for _cell in row]
            for row in empty_board(*shape)
        ]
