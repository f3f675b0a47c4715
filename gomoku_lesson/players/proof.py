"""Proving a win: the attacker keeps threatening, and every possible answer is tried.

The searcher skips unlikely moves, so its scores are opinions. Hints and reviews say
"forced win" only for what this module has proved.

The proof grows as a tree. Each node holds a guess at the work that it still needs: the
least of its moves' for the attacker, and the sum of them all for the defender. The next
node to grow lies under the easiest attack and the toughest defence.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, field

from gomoku_lesson.players.search import shapes
from gomoku_lesson.players.search.budget import Budget, BudgetSpent
from gomoku_lesson.players.search.evaluation import Evaluator
from gomoku_lesson.players.search.fours import FourSearch, find_fours
from gomoku_lesson.players.search.position import RIVAL, Position, cells_with
from gomoku_lesson.players.search.quick_win import quick_win
from gomoku_lesson.players.search.threats import (
    DOUBLE_THREE,
    FIVE,
    FORBIDDEN,
    FOURS,
    OPEN_FOUR,
    OPEN_THREE,
)

ATTACKS = (*FOURS, DOUBLE_THREE, OPEN_THREE)
NETWORK_NODES = 12  # asking the network takes as long as this many other nodes
CLEARLY_WINNING, VALUE_PER_WORK = 800, 150  # a lower value promises more work
MOVE_WORK = 0.3  # so that, of two wins, the shorter is the likelier to be found


def proved_win(position: Position, nodes: int) -> list[int] | None:
    """The main line of a forced win for the side to move, if one can be proved."""
    with suppress(BudgetSpent):
        if line := find_fours(position, Budget(nodes=nodes)):
            return line
    with suppress(BudgetSpent):
        return Prover(position, position.color, Budget(nodes=nodes)).prove()
    return None


def proved_loss(position: Position, nodes: int) -> list[int] | None:
    """The main line, if the other side wins by force. May raise BudgetSpent."""
    return Prover(position, RIVAL[position.color], Budget(nodes=nodes)).prove()


@dataclass(slots=True)
class Node:
    """A position in the proof. Its `work` is 0 if proved, and inf if beyond proof."""

    work: float = math.inf
    line: list[int] = field(default_factory=list)  # once it is proved
    moves: dict[int, float] = field(default_factory=dict)  # the work after each
    children: dict[int, "Node"] = field(default_factory=dict)
    position: Position | None = None  # until it is settled


class Prover:
    """Searches for a win made of open threes and fours."""

    def __init__(self, root: Position, attacker: int, budget: Budget) -> None:
        self._root, self._attacker, self._budget = root, attacker, budget
        self._evaluator = Evaluator(root.grid)
        self._nodes: dict[bytes, Node] = {}

    def prove(self) -> list[int] | None:
        """The main line, or None if threats alone do not win."""
        root = self._node(self._root)
        while root.position:
            self._grow(root)
        return root.line or None

    def _grow(self, node: Node) -> None:
        """Add one node somewhere below this one, and guess its work again."""
        if not (position := node.position):
            return  # settled meanwhile, by way of another order of moves
        attacking, moves = position.color == self._attacker, node.moves
        cell = (min if attacking else max)(moves, key=moves.__getitem__)
        if child := node.children.get(cell):
            self._grow(child)
        else:
            child = node.children[cell] = self._node(position.play(cell))
        moves[cell] = child.work and child.work + attacking * MOVE_WORK
        node.work = min(moves.values()) if attacking else sum(moves.values())
        if node.work == 0:
            lines = [[c, *node.children[c].line] for c in moves if moves[c] == 0]
            node.line = max(lines, key=len)
        if node.work in (0, math.inf):
            node.position = None

    def _node(self, position: Position) -> Node:
        self._budget.spend()
        if position.stones not in self._nodes:
            if position.color != self._attacker:
                node = Node(moves=dict.fromkeys(self._answers(position), 1.0))
                node.work = len(node.moves) or math.inf
            elif line := self._quick_fours(position):
                node = Node(0, line)
            else:
                node = Node(moves=self._attacks(position))
                node.work = min(node.moves.values(), default=math.inf)
            node.position = position if node.moves else None
            self._nodes[position.stones] = node
        return self._nodes[position.stones]

    def _quick_fours(self, position: Position) -> list[int] | None:
        if FIVE in position.mine:
            return [position.mine.find(FIVE)]
        moves = quick_win(position, self._budget)
        return FourSearch(self._budget, ()).line(position, moves // 2)

    def _attacks(self, position: Position) -> dict[int, float]:
        """The threats to try, each with a guess at its work."""
        if FIVE in position.theirs:
            block = position.theirs.find(FIVE)
            return {} if position.mine[block] == FORBIDDEN else {block: 1.0}
        cells = cells_with(position.mine, ATTACKS)
        if OPEN_FOUR in position.theirs:
            cells = [cell for cell in position.defences() if cell in cells]
        if not cells:
            return {}
        for _node in range(NETWORK_NODES):
            self._budget.spend()
        shortfall = max(CLEARLY_WINNING - self._evaluator.value(position), 0)
        work = 1 + shortfall / VALUE_PER_WORK
        _step, ranked, reductions = self._evaluator.ordered(position, cells, 0)
        roots = (work * (1 + reduction) for reduction in reductions)
        return {cell: root * root for cell, root in zip(ranked, roots, strict=True)}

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
            answers = position.defences()[::-1]  # a block saves more often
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
    """Any one other move. When no block works, it stands for them all."""
    natural = cells_with(position.theirs, [OPEN_FOUR]) + position.allowed_cells()
    return [
        cell
        for cell in natural
        if position.mine[cell] != FORBIDDEN and cell not in tried
    ][:1]
