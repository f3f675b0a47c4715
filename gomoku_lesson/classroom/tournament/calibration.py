"""Measure how much slower code runs in the sandbox than in a notebook."""

from collections.abc import Callable
from time import process_time
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.players import Searcher, classic

MARGIN = 1.25  # for other kinds of code, and for a core that is shared
MOST_ROUNDS = 10
SECONDS = 0.12  # for each workload. On Windows, the clock moves in steps of 0.016.


def slowdown(times_in_sandbox: Callable[[], list[float]]) -> float:
    """The largest ratio, over the workloads, of time in the sandbox to time here.

    A new worker spends its first seconds compiling, so this waits for it to settle.
    """
    here, ratios = np.minimum(times(), times()), []
    for _round in range(MOST_ROUNDS):
        ratios.append(np.divide(times_in_sandbox(), here))
        if len(ratios) > 3 and np.allclose(ratios[-1], ratios[-2], rtol=0.15):
            break
    return MARGIN * max(1, float(np.min(ratios, axis=0).max()))


def times() -> list[float]:
    """The processor time that each kind of code takes here."""
    game = Game.from_moves("h8 j10 g10 k7 i9 j8")
    workloads = [
        lambda: _count_neighbours(game.board.tolist()),
        lambda: _count_neighbours(game.board),
        lambda: classic(game),
        lambda: Searcher(nodes=10, seed=0)(game),
    ]
    return [_time_of(each) for each in workloads]


def _time_of(workload: Callable[[], object]) -> float:
    workload()  # the first run fills caches
    began, runs = process_time(), 0
    while (spent := process_time() - began) < SECONDS:
        workload()
        runs += 1
    return spent / runs


def _count_neighbours(board: Any) -> int:
    """Loops and indexing, as a learner writes them."""
    count = 0
    for row in range(15):
        for col in range(11):
            for step in range(5):
                count += board[row][col + step] == board[col + step][row]
    return count
