"""Winning by consecutive fours: every reply is forced, so only one side chooses."""

import math
from collections.abc import Container, Iterable
from contextlib import suppress

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.players.search.budget import Budget, BudgetSpent
from gomoku_lesson.players.search.needless_fours import needless_fours
from gomoku_lesson.players.search.position import Position, cells_with
from gomoku_lesson.players.search.threats import FIVE, FORBIDDEN, FOURS
from gomoku_lesson.players.turn import begin_turn

MAX_REMEMBERED = 100_000
SHORT_LOOK = 4_000  # nodes


def win_by_fours(game: Game) -> list[Point] | None:
    """A win by consecutive fours for the player to move, or None if there is none.

    The list holds both sides' moves and ends in the five.
    """
    begin_turn(game)
    position = Position.of(game)
    line = find_fours(position, Budget())
    return None if line is None else [position.grid.point(cell) for cell in line]


def find_fours(position: Position, budget: Budget) -> list[int] | None:
    """A winning line of cells: the shortest, if a short look can find that."""
    if FIVE in position.mine:
        return [position.mine.find(FIVE)]
    if not playable_fours(position):
        return None
    needless = needless_fours(position)
    line = FourSearch(budget, needless).line(position)
    if line is None:
        return None
    search = FourSearch(Budget(nodes=SHORT_LOOK), needless)
    with suppress(BudgetSpent):
        for fours in range(1, len(line) // 2):
            if shorter := search.line(position, fours):
                return shorter
    return line


def playable_fours(position: Position, kinds: Iterable[int] = FOURS) -> list[int]:
    """The fours that do not lose at once. Facing a four, only its block will do."""
    if FIVE not in position.theirs:
        return cells_with(position.mine, kinds)
    fives = cells_with(position.theirs, [FIVE])
    return fives if len(fives) == 1 and position.mine[fives[0]] in FOURS else []


class FourSearch:
    """Tries every order of fours, and remembers the positions that led nowhere."""

    def __init__(self, budget: Budget, needless: Container[int]) -> None:
        self._budget = budget
        self._needless = needless
        # stones -> how many fours were not enough
        self._failed: dict[bytes, float] = {}

    def line(self, position: Position, fours: float = math.inf) -> list[int] | None:
        """A win that takes at most this many fours before the five."""
        if FIVE in position.mine:
            return [position.mine.find(FIVE)]
        if self._failed.get(position.stones, 0) >= fours:
            return None
        for cell in playable_fours(position):
            if cell not in self._needless and (
                line := self._after(position, cell, fours)
            ):
                return line
        if len(self._failed) >= MAX_REMEMBERED:
            self._failed.clear()
        self._failed[position.stones] = fours
        return None

    def _after(self, position: Position, cell: int, fours: float) -> list[int] | None:
        self._budget.spend()
        block, *others = position.fives_after(cell, position.color)
        if position.grid.restricted:
            defender = position.play(cell)
            fives = [block, *others]
            if all(defender.mine[five] == FORBIDDEN for five in fives):
                return [cell, *_without_a_block(defender, block)]
            if defender.mine[block] == FORBIDDEN:
                block, *others = sorted(
                    fives, key=lambda five: defender.mine[five] == FORBIDDEN
                )
        if others:
            return [cell, block, others[0]]
        rest = self.line(position.play(cell, block), fours - 1)
        return None if rest is None else [cell, block, *rest]


def _without_a_block(defender: Position, five: int) -> list[int]:
    """How a game ends when the block is forbidden."""
    elsewhere = defender.allowed_cells()
    # With no allowed point left, the forbidden block itself loses.
    return [elsewhere[0], five] if elsewhere else [five]
