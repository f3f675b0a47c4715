"""Reading and writing the kept games of one folder, and its boards' states."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import KEPT_GAMES
from gomoku_lesson.records import Record
from gomoku_lesson.records.reading import parse
from gomoku_lesson.records.writing import game_bytes
from gomoku_lesson.saving import write_numbered, write_over
from gomoku_lesson.system_errors import system_reason

LISTED = 50  # games at a time
STATES, STATE_FORMAT = ".boards", 1
_TIME_FORMAT = "%Y-%m-%d_%H%M%S"
_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}(-\d+)?\.sgf")


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]


@dataclass(frozen=True)
class KeptGame:
    name: str
    record: Record
    digest: str  # of the file, as it was last read or written here
    played_at: float


@dataclass(frozen=True)
class State:
    start: str  # a digest of the position and seats that the cell gave the board
    position: str  # the same digest, of the position that the board shows now
    sgf: str  # the seats, the rule and the moves, with those that can be redone
    shown: int  # how many of the moves are on the board
    is_stopped: bool = False
    has_variations: bool = False
    kept_name: str = ""
    kept_digest: str = ""


class RecentGames:
    """Whatever cannot be written to the folder lasts as long as the kernel."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder and folder / KEPT_GAMES
        self.notice = ""  # why the last game could not be written
        self._unwritten: dict[str, KeptGame] = {}
        self._unwritten_states: dict[Path, State] = {}

    def newest_first(self, count: int = LISTED) -> Iterator[KeptGame]:
        """The games begun last, and those still on a board, by their last move."""
        # Names begin with the time, so thousands of older files are never touched.
        names = sorted(self._names(), key=_begun)[-count:]
        states = (self._read_state(name) for name in self._list(STATES))
        times = {game.name: game.played_at for game in [*self._unwritten.values()]}
        for name in {*names, *(state.kept_name for state in states if state)}:
            with suppress(OSError):
                if self.folder and _NAME.fullmatch(name):
                    times.setdefault(name, (self.folder / name).stat().st_mtime)
        order = sorted(times, key=lambda name: (times[name], _begun(name)))
        return filter(None, map(self.read, reversed(order)))

    def has_more_than(self, count: int) -> bool:
        return len(self._names()) + len(self._unwritten) > count

    def read(self, name: str) -> KeptGame | None:
        if name in self._unwritten or not (self.folder and _NAME.fullmatch(name)):
            return self._unwritten.get(name)
        with suppress(OSError, GomokuError):
            path = self.folder / name
            if record := _kept_record(data := path.read_bytes()):
                return KeptGame(name, record, digest(data), path.stat().st_mtime)
        return None

    def write(self, record: Record, replacing: KeptGame | None) -> KeptGame:
        """Keep a game. If its earlier file has changed since, that is left alone."""
        data = game_bytes(record)
        game = KeptGame(uuid4().hex, record, digest(data), time.time())
        now = self.read(replacing.name) if replacing else None
        name = now.name if now and replacing and now.digest == replacing.digest else ""
        if self._unwritten.pop(name, None):
            game, name = replace(game, name=name), ""
        if self.folder:
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
                if name:
                    write_over(self.folder / name, data)
                else:
                    path = self.folder / f"{time.strftime(_TIME_FORMAT)}.sgf"
                    name = write_numbered(path, data).name
                self.notice = ""
                return replace(game, name=name)
            except OSError as error:
                self.notice = _(
                    "This game cannot be kept in {folder}: {reason}. You can play "
                    "on, and Download it under “Save and open”."
                ).format(folder=self.folder, reason=system_reason(error))
        self._unwritten[game.name] = game
        return game

    def state(self, place: str) -> State | None:
        return self._read_state(_state_name(place))

    def set_state(self, place: str, state: State) -> None:
        if self.folder:
            path = self.folder / STATES / _state_name(place)
            self._unwritten_states[path] = state
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                stored = {"format": STATE_FORMAT, "state": asdict(state)}
                write_over(path, json.dumps(stored).encode())
                self._unwritten_states.pop(path, None)

    def _read_state(self, name: str) -> State | None:
        if self.folder is None:
            return None
        path = self.folder / STATES / name
        if state := self._unwritten_states.get(path):
            return state
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(path.read_bytes())
            types = {key: type(value) for key, value in stored["state"].items()}
            if stored["format"] == STATE_FORMAT and types == State.__annotations__:
                return State(**stored["state"])
        return None

    def _names(self) -> list[str]:
        return list(filter(_NAME.fullmatch, self._list("")))

    def _list(self, subfolder: str) -> list[str]:
        with suppress(OSError):
            return os.listdir(self.folder / subfolder) if self.folder else []  # noqa: PTH208 (a Path for each is slow)
        return []


@cache
def recent_games(folder: Path | None) -> RecentGames:
    return RecentGames(folder)


@lru_cache(maxsize=4 * LISTED)
def _kept_record(data: bytes) -> Record | None:
    """None for a file that no board wrote, or a damaged one: those are left alone."""
    (record, *others), notes = parse(data)
    is_damaged = others or notes or record.replay()[1]
    return record if "place" in record.extras and not is_damaged else None


def _state_name(place: str) -> str:
    return f"{digest(place.encode(errors='replace'))}.json"


def _begun(name: str) -> tuple[str, int, str]:
    """Of games begun in one second, the later has the longer name, with "-2"."""
    return name[: len("2000-01-01_000000")], len(name), name
