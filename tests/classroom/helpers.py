"""Small hand-ins. Defining an exercise is enough to be recognised as its lesson."""

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

RIGHT_BOARD = (
    "def make_board(rows, cols):\n    return [[0] * cols for r in range(rows)]"
)
SHARED_ROWS = "def make_board(rows, cols):\n    return [[0] * cols] * rows"
RIGHT_WIN = """def is_win(board, row, col, color):
    def holds(r, c):
        return 0 <= r < len(board) and 0 <= c < len(board[0]) and board[r][c] == color
    return any(
        all(holds(row + (i - back) * dr, col + (i - back) * dc) for i in range(5))
        for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]
        for back in range(5)
    )"""


def notebook_text(*sources):
    return nbformat.writes(
        new_notebook(cells=[new_code_cell(each) for each in sources])
    )


def write(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(notebook_text(*sources), encoding="utf-8")
    return path


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
