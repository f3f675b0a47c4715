"""Dice for making random cases, which can be rolled again with smaller numbers."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Gives the rolls that it is told to, then seeded ones, or else the lowest.

    A case is made from rolls alone, and lower rolls make a simpler case. So any
    failing case can be shrunk, and what comes of that is still a fair case.
    """

    def __init__(self, seed: int | None = None, rolls: Iterable[int] = ()) -> None:
        self.rolls: list[int] = []
        self._chance = None if seed is None else Random(seed)
        self._given = iter(rolls)

    def roll(self, lowest: int, highest: int) -> int:
        # random() is the one method whose sequence Python promises to keep.
        chance = self._chance.random() if self._chance else 0
        above = next(self._given, int(chance * (highest - lowest + 1)))
        self.rolls.append(min(above, highest - lowest))
        return lowest + self.rolls[-1]

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(0, len(choices) - 1)]

    def several(self, choices: Sequence[T], fewest: int, most: int) -> list[T]:
        """Some of the choices, with repeats."""
        # Always rolling for the most keeps later rolls in place as the list shrinks.
        length = self.roll(fewest, most)
        return [self.pick(choices) for _item in range(most)][:length]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.roll(0, last)) for last in reversed(range(len(left)))]
