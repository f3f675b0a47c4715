"""After a game: the moves that missed a win, allowed one, or were forbidden."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point, color_name, point_name
from gomoku_lesson.language import _
from gomoku_lesson.players.proof import proved_loss, proved_win
from gomoku_lesson.players.search.budget import BudgetSpent
from gomoku_lesson.players.search.position import Position

NODES = 8_000  # for each question about one position

Win = list[int] | None  # the cells of a proved win


@dataclass(frozen=True)
class Remark:
    """`sequence` is the win: in place of a "missed" move, after an "allowed" one.

    A "forbidden" move ends the game, so it has none.
    """

    move_number: int  # from 1
    kind: Literal["missed", "allowed", "forbidden"]
    text: str
    sequence: list[Point]


def review(
    game: Game,
    labels: str | None = "letters",
    report: Callable[[float], None] = lambda share: None,
) -> list[Remark]:
    """Remarks on a game, finished or not, in order. It reports the share done."""
    game = game.under(game.rule)  # as far as the rule, not a referee, lets it go
    positions = _positions(game)
    wins, winning = _analyse(game, positions, report)
    remarks = []
    for number in range(1, len(positions)):
        win, reply = wins[number - 1], wins[number]
        if win and len(win) == 1:  # a five on offer must be taken at once
            missed = not _won_with(game, positions, number)
        else:
            missed = not winning[number]
        if win and missed:
            remarks.append(
                _remark(number, "missed", positions[number - 1], win, labels)
            )
        if reply and not winning[number - 1]:  # in a lost position no move is to blame
            remarks.append(_remark(number, "allowed", positions[number], reply, labels))
    if game.outcome and game.outcome.forbidden_by and (last := game.moves[-1]):
        text = _("Move {number}, at {point}, lost the game. {outcome}").format(
            number=len(game.moves),
            point=point_name(last, game.size, labels),
            outcome=game.outcome.describe(),
        )
        remarks.append(Remark(len(game.moves), "forbidden", text, []))
    return remarks


def _analyse(
    game: Game, positions: list[Position], report: Callable[[float], None]
) -> tuple[list[Win], list[bool]]:
    """For each position: the mover's win, and whether the last move was winning."""
    moves = game.moves
    wins: list[Win] = [None] * (len(positions) + 1)
    winning = [False] * len(positions)
    if not game.is_over:
        wins[len(moves)] = proved_win(positions[-1], NODES)
    # Backwards, as the moves of a real win show where to look for its earlier start.
    for number in range(len(moves), 0, -1):
        report(1 - number / len(moves))
        before, move = positions[number - 1], moves[number - 1]
        cell = before.grid.cell(move) if move else None
        win = wins[number - 1] = proved_win(before, NODES)
        if game.is_over and number == len(moves):
            winning[number] = _won_with(game, positions, number)
        elif win and win[0] == cell:
            winning[number] = True
        elif win or wins[number + 1]:
            try:
                rest = proved_loss(positions[number], 3 * NODES)
            except BudgetSpent:
                # Too hard to settle: spare a move after which the win was still there.
                winning[number] = bool(win and wins[number + 1])
                continue
            winning[number] = rest is not None
            if rest and not win and cell is not None:
                wins[number - 1] = [cell, *rest]
    with suppress(BudgetSpent):
        winning[0] = bool(wins[1] and proved_loss(positions[0], NODES))
    return wins, winning


def _won_with(game: Game, positions: list[Position], number: int) -> bool:
    return number == len(game.moves) and game.winner == positions[number - 1].color


def _positions(game: Game) -> list[Position]:
    """The position at the start and after each move."""
    positions = [Position.of(game.copy(0))]
    for move in game.moves:
        last = positions[-1]
        positions.append(last.play(last.grid.cell(move)) if move else last.after_pass())
    return positions


def _remark(
    number: int,
    kind: Literal["missed", "allowed"],
    position: Position,
    win: list[int],
    labels: str | None,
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
        point_name(sequence[0], position.grid.size, labels),
    )
    return Remark(
        number, kind, text.format(number=number, color=color, point=point), sequence
    )
