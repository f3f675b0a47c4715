"""The search for a win by fours (VCF), on the 15x15 board under freestyle.

The searcher finds one win quickly, and may skip moves to do so. A puzzle needs every
order of fours and the very shortest win, so this search skips nothing.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import Point

Points = frozenset[Point]

LINES = [frozenset(line) for line in line_table().points]
THROUGH = {point: [LINES[k] for k in ks] for point, ks in line_table().through.items()}


class Position(NamedTuple):
    """A position, as the player to move sees it.

    A gap is the one or two empty points that a live line still needs.
    """

    mine: Points = frozenset()
    theirs: Points = frozenset()
    my_gaps: Sequence[Points] = ()
    their_gaps: Sequence[Points] = ()

    def play(self, point: Point) -> "Position":
        """The position after this move, as the other player sees it."""
        mine = self.mine | {point}
        live = filter(self.theirs.isdisjoint, THROUGH[point])
        my_gaps = [gap for gap in self.my_gaps if point not in gap]
        my_gaps += [gap for line in live if len(gap := line - mine) <= 2]
        their_gaps = [gap for gap in self.their_gaps if point not in gap]
        return Position(self.theirs, mine, their_gaps, my_gaps)

    def after_pass(self) -> "Position":
        return Position(self.theirs, self.mine, self.their_gaps, self.my_gaps)

    def fives(self) -> list[Point]:
        """Where the player to move can make five."""
        return _last_points(self.my_gaps)

    def threats(self) -> list[Point]:
        """Where the other player could make five."""
        return _last_points(self.their_gaps)

    def fours(self) -> dict[Point, set[Point]]:
        """Each four that does not lose at once, and the fives that it threatens."""
        fives: dict[Point, set[Point]] = {}
        for gap in self.my_gaps:
            if len(gap) == 2:
                one, other = gap
                fives.setdefault(one, set()).add(other)
                fives.setdefault(other, set()).add(one)
        threats = self.threats()
        return {four: fives[four] for four in sorted(fives) if threats in ([], [four])}


def _last_points(gaps: Iterable[Points]) -> list[Point]:
    return sorted({point for gap in gaps if len(gap) == 1 for point in gap})


def position_after(moves: Iterable[Point]) -> Position:
    position = Position()
    for point in moves:
        position = position.play(point)
    return position


def runs_of_fours(start: Position) -> Iterator[tuple[list[Point], Position]]:
    """Every position that fours and their blocks lead to, the nearest first."""
    waiting: deque[tuple[list[Point], Position]] = deque([([], start)])
    seen = set()
    while waiting:
        moves, position = waiting.popleft()
        yield moves, position
        for four, (block, *others) in position.fours().items():
            stones = position.mine | {four}, position.theirs | {block}
            if not others and stones not in seen:
                seen.add(stones)
                waiting.append(([*moves, four, block], position.play(four).play(block)))


def immediate_win(position: Position) -> list[Point]:
    """The moves of a five, or of a four that cannot be blocked. Empty if neither."""
    if fives := position.fives():
        return fives[:1]
    for four, threatened in position.fours().items():
        if len(threatened) > 1:
            return [four, *sorted(threatened)[:2]]
    return []


def shortest_win(start: Position) -> list[Point]:
    """Both sides' moves in the shortest win by fours, or nothing if there is none."""
    for moves, position in runs_of_fours(start):
        if ending := immediate_win(position):
            return moves + ending
    return []
