"""The quick look for a forced win that the search takes at every position."""

from gomoku_lesson.players.search.budget import Budget
from gomoku_lesson.players.search.fours import playable_fours
from gomoku_lesson.players.search.position import Position
from gomoku_lesson.players.search.threats import (
    DOUBLE_THREE,
    FIVE,
    FORBIDDEN,
    FOUR,
    FOUR_AND_MORE,
    FOUR_THREE,
    OPEN_FOUR,
)

MAX_FOURS = 8
PROMISING = (FOUR_THREE, FOUR_AND_MORE)


def quick_win(
    position: Position, budget: Budget, before: bytes = b"", fours: int = 0
) -> int:
    """How many moves (of both sides) a forced win takes, or 0 if none is in sight.

    Unlike `win_by_fours` it skips fours that build nothing, and after the first four it
    follows only the threats which that four changed. It is cheap, but can miss a win.
    """
    mine, theirs = position.mine, position.theirs
    if FIVE not in theirs:
        if OPEN_FOUR in mine:
            return 3
        if DOUBLE_THREE in mine and _double_three_wins(position):
            return 5
        if fours == MAX_FOURS or (FOUR_AND_MORE not in mine and FOUR_THREE not in mine):
            return 0
    for cell in playable_fours(position, PROMISING):
        if before and before[cell] == mine[cell] and FIVE not in theirs:
            continue
        budget.spend()
        block, *others = position.fives_after(cell, position.color)
        if others or (
            theirs[block] == FORBIDDEN and position.play(cell).mine[block] == FORBIDDEN
        ):
            return 3
        if moves := quick_win(
            position.play(cell, block), budget, mine, min(fours + 1, MAX_FOURS)
        ):
            return moves + 2
    return 0


def _double_three_wins(position: Position) -> bool:
    """One stone cannot block two threes, so only a four could save the other side."""
    if position.color in position.grid.restricted:
        return False  # a double three that the rule allows is not a real one
    theirs = position.theirs
    return not (
        FOUR in theirs
        or FOUR_AND_MORE in theirs
        or FOUR_THREE in theirs
        or OPEN_FOUR in theirs
    )
