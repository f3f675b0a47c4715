"""The quick counts, against playing each move and counting from the bare board."""

import random
from collections import Counter, defaultdict
from itertools import product

import numpy as np
import pytest

from gomoku_lesson import EMPTY, Game, win_lines
from gomoku_lesson.core.points import opponent
from gomoku_lesson.players.learning.inputs import Boards, count_inputs

# 1 open two, 2 three, 3 open three, 4 four, 5 open four, 6 five
KINDS = [
    "6",
    "5",
    "1",
    "11",
    "2",
    "21",
    "22",
    "3",
    "31",
    "32",
    "33",
    "4",
    "41",
    "42",
    "43",
    "44",
]
LINKS = ["33", "333", "43", "433", "44", "443"]


def live_lines(game, color):
    """(direction, empty points) of each line that holds no other colour."""
    board = game.board.tolist()
    for line in win_lines(game.size, game.connect).tolist():
        if all(board[row][col] in (EMPTY, color) for row, col in line):
            step = line[1][0] - line[0][0], line[1][1] - line[0][1]
            yield step, [(r, c) for r, c in line if board[r][c] == EMPTY]


def made_by_points(game, color):
    """made[point][direction], where a stone would make anything."""
    lacking = {}
    for step, gaps in live_lines(game, color):
        for point in gaps:
            lacking.setdefault((point, step), Counter())[len(gaps)] += 1
    made = defaultdict(dict)
    for (point, step), lines in lacking.items():
        tests = [lines[4] > 1, lines[3], lines[3] > 1, lines[2], lines[2] > 1, lines[1]]
        if any(tests):
            made[point][step] = max(n for n, holds in enumerate(tests, 1) if holds)
    return made


def digits(numbers):
    return "".join(map(str, sorted(numbers, reverse=True)))


def counted_afresh(game, move):
    me, game = game.to_move, game.copy()
    game.play(move)
    row, best = [], []
    for color in me, opponent(me):
        lines, made = list(live_lines(game, color)), made_by_points(game, color)
        row += map([len(gaps) for _step, gaps in lines].count, (1, 2, 3, 4))
        kinds = {point: digits(each.values()) for point, each in made.items()}
        row += map([k[: 1 if k >= "5" else 2] for k in kinds.values()].count, KINDS)
        best.append({point: int(kind[0]) for point, kind in kinds.items()})
        links = Counter()
        for step, gaps in lines:
            across = [
                max((n for way, n in made[point].items() if way != step), default=0)
                for point in gaps
            ]
            links[len(gaps), digits(min(n, 4) for n in across if n >= 3)] += 1
        row += [links[lacks, link] for lacks in (3, 4) for link in LINKS]
    contests = Counter((best[0][point], best[1].get(point)) for point in best[0])
    row += [contests[pair] for pair in product((3, 4, 5, 6), (2, 3, 4, 5))]
    return row, game.winner == me


@pytest.mark.parametrize(
    ("size", "connect", "stones"),
    [
        *((9, 5, 26), (9, 5, 14), ((6, 7), 4, 11), (3, 3, 4), ((3, 9), 6, 7)),
        *((4, 2, 1), (20, 4, 30)),  # the last has counts that pass 255
    ],
)
def test_every_count_is_right(size, connect, stones):
    game, chance = Game(size, connect), random.Random(stones)
    while len(game.moves) < stones:
        game.play(chance.choice(game.empty_points()))
        if game.is_over:
            game.undo()
    points = chance.sample(game.empty_points(), 5 if stones < 5 or size == 20 else 20)
    boards = Boards.of(game).after(
        np.array([[r * game.size[1] + c] for r, c in points])
    )
    for point, row, won in zip(points, count_inputs(boards), boards.won(), strict=True):
        assert (row.tolist(), won) == counted_afresh(game, point)


def test_boards_played_side_by_side_are_those_of_separate_games():
    moves = np.array([[0, 7], [6, 1], [12, 8], [3, 24], [11, 2]])
    boards = Boards.of(Game(5, 4)).only([0, 0])
    for turn in moves:
        boards = boards.after(turn[None])
    for row, played in zip(count_inputs(boards), moves.T.tolist(), strict=True):
        *earlier, last = (divmod(move, 5) for move in played)
        assert row.tolist() == counted_afresh(Game.from_moves(earlier, 5, 4), last)[0]


@pytest.mark.parametrize(("rule", "wins"), [("freestyle", True), ("standard", False)])
def test_six_wins_only_if_the_rule_says_so(rule, wins):
    game = Game.from_stones("a1 b1 c1 e1 f1", "", rule=rule)
    assert Boards.of(game).after(np.array([[14 * 15 + 3]])).won().tolist() == [wins]
