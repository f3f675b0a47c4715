from pathlib import Path

import pytest

from gomoku_lesson import Game
from gomoku_lesson.core.points import parse_moves, to_point
from gomoku_lesson.players import win_by_fours
from gomoku_lesson.players.search.budget import Budget
from gomoku_lesson.players.search.fours import FourSearch, find_fours
from gomoku_lesson.players.search.position import Position
from tests.players.brute_force import (
    RULES,
    assert_wins,
    random_position,
    stones,
    white_to_move,
    wins_by_fours,
)

LINES = Path(__file__).with_name("forced_wins.txt").read_text("utf-8").splitlines()
LABELLED = [line.split() for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("moves", "first_moves"), LABELLED)
def test_labelled_positions(moves, first_moves):
    game = Game.from_moves(moves)
    line = win_by_fours(game)
    if first_moves == "-":
        assert line is None
    else:
        assert line[0] in parse_moves(first_moves)
        assert_wins(game, line, by_fours=True)


@pytest.mark.parametrize(
    ("size", "connect", "rule", "count"),
    [*((8, 5, rule, 22) for rule in RULES), ((5, 6), 4, "standard", 8)],
)
def test_agrees_with_brute_force(size, connect, rule, count):
    answers = set()
    for seed in range(20):
        game = random_position(
            seed, size, count + seed % 5, connect, rule, seed % 4 > 0
        )
        line = win_by_fours(game)
        assert (line is not None) == wins_by_fours(game), seed
        answers.add(line is None)
        if line:
            assert_wins(game, line, by_fours=True)
    assert answers == {True, False}


@pytest.mark.parametrize("rule", ["freestyle", "standard"])
def test_setting_needless_fours_aside_loses_no_win(rule):
    for seed in range(25):
        position = Position.of(random_position(seed, 10, 34, rule=rule, calm=True))
        everything = FourSearch(Budget(), needless=()).line(position)
        assert bool(find_fours(position, Budget())) == bool(everything), seed


def test_a_block_that_makes_a_four_spoils_the_win():
    black, white = "e8 f8 g8 h9 h10", "d8"
    assert len(win_by_fours(stones(black, white))) == 5
    assert win_by_fours(stones(black, white + " i7 i6 i5")) is None


def test_many_unrelated_fours_cost_almost_nothing():
    black = [(row, col) for row in range(0, 26, 5) for col in (0, 1, 2, 23, 24, 25)]
    position = Position.of(stones(black, [], size=26))
    assert find_fours(position, Budget(nodes=100)) is None


def test_white_wins_where_black_may_not_block():
    black, white = "f8 g8 h9 h10 c3", "d4 e5 f6"
    game = white_to_move(black, white, rule="renju")
    line = win_by_fours(game)
    assert (line[0], line[-1]) == (to_point("g7"), to_point("h8"))
    assert_wins(game, line, by_fours=True)
    assert win_by_fours(white_to_move(black, white)) is None


def test_black_may_not_win_with_a_double_four():
    black, white = "e8 f8 g8 h9 h10 h11", "d8 h12"
    assert len(win_by_fours(stones(black, white))) == 3
    assert win_by_fours(stones(black, white, rule="renju")) is None
