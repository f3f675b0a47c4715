"""What a prediction's proof in a lesson.md can use without importing it."""

import contextlib
import io
import itertools
import math
import re

import numpy as np
import pytest

import gomoku_lesson as gl
from gomoku_lesson import BLACK, EMPTY, WHITE, Game, my, win_lines
from tools.lessons.source import NOTEBOOKS

__all__ = [
    "BLACK",
    "EMPTY",
    "NOTEBOOKS",
    "WHITE",
    "Game",
    "gl",
    "itertools",
    "math",
    "my",
    "np",
    "pytest",
    "re",
]


def run(prediction, **variables):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(prediction.code, variables)
    return variables, printed.getvalue()


def printed_number(prediction):
    return int(run(prediction)[1])


def stones_after(prediction):
    board = prediction.position.board.tolist() if prediction.position else None
    board = run(prediction, board=board, BLACK=BLACK)[0]["board"]
    points = itertools.product(range(len(board)), range(len(board[0])))
    return [(row, col) for row, col in points if board[row][col]]


def place_of(prediction, words):
    return [words in choice for choice in prediction.choices].index(True)


def value(game, known={}):  # noqa: B006 (the default is the cache)
    """1 if Black wins with best play, -1 if White does."""
    if game.is_over:
        return {BLACK: 1, WHITE: -1, None: 0}[game.winner]
    if repr(game) not in known:
        values = [value(after(game, move)) for move in game.empty_points()]
        known[repr(game)] = max(values) if game.to_move == BLACK else min(values)
    return known[repr(game)]


def after(game, move):
    game = game.copy()
    game.play(move)
    return game


def moves_where(prediction, test):
    game = prediction.position
    return [move for move in game.empty_points() if test(after(game, move))]


def across(game, point):
    lines = gl.win_lines(game.size, game.connect).tolist()
    return [line for line in lines if line[0][0] == line[1][0] and [*point] in line]


def percent_after(game, move, games=3000):
    """Of random games after Black's move, how many in 100 Black wins.

    Each point gets a turn. Black has the odd ones, and the first full line wins.
    """
    game = game.copy()
    game.play(move)
    cells = game.board.ravel()
    empty = np.flatnonzero(cells == EMPTY)
    turns = np.tile(np.where(cells == BLACK, -1, -2).astype(np.int16), (games, 1))
    in_order = np.tile(np.arange(len(empty)), (games, 1))
    turns[:, empty] = np.random.default_rng(0).permuted(in_order, axis=1)
    lines = turns.T[(win_lines(game.size, game.connect) @ (game.size[1], 1)).T]
    is_one_color = (lines & 1 == lines[0] & 1).all(axis=0)
    return 100 * np.mean(
        np.where(is_one_color, lines.max(axis=0), 1000).min(axis=0) % 2
    )
