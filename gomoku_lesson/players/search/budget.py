"""How much thinking a search may still do."""

import math
import time

from gomoku_lesson.running.stopping import raise_if_stopped

NODES_BETWEEN_CHECKS = 32


class BudgetSpent(Exception):
    """Unwinds a search whose time or nodes have run out."""


class Budget:
    """Counts the positions (nodes) looked at, and ends the search at either limit."""

    def __init__(self, seconds: float | None = None, nodes: int | None = None) -> None:
        self.nodes = 0
        self._max_nodes = math.inf if nodes is None else nodes
        self._deadline = math.inf if seconds is None else time.perf_counter() + seconds
        raise_if_stopped()

    def spend(self) -> None:
        """Count one node."""
        if self.nodes >= self._max_nodes:
            raise BudgetSpent
        self.nodes += 1
        if self.nodes % NODES_BETWEEN_CHECKS == 0:
            raise_if_stopped()
            if time.perf_counter() >= self._deadline:
                raise BudgetSpent
