"""What the timed cells use: a hand on the board's controls, and lesson 7's move."""

import time

import gomoku_lesson as gl
from tests.widgets import helpers
from tests.widgets.helpers import control


def settle(board):
    """Wait until the board has stopped thinking, looking, reviewing or saving."""
    surface = helpers.surface(board)
    while surface.scene.get("thinking") or "…" in surface.scene.get("message", ""):
        time.sleep(0.01)
    return board


def click(board):
    point = list(gl.players.classic(board.game))
    helpers.send(board, kind="click", point=point, stamp=helpers.scene(board)["stamp"])
    settle(board)


def press(board, label):
    helpers.press(board, label)
    settle(board)


def open_drawer(board, title):
    control(board, title).value = True


def save(board, suffix):
    open_drawer(board, "Save and open")
    control(board, "Format").value = suffix
    press(board, "Save")


def use_recent_games(folder):
    board = gl.play(folder=folder)
    click(board)
    open_drawer(board, "Recent games")


def scoring_move(functions, game, wins):
    """A move of lesson 7's player, with `my` or with the file's own functions."""
    mine, theirs = game.counts(gl.WHITE), game.counts(gl.BLACK)
    scores = functions.make_board(*game.size)
    for row, col in game.empty_points():
        lines = functions.lines_through(wins, row, col)
        scores[row][col] = max(functions.point_score(lines, mine, theirs))
    return functions.best_point(scores, game.board.tolist())
