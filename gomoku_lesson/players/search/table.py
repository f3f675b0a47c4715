"""The transposition table: what the search has found out about each position."""

import math
from dataclasses import dataclass

from gomoku_lesson.core.points import EMPTY
from gomoku_lesson.players.search.evaluation import Moves
from gomoku_lesson.players.search.position import Position

WIN = 1_000_000  # less one for each stone on the final board, so that sooner is better
DECIDED = WIN - 1_000
MAX_REMEMBERED = 30_000


def win_in(moves: int, position: Position) -> int:
    """The score of a win after this many more moves, of both sides."""
    return WIN - (position.grid.cells - position.stones.count(EMPTY)) - moves


@dataclass(slots=True)
class Entry:
    """What is known about a position: searched to `depth`, low <= score <= high."""

    estimate: int
    extension: float = 0  # more depth, to answer a threat
    moves: Moves | None = None
    best: int | None = None
    depth: float = -math.inf
    low: int = -WIN
    high: int = WIN

    @classmethod
    def settled(cls, score: int) -> "Entry":
        """A position whose score no deeper search would change."""
        return cls(score, depth=math.inf, low=score, high=score)


class Table:
    """Entries by their stones. When it is full, the half longest unused is dropped."""

    def __init__(self) -> None:
        self._recent: dict[bytes, Entry] = {}
        self._older: dict[bytes, Entry] = {}
        self._setting: object = None

    def __len__(self) -> int:
        return len(self._recent) + len(self._older)

    def __reduce__(self) -> tuple[type["Table"], tuple[()]]:
        return Table, ()  # a copy starts empty

    def begin(self, root: Position) -> None:
        """Keep the entries only if the same stones still mean the same position."""
        setting = root.grid, (root.stones.count(EMPTY) + root.color) % 2
        if setting != self._setting:
            self._recent, self._older, self._setting = {}, {}, setting

    def get(self, stones: bytes) -> Entry | None:
        entry = self._recent.get(stones)
        if entry is None and (entry := self._older.get(stones)):
            self.add(stones, entry)
        return entry

    def add(self, stones: bytes, entry: Entry) -> None:
        if len(self._recent) >= MAX_REMEMBERED // 2:
            self._recent, self._older = {}, self._recent
        self._recent[stones] = entry
