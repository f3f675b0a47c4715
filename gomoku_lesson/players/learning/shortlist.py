"""Which moves to try. Few are worth judging, and which few is learned too."""

import numpy as np

from gomoku_lesson.players.learning import inputs
from gomoku_lesson.players.learning.inputs import KINDS, Boards, Floats, Numbers

KEPT = 0.999  # of the counts after each turn, so that early mistakes are forgotten
SORTS = max(KINDS) + 1


class Shortlist:
    """Counts how often each sort of point was tried, and how often it was the best.

    A point's sort is its kind for one side together with its kind for the other.
    """

    def __init__(self, counts: Floats | None = None) -> None:
        self.counts = np.zeros((2, SORTS**2), np.float32) if counts is None else counts

    def choose(
        self, boards: Boards, chance: np.random.Generator, tries: int
    ) -> tuple[Numbers, Numbers]:
        """moves[attempt, board] and their sorts."""
        kinds = inputs.kinds_of_points(inputs.stones_would_make(boards)).astype(np.intp)
        sorts = SORTS * kinds[:, 0] + kinds[:, 1]
        # As in lesson 11, what has hardly been tried gets the benefit of the doubt.
        tried, best = self.counts
        promise = ((best + 1) / (tried + 2))[sorts]
        promise *= (0.5 + chance.random(sorts.shape, np.float32)) * boards.empty
        moves = np.argpartition(-promise, min(tries, len(sorts)) - 1, axis=0)[:tries]
        # A board that is nearly full has too few points, so one is tried again.
        is_free = np.take_along_axis(boards.empty, moves, axis=0)
        moves = np.where(is_free, moves, promise.argmax(axis=0))
        return moves, np.take_along_axis(sorts, moves, axis=0)

    def record(self, tried: Numbers, best: Numbers) -> None:
        for counts, sorts in zip(self.counts, (tried, best), strict=True):
            counts *= KEPT
            counts += np.bincount(sorts.ravel(), minlength=len(counts))
