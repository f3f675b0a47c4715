"""What a pool calls in a player's worker. Only plain data is returned."""

import faulthandler
import os
import pickle
import sys
import threading
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager

from gomoku_lesson.core.game import make_move
from gomoku_lesson.core.points import Point
from gomoku_lesson.players.asking import own_time
from gomoku_lesson.players.gomocup import Engine
from gomoku_lesson.players.matches.copies import CannotLoad, loading_seconds, unpack
from gomoku_lesson.players.matches.one_game import LoadedPlayer, Pairing

_current: list[tuple[LoadedPlayer, Pairing]] = []  # one during a game, or else none
_SPARE_SECONDS = 6  # the pool gives up sooner
_OWN_THREADS = threading.active_count()


def move_to(folder: str, path: list[str]) -> None:
    """Take on the working folder and import path of whoever began the match."""
    os.chdir(folder)
    sys.path[:] = path


def begin_game(data: str) -> tuple[str, float]:
    packed, pairing = pickle.loads(b64decode(data))
    try:
        with _exiting_after(loading_seconds(pairing.move_limit)):
            loaded = unpack(packed, pairing)
    except CannotLoad as error:
        return str(error), 0
    _current.append((loaded, pairing))
    return "", own_time(loaded.player)


def move(moves: list[list[int] | None]) -> tuple[Point | None, str, str]:
    [(loaded, pairing)] = _current
    game = pairing.start
    for each in moves[len(game.moves) :]:
        make_move(game, (each[0], each[1]) if each else None)
    with _exiting_after(pairing.move_limit + own_time(loaded.player)):
        reply = loaded.ask(pairing, game, keep_printed=True)
    return reply.point, reply.complaint, reply.printed


def end_game() -> bool:
    """False if the player has left a thread running."""
    if _current and isinstance(player := _current.pop()[0].player, Engine):
        player.close()
        return True
    return threading.active_count() <= _OWN_THREADS


@contextmanager
def _exiting_after(seconds: float) -> Iterator[None]:
    """End this process if the block overruns, even in compiled code."""
    if is_limited := seconds < 1e6:
        faulthandler.dump_traceback_later(seconds + _SPARE_SECONDS, exit=True)
    try:
        yield
    finally:
        if is_limited:
            faulthandler.cancel_dump_traceback_later()
