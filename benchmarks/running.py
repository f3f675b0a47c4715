"""What limits cost a player: its time under `ask`, over its time when just called.

Run from the repository's root: python -m benchmarks.running
"""

from unittest.mock import patch

from benchmarks.timing import seconds
from gomoku_lesson import Game, win_lines
from gomoku_lesson.players import Searcher
from gomoku_lesson.players.asking import ask

GAME = Game.from_moves("e5 f6 e6 f5", size=9)
LINES = win_lines(9).tolist()
ROUNDS = 7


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


def learners_searcher(game):
    return best(game.board.tolist(), game.empty_points()[25:50], game.to_move, 2)[1]


def ratio(player):
    rounds = [
        (seconds(ask, player, GAME, 30), seconds(player, GAME)) for _ in range(ROUNDS)
    ]
    asked, called = map(min, zip(*rounds, strict=True))
    return asked / called


def main():
    for name, player in [
        ("Searcher", Searcher(nodes=3000)),
        ("a learner's minimax", learners_searcher),
    ]:
        usual = ratio(player)
        with patch("threading.Thread.start", side_effect=RuntimeError):
            print(f"{name:20} {usual:.2f}x, and with no threads {ratio(player):.2f}x")


if __name__ == "__main__":
    main()
