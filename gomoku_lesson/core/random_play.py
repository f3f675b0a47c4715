"""Many random games at once, with no loop over their moves.

A random game is a shuffle that gives every point a turn; Black owns the even turns.
A line whose turns are all even, or all odd, is completed at the latest of them, and
the game ends with the first line to be completed.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.arguments import check_count
from gomoku_lesson.core.lines import win_lines
from gomoku_lesson.core.points import Size, board_shape

BATCH = 1000  # games in memory at one time


@dataclass(eq=False)
class Totals:
    """What happened in a number of random games."""

    games: int
    black_wins: int
    white_wins: int
    draws: int
    lengths: NDArray[np.int_] = field(repr=False)  # lengths[m]: games of m moves
    # line_wins[k]: games won on line k. One stone can complete several lines.
    line_wins: NDArray[np.int_] = field(repr=False)


def random_games(
    n: int, size: Size = 15, connect: int = 5, seed: int | None = None
) -> Totals:
    """Play n freestyle games in which both sides choose any empty point."""
    check_count("n", n)
    rows, cols = board_shape(size)
    lines = win_lines(size, connect) @ (cols, 1)  # each point as one number
    never = rows * cols
    rng = np.random.default_rng(seed)
    endings = np.zeros(never + 1, dtype=int)  # games won on each turn, then draws
    line_wins = np.zeros(len(lines), dtype=int)
    for done in range(0, n, BATCH):
        turns = _shuffled_turns(rng, rows * cols, min(BATCH, n - done))
        completed = _completion_turns(turns, lines)
        end = completed.min(axis=0)
        endings += np.bincount(end, minlength=never + 1)
        line_wins += ((completed == end) & (end < never)).sum(axis=1, dtype=np.int16)
    wins, draws = endings[:never], int(endings[never])
    lengths = np.append(0, wins)  # turn 0 is move 1
    lengths[-1] += draws
    return Totals(
        int(n), int(wins[0::2].sum()), int(wins[1::2].sum()), draws, lengths, line_wins
    )


def _shuffled_turns(
    rng: np.random.Generator, points: int, games: int
) -> NDArray[np.integer]:
    """turns[point, game], in the smallest type of number that can hold them."""
    turns = np.tile(np.arange(points), (games, 1))
    rng.permuted(turns, axis=1, out=turns)
    return turns.astype(np.min_scalar_type(points)).T.copy()


def _completion_turns(
    turns: NDArray[np.integer], lines: NDArray[np.int_]
) -> NDArray[np.integer]:
    """completed[line, game]: its last turn, or len(turns) if it has both colours."""
    first = last = turns[lines[:, 0]]
    mixed = np.zeros_like(first)
    for step in range(1, lines.shape[1]):
        turn = turns[lines[:, step]]
        last = np.maximum(last, turn)
        mixed |= turn ^ first  # the lowest bit differs between odd and even
    completed: NDArray[np.integer] = np.maximum(last, (mixed & 1) * len(turns))
    return completed
