"""A hint: a good move, and the reason for it in terms of lines."""

from dataclasses import dataclass, field

from gomoku_lesson.core.errors import GameOverError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import DIRECTIONS, Point, opponent, point_name
from gomoku_lesson.language import N_, _
from gomoku_lesson.players.search import shapes, threats
from gomoku_lesson.players.search.position import Position, cells_with
from gomoku_lesson.players.search.proof import proved_win
from gomoku_lesson.players.search.searcher import Searcher
from gomoku_lesson.players.turn import begin_turn

SEARCH_NODES = 20_000
PROOF_NODES = 15_000

Line = list[Point]


@dataclass(frozen=True)
class Advice:
    """Where to play and why. `sequence` is the main line of a proved win, or None."""

    point: Point
    reason: str
    lines: list[Line] = field(default_factory=list)
    sequence: list[Point] | None = None


def advise(game: Game) -> Advice:
    """A hint for the player to move. The same position always gets the same hint."""
    game = game.copy()  # the learner may play on while this thinks
    begin_turn(game)
    if game.overruled:
        raise GameOverError(
            _("That needs the built-in rules, and by them the game is already over.")
        )
    position = Position.of(game)
    if line := proved_win(position, PROOF_NODES):
        return _winning_advice(game, position, line)
    point = Searcher(nodes=SEARCH_NODES)(game)
    reason, lines = _explain(game, position, point)
    text = _(reason).format(
        point=point_name(point, game.size),
        stones=_stones_name(game, lines[0], point) if lines else "",
    )
    return Advice(point, text, lines)


def _winning_advice(game: Game, position: Position, cells: list[int]) -> Advice:
    sequence = [position.grid.point(cell) for cell in cells]
    point, moves = sequence[0], len(sequence[::2])
    after_each_move = (position.play(*cells[:end]) for end in range(1, len(cells), 2))
    if len(sequence) == 1:
        reason = _("{point} completes a line and wins.")
    elif game.connect == 5 and all(
        threats.FIVE in after.theirs for after in after_each_move
    ):
        reason = _("{point} wins by fours in {moves} moves.")
    else:
        reason = _("{point} wins by force: every answer meets another threat.")
    name = point_name(point, game.size)
    lines = _threat_lines(game, position, point, game.to_move)
    return Advice(point, reason.format(point=name, moves=moves), lines, sequence)


def _explain(game: Game, position: Position, point: Point) -> tuple[str, list[Line]]:
    """The most pressing thing that a stone here does, and the lines that show it."""
    cell = position.grid.cell(point)
    made, spoilt = position.mine[cell], position.theirs[cell]
    mine = _threat_lines(game, position, point, game.to_move)
    theirs = _threat_lines(game, position, point, opponent(game.to_move))
    if made == threats.FORBIDDEN:
        return N_("Every empty point is forbidden, {point} too."), []
    if game.connect != 5:  # "three" and "four" would be the wrong words
        if spoilt == threats.FIVE:
            return N_("{point} blocks a line that lacks only one stone."), theirs[:1]
        return _explain_quiet(game, position, point)
    if spoilt == threats.FIVE:
        return N_("{point} blocks the four {stones}."), theirs[:1]
    if threats.FIVE in position.theirs:
        return N_(
            "Blocking the four is forbidden, and {point} cannot save the game."
        ), []
    if threats.OPEN_FOUR in position.theirs and cell in position.blocks():
        if _has_open_three(position, cell):
            return N_("{point} blocks the open three {stones}."), theirs[:1]
        return N_("{point} stops your opponent from making two fours at once."), theirs
    if made in threats.FOURS:
        return N_("{point} makes a four, which your opponent must block."), mine
    if spoilt == threats.OPEN_FOUR:
        return N_("{point} blocks one threat, but no move blocks them all."), theirs
    if spoilt in (threats.FOUR_THREE, threats.DOUBLE_THREE):
        return N_(
            "{point} stops your opponent from making two threats at once."
        ), theirs
    if made in (threats.OPEN_THREE, threats.DOUBLE_THREE):
        return N_("{point} makes an open three."), mine
    return _explain_quiet(game, position, point)


def _explain_quiet(
    game: Game, position: Position, point: Point
) -> tuple[str, list[Line]]:
    mine = _threat_lines(game, position, point, game.to_move, shapes.TWO)
    theirs = _threat_lines(game, position, point, opponent(game.to_move), shapes.TWO)
    if mine and theirs:
        return N_(
            "{point} adds to your live lines and kills some of your opponent's."
        ), mine + theirs
    if mine:
        return N_("{point} adds to your live lines."), mine
    if theirs:
        return N_("{point} kills some of your opponent's live lines."), theirs
    if fresh := _threat_lines(game, position, point, game.to_move, shapes.ONE):
        return N_("{point} starts new lines."), fresh
    return N_("No line through {point} can be won, but a move must be made."), []


def _has_open_three(position: Position, cell: int) -> bool:
    """Is the cell in line with an open three, rather than with a closed one?"""
    rival = opponent(position.color)
    return any(
        position.shapes_at(threat, rival)[direction] == shapes.OPEN_FOUR
        and position.grid.rows_through[threat][direction] == row
        for threat in cells_with(position.theirs, [threats.OPEN_FOUR])
        for direction, row in enumerate(position.grid.rows_through[cell])
    )


def _threat_lines(
    game: Game,
    position: Position,
    point: Point,
    color: int,
    least: int = shapes.OPEN_THREE,
) -> list[Line]:
    """The fullest live line of each direction in which a stone makes this shape."""
    table = line_table(game.size, game.connect)
    stones = game.counts(color)
    shape_of = dict(
        zip(
            DIRECTIONS,
            position.shapes_at(position.grid.cell(point), color),
            strict=True,
        )
    )
    live = sorted(set(table.through[point]).intersection(game.live_lines(color)))
    fullest = {table.directions[k]: k for k in sorted(live, key=stones.__getitem__)}
    strongest_first = sorted(fullest, key=shape_of.__getitem__, reverse=True)
    return [
        list(table.points[fullest[d]]) for d in strongest_first if shape_of[d] >= least
    ]


def _stones_name(game: Game, line: Line, point: Point) -> str:
    """Such as "h8-j8": the first and the last stone on a line."""
    stones = [stone for stone in line if game.board[stone]] or [point]
    ends = sorted({stones[0], stones[-1]}, key=lambda stone: (stone[1], -stone[0]))
    return "-".join(point_name(stone, game.size) for stone in ends)
