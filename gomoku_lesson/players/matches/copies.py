"""Fresh copies of a player, for another game or another process."""

import io
import linecache
import marshal
from functools import partial
from types import CodeType
from typing import Any

import cloudpickle  # unlike pickle, it can send a notebook's functions

from gomoku_lesson.players.asking import AnyPlayer
from gomoku_lesson.players.matches.entrants import LOADING
from gomoku_lesson.players.matches.one_game import Seat, seeded
from gomoku_lesson.running import call
from gomoku_lesson.running.modules import OwnModules


def pack(player: AnyPlayer) -> bytes | None:
    """None if it holds something that cannot be copied, such as a lock."""
    packed = io.BytesIO()
    try:
        _Pickler(packed).dump(player)
    except Exception:
        return None
    return packed.getvalue()


def unpack(packed: bytes, seed: int) -> Seat | None:
    """None if it comes from a module that cannot be imported again."""
    modules = OwnModules()
    with modules.in_use(), seeded(seed):
        attempt = call(partial(cloudpickle.loads, packed), LOADING, keep_printed=True)
    return None if attempt.problem else Seat(attempt.value, modules)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle forgets which cell code is from, and a forfeit quotes its line."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            return _code, (marshal.dumps(thing), linecache.getlines(thing.co_filename))
        return super().reducer_override(thing)


def _code(marshalled: bytes, lines: list[str]) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    if not linecache.getlines(code.co_filename):
        linecache.cache[code.co_filename] = 0, None, lines, code.co_filename
    return code
