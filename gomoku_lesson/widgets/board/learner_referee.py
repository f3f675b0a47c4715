"""A learner's win check, put in charge of a real game."""

import reprlib
from collections.abc import Callable
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point, color_name, point_name
from gomoku_lesson.language import _
from gomoku_lesson.widgets.background import Job
from gomoku_lesson.widgets.learner_code import describe_error

WinCheck = Callable[[list[list[int]], int, int, int], Any]
PATIENCE_SECONDS = 2.0


def appoint(game: Game, referee: WinCheck | None, say: Callable[[str], None]) -> None:
    """Let the referee decide who wins this game. None gives it back to the rules."""

    def judge(board: list[list[int]], row: int, col: int, color: int) -> bool | None:
        point = row, col
        by_rules = bool(game.rule.win_at(board, point, color, game.connect))
        verdict = _ask(referee, board, point, color, say) if referee else None
        if verdict is not None and verdict != by_rules:
            say(_disagreement(verdict, point_name(point, game.size), color))
        return verdict

    game.referee = judge if referee else None


def _is_yes_or_no(answer: object) -> bool:
    return isinstance(answer, int | np.integer | np.bool_) and answer in (0, 1)


def _ask(
    referee: WinCheck,
    board: list[list[int]],
    point: Point,
    color: int,
    say: Callable[[str], None],
) -> bool | None:
    """The referee's verdict, or None if it gave none."""
    before = repr(board)
    job = Job(lambda: referee(board, *point, color))
    job.start()
    if not job.wait(PATIENCE_SECONDS):
        job.cancel()
        say(_("Your referee did not answer. Does one of its loops never end?"))
    elif job.error is not None:
        error = describe_error(job.error)
        say(_("Your referee raised an error.\n{error}").format(error=error))
    elif not _is_yes_or_no(job.result):
        message = _("Your referee returned {answer}. It must return True or False.")
        say(message.format(answer=reprlib.repr(job.result)))
    else:
        if repr(board) != before:
            say(_("Your referee changed its copy of the board. It should only look."))
        return bool(job.result)
    say(_("The built-in rules judged this move instead."))
    return None


def _disagreement(verdict: bool, point: str, color: int) -> str:
    if verdict:
        message = _(
            "Your referee says that {color} won at {point}, so the game is over. "
            "The built-in rules see no win there."
        )
    else:
        message = _(
            "Your referee sees no win at {point}, so {color} has not won. "
            "The built-in rules say that it is a win."
        )
    return message.format(color=color_name(color), point=point)
