"""Proving a win: the attacker keeps threatening, and every possible answer is tried.

The searcher skips unlikely moves, so its scores are opinions. Hints and reviews say
"forced win" only for what this module has proved.
"""

from contextlib import suppress

from gomoku_lesson.players.search import shapes
from gomoku_lesson.players.search.budget import Budget, BudgetSpent
from gomoku_lesson.players.search.evaluation import Evaluator
from gomoku_lesson.players.search.fours import MAX_REMEMBERED, find_fours
from gomoku_lesson.players.search.position import RIVAL, Position, cells_with
from gomoku_lesson.players.search.threats import (
    DOUBLE_THREE,
    FIVE,
    FORBIDDEN,
    FOURS,
    OPEN_FOUR,
    OPEN_THREE,
)

ATTACKS = (*FOURS, DOUBLE_THREE, OPEN_THREE)
MAX_THREATS = 12


def proved_win(position: Position, nodes: int) -> list[int] | None:
    """The main line of a forced win for the side to move, if one can be proved."""
    with suppress(BudgetSpent):
        if line := find_fours(position, Budget(nodes=nodes)):
            return line
    prover = Prover(position, Budget(nodes=nodes))
    with suppress(BudgetSpent):
        for threats in range(2, MAX_THREATS + 1):
            if line := prover.attack(position, threats):
                return line
    return None


def proved_loss(position: Position, nodes: int) -> list[int] | None:
    """The main line, if the other side wins by force. May raise BudgetSpent."""
    prover = Prover(position, Budget(nodes=nodes))
    for threats in range(1, MAX_THREATS + 1):
        if line := prover.defend(position, threats):
            return line
    return None


class Prover:
    """Searches for a win made of open threes and fours."""

    def __init__(self, root: Position, budget: Budget) -> None:
        self._budget = budget
        self._evaluator = Evaluator(root.grid)
        # stones -> how many threats were not enough
        self._failed: dict[bytes, int] = {}

    def attack(self, position: Position, threats: int) -> list[int] | None:
        """The attacker is to move, and some one move must win."""
        if FIVE in position.mine:
            return [position.mine.find(FIVE)]
        if self._failed.get(position.stones, 0) >= threats:
            return None
        # Blocking the defender's four is no choice, so it does not use up a threat.
        left = threats if FIVE in position.theirs else threats - 1
        for cell in self._attacks(position, threats):
            self._budget.spend()
            if (rest := self.defend(position.play(cell), left)) is not None:
                return [cell, *rest]
        if len(self._failed) < MAX_REMEMBERED:
            self._failed[position.stones] = threats
        return None

    def defend(self, position: Position, threats: int) -> list[int] | None:
        """The defender is to move, and every answer must lose. Keeps the longest."""
        longest = None
        for cell in self._answers(position):
            self._budget.spend()
            rest = self.attack(position.play(cell), threats)
            if rest is None:
                return None
            if longest is None or len(rest) >= len(longest):
                longest = [cell, *rest]
        return longest

    def _attacks(self, position: Position, threats: int) -> list[int]:
        if FIVE in position.theirs:
            block = position.theirs.find(FIVE)
            return [] if position.mine[block] == FORBIDDEN else [block]
        if OPEN_FOUR in position.mine:
            return [position.mine.find(OPEN_FOUR)]
        if threats == 1:
            return cells_with(position.mine, FOURS)
        return self._evaluator.rank(position, cells_with(position.mine, ATTACKS))

    def _answers(self, position: Position) -> list[int]:
        """Every move that might not lose at once. An empty list means no proof."""
        if FIVE in position.mine:
            return []
        if FIVE in position.theirs:
            fives = cells_with(position.theirs, [FIVE])
            answers = [cell for cell in fives if position.mine[cell] != FORBIDDEN][:1]
        elif OPEN_FOUR not in position.theirs:
            return []  # the attacker has run out of threats
        elif _might_become_forbidden(position):
            likely = position.defences()
            answers = likely + [
                cell for cell in position.allowed_cells() if cell not in likely
            ]
        else:
            answers = position.defences()
            if not position.blocks():
                answers += _hopeless_move(position, answers)
        return answers or _hopeless_move(position, [])


def _might_become_forbidden(position: Position) -> bool:
    """In renju, a distant white stone can turn Black's false three into a real one."""
    rival = RIVAL[position.color]
    if rival not in position.grid.restricted:
        return False
    return any(
        sum(shape >= shapes.OPEN_THREE for shape in position.shapes_at(cell, rival))
        >= 3
        for cell in cells_with(position.theirs, [OPEN_FOUR])
    )


def _hopeless_move(position: Position, tried: list[int]) -> list[int]:
    """When no block works, any one move stands for them all."""
    natural = cells_with(position.theirs, [OPEN_FOUR]) + position.allowed_cells()
    return [
        cell
        for cell in natural
        if position.mine[cell] != FORBIDDEN and cell not in tried
    ][:1]
