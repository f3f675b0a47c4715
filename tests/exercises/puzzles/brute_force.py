"""A puzzle's whole tree, with every empty point tried. It uses nothing of the package.

Stones are the bits of a number, 16 to a row, so that no line wraps round.
"""

from functools import lru_cache
from itertools import combinations

BOARD = sum(1 << 16 * row + col for row in range(15) for col in range(15))


class Unproved(Exception):
    """Black has a move that is not a four, and White no quick win against it."""


def mask(points):
    return sum(1 << 16 * row + col for row, col in points)


def point_of(bit):
    return divmod(bit.bit_length() - 1, 16)


def bits(stones):
    while stones:
        yield (bit := stones & -stones)
        stones ^= bit


@lru_cache(maxsize=50_000)
def fives(stones):
    """Where one more stone would make five, were the point empty."""
    found = 0
    for step in (1, 15, 16, 17):
        a1, b1 = stones << step, stones >> step  # a stone one step away
        a2, b2 = a1 & a1 << step, b1 & b1 >> step  # two in a row
        a3, b3 = a1 & a2 << step, b1 & b2 >> step
        found |= a1 & a3 << step | a3 & b1 | a2 & b2 | a1 & b3 | b1 & b3 >> step
    return found & BOARD & ~stones


@lru_cache(maxsize=50_000)
def near_threes(stones):
    """The points that share five in a row with three of these stones."""
    found = 0
    for step in (1, 15, 16, 17):
        for a, b, c in combinations([stones >> step * i for i in range(5)], 3):
            if starts := a & b & c:
                for i in range(5):
                    found |= starts << step * i
    return found & BOARD & ~stones


def wins_by_fours(mine, theirs, fours):
    if fives(mine) & ~theirs:
        return True
    for move in bits(near_threes(mine) & ~theirs):
        block = fives(mine | move) & ~theirs
        if not block or fives(theirs) & ~(mine | move):
            continue
        if block.bit_count() > 1:
            return True
        if fours > 1 and wins_by_fours(mine | move, theirs | block, fours - 1):
            return True
    return False


def solve(black, white, tree):
    """Black's winning moves, each with how soon it makes five. Fills in `tree`."""
    if (black, white) in tree:
        return tree[black, white]
    wins = tree[black, white] = {}
    for move in bits(BOARD & ~black & ~white):
        after = black | move
        if move & fives(black):
            wins[point_of(move)] = 1
        elif fives(white) & ~after:
            continue
        elif (block := fives(after) & ~white).bit_count() > 1:
            wins[point_of(move)] = 2
        elif block:
            if later := solve(after, white | block, tree):
                wins[point_of(move)] = 1 + min(later.values())
        elif not any(wins_by_fours(white, after, fours) for fours in range(1, 13)):
            raise Unproved(point_of(move))
    return wins
