import tracemalloc

import numpy as np
import pytest

from gomoku_lesson import BLACK, WHITE, Game, GomokuError, random_games
from gomoku_lesson.core.random_play import _shuffled_turns


@pytest.mark.parametrize(
    ("shape", "connect"),
    [((15, 15), 5), ((4, 7), 4), ((3, 3), 3), ((16, 16), 9), ((15, 17), 9)],
)
def test_totals_match_the_same_games_played_move_by_move(shape, connect):
    points = shape[0] * shape[1]
    winners, lengths, line_wins = [], np.zeros(points + 1, dtype=int), 0
    for turns in _shuffled_turns(np.random.default_rng(7), points, 60).T:
        game = Game(shape, connect)
        for cell in turns.argsort().tolist():
            if not game.is_over:
                game.play(divmod(cell, shape[1]))
        winners.append(game.winner)
        lengths[len(game.moves)] += 1
        line_wins += np.maximum(game.counts(BLACK), game.counts(WHITE)) == connect
    totals = random_games(60, shape, connect, seed=7)
    results = totals.black_wins, totals.white_wins, totals.draws
    assert results == tuple(map(winners.count, (BLACK, WHITE, None)))
    assert np.array_equal(totals.lengths, lengths)
    assert np.array_equal(totals.line_wins, line_wins)


def test_noughts_and_crosses_has_its_exact_odds():
    totals = random_games(200_500, 3, 3, seed=1)
    results = np.array([totals.black_wins, totals.white_wins, totals.draws])
    assert results.sum() == totals.games
    assert results / totals.games == pytest.approx(
        [737 / 1260, 121 / 420, 8 / 63], abs=0.004
    )


def test_memory_does_not_grow_with_the_number_of_games():
    def peak(n):
        tracemalloc.start()
        random_games(n, seed=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(40_000) < 1.2 * peak(2_000)


@pytest.mark.parametrize("n", [-1, 1e5, "10", None])
def test_a_bad_number_of_games(n):
    with pytest.raises(GomokuError, match="whole number"):
        random_games(n)
