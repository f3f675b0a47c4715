"""What the shapes in the four directions through a point add up to.

Four shapes are four hexadecimal digits, so together they are one number, the point's
*code*. Anything that depends only on the code is worked out once and kept in a table.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.players.search import shapes

QUIET = 0
OPEN_THREE = 1
DOUBLE_THREE = 2
FOUR = 3  # a four and nothing else
FOUR_AND_MORE = 4  # a four that also builds something in another direction
FOUR_THREE = 5
OPEN_FOUR = 6  # or two fours: either way, two points would then make five
FIVE = 7
FORBIDDEN = 8

FOURS = (OPEN_FOUR, FOUR_THREE, FOUR_AND_MORE, FOUR)
CODES = 16**4
PLACE_VALUES = 16 ** np.arange(4)

Shapes = tuple[int, ...]


@cache
def _sorted_codes() -> NDArray[np.int_]:
    """For each code, the code with the same shapes in rising order."""
    digits = np.arange(CODES)[:, np.newaxis] // PLACE_VALUES % 16
    return np.asarray(np.sort(digits) @ PLACE_VALUES)


def tabulate(function: Callable[[Shapes], int]) -> NDArray[np.int32]:
    """table[code] = function(the code's four shapes, in rising order)."""
    every_mix = list(combinations_with_replacement(range(shapes.OVERLINE + 1), 4))
    table = np.zeros(CODES, dtype=np.int32)
    table[np.array(every_mix) @ PLACE_VALUES] = [function(mix) for mix in every_mix]
    return table[_sorted_codes()]


def _threes_and_fours(four_shapes: Shapes) -> tuple[int, int]:
    threes = four_shapes.count(shapes.OPEN_THREE) + four_shapes.count(shapes.WIDE_THREE)
    return threes, four_shapes.count(shapes.FOUR) + 2 * four_shapes.count(
        shapes.OPEN_FOUR
    )


def threat_of(four_shapes: Shapes) -> int:
    """The threat that a stone making these shapes would be."""
    threes, fours = _threes_and_fours(four_shapes)
    if shapes.FIVE in four_shapes:
        return FIVE
    if fours >= 2:
        return OPEN_FOUR
    if fours and threes:
        return FOUR_THREE
    if fours:
        builds = any(shapes.OPEN_TWO <= shape <= shapes.THREE for shape in four_shapes)
        return FOUR_AND_MORE if builds else FOUR
    return (QUIET, OPEN_THREE, DOUBLE_THREE)[min(threes, 2)]


def might_be_forbidden(four_shapes: Shapes) -> bool:
    """A quick first test, which lets no forbidden point through."""
    return shapes.OVERLINE in four_shapes or max(_threes_and_fours(four_shapes)) >= 2


@cache
def threat_table() -> NDArray[np.uint8]:
    """The threat of each code."""
    return tabulate(threat_of).astype(np.uint8)


@cache
def suspect_table() -> NDArray[np.bool_]:
    """Whether each code might be forbidden."""
    return tabulate(might_be_forbidden).astype(np.bool_)
