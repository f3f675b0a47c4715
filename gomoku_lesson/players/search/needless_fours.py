"""Find the fours that can play no part in a win.

Twelve unrelated closed threes can be turned into fours in half a million ways, all in
vain. Setting such fours aside keeps `win_by_fours` both complete and quick.
"""

from collections.abc import Iterator
from itertools import permutations

from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import EMPTY
from gomoku_lesson.players.search.position import RIVAL, Position

Cells = frozenset[int]


def needless_fours(position: Position) -> set[int]:
    """Cells whose fours could be left out of any win by fours without harm."""
    if position.grid.restricted:
        return set()  # any stone might change which points are forbidden
    my_lines = _live_lines(position, position.color)
    fours = _possible_fours(my_lines)
    blocks = {block for _cell, block, _gaps in fours}
    # The defender's blocks might make fours of its own, on these cells.
    risky = {
        cell
        for gaps in _live_lines(position, RIVAL[position.color])
        if len(gaps - blocks) <= 1
        for cell in gaps
    }
    useful: set[int] = set()
    first_block: dict[int, int] = {}
    for cell, block, gaps in fours:
        useful |= gaps - {cell, block}  # earlier fours that this one builds on
        if (
            first_block.setdefault(cell, block) != block
            or cell in risky
            or block in risky
        ):
            useful.add(cell)
    return set(first_block) - useful


def _live_lines(position: Position, color: int) -> list[Cells]:
    """The empty cells of each line that a colour could still fill."""
    grid, stones = position.grid, position.stones
    lines = (
        list(map(grid.cell, line))
        for line in line_table(grid.size, grid.connect).points
    )
    return [
        frozenset(cell for cell in line if stones[cell] == EMPTY)
        for line in lines
        if all(stones[cell] != RIVAL[color] for cell in line)
    ]


def _possible_fours(lines: list[Cells]) -> set[tuple[int, int, Cells]]:
    """(cell, block, the line's gaps) for every four that fours might lead up to."""
    # cell -> what the defender is sure to hold, once it is mine
    blocks_before: dict[int, Cells] = {}
    fours = set()
    changed = True
    while changed:
        changed = False
        for gaps in lines:
            for cell, block, blocked in _fours_on(gaps, blocks_before):
                fours.add((cell, block, gaps))
                certain = blocked & blocks_before.get(cell, blocked)
                changed |= certain != blocks_before.get(cell)
                blocks_before[cell] = certain
    return fours


def _fours_on(
    gaps: Cells, blocks_before: dict[int, Cells]
) -> Iterator[tuple[int, int, Cells]]:
    if len(gaps - blocks_before.keys()) > 2:
        return
    for cell, block in permutations(gaps, 2):
        earlier = gaps - {cell, block}
        if earlier <= blocks_before.keys():
            blocked = frozenset().union(*(blocks_before[stone] for stone in earlier))
            if not blocked & gaps:
                yield cell, block, blocked | {block}
