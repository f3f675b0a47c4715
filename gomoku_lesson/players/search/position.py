"""A position as the search sees it: the stones, and the threat on each point."""

from array import array
from binascii import unhexlify
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.players.search import shapes
from gomoku_lesson.players.search.grid import Grid, grid_for
from gomoku_lesson.players.search.threats import (
    FORBIDDEN,
    FOURS,
    OPEN_FOUR,
    suspect_table,
)

FOUR_DIGITS = np.dtype(np.uint16)
MAKES_A_FOUR = f"{shapes.FOUR:x}{shapes.OPEN_FOUR:x}".encode("ascii")
RIVAL = {BLACK: WHITE, WHITE: BLACK}


def cells_with(threats: bytes, kinds: Iterable[int]) -> list[int]:
    """The cells that hold any of these kinds of threat, kind by kind."""
    cells = []
    for kind in kinds:
        cell = threats.find(kind)
        while cell >= 0:
            cells.append(cell)
            cell = threats.find(kind, cell + 1)
    return cells


class Position:
    """A position never changes: `play` gives a new one, so there is nothing to undo.

    `mine[cell]` is the threat that the side to move would make there, and
    `theirs[cell]` the other side's. So `FIVE in mine` asks "can I win now?".
    """

    __slots__ = ("color", "digits", "grid", "mine", "patterns", "stones", "theirs")

    def __init__(
        self,
        grid: Grid,
        stones: bytes,
        digits: bytearray,
        patterns: "array[int]",
        color: int,
    ) -> None:
        self.grid = grid
        self.stones = stones
        # the shapes: four digits a cell, all of Black's and then White's
        self.digits = digits
        # Black's pattern and White's as one number, a direction at a time
        self.patterns = patterns
        self.color = color
        codes = np.frombuffer(unhexlify(digits), FOUR_DIGITS)
        table = grid.threat_table.take(codes)
        for restricted in grid.restricted:
            self._mark_forbidden(codes, table, restricted)
        threats = table.tobytes()
        if color == BLACK:
            self.mine, self.theirs = threats[: grid.cells], threats[grid.cells :]
        else:
            self.theirs, self.mine = threats[: grid.cells], threats[grid.cells :]

    @classmethod
    def of(cls, game: Game) -> "Position":
        """The position on a game's board."""
        grid = grid_for(game.size, game.connect, game.rule)
        with game.lock:
            stones, color = game.board.astype(np.uint8).tobytes(), game.to_move
        return cls.on(grid, stones, color)

    @classmethod
    def on(cls, grid: Grid, stones: bytes, color: int) -> "Position":
        """The position with these stones, and this colour to move."""
        digits, patterns = bytearray(8 * grid.cells), array("H", [0] * 4 * grid.cells)
        for rows in grid.rows_through:
            for row, black, white, both in rows:
                digits[black], digits[white], patterns[both] = grid.read(stones[row])
        return cls(grid, stones, digits, patterns, color)

    def stones_after(self, *cells: int) -> bytes:
        """The stones after these moves."""
        board, color = bytearray(self.stones), self.color
        for cell in cells:
            board[cell] = color
            color = RIVAL[color]
        return bytes(board)

    def play(self, *cells: int) -> "Position":
        """The position after these moves. Only the rows through them are read again."""
        grid, stones = self.grid, self.stones_after(*cells)
        digits, patterns, read = self.digits[:], self.patterns[:], grid.read
        for cell in cells:
            for row, black, white, both in grid.rows_through[cell]:
                digits[black], digits[white], patterns[both] = read(stones[row])
        color = RIVAL[self.color] if len(cells) % 2 else self.color
        return Position(grid, stones, digits, patterns, color)

    def after_pass(self) -> "Position":
        """The same stones with the other side to move."""
        rival = RIVAL[self.color]
        return Position(self.grid, self.stones, self.digits, self.patterns, rival)

    def allowed_cells(self) -> list[int]:
        """The empty cells that are not forbidden to the side to move."""
        return [
            cell
            for cell in cells_with(self.stones, [EMPTY])
            if self.mine[cell] != FORBIDDEN
        ]

    def shapes_at(self, cell: int, color: int) -> list[int]:
        """What a stone of this colour would make on the cell, in each direction."""
        first = 4 * (cell if color == BLACK else cell + self.grid.cells)
        return [int(digit, 16) for digit in self.digits[first : first + 4].decode()]

    def fives_after(self, cell: int, color: int) -> list[int]:
        """The cells where a colour could make five, thanks to a stone on this one."""
        grid, fives = self.grid, []
        digit = 4 * (cell if color == BLACK else cell + grid.cells)
        for direction in range(4):
            if self.digits[digit + direction] in MAKES_A_FOUR:
                row = grid.rows_through[cell][direction].stones
                index = (cell - row.start) // row.step
                for place in shapes.finishing_places(
                    self.stones[row], index, color, grid.connect, grid.exact[color]
                ):
                    fives.append(row.start + place * row.step)
        return fives

    def blocks(self) -> list[int]:
        """The cells that spoil every open four which the other side could make next."""
        spoilers = []
        for cell in cells_with(self.theirs, [OPEN_FOUR]):
            fives = self.fives_after(cell, RIVAL[self.color])
            # Taking one of two fives leaves a plain four. One of three does not.
            spoilers.append({cell, *fives} if len(fives) == 2 else {cell})
        return sorted(
            cell for cell in set.intersection(*spoilers) if self.mine[cell] != FORBIDDEN
        )

    def defences(self) -> list[int]:
        """The only answers to an open three: block it, or gain time with a four."""
        fours = cells_with(self.mine, FOURS)
        return fours + [cell for cell in self.blocks() if cell not in fours]

    def _mark_forbidden(
        self, codes: NDArray[np.uint16], threats: NDArray[np.uint8], color: int
    ) -> None:
        grid = self.grid
        first = 0 if color == BLACK else grid.cells
        suspects = suspect_table().take(codes[first : first + grid.cells])
        for cell in suspects.nonzero()[0].tolist():
            board = np.frombuffer(self.stones, np.uint8).reshape(grid.size)
            if grid.rule.why_forbidden(board, grid.point(cell), color):
                threats[first + cell] = FORBIDDEN
