"""After a game: the moves at which a forced win was missed or allowed."""

from dataclasses import dataclass
from typing import Literal

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point, color_name, point_name
from gomoku_lesson.language import _
from gomoku_lesson.players.search.position import Position
from gomoku_lesson.players.search.proof import is_lost, proved_win

NODES = 8_000  # for each question about one position


@dataclass(frozen=True)
class Remark:
    """`sequence` is the win: in place of a "missed" move, after an "allowed" one."""

    move_number: int  # from 1
    kind: Literal["missed", "allowed"]
    text: str
    sequence: list[Point]


def review(game: Game) -> list[Remark]:
    """Remarks on a game, finished or not, in the order of its moves."""
    game = game.copy()
    moves, positions = game.moves, _positions(game)
    wins = [proved_win(position, NODES) for position in positions[:-1]]
    wins.append(None if game.is_over else proved_win(positions[-1], NODES))
    remarks = []
    was_lost = bool(moves) and is_lost(positions[0], NODES) is True
    for number, move in enumerate(moves, start=1):
        before, after = positions[number - 1], positions[number]
        win, reply = wins[number - 1], wins[number]
        ended = game.is_over and number == len(moves)
        if ended:
            winning = game.winner == before.color
        else:
            winning = not reply and _keeps_winning(
                move, after, wins[number - 1 : number + 2]
            )
        if win and (not winning or (len(win) == 1 and not ended)):
            remarks.append(_remark(number, "missed", before, win))
        if reply and not was_lost:
            remarks.append(_remark(number, "allowed", after, reply))
        was_lost = winning
    return remarks


def _positions(game: Game) -> list[Position]:
    """The position at the start and after each move."""
    start = game.copy()
    for _move in game.moves:
        start.undo()
    positions = [Position.of(start)]
    for move in game.moves:
        last = positions[-1]
        positions.append(last.play(last.grid.cell(move)) if move else last.after_pass())
    return positions


def _keeps_winning(
    move: Point | None, after: Position, wins: list[list[int] | None]
) -> bool:
    """Does a move win by force? `wins` holds the proof before it and two after."""
    win, next_win = wins[0], wins[2] if len(wins) > 2 else None
    if win and move == after.grid.point(win[0]):
        return True
    if not win and not next_win:
        return False
    lost = is_lost(after, 3 * NODES)
    # Too hard to settle: do not blame a move after which the win was still there.
    return bool(next_win) if lost is None else lost


def _remark(
    number: int, kind: Literal["missed", "allowed"], position: Position, win: list[int]
) -> Remark:
    sequence = [position.grid.point(cell) for cell in win]
    if kind == "allowed":
        text = _("After move {number}, {color} had a forced win, starting at {point}.")
    elif len(win) == 1:
        text = _("At move {number}, {color} could have won at once at {point}.")
    else:
        text = _("At move {number}, {color} missed a forced win, starting at {point}.")
    color, point = (
        color_name(position.color),
        point_name(sequence[0], position.grid.size),
    )
    return Remark(
        number, kind, text.format(number=number, color=color, point=point), sequence
    )
