"""Who meets next. In the end all play all, but time may run out before that.

So the order is a Swiss system's: everybody keeps up, and meets their nearest rival
among those that they have not met.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.classroom.tournament.standings import Floats, strengths

MOST_LEAD = 1.4  # times another's number of meetings


def meetings(
    held: NDArray[np.int_],
    each: int,
    points_now: Callable[[], Floats],
    is_loaded: Callable[[int], bool] = lambda player: True,
) -> Iterator[tuple[int, int]]:
    """Pairs, until every two have met `each` times. `held` counts those so far.

    Loading a player takes longer than a quick game. So one that is still loaded goes
    first, if it has played only a little more.
    """
    held = held.copy()
    while (due := (held < each) & ~np.eye(len(held), dtype=bool)).any():
        totals, strength = held.sum(axis=1), strengths(points_now())[0]
        bands = np.log1p(totals) // np.log(MOST_LEAD)
        turn = [(bands[i], not is_loaded(i), totals[i]) for i in range(len(held))]
        *_why, first = min(
            (turn[i], -strength[i], i) for i in np.flatnonzero(due.any(axis=1))
        )
        *_why, second = min(
            (held[first, j], turn[j], abs(strength[first] - strength[j]), j)
            for j in np.flatnonzero(due[first])
        )
        held[first, second] += 1
        held[second, first] += 1
        yield int(first), int(second)
