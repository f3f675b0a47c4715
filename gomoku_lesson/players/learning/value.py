"""The value of a position, and how to nudge it: lesson 12's two other functions.

The lesson adds up weight * input. A sum cannot say "their open three is fatal, unless
I have a four", so here some hidden units come between: each is such a sum, cut off at
zero, and the value adds them up with weights of their own.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gomoku_lesson.players.learning.inputs import INPUTS, Boards, Floats, count_inputs

UNITS = 64
WIN = 1000  # the total of a won board


@dataclass(eq=False)
class ValueNetwork:
    direct: Floats  # direct[input]: the lesson's weights
    to_units: Floats  # to_units[input, unit]
    from_units: Floats  # from_units[unit]
    usual: Floats  # usual[input]: taken off first, since only a difference is news

    @classmethod
    def blank(cls, chance: np.random.Generator) -> Self:
        """Values every position at 0. Units must differ, or they would learn alike."""
        to_units = chance.normal(0, 0.4, (INPUTS + 1, UNITS)).astype(np.float32)
        direct, usual = np.zeros((2, INPUTS + 1), np.float32)
        return cls(direct, to_units, np.zeros(UNITS, np.float32), usual)

    @property
    def weights(self) -> list[Floats]:
        return [self.direct, self.to_units, self.from_units]

    def totals(self, inputs: Floats) -> Floats:
        """For each row of inputs, a total whose tanh is the value, from -1 to 1."""
        inputs = inputs - self.usual
        return inputs @ self.direct + self._units(inputs) @ self.from_units

    def nudges(self, inputs: Floats, targets: Floats) -> list[Floats]:
        """For each weight: the error times the input that it multiplies."""
        errors: Floats = targets - np.tanh(self.totals(inputs))
        errors /= len(targets)
        inputs = inputs - self.usual
        units = self._units(inputs)
        # A unit shares in the error by its weight, unless it was cut off.
        unit_errors = errors[:, None] * self.from_units * (units > 0)
        return [errors @ inputs, _product(inputs.T, unit_errors), errors @ units]

    def _units(self, inputs: Floats) -> Floats:
        units: Floats = np.maximum(_product(inputs, self.to_units), 0)
        return units


def _product(left: Floats, right: Floats) -> Floats:
    """left @ right, in parts too small for threads, which crawl on a busy machine."""
    rows = max(1, 2**18 // right.size)
    return np.vstack([left[n : n + rows] @ right for n in range(0, len(left), rows)])


def judge(network: ValueNetwork, boards: Boards) -> tuple[Floats, Floats]:
    """Each board's inputs, and its total for the side that has just moved."""
    counts = count_inputs(boards).astype(np.float32)
    # The last input is always 1, so that a sum need not be 0 on an empty board.
    inputs = np.ones((len(counts), INPUTS + 1), np.float32)
    inputs[:, :-1] = np.log(counts + 1) / 2  # the first few of anything matter most
    totals = network.totals(inputs) * boards.empty.any(axis=0)  # a full board is a draw
    return inputs, np.where(boards.won(), WIN, totals)


class Adam:
    """The Adam optimiser. It finds the rates, which the lesson sets by hand."""

    def __init__(self, network: ValueNetwork) -> None:
        self._network = network
        self._means = [np.zeros_like(each) for each in network.weights]
        self._squares = [np.zeros_like(each) for each in network.weights]
        self._steps = 0

    def nudge(self, inputs: Floats, targets: Floats, rate: float) -> None:
        """Move each weight by its recent nudges, divided by their usual size."""
        self._steps += 1
        usual = self._network.usual[:-1]  # the last input stays 1
        usual += max(0.001, 1 / self._steps) * (inputs.mean(axis=0)[:-1] - usual)
        nudges = self._network.nudges(inputs, targets)
        for weights, nudge, mean, square in zip(
            self._network.weights, nudges, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (nudge - mean)
            square += max(0.01, 1 / self._steps) * (nudge * nudge - square)
            weights += rate * mean / (np.sqrt(square) + 1e-7)
