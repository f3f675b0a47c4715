"""Alpha-beta that looks deeply at likely moves and only briefly at the rest.

Each move uses up some of the depth that is left. A forced block uses none, the
likeliest move about one unit, and a less urgent move more: that is its reduction.
"""

import math
from collections.abc import Iterator

from gomoku_lesson.players.search.budget import Budget
from gomoku_lesson.players.search.evaluation import Evaluator, Moves
from gomoku_lesson.players.search.position import Position
from gomoku_lesson.players.search.quick_win import quick_win
from gomoku_lesson.players.search.table import DECIDED, WIN, Entry, Table, win_in
from gomoku_lesson.players.search.threats import FIVE, FORBIDDEN, OPEN_FOUR

# A lead or a deficit this large, for each unit of depth left, needs no checking.
SAFE_LEAD, HOPELESS, MARGIN = 90, 200, 35
THREAT_EXTENSION = 1.2  # more depth, to answer open threes
SLACK = 0.35  # by how much a later move's reduction may exceed the depth left
# When its moves do worse than it looked, a position tries less likely ones too.
SURPRISE_PER_DEPTH, MAX_SURPRISE = 300, 600


class AlphaBeta:
    """The search below the first move."""

    def __init__(self, evaluator: Evaluator, budget: Budget, table: Table) -> None:
        self._evaluator, self._budget, self._table = evaluator, budget, table

    def score(
        self, before: Position, cell: int, depth: float, alpha: int, beta: int
    ) -> int:
        """A move's score for its player, if between alpha and beta; else a bound."""
        self._budget.spend()
        alpha, beta = -beta, -alpha  # from here on, as the other side sees it
        # The table often has the answer, and then the move need not be played.
        stones, position = before.stones_after(cell), None
        entry = self._table.get(stones)
        if entry is None:
            position = before.play(cell)
            entry = self._evaluate(position)
            self._table.add(stones, entry)
        if entry.depth >= depth:
            if entry.low >= beta or entry.low == entry.high:
                return -entry.low
            if entry.high <= alpha:
                return -entry.high
        if _estimate_will_do(entry, depth, alpha, beta):
            return -entry.estimate
        best = self._try_moves(position or before.play(cell), entry, depth, alpha, beta)
        entry.low = best if best > alpha else -WIN
        entry.high = best if best < beta else WIN
        settled = entry.low > DECIDED or entry.high < -DECIDED
        entry.depth = math.inf if settled else depth
        return -best

    def _evaluate(self, position: Position) -> Entry:
        if FIVE in position.mine:
            return Entry.settled(win_in(1, position))
        if FIVE in position.theirs:
            block = position.theirs.find(FIVE)
            if position.theirs.count(FIVE) > 1 or position.mine[block] == FORBIDDEN:
                return Entry.settled(-win_in(2, position))
            return Entry(0, math.inf, Moves(0, (block,), (0,)))
        if moves := quick_win(position, self._budget):
            return Entry.settled(win_in(moves, position))
        extension = THREAT_EXTENSION if OPEN_FOUR in position.theirs else 0
        return Entry(self._evaluator.value(position), extension)

    def _try_moves(
        self, position: Position, entry: Entry, depth: float, alpha: int, beta: int
    ) -> int:
        moves = entry.moves = entry.moves or self._evaluator.moves(position)
        if not moves.cells:
            return -win_in(4, position) if OPEN_FOUR in position.theirs else 0
        most_reduction, depth = max(depth, 0) + SLACK, depth - moves.step
        best = -WIN
        for cell, reduction in _best_first(moves, entry.best):
            if reduction > most_reduction and best > -DECIDED:
                surprise = min(max(entry.estimate - best, 0), MAX_SURPRISE)
                if reduction > most_reduction + surprise / SURPRISE_PER_DEPTH:
                    break  # it is unlikely, and not needed to escape a loss
            if best == -WIN:
                score = self.score(position, cell, depth, alpha, beta)
            else:
                # Asking only "is it better than alpha?" is cheap, and usually enough.
                score = self.score(position, cell, depth - reduction, alpha, alpha + 1)
                if score > alpha and (reduction or score < beta):
                    score = self.score(position, cell, depth, alpha, beta)
            best = max(best, score)
            if score > alpha:
                alpha, entry.best = score, cell
                if alpha >= beta:
                    break
        return best


def _estimate_will_do(entry: Entry, depth: float, alpha: int, beta: int) -> bool:
    if entry.extension or depth <= 0:
        return depth + entry.extension <= 0
    return (
        entry.estimate - MARGIN - SAFE_LEAD * depth >= beta > -DECIDED
        or entry.estimate + MARGIN + HOPELESS * depth <= alpha < DECIDED
    )


def _best_first(moves: Moves, best: int | None) -> Iterator[tuple[int, float]]:
    """What was best at a smaller depth is tried first, and with no reduction."""
    if best is not None:
        yield best, 0
    for cell, reduction in zip(moves.cells, moves.reductions, strict=True):
        if cell != best:
            yield cell, reduction
