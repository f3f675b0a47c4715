"""Fresh copies of a player, for another game or another process."""

import io
import linecache
import marshal
from dataclasses import dataclass
from functools import partial
from types import CodeType
from typing import Any

import cloudpickle  # unlike pickle, it can send a notebook's functions

from gomoku_lesson.language import _
from gomoku_lesson.players.asking import AnyPlayer
from gomoku_lesson.players.matches.entrants import FilePlayer
from gomoku_lesson.players.matches.one_game import LoadedPlayer, Pairing, seeded
from gomoku_lesson.running import Limits, call
from gomoku_lesson.running.modules import OwnModules


@dataclass(frozen=True, eq=False)
class Packed:
    """A player, as the bytes from which each copy is made."""

    data: bytes
    is_from_file: bool  # there is then no original to fall back on


class CannotLoad(Exception):
    """No copy of a player could be made. The text says why."""

    @classmethod
    def because(cls, reason: str) -> "CannotLoad":
        return cls(_("It did not load. {reason}").format(reason=reason))


def pack(player: AnyPlayer) -> Packed | None:
    """None if it holds something that cannot be copied, such as a lock."""
    data = pickled(player)
    return Packed(data, isinstance(player, FilePlayer)) if data else None


def pickled(thing: object) -> bytes | None:
    data = io.BytesIO()
    try:
        _Pickler(data).dump(thing)
    except Exception:
        return None
    return data.getvalue()


def unpack(packed: Packed, pairing: Pairing) -> LoadedPlayer:
    """A fresh copy of the player. This runs its file, and imports its modules."""
    modules, limits = OwnModules(), Limits(loading_seconds(pairing.move_limit))
    with modules.in_use(), seeded(pairing.seed):
        load = partial(cloudpickle.loads, packed.data)
        attempt = call(load, limits, keep_printed=True)
    if attempt.problem:
        raise CannotLoad.because(attempt.problem.describe())
    return LoadedPlayer(attempt.value, modules)


def loading_seconds(move_limit: float) -> float:
    """For the code at the top of a player's file."""
    return max(20, 4 * move_limit)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles code with its source lines, so that a forfeit can quote them."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            return _code, (marshal.dumps(thing), linecache.getlines(thing.co_filename))
        return super().reducer_override(thing)


def _code(marshalled: bytes, lines: list[str]) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    if not linecache.getlines(code.co_filename):
        linecache.cache[code.co_filename] = 0, None, lines, code.co_filename
    return code
