from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import minimize

from benchmarks.tournament import judge
from gomoku_lesson import Game
from gomoku_lesson.classroom.tournament.pairing import meetings
from gomoku_lesson.classroom.tournament.standings import ratings, strengths
from gomoku_lesson.players.asking import Reply
from gomoku_lesson.players.matches import one_game


def test_the_fit_is_the_one_that_scipy_finds():
    points = np.random.default_rng(1).integers(0, 9, (6, 6)) / 2 * (1 - np.eye(6))
    points[:, 0] = 0  # a clean sweep

    def surprise(strength):
        lost = np.logaddexp(0, strength[None, :] - strength[:, None])
        return (points * lost).sum() + (strength**2).sum() / 2 / 1.5**2

    best = minimize(surprise, np.zeros(6)).x
    assert strengths(points, 1.5)[0] == pytest.approx(best, abs=1e-3)


def test_when_all_have_met_the_points_decide_the_places():
    points = np.array([[0, 2, 0, 1], [0, 0, 2, 1], [2, 0, 0, 2], [1, 1, 0, 0]], float)
    assert [row.place for row in ratings(points)] == [2, 2, 1, 4]
    assert [row.place for row in ratings(points, yardsticks=[2])] == [1, 1, 1, 3]


@pytest.mark.parametrize(("field", "least_order"), [("close", 0.4), ("wide", 0.9)])
def test_the_ranges_hold_known_strengths(field, least_order):
    score, place, order = judge(field, games_each=12, repeats=5)
    assert 0.9 <= score < 1 and place >= 0.9 and order > least_order


@pytest.mark.parametrize(("players", "each"), [(2, 3), (7, 2), (12, 1)])
def test_all_meet_all_and_nobody_falls_behind(players, each):
    points = np.random.default_rng(1).random((players, players))
    met, totals = Counter(), np.zeros(players)
    for pair in meetings(np.zeros((players, players), int), each, lambda: points):
        met[tuple(sorted(pair))] += 1
        totals[list(pair)] += 1
        assert np.ptp(totals) <= 3
    assert met == dict.fromkeys(combinations(range(players), 2), each)


def test_with_little_memory_few_players_are_loaded_and_nobody_is_left_out():
    def loads(is_loaded):
        loaded.clear()
        count, totals = 0, np.zeros(34)
        held = np.zeros((34, 34), int)
        for pair in meetings(held, 1, lambda: points, is_loaded):
            count += len({*pair} - {*loaded})
            loaded[:] = [*(n for n in loaded if n not in pair), *pair][-10:]
            totals[list(pair)] += 1
            assert totals.max() <= 1.5 * totals.min() + 3
        return count

    points, loaded = np.random.default_rng(1).random((34, 34)), []
    assert loads(loaded.__contains__) < loads(lambda player: True) / 2


def test_a_late_entry_catches_up_first():
    held = 1 - np.eye(4, dtype=int)
    held[3] = held[:, 3] = 0
    pairs = list(meetings(held, 2, lambda: np.zeros((4, 4))))
    assert all(3 in pair for pair in pairs[:3])


def test_a_game_that_outlasts_its_time_is_a_draw():
    def ask(game):
        return Reply(game.empty_points()[0], seconds=1)

    pairing = one_game.Pairing("a", "b", 1, Game(), 0, move_limit=1, game_limit=6)
    played = one_game.play_game(pairing, ask, ask)
    assert (played.winner, played.forfeit, len(played.game.moves)) == (None, None, 6)
