import itertools
import math

import pytest

from gomoku_lesson import Game, GomokuError
from gomoku_lesson.players import Searcher, classic
from gomoku_lesson.players.search import alpha_beta, budget
from gomoku_lesson.players.search.evaluation import Evaluator
from gomoku_lesson.players.search.position import Position
from tests.players.brute_force import can_force_a_win, random_position

OPENING = "h8 i9 j7 g9"


def test_keeps_to_its_nodes():
    thought = Searcher(nodes=700).think(Game.from_moves(OPENING))
    assert thought.nodes == 700
    assert thought.depth > 1


def test_stops_by_the_clock(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(budget.time, "perf_counter", lambda: next(ticks) / 10)
    assert (
        Searcher().think(Game.from_moves(OPENING)).nodes
        == 10 * budget.NODES_BETWEEN_CHECKS
    )


def test_with_no_time_it_still_moves():
    game = Game.from_moves(OPENING)
    assert Searcher(seconds=0)(game) in game.empty_points()


def test_a_node_budget_alone_ignores_the_clock():
    assert (Searcher().seconds, Searcher(nodes=5).seconds) == (1.0, None)


@pytest.mark.parametrize(
    "limits",
    [{"seconds": s} for s in (-1, "1", math.nan, math.inf)]
    + [{"nodes": n} for n in (0, 1.5, "9", True)],
)
def test_bad_limits(limits):
    with pytest.raises(GomokuError, match=next(iter(limits))):
        Searcher(**limits)


def test_the_table_is_bounded(monkeypatch):
    monkeypatch.setattr(alpha_beta, "MAX_REMEMBERED", 50)
    position, spent = Position.of(Game.from_moves(OPENING)), budget.Budget()
    search = alpha_beta.AlphaBeta(Evaluator(position.grid), spent)
    search.score(position, 5, -alpha_beta.WIN, alpha_beta.WIN)
    assert spent.nodes > 200
    assert len(search._table) <= 50


def test_never_throws_away_a_game_of_noughts_and_crosses():
    for seed in range(20):
        game = random_position(seed, 3, 1 + seed % 3, connect=3)
        rival = 3 - game.to_move
        was_lost = can_force_a_win(game, rival, {})
        game.play(Searcher(nodes=2_000)(game))
        assert can_force_a_win(game, rival, {}) == was_lost


@pytest.mark.parametrize("first", [0, 1])
def test_beats_classic_with_either_colour(first):
    game, players = Game.from_moves("h8 i9"), [Searcher(nodes=2_000), classic]
    while not game.is_over:
        game.play(players[(len(game.moves) + first) % 2](game))
    assert game.winner == 1 + first
