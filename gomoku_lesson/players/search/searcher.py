"""The strongest player: search a little deeper each time until the budget runs out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from gomoku_lesson.core.arguments import check_count, check_seconds
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import EMPTY, Point
from gomoku_lesson.players.search.alpha_beta import AlphaBeta
from gomoku_lesson.players.search.budget import Budget, BudgetSpent
from gomoku_lesson.players.search.evaluation import Evaluator, Moves, rough_log
from gomoku_lesson.players.search.position import Position, cells_with
from gomoku_lesson.players.search.table import DECIDED, WIN, Table
from gomoku_lesson.players.search.threats import FIVE, FORBIDDEN, OPEN_FOUR
from gomoku_lesson.players.turn import begin_turn, centre, chance_for

THINKING_SHARE = 0.98  # of the time allowed; the rest is for tidying up and answering
MAX_DEPTH = 40
ROOT_WIDTH = 30
# A later first move is tried less deeply, by its reduction and by its rank.
ROOT_SHARE, ROOT_RANK = 0.3, 0.75


@dataclass(frozen=True)
class SearchResult:
    """A move, with its score and depth (both 0 if it needed no search) and its cost."""

    point: Point
    score: int = 0
    depth: int = 0
    nodes: int = 0


class Searcher:
    """A player that looks ahead for `seconds`, or at `nodes` positions, each move.

    With neither it takes one second; with both it stops at the first limit. With only
    `nodes` it never reads the clock, so it plays the same moves on any machine.
    A `seed` varies its choice between moves that look equally good.
    """

    def __init__(
        self,
        seconds: float | None = None,
        nodes: int | None = None,
        seed: int | None = None,
    ) -> None:
        check_seconds("seconds", 0 if seconds is None else seconds)
        check_count("nodes", 1 if nodes is None else nodes, least=1)
        self.seconds = 1.0 if seconds is None and nodes is None else seconds
        self.nodes = nodes
        self.seed = seed
        self._table = Table()

    def __call__(self, game: Game) -> Point:
        return self.think(game).point

    def __repr__(self) -> str:
        given = {"seconds": self.seconds, "nodes": self.nodes, "seed": self.seed}
        parts = (f"{key}={value}" for key, value in given.items() if value is not None)
        return f"Searcher({', '.join(parts)})"

    def think(self, game: Game) -> SearchResult:
        """Choose a move, and say how far the search went."""
        budget = Budget(self.seconds and self.seconds * THINKING_SHARE, self.nodes)
        begin_turn(game)
        position = Position.of(game)
        if not any(position.stones):
            return SearchResult(centre(game))
        evaluator, cells = Evaluator(position.grid), _candidates(position)
        if self.seed is not None:
            chance_for(game, self.seed).shuffle(cells)
        moves = evaluator.ordered(position, cells, 0)
        result = SearchResult(position.grid.point(moves.cells[0]))
        if len(cells) > 1:
            # What is kept from earlier moves would make a count of nodes unrepeatable.
            table = self._table if self.nodes is None else Table()
            table.begin(position)
            search = AlphaBeta(evaluator, budget, table)
            with suppress(BudgetSpent):
                for better in _deepen(search, position, moves):
                    result = better
        return replace(result, nodes=budget.nodes)


def _candidates(position: Position) -> list[int]:
    """The moves worth comparing. A five, a block or an open four needs no comparing."""
    mine, theirs = position.mine, position.theirs
    forced = cells_with(mine, [FIVE]) + cells_with(theirs, [FIVE])
    forced += cells_with(mine, [OPEN_FOUR])
    for cell in forced:
        if mine[cell] != FORBIDDEN:
            return [cell]
    if OPEN_FOUR in theirs and (defences := position.defences()):
        return defences
    return position.allowed_cells() or [position.stones.find(EMPTY)]


def _deepen(search: AlphaBeta, root: Position, moves: Moves) -> Iterator[SearchResult]:
    """Iterative deepening: yields the best move so far, whenever there is news."""
    order = list(zip(moves.cells, moves.reductions, strict=True))
    for depth in range(MAX_DEPTH):
        best, lost = -WIN, 0
        for rank, (cell, reduction) in enumerate(order.copy()):
            if rank >= ROOT_WIDTH and best > -DECIDED:
                break
            point = root.grid.point(cell)
            if rank:
                # A later move must first beat the best in a shallower search.
                cut = ROOT_SHARE * reduction + ROOT_RANK * rough_log(rank + 1)
                for trial in (depth - cut, depth):
                    score = search.score(root, cell, trial, best, best + 1)
                    if score <= best:
                        break
                if score <= best:
                    lost += score < -DECIDED
                    continue
                yield SearchResult(point, score, depth + 1)
            best = max(best, search.score(root, cell, depth, best, WIN))
            order.insert(0, order.pop(rank))
            yield SearchResult(point, best, depth + 1)
        if abs(best) > DECIDED or lost == len(order) - 1:
            return
