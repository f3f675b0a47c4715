"""A hint: a good move, and the reason for it in terms of lines.

Each reason is read off the positions before and after the move, so that it is true.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations

from gomoku_lesson.core.errors import GameOverError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import Point, direction_of, opponent, point_name
from gomoku_lesson.language import N_, _
from gomoku_lesson.players.proof import proved_loss, proved_win
from gomoku_lesson.players.search.budget import BudgetSpent
from gomoku_lesson.players.search.position import Position, cells_with
from gomoku_lesson.players.search.searcher import Searcher
from gomoku_lesson.players.search.threats import FIVE, FORBIDDEN, OPEN_FOUR
from gomoku_lesson.players.turn import begin_turn

SEARCH_NODES = 10_000
PROOF_NODES = 15_000

Line = list[Point]


@dataclass(frozen=True)
class Advice:
    """Where to play and why. `sequence` is the main line of a proved win, or None."""

    point: Point
    reason: str
    lines: list[Line] = field(default_factory=list)
    sequence: list[Point] | None = None


def advise(game: Game, labels: str | None = "letters") -> Advice:
    """A hint for the player to move. The same position always gets the same hint."""
    game = game.copy()  # the learner may play on while this thinks
    begin_turn(game)
    if game.overruled:
        raise GameOverError(
            _("That needs the built-in rules, and by them the game is already over.")
        )
    position = Position.of(game)
    if cells := proved_win(position, PROOF_NODES):
        return _Move(game, position, cells[0], labels).winning(cells)
    cell = position.grid.cell(Searcher(nodes=SEARCH_NODES)(game))
    move = _Move(game, position, cell, labels)
    if lost := move.hopeless():
        return lost
    advice = move.answering() or move.threatening() or move.quiet()
    with suppress(BudgetSpent):
        if proved_loss(position, PROOF_NODES):
            text = _(
                "{reason} Even so, the game is lost: your opponent can force a win."
            )
            return Advice(advice.point, text.format(reason=advice.reason), advice.lines)
    return advice


class _Move:
    """What can be said of one move. A method gives None if its reasons do not apply."""

    def __init__(
        self, game: Game, position: Position, cell: int, labels: str | None
    ) -> None:
        self._game, self._cell, self._labels = game, cell, labels
        self._before, self._after = position, position.play(cell)
        self._point = position.grid.point(cell)
        self._me, self._rival = game.to_move, opponent(game.to_move)

    def winning(self, cells: list[int]) -> Advice:
        each_turn = (self._before.play(*cells[:end]) for end in range(1, len(cells), 2))
        if len(cells) == 1:
            reason = _("{point} completes a line and wins.")
        elif self._game.connect == 5 and all(FIVE in turn.theirs for turn in each_turn):
            reason = _("{point} wins by fours in {moves} moves.")
        else:
            reason = _(
                "{point} wins by force: after every reply, you have another threat."
            )
        text = reason.format(point=self._name(self._point), moves=len(cells[::2]))
        sequence = [self._before.grid.point(cell) for cell in cells]
        return Advice(self._point, text, self._lines(self._me, lacking=3), sequence)

    def hopeless(self) -> Advice | None:
        """The game is lost by this move or at the next, whatever is played."""
        cells = cells_with(self._before.theirs, [FIVE])
        fives = [self._before.grid.point(cell) for cell in cells]
        lines = [line for five in fives for line in self._lines(self._rival, 1, five)]
        if self._before.mine[self._cell] == FORBIDDEN:
            return self._say(N_("Every empty point is forbidden, {point} too."), [])
        if len(fives) > 1:
            reason = N_(
                "The game is lost: your opponent can win at {first} or at {second}, "
                "and one stone cannot block both."
            )
            first, second = map(self._name, fives[:2])
            return self._say(reason, lines, first=first, second=second)
        if fives and self._before.mine[cells[0]] == FORBIDDEN:
            reason = N_(
                "The game is lost: your opponent can win at {block}, "
                "and you are forbidden to block there."
            )
            return self._say(reason, lines, block=self._name(fives[0]))
        return None

    def answering(self) -> Advice | None:
        """It stops a win at the next move, or at the move after."""
        if self._before.theirs[self._cell] == FIVE:
            [line, *_others] = self._lines(self._rival, lacking=1)
            if self._game.connect != 5:  # "three" and "four" would be the wrong words
                return self._say(
                    N_("{point} blocks a line that lacks only one stone."), [line]
                )
            stones = self._span([point for point in line if point != self._point])
            return self._say(
                N_("{point} blocks the four {stones}."), [line], stones=stones
            )
        is_answer = (
            OPEN_FOUR in self._before.theirs and OPEN_FOUR not in self._after.mine
        )
        if self._game.connect != 5 or not is_answer:
            return None
        lines = self._lines(self._rival, lacking=2)
        for three in _open_threes(self._before.after_pass()):
            if shown := [line for line in lines if set(three) <= set(line)]:
                reason = N_("{point} blocks the open three {stones}.")
                return self._say(reason, shown, stones=self._span(three))
        reason = N_(
            "After {point}, your opponent cannot make an open four "
            "or two fours at once."
        )
        return self._say(reason, lines)

    def threatening(self) -> Advice | None:
        """It makes a threat, or takes the point where the opponent would make some."""
        if self._game.connect != 5:
            return None
        mine, theirs = self._lines(self._me, 3), self._lines(self._rival, 3)
        if FIVE in self._after.theirs:
            return self._say(
                N_("{point} makes a four, which your opponent must block."), mine
            )
        before = self._before
        if before.theirs[self._cell] == OPEN_FOUR and all(
            OPEN_FOUR in before.play(cell).mine for cell in before.allowed_cells()
        ):
            return self._say(
                N_("{point} blocks one threat, but no move blocks them all."), theirs
            )
        if _threats_made(before.after_pass(), self._cell) > 1:
            reason = N_("{point} stops your opponent from making two threats there.")
            return self._say(reason, theirs)
        if _threats_made(before, self._cell):
            return self._say(N_("{point} makes an open three."), mine)
        return None

    def quiet(self) -> Advice:
        connect = self._game.connect
        mine, theirs = (self._lines(c, connect - 1) for c in (self._me, self._rival))
        if mine and theirs:
            reason = N_(
                "{point} adds to your live lines and kills some of your opponent's."
            )
        elif mine:
            reason = N_("{point} adds to your live lines.")
        elif theirs:
            reason = N_("{point} kills some of your opponent's live lines.")
        elif mine := self._lines(self._me, connect):
            reason = N_("{point} starts new lines.")
        else:
            reason = N_("You can win no line through {point}, but a move must be made.")
        return self._say(reason, mine + theirs)

    def _lines(
        self, color: int, lacking: int, point: Point | None = None
    ) -> list[Line]:
        """Each direction's fullest live line through the point, if it lacks no more."""
        game = self._game
        table, counts = line_table(game.size, game.connect), game.counts(color)
        through = set(table.through[point or self._point])
        live = [k for k in game.live_lines(color) if k in through]
        fullest = {table.directions[k]: k for k in sorted(live, key=counts.__getitem__)}
        return [
            list(table.points[k])
            for k in fullest.values()
            if game.connect - counts[k] <= lacking
        ]

    def _say(self, reason: str, lines: list[Line], **names: str) -> Advice:
        text = _(reason).format(point=self._name(self._point), **names)
        return Advice(self._point, text, lines)

    def _name(self, point: Point) -> str:
        return point_name(point, self._game.size, self._labels)

    def _span(self, stones: list[Point]) -> str:
        """Such as "h8-j8": the first and the last stone of a row."""
        ends = sorted([stones[0], stones[-1]], key=lambda stone: (stone[1], -stone[0]))
        return "-".join(map(self._name, ends))


def _open_threes(position: Position) -> list[list[Point]]:
    """The threes that the side to move may turn into a straight four, .XXXX."""
    grid, threes = position.grid, []
    for cell in cells_with(position.mine, [OPEN_FOUR]):
        fives = sorted(position.fives_after(cell, position.color))
        for (top, left), (bottom, right) in combinations(map(grid.point, fives), 2):
            if {bottom - top, abs(right - left)} in ({5}, {0, 5}):
                down, across = (bottom - top) // 5, (right - left) // 5
                four = [(top + i * down, left + i * across) for i in range(1, 5)]
                if grid.point(cell) in four:
                    threes.append([p for p in four if p != grid.point(cell)])
    return threes


def _threats_made(position: Position, cell: int) -> int:
    """How many fours and open threes the side to move would make on the cell."""
    if position.mine[cell] == FORBIDDEN:
        return 0
    grid, point = position.grid, position.grid.point(cell)
    threes = _open_threes(position.play(cell).after_pass())
    directions = {direction_of(three) for three in threes if point in three}
    fives = map(grid.point, position.fives_after(cell, position.color))
    return len(directions | {direction_of([point, five]) for five in fives})
