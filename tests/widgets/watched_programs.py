"""Functions as a learner might write them, for the tests of watch."""

import random
from math import inf

from gomoku_lesson import BLACK, WHITE


def make_board(rows, cols):
    """A docstring, which is not shown."""
    board = []
    for _ in range(rows):
        board.append([0] * cols)
    return board


def line_points(row, col, d_row, d_col, connect):
    points = []
    for step in range(connect):
        points.append((row + step * d_row, col + step * d_col))
    return points


def wins_array(rows, cols, connect):
    lines = []
    for d_row, d_col in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        for row in range(rows):
            for col in range(cols):
                line = line_points(row, col, d_row, d_col, connect)
                end_row, end_col = line[-1]
                if end_row < rows and 0 <= end_col < cols:
                    lines.append(line)
    wins = [[[False] * len(lines) for col in range(cols)] for row in range(rows)]
    for k in range(len(lines)):
        for row, col in lines[k]:
            wins[row][col][k] = True
    return wins


def add_stone(wins, counts, row, col):
    for k in range(len(counts)):
        if wins[row][col][k]:
            counts[k] += 1
    return max(counts)


def prune(tree, my_turn, alpha=-inf, beta=inf):
    if not isinstance(tree, list):
        return tree
    for branch in tree:
        value = prune(branch, not my_turn, alpha, beta)
        if my_turn:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if my_turn else beta


def alpha_beta(game, alpha=-inf, beta=inf):
    if game.is_over:
        return {BLACK: 1, WHITE: -1, None: 0}[game.winner]
    for move in game.empty_points():
        game.play(move)
        value = alpha_beta(game, alpha, beta)
        game.undo()
        if game.to_move == BLACK:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if game.to_move == BLACK else beta


def monte_carlo(game, tries):
    dice = random.Random(1)
    won = [0, 0, 0]
    for _ in range(tries):
        trial = game.copy()
        while not trial.is_over:
            trial.play(dice.choice(trial.empty_points()))
        won[trial.winner or 0] += 1
    return won


def run_off_the_edge(board, row, col):
    count = 0
    while board[row][col] == BLACK:
        count += 1
        col += 1
    return count


def never_moves(board, row, col):
    count = 0
    while board[row][col] == BLACK:
        count += 1
    return count
