"""The quick counts, against playing each move and counting from the bare board."""

import random
from collections import Counter

import numpy as np
import pytest

from gomoku_lesson import EMPTY, Game, win_lines
from gomoku_lesson.players.learning.inputs import inputs_after, nearby_moves

KINDS = ["44", "43", "42", "4", "33", "32", "3", "22"]


def live_lines(game, color):
    """(direction, empty points) of each line that holds no other colour."""
    board = game.board.tolist()
    for line in win_lines(game.size, game.connect).tolist():
        if all(board[row][col] in (EMPTY, color) for row, col in line):
            step = line[1][0] - line[0][0], line[1][1] - line[0][1]
            yield step, [(r, c) for r, c in line if board[r][c] == EMPTY], line


def kinds_of_points(game, color):
    through = {}
    for step, gaps, _line in live_lines(game, color):
        for point in gaps:
            through.setdefault(point, {}).setdefault(step, Counter())[len(gaps)] += 1
    kinds = {}
    for point, directions in through.items():
        made = ""
        for lacking in directions.values():
            if lacking[2]:
                made += "4" * lacking[2]
            elif lacking[3] >= 2:
                made += "3"
            elif lacking[3] or lacking[4] >= 3:
                made += "2"
        kinds[point] = "".join(sorted(made, reverse=True)[:2])
    return kinds


def counted_afresh(game, move):
    me, game = game.to_move, game.copy()
    game.play(move)
    row = []
    for color in me, game.to_move:
        lacking = [len(gaps) for _step, gaps, _line in live_lines(game, color)]
        kinds = kinds_of_points(game, color)
        row += [*map(lacking.count, (1, 2, 3, 4)), *map([*kinds.values()].count, KINDS)]
    for lacks in 1, 2:
        blocks = {
            point
            for _step, gaps, line in live_lines(game, me)
            if len(gaps) == lacks and list(move) in line
            for point in gaps
        }
        row += map([kinds.get(point) for point in blocks].count, KINDS)
    return row, game.winner == me


@pytest.mark.parametrize(
    ("size", "connect", "stones"),
    [(9, 5, 26), (9, 5, 14), ((6, 7), 4, 11), (3, 3, 4), ((3, 9), 6, 7), (4, 2, 1)],
)
def test_every_count_is_right(size, connect, stones):
    game, chance = Game(size, connect), random.Random(stones)
    while len(game.moves) < stones:
        game.play(chance.choice(game.empty_points()))
        if game.is_over:
            game.undo()
    moves = nearby_moves(game)
    counts, wins = inputs_after(game, moves)
    for move, row, is_win in zip(moves.tolist(), counts, wins, strict=True):
        expected = counted_afresh(game, divmod(move, game.size[1]))
        assert (row.tolist(), is_win) == expected


def test_nearby_moves_make_a_star_that_stops_at_the_edge():
    moves = nearby_moves(Game.from_moves([(0, 0)], size=(5, 7)))
    assert moves.tolist() == [1, 2, 7, 8, 14, 16]


@pytest.mark.parametrize(("rule", "wins"), [("freestyle", True), ("standard", False)])
def test_six_wins_only_if_the_rule_says_so(rule, wins):
    game = Game.from_stones("a1 b1 c1 e1 f1", "", rule=rule)
    assert inputs_after(game, np.array([14 * 15 + 3]))[1].tolist() == [wins]
