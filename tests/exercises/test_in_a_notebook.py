"""What a check says depends on the cells around it. These run in a real IPython."""

import json
import subprocess
import sys

import pytest

RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
results = {}
for name, cells in json.load(sys.stdin).items():
    shell.reset()
    for cell in ["from gomoku_lesson import check", *cells]:
        result = shell.run_cell(cell, store_history=True).result
    results[name] = [result.passed, result.attempted, result.mistake, result.message]
print("\\n" + json.dumps(results))
"""
BOARD = "def make_board(rows, cols):\n    return [[EMPTY] * cols for _ in range(rows)]"
CHECK_BOARD = 'check("make_board", make_board)'
CHECK_WIN = 'check("is_win", is_win)'
COLORS = "from gomoku_lesson import EMPTY"
GL = "import gomoku_lesson as gl"
MY = "from gomoku_lesson import my"
WIN = "def is_win(board, row, col, color):\n    return "
NOTEBOOKS = {
    "broken body": [COLORS, BOARD, BOARD[:-1], CHECK_BOARD],
    "broken heading": [COLORS, BOARD, BOARD.replace("):", ")"), CHECK_BOARD],
    "broken indent": [COLORS, BOARD, BOARD + "\n  pass", CHECK_BOARD],
    "mended": [COLORS, BOARD[:-1], BOARD, CHECK_BOARD],
    "broken elsewhere": [COLORS, BOARD, "make_board(3,", CHECK_BOARD],
    "restarted": [BOARD, CHECK_BOARD],
    "never imported": [MY, BOARD.replace("[EMPTY]", "np.zeros(1)"), CHECK_BOARD],
    "twin": [GL, WIN + "gl.judge(board, row, col, color)", CHECK_WIN],
    "renamed": [
        "from gomoku_lesson import is_win as theirs",
        WIN + "board[row][col] == color and theirs(board, row, col, color)",
        CHECK_WIN,
    ],
    "my": [MY, WIN + "my.is_win(board, row, col, color)", CHECK_WIN],
    "my, renamed": [MY, "f = my.is_win", WIN + "f(board, row, col, color)", CHECK_WIN],
    "the package's own": [GL, 'check("is_win", gl.is_win)'],
    "an earlier piece": [
        MY,
        WIN + "board[row][col] == color and any(my.count_run(board, row, col, a, b, "
        "color) + my.count_run(board, row, col, -a, -b, color) >= 4 "
        "for a, b in [(0, 1), (1, 0), (1, 1), (1, -1)])",
        CHECK_WIN,
    ],
    "one cell": [
        "def count_starts(length, connect):\n    if length <= connect:\n"
        '        return 0\n    return length - connect + 1\n\ncheck("count_starts", '
        "count_starts)"
    ],
}


@pytest.fixture(scope="module")
def results():
    done = subprocess.run(
        [sys.executable, "-c", RUN_CELLS],
        input=json.dumps(NOTEBOOKS),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=True,
    )
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("broken body", "Line 2: return [[EMPTY]"),
        ("broken heading", "Line 1: def make_board(rows, cols)"),
        ("broken indent", "IndentationError"),
        ("restarted", "Run the lesson's first cell"),
        ("never imported", "above your function: import numpy as np"),
    ],
)
def test_what_cannot_be_tried_is_neither_right_nor_wrong(results, name, words):
    *verdict, message = results[name]
    assert verdict == [False, False, None]
    assert words in message


@pytest.mark.parametrize("name", ["twin", "renamed", "my", "my, renamed"])
def test_handing_the_job_over_does_not_pass(results, name):
    assert results[name][:3] == [False, True, "borrowed"]


@pytest.mark.parametrize(
    "name", ["mended", "broken elsewhere", "the package's own", "an earlier piece"]
)
def test_these_pass(results, name):
    assert results[name][0], results[name]


def test_a_slip_is_shown_at_its_line_of_the_cell(results):
    assert "line 2, in count_starts: if length <= connect:" in results["one cell"][3]
