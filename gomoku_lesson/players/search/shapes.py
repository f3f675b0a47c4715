"""What a stone would make on each point of one row, column or diagonal.

A shape is a fact about the live lines through a point: how many stones the fullest of
them would still lack, and in how many ways they could be added. The names are those of
five in a row; in any other game a "four" still means one stone short of a win.

A *pattern* is a shape together with its *room*: the number of those live lines.
"""

from functools import lru_cache
from itertools import pairwise

from gomoku_lesson.core.points import EMPTY

NOTHING = 0
ONE = 1
OPEN_ONE = 2
TWO = 3  # OXX....
OPEN_TWO = 4  # .X..X.
WIDE_TWO = 5  # ..X.X..
THREE = 6  # OXXX..
OPEN_THREE = 7  # .X.XX.
WIDE_THREE = 8  # ..XXX..
FOUR = 9  # OXXXX.
OPEN_FOUR = 10  # .XXXX.
FIVE = 11
OVERLINE = 12  # six or more, where only exactly five wins

# For each number of stones lacking: the shape when there are 1, 2, and 3 or more ways.
SHAPES = {
    0: (FIVE, FIVE, FIVE),
    1: (FOUR, OPEN_FOUR, OPEN_FOUR),
    2: (THREE, OPEN_THREE, WIDE_THREE),
    3: (TWO, OPEN_TWO, WIDE_TWO),
}
FAR_FROM_FIVE = (ONE, ONE, OPEN_ONE)

# pattern = shape * ROOMS + room. An empty point's room is 1 to 5, and a stone's is 0.
ROOMS = 6
PATTERNS = (OVERLINE + 1) * ROOMS
DEAD = NOTHING * ROOMS + 1  # an empty point on no live line

Gaps = frozenset[int]


def live_gaps(
    row: bytes, index: int, color: int, connect: int, exact: bool
) -> list[Gaps]:
    """For each live line through row[index], its other empty places."""
    lines = []
    for start in range(max(0, index - connect + 1), min(index, len(row) - connect) + 1):
        end = start + connect
        if exact and (
            color in row[max(0, start - 1) : start] or color in row[end : end + 1]
        ):
            continue  # filling this line would make six
        gaps = [i for i in range(start, end) if row[i] != color]
        if all(row[i] == EMPTY for i in gaps):
            lines.append(frozenset(gaps) - {index})
    return lines


@lru_cache(maxsize=10_000)
def pattern_at(row: bytes, index: int, color: int, connect: int, exact: bool) -> int:
    """The pattern that a stone of this colour makes, or would make, at row[index]."""
    lines = live_gaps(row, index, color, connect, exact)
    room = min(max(len(lines), 1), ROOMS - 1) if row[index] == EMPTY else 0
    if not lines:
        stone = bytes([color])
        too_long = (
            stone * (connect + 1)
            in row[:index][-connect:] + stone + row[index + 1 :][:connect]
        )
        return (OVERLINE if too_long else NOTHING) * ROOMS + room
    lacking = min(map(len, lines))
    fullest = [gaps for gaps in lines if len(gaps) == lacking]
    # Two lines that differ in one gap only can be filled almost together.
    more_ways = sum(len(first - second) == 1 for first, second in pairwise(fullest))
    return SHAPES.get(lacking, FAR_FROM_FIVE)[min(more_ways, 2)] * ROOMS + room


@lru_cache(maxsize=10_000)
def _stretch_patterns(stretch: bytes, color: int, connect: int, exact: bool) -> bytes:
    patterns = bytearray()
    for index in range(len(stretch)):
        near = stretch[max(0, index - connect) : index + connect + 1]
        patterns.append(pattern_at(near, min(index, connect), color, connect, exact))
    return bytes(patterns)


def row_patterns(
    row: bytes, color: int, rival: int, connect: int, exact: bool
) -> bytes:
    """The pattern on every point of the row."""
    # No live line crosses a rival's stone, and the same stretches keep coming up.
    stretches = row.split(bytes([rival]))
    return b"\0".join(
        [_stretch_patterns(stretch, color, connect, exact) for stretch in stretches]
    )


@lru_cache(maxsize=10_000)
def finishing_places(
    row: bytes, index: int, color: int, connect: int, exact: bool
) -> Gaps:
    """Where in the row the five could be made, after a stone at row[index]."""
    lines = live_gaps(row, index, color, connect, exact)
    return frozenset(place for gaps in lines if len(gaps) == 1 for place in gaps)
