"""Ask any player for a move, whatever it gets up to. The board and matches both do."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from math import inf
from typing import Any

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.language import _
from gomoku_lesson.players.gomocup import Engine, EngineError
from gomoku_lesson.players.learning.player import LearnedPlayer
from gomoku_lesson.players.levels import Beginner
from gomoku_lesson.players.scoring import classic
from gomoku_lesson.players.search.searcher import Searcher
from gomoku_lesson.running import Limits, Problem, call
from gomoku_lesson.running.monitor import Monitor
from gomoku_lesson.running.problems import WORDS
from gomoku_lesson.running.stopping import Stopped, raise_if_stopped, stop_when

AnyPlayer = Callable[[Game], Any]  # a learner's player may give back anything at all
MEGABYTES = 2000  # of growth in one move


@dataclass(frozen=True)
class Reply:
    """A legal point, or else the complaint that says why there is none."""

    point: Point | None
    complaint: str = ""
    changed_its_game: bool = False
    printed: str = ""  # if it was kept from the screen
    seconds: float = 0  # of processor time, if that was measured


def ask(
    player: AnyPlayer, game: Game, seconds: float = inf, keep_printed: bool = False
) -> Reply:
    """The player gets a copy of the game, and `seconds` on top of its own `.seconds`.

    A fault of ours, in a built-in player too, is raised and is never a complaint.
    """
    seconds += own_time(player)
    if player is classic or type(player) in (Beginner, Searcher, Engine, LearnedPlayer):
        try:  # these stop when asked, so they need no thread and no tracer
            with stop_when(Monitor(Limits(seconds))):
                return Reply(player(_copy_of(game)))
        except Stopped:
            raise_if_stopped()
            return Reply(None, too_late(seconds))
        except EngineError as error:
            return Reply(None, str(error))

    limits = Limits(seconds, megabytes=MEGABYTES)
    attempt = call(partial(_reply_of, player, game), limits, keep_printed)
    problem = attempt.problem
    reply = Reply(None, _complaint(problem, seconds)) if problem else attempt.value
    return replace(reply, printed=attempt.printed)


def own_time(player: AnyPlayer) -> float:
    seconds = getattr(player, "seconds", None)
    return seconds if isinstance(seconds, int | float) and seconds > 0 else 0


def too_late(seconds: float) -> str:
    return _("It did not move within {seconds:g} seconds.").format(seconds=seconds)


def _complaint(problem: Problem, seconds: float) -> str:
    if problem.kind in ("endless", "slow", "stuck"):
        return f"{too_late(seconds)}\n{problem.describe()}"
    if problem.kind in WORDS:
        return problem.describe()
    return _("It raised {error}").format(error=problem.describe())


def _reply_of(player: AnyPlayer, game: Game) -> Reply:
    copy = _copy_of(game)
    returned = player(copy)
    if returned is None:
        return Reply(None, _("None is not a point. Is a return missing?"))
    if isinstance(returned, np.ndarray):
        returned = returned.tolist()
    if isinstance(returned, tuple | list | Iterator):
        # As in a check, any pair will do, and 7.0 is 7.
        returned = tuple(map(_whole_if_it_is, islice(returned, 7)))
    try:
        point = game.free_point(returned)
    except GomokuError as error:
        return Reply(None, _("Its move was illegal: {reason}").format(reason=error))
    return Reply(point, changed_its_game=copy.moves != game.moves)


def _whole_if_it_is(number: Any) -> Any:
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _copy_of(game: Game) -> Game:
    copy = game.copy()
    copy.referee = None
    return copy
