"""The strongest player: search a little deeper each time until the budget runs out."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import EMPTY, Point, is_whole
from gomoku_lesson.language import _
from gomoku_lesson.players.search.alpha_beta import DECIDED, WIN, AlphaBeta
from gomoku_lesson.players.search.budget import Budget, BudgetSpent
from gomoku_lesson.players.search.evaluation import Evaluator
from gomoku_lesson.players.search.position import Position, cells_with
from gomoku_lesson.players.search.threats import FIVE, FORBIDDEN, OPEN_FOUR
from gomoku_lesson.players.turn import begin_turn, centre, chance_for

THINKING_SHARE = 0.95  # of the time allowed; the rest is for tidying up and answering
MAX_DEPTH = 40
ROOT_WIDTH = 30
ROOT_RANK = 0.9


@dataclass(frozen=True)
class Thought:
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
        _check_limits(seconds, nodes)
        self.seconds = 1.0 if seconds is None and nodes is None else seconds
        self.nodes = nodes
        self.seed = seed

    def __call__(self, game: Game) -> Point:
        return self.think(game).point

    def __repr__(self) -> str:
        given = {"seconds": self.seconds, "nodes": self.nodes, "seed": self.seed}
        parts = (f"{key}={value}" for key, value in given.items() if value is not None)
        return f"Searcher({', '.join(parts)})"

    def think(self, game: Game) -> Thought:
        """Choose a move, and say how far the search went."""
        budget = Budget(self.seconds and self.seconds * THINKING_SHARE, self.nodes)
        begin_turn(game)
        position = Position.of(game)
        if not any(position.stones):
            return Thought(centre(game))
        evaluator, cells = Evaluator(position.grid), _candidates(position)
        if self.seed is not None:
            chance_for(game, self.seed).shuffle(cells)
        cells = evaluator.rank(position, cells)
        thought = Thought(position.grid.point(cells[0]))
        if len(cells) > 1:
            with suppress(BudgetSpent):
                for better in _deepen(AlphaBeta(evaluator, budget), position, cells):
                    thought = better
        return replace(thought, nodes=budget.nodes)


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


def _deepen(search: AlphaBeta, root: Position, cells: list[int]) -> Iterator[Thought]:
    """Iterative deepening: yields the best move so far, whenever there is news."""
    for depth in range(1, MAX_DEPTH + 1):
        best = -WIN
        for rank, cell in enumerate(cells.copy()):
            if rank >= ROOT_WIDTH and best > -DECIDED:
                break
            child = root.play(cell)
            # A later move must first beat the best in a shallower search.
            trials = (depth - 1 - ROOT_RANK * math.log(rank + 1), depth - 1)
            if rank and any(
                -search.score(child, d, -best - 1, -best) <= best for d in trials
            ):
                continue
            score = -search.score(child, depth - 1, -WIN, -best)
            if score > best:
                best = score
                cells.insert(0, cells.pop(rank))
                yield Thought(root.grid.point(cell), score, depth)
        if abs(best) > DECIDED:
            return


def _check_limits(seconds: object, nodes: object) -> None:
    if seconds is not None and not (
        isinstance(seconds, Real) and 0 <= float(seconds) < math.inf
    ):
        message = _("seconds must be a number, 0 or more, not {value!r}.")
        raise GomokuError(message.format(value=seconds))
    if nodes is not None and not (
        is_whole(nodes) and isinstance(nodes, Real) and float(nodes) >= 1
    ):
        message = _("nodes must be a whole number, 1 or more, not {value!r}.")
        raise GomokuError(message.format(value=nodes))
