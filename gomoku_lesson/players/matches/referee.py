"""Play one game between two players, whatever they get up to."""

import ctypes
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE, opponent
from gomoku_lesson.language import _, shortened
from gomoku_lesson.running.stopping import Stopped

AnyPlayer = Callable[[Game], Any]  # a learner's player may give back anything at all
LONGEST_REASON = 300


@dataclass(frozen=True)
class Pairing:
    """A game that is still to be played."""

    black: str
    white: str
    opening: int
    start: Game
    seed: int
    move_limit: float | None


@dataclass(frozen=True)
class MatchGame:
    """A played game. After a forfeit, `game` stops just before the move that failed."""

    black: str
    white: str
    opening: int
    winner: int | None
    forfeit: str | None
    game: Game = field(repr=False)

    def score(self, name: str) -> float:
        """What the named player earned: 1 for a win, 0.5 for a draw, 0 for a loss."""
        if self.winner is None:
            return 0.5
        return float(name == (self.black if self.winner == BLACK else self.white))

    @property
    def loser(self) -> str | None:
        if self.winner is None:
            return None
        return self.white if self.winner == BLACK else self.black


class TooSlow(BaseException):
    """Not an Exception, so that a player's `except Exception` cannot swallow it."""


def play_game(pairing: Pairing, black: AnyPlayer, white: AnyPlayer) -> MatchGame:
    game = pairing.start.copy()
    players = {BLACK: black, WHITE: white}
    forfeit = None
    with _seeded(pairing.seed):
        while not game.is_over and forfeit is None:
            forfeit = _take_turn(players[game.to_move], game, pairing.move_limit)
    winner = game.winner if forfeit is None else opponent(game.to_move)
    return MatchGame(
        pairing.black, pairing.white, pairing.opening, winner, forfeit, game
    )


def _take_turn(player: AnyPlayer, game: Game, move_limit: float | None) -> str | None:
    """Play the player's move, or give the reason why it forfeits."""
    own_time = getattr(player, "seconds", None)
    if move_limit is not None and isinstance(own_time, int | float):
        move_limit += own_time
    try:
        with _time_limit(move_limit):
            point = player(game.copy())  # a copy, so that it cannot spoil the game
    except TooSlow:
        return _("It did not move within {seconds:g} seconds.").format(
            seconds=move_limit
        )
    except Stopped:
        raise
    except (Exception, SystemExit) as error:
        return _("It raised {error}").format(
            error=_one_line(f"{type(error).__name__}: {error}")
        )
    if point is None:
        return _("It returned None instead of a point. Is a return missing?")
    try:
        game.play(point)
    except GomokuError as error:
        return _("Its move was illegal: {reason}").format(reason=_one_line(str(error)))
    return None


def _one_line(text: str) -> str:
    return shortened(" ".join(text.split()), LONGEST_REASON)


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Make players that call `random` or `np.random` repeatable, then put both back."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


@contextmanager
def _time_limit(seconds: float | None) -> Iterator[None]:
    """Raise TooSlow inside an endless loop. A signal could not, on Windows."""
    if seconds is None or seconds > threading.TIMEOUT_MAX:
        yield
        return
    thread = ctypes.c_ulong(threading.get_ident())
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
    timer = threading.Timer(seconds, interrupt, (thread, ctypes.py_object(TooSlow)))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()  # so that it cannot go off later, outside the player's turn
