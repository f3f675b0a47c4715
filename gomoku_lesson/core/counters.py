"""How many stones each colour has on each line.

Lesson 4 keeps a list of counters, and loops over the lines through a new stone. Here a
colour's counters are the digits of one long number, in base 16, so that one addition
counts the stone on all of its lines at once.
"""

from functools import lru_cache

import numpy as np

from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import BLACK, WHITE, Shape


class Counters:
    def __init__(self, shape: Shape, connect: int) -> None:
        self._bits = connect.bit_length() + 1  # in a digit; 4 for five in a row
        self._stone_at, ones = _numbers_for(shape, connect, self._bits)
        # Each digit starts `connect` short of its top bit, which a full line then sets.
        self._top_bits = ones << self._bits - 1
        self._start = self._top_bits - connect * ones
        self._digits = {BLACK: self._start, WHITE: self._start}

    def add(self, row: int, col: int, color: int) -> bool:
        """Count a stone. Does its colour now have a full line anywhere?"""
        self._digits[color] = digits = self._digits[color] + self._stone_at[row][col]
        return digits & self._top_bits != 0

    def remove(self, row: int, col: int, color: int) -> None:
        self._digits[color] -= self._stone_at[row][col]

    def of(self, color: int) -> list[int]:
        """The counters as a list: item k is for line k."""
        length = self._top_bits.bit_length()
        data = (self._digits[color] - self._start).to_bytes(length // 8 + 1, "little")
        bits = np.unpackbits(
            np.frombuffer(data, np.uint8), count=length, bitorder="little"
        )
        digits = np.packbits(bits.reshape(-1, self._bits), axis=1, bitorder="little")
        return list(digits.tobytes())


@lru_cache(maxsize=8)
def _numbers_for(shape: Shape, connect: int, bits: int) -> tuple[list[list[int]], int]:
    """For each point, the number with a 1 for each of its lines; and one of all 1s."""
    lines = line_table(shape, connect)
    stone_at = [[0] * shape[1] for _row in range(shape[0])]
    for (row, col), through in lines.through.items():
        stone_at[row][col] = sum(1 << bits * k for k in through)
    return stone_at, sum(1 << bits * k for k in range(len(lines.points)))
