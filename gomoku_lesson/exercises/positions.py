"""Boards for the exercises' cases, typed as pictures or made at random."""

from collections.abc import Iterable
from itertools import product

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE, Point, Shape
from gomoku_lesson.exercises.dice import Dice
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


def random_board(dice: Dice, symbols: str, least: int = 3, most: int = 7) -> Board:
    """A board filled at random from these symbols. The first should be "."."""
    rows, cols = dice.roll(least, most), dice.roll(least, most)
    cells = [[CELLS[dice.pick(symbols)] for _c in range(most)] for _r in range(most)]
    return [row[:cols] for row in cells[:rows]]


def random_question(dice: Dice) -> tuple[Board, int, int, int]:
    """A board crowded with one colour, a point of it, and that colour."""
    board = random_board(dice, ".OXXXXXX", least=4)
    row, col = random_point(dice, board)
    color = dice.pick((BLACK, WHITE))
    return board if color == BLACK else recolored(board), row, col, color


def random_point(dice: Dice, board: Board) -> Point:
    return dice.roll(0, len(board) - 1), dice.roll(0, len(board[0]) - 1)


def random_position(dice: Dice, symbols: str, most_on_a_line: int) -> Board:
    """A small board on which no line of five has more stones of a colour than this."""
    board = random_board(dice, symbols, least=5, most=6)
    for line in line_table((len(board), len(board[0]))).points:
        for color in (BLACK, WHITE):
            stones = [(row, col) for row, col in line if board[row][col] == color]
            for row, col in stones[most_on_a_line:]:
                board[row][col] = EMPTY
    return board


def random_game(dice: Dice, size: int, connect: int, moves: int) -> Game:
    """A game of that many random moves, or fewer if it ends first."""
    game = Game(size, connect)
    while len(game.moves) < moves and not game.is_over:
        game.play(dice.pick(game.empty_points()))
    return game


def every_point(rows: int, cols: int) -> list[Point]:
    return list(product(range(rows), range(cols)))
