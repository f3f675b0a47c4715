"""What the limits cost a learner's player: its time under `ask`, against a plain call.

The sandbox runs this file too. It is Pyodide with no threads, as the site is.
"""

from pathlib import Path
from time import process_time

from gomoku_lesson import Game, win_lines
from gomoku_lesson.players.asking import ask

LINES = win_lines(9).tolist()


def score(board, color):
    total = 0
    for line in LINES:
        cells = [board[row][col] for row, col in line]
        if 3 - color not in cells:
            total += 10 ** cells.count(color)
    return total


def best(board, points, color, depth):
    if depth == 0:
        return score(board, color) - score(board, 3 - color), None
    tried = []
    for row, col in points:
        if not board[row][col]:
            board[row][col] = color
            tried.append((-best(board, points, 3 - color, depth - 1)[0], (row, col)))
            board[row][col] = 0
    return max(tried)


def minimax_player(game):
    return best(game.board.tolist(), game.empty_points()[25:50], game.to_move, 2)[1]


def ratio():
    game, asked, called = Game.from_moves("e5 f6 e6 f5", size=9), [], []
    for _round in range(25):
        start = process_time()
        reply = ask(minimax_player, game, 30)
        middle = process_time()
        assert minimax_player(game) == reply.point
        asked.append(middle - start)
        called.append(process_time() - middle)
    # Totals, as the sandbox's clock is coarse, after some rounds for it to compile.
    return sum(asked[5:]) / sum(called[5:])


def compare():
    from gomoku_lesson.running.sandbox.workers import Sandbox

    print(f"a learner's minimax under limits, against a plain call: {ratio():.2f}x")
    files = {"limits.py": Path(__file__).read_bytes()}
    with Sandbox() as sandbox, sandbox.start(files) as worker:
        print(f"the same in Pyodide: {worker.call('limits:ratio'):.2f}x", flush=True)
