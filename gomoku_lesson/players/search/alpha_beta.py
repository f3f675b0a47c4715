"""Alpha-beta that looks deeply at likely moves and only briefly at the rest.

Depth is spent like money. A forced block is free, the likeliest move costs one unit,
and a move costs more the less urgent it looks. Scores are for the side to move.
"""

import math
from dataclasses import dataclass

from gomoku_lesson.core.points import EMPTY
from gomoku_lesson.players.search.budget import Budget
from gomoku_lesson.players.search.evaluation import Evaluator, Move
from gomoku_lesson.players.search.position import Position
from gomoku_lesson.players.search.quick_win import quick_win
from gomoku_lesson.players.search.threats import FIVE, FORBIDDEN, OPEN_FOUR

WIN = 1_000_000  # less one for each stone on the final board, so that sooner is better
DECIDED = WIN - 1_000
MAX_REMEMBERED = 100_000
SAFE_LEAD = 100  # for each unit of depth left: a lead that needs no checking
OVERDRAFT = 2  # the depth that may be borrowed to answer open threes
SLACK = 0.5


@dataclass(slots=True)
class Entry:
    """What is known about a position: searched to `depth`, low <= score <= high."""

    estimate: int
    depth: float = -math.inf
    low: int = -WIN
    high: int = WIN
    best: int | None = None


class AlphaBeta:
    """The search below the first move."""

    def __init__(self, evaluator: Evaluator, budget: Budget) -> None:
        self._evaluator = evaluator
        self._budget = budget
        self._table: dict[bytes, Entry] = {}  # the transposition table

    def score(self, position: Position, depth: float, alpha: int, beta: int) -> int:
        """The position's score, if it is between alpha and beta; otherwise a bound."""
        self._budget.spend()
        if FIVE in position.mine:
            return _win_in(1, position)
        if FIVE in position.theirs:
            block = position.theirs.find(FIVE)
            if position.theirs.count(FIVE) > 1 or position.mine[block] == FORBIDDEN:
                return -_win_in(2, position)
            return -self.score(position.play(block), depth, -beta, -alpha)
        entry = self._table.get(position.stones) or self._first_look(position)
        if entry.depth >= depth:
            if entry.low >= beta or entry.low == entry.high:
                return entry.low
            if entry.high <= alpha:
                return entry.high
        if OPEN_FOUR in position.theirs:
            if depth <= -OVERDRAFT:
                return entry.estimate
        elif depth <= 0 or entry.estimate - SAFE_LEAD * depth >= beta > -DECIDED:
            return entry.estimate
        score = self._try_moves(position, entry, depth, alpha, beta)
        entry.low = score if score > alpha else -WIN
        entry.high = score if score < beta else WIN
        settled = entry.low > DECIDED or entry.high < -DECIDED
        entry.depth = math.inf if settled else depth
        return score

    def _try_moves(
        self, position: Position, entry: Entry, depth: float, alpha: int, beta: int
    ) -> int:
        moves = self._evaluator.moves(position)
        if not moves:
            return -_win_in(4, position) if OPEN_FOUR in position.theirs else 0
        step = moves[0][0]
        best = -WIN
        for cost, cell in _best_first(moves, entry.best):
            if cost > max(depth, 0) + step + SLACK and best > -DECIDED:
                break  # too dear, and not needed to escape a loss
            child = position.play(cell)
            if best == -WIN:
                score = -self.score(child, depth - step, -beta, -alpha)
            else:
                # Asking only "is it better than alpha?" is cheap, and usually enough.
                score = -self.score(child, depth - cost, -alpha - 1, -alpha)
                if score > alpha and (cost > step or score < beta):
                    score = -self.score(child, depth - step, -beta, -alpha)
            best = max(best, score)
            if score > alpha:
                alpha, entry.best = score, cell
                if alpha >= beta:
                    break
        return best

    def _first_look(self, position: Position) -> Entry:
        if len(self._table) >= MAX_REMEMBERED:
            self._make_room()
        if moves := quick_win(position, self._budget):
            win = _win_in(moves, position)
            entry = Entry(win, math.inf, win, win)
        else:
            entry = Entry(self._evaluator.value(position))
        self._table[position.stones] = entry
        return entry

    def _make_room(self) -> None:
        """Forget the positions that were cheap to search, or failing that, all."""
        dear = {key: old for key, old in self._table.items() if old.best is not None}
        self._table = dear if len(dear) < MAX_REMEMBERED // 2 else {}


def _best_first(moves: list[Move], best: int | None) -> list[Move]:
    """What was best at a smaller depth is tried first."""
    if best is None:
        return moves
    return [(moves[0][0], best), *(move for move in moves if move[1] != best)]


def _win_in(moves: int, position: Position) -> int:
    stones = position.grid.cells - position.stones.count(EMPTY)
    return WIN - stones - moves
