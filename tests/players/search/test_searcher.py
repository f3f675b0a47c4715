import itertools
import math
import pickle

import pytest

from gomoku_lesson import Game, GomokuError
from gomoku_lesson.players import Searcher, classic
from gomoku_lesson.players.search import budget, table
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


def timed_in_nodes(monkeypatch, nodes):
    """A searcher that goes by the clock, and a clock that goes by the nodes."""
    ticks = itertools.count(step=budget.NODES_BETWEEN_CHECKS)
    monkeypatch.setattr(budget.time, "perf_counter", lambda: next(ticks))
    return Searcher(seconds=nodes)


def test_the_table_is_bounded(monkeypatch):
    monkeypatch.setattr(table, "MAX_REMEMBERED", 50)
    searcher = timed_in_nodes(monkeypatch, 500)
    assert searcher.think(Game.from_moves(OPENING)).nodes > 400
    assert 25 <= len(searcher._table) <= 50


def test_by_the_clock_it_builds_on_its_last_thought(monkeypatch):
    searcher, game = timed_in_nodes(monkeypatch, 600), Game.from_moves(OPENING)
    first, *_, last = (searcher.think(game) for _ in range(4))
    assert last.depth > first.depth
    assert pickle.loads(pickle.dumps(searcher)).think(game) == first


@pytest.mark.parametrize("change", ["pass", "rule"])
def test_it_forgets_when_the_same_stones_mean_something_else(monkeypatch, change):
    searcher, game = timed_in_nodes(monkeypatch, 300), Game.from_moves(OPENING)
    searcher(game)
    if change == "pass":
        game.pass_turn()
    else:
        game = Game.from_moves(OPENING, rule="renju")
    assert searcher.think(game) == Searcher(searcher.seconds).think(game)
    assert len(searcher._table) < 300


def test_by_nodes_it_keeps_nothing():
    searcher, game = Searcher(nodes=300), Game.from_moves(OPENING)
    assert searcher.think(game) == searcher.think(game)


def test_never_throws_away_a_game_of_noughts_and_crosses():
    for seed in range(20):
        game = random_position(seed, 3, 1 + seed % 3, connect=3)
        rival = 3 - game.to_move
        was_lost = can_force_a_win(game, rival, {})
        game.play(Searcher(nodes=2_000)(game))
        assert can_force_a_win(game, rival, {}) == was_lost


@pytest.mark.parametrize("first", [0, 1])
def test_beats_classic_with_either_colour(first):
    game, players = Game.from_moves("h8 i9"), [Searcher(nodes=500), classic]
    while not game.is_over:
        game.play(players[(len(game.moves) + first) % 2](game))
    assert game.winner == 1 + first
