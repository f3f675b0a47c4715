"""The three rules, and how a game ends under each."""

import reprlib
from dataclasses import dataclass

from gomoku_lesson.core.errors import RuleError
from gomoku_lesson.core.points import (
    BLACK,
    DIRECTIONS,
    WHITE,
    Point,
    color_name,
)
from gomoku_lesson.core.renju import FORBIDDEN_SHAPES
from gomoku_lesson.core.scanning import Board, run_through
from gomoku_lesson.language import _

RULES = ("freestyle", "standard", "renju")


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: int | None  # None is a draw
    reason: str  # "five", "full", "passes", or the forbidden shape that Black made
    line: tuple[Point, ...] | None = None

    def describe(self) -> str:
        if self.reason in FORBIDDEN_SHAPES:
            message = _("White wins: Black made {shape}, which renju forbids.")
            return message.format(shape=_(FORBIDDEN_SHAPES[self.reason]))
        if self.winner is not None:
            return _("{color} wins.").format(color=color_name(self.winner))
        if self.reason == "passes":
            return _("A draw: both players passed.")
        return _("A draw: the board is full.")


def check_rule(rule: str, connect: int) -> None:
    if rule not in RULES:
        message = _(
            'There is no rule {rule}. Choose "freestyle", "standard" or "renju".'
        )
        raise RuleError(message.format(rule=reprlib.repr(rule)))
    if rule == "renju" and connect != 5:
        raise RuleError(_("Renju is defined only for five in a row: use connect=5."))


def overline_wins(rule: str, color: int) -> bool:
    """Does a run longer than five win for this colour?"""
    return rule == "freestyle" or (rule == "renju" and color == WHITE)


def win_at(
    board: Board, point: Point, color: int, connect: int, rule: str
) -> Outcome | None:
    """The win that a stone on the point is part of, if the rule accepts its run."""
    for step in DIRECTIONS.values():
        run = run_through(board, point, step, color)
        if len(run) == connect or (len(run) > connect and overline_wins(rule, color)):
            first = max(0, run.index(point) - connect + 1)
            return Outcome(color, "five", tuple(run[first : first + connect]))
    return None


def is_restricted(rule: str, color: int) -> bool:
    """Does this colour have forbidden points?"""
    return rule == "renju" and color == BLACK
