"""The games that boards keep by themselves, in the folder recent-games."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from threading import Lock
from uuid import uuid4

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.points import BLACK, WHITE
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import KEPT_GAMES
from gomoku_lesson.records import Record, read_games
from gomoku_lesson.records.writing import game_bytes
from gomoku_lesson.saving import write_numbered, write_over
from gomoku_lesson.system_errors import system_reason
from gomoku_lesson.widgets.files.collection import Collection

LIMIT = 50  # games; the one that was played longest ago makes way
SEAT_KEYS = {BLACK: "black", WHITE: "white"}
PERSON = "person"  # any other seat is a level's id, or a function such as "my_player()"
_NAME_FORMAT = "%Y-%m-%d_%H%M%S.sgf"
_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}(-\d+)?\.sgf")


@dataclass(frozen=True)
class KeptGame:
    name: str
    record: Record
    data: bytes  # the file, as it was last read or written here
    played_at: float

    @property
    def place(self) -> str:
        return self.record.extras.get("place", "")

    @property
    def start(self) -> str:
        return self.record.extras.get("start", "")

    def seat(self, color: int) -> str:
        return self.record.extras.get(SEAT_KEYS[color], PERSON)


class RecentGames:
    """One folder's games. Those that cannot be written last as long as the kernel."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder and folder / KEPT_GAMES
        self._unwritten: dict[str, KeptGame] = {}
        self._last_read: dict[str, KeptGame] = {}  # spares reading them all each time
        self._lock = Lock()  # several boards, and their computers, share this
        self.is_lasting = folder is not None
        self.notice = ""  # why the last game could not be written

    def newest_first(self) -> list[KeptGame]:
        with self._lock:
            return _newest_first([*self._unwritten.values(), *self._read_folder()])

    def up_to_date(self, game: KeptGame) -> KeptGame:
        """A game that was listed a while ago, with any moves made in it since."""
        return next((g for g in self.newest_first() if g.name == game.name), game)

    def keep(self, record: Record, earlier: KeptGame | None) -> KeptGame:
        """Keep a game, in place of an earlier state of it."""
        game = KeptGame(uuid4().hex, record, game_bytes(record), time.time())
        with self._lock:
            if earlier:
                self._unwritten.pop(earlier.name, None)
            if self._folder:
                try:
                    name, self.notice = self._write(self._folder, game, earlier), ""
                    return replace(game, name=name)
                except OSError as error:
                    self.notice = _(
                        "This game cannot be kept in {folder}: {reason}. You can play "
                        "on, and Download it under “Save and open”."
                    ).format(folder=self._folder, reason=system_reason(error))
            if earlier:
                game = replace(game, name=earlier.name)
            self._unwritten[game.name] = game
            for old in _newest_first(list(self._unwritten.values()))[LIMIT:]:
                del self._unwritten[old.name]
            return game

    def _write(self, folder: Path, game: KeptGame, earlier: KeptGame | None) -> str:
        # If a person or another board has changed the file since, it is theirs now.
        with suppress(FileNotFoundError):
            if earlier and (folder / earlier.name).read_bytes() == earlier.data:
                write_over(folder / earlier.name, game.data)
                return earlier.name
        folder.mkdir(parents=True, exist_ok=True)
        path = write_numbered(folder / time.strftime(_NAME_FORMAT), game.data)
        others = [other for other in self._read_folder() if other.name != path.name]
        for old in _newest_first(others)[LIMIT - 1 :]:
            with suppress(OSError):
                (folder / old.name).unlink()
        return path.name

    def _read_folder(self) -> list[KeptGame]:
        """Only what a board wrote: any other file here is never listed or removed."""
        found = {}
        with suppress(OSError):
            for path in self._folder.iterdir() if self._folder else ():
                if _NAME.fullmatch(path.name) and (game := self._read(path)):
                    found[path.name] = game
        self._last_read = found
        return list(found.values())

    def _read(self, path: Path) -> KeptGame | None:
        with suppress(OSError, GomokuError):
            data, played_at = path.read_bytes(), path.stat().st_mtime
            known = self._last_read.get(path.name)
            if known and known.data == data:
                return replace(known, played_at=played_at)
            file = Collection.read(partial(read_games, data))
            record, _game, _note = file.open(1)  # refuses a position that cannot be
            # A damaged file is left as it is: playing on would write over it.
            if (
                "place" in record.extras
                and len(file.records) == 1
                and not file.warnings
            ):
                return KeptGame(path.name, record, data, played_at)
        return None


@cache
def recent_games(folder: Path | None) -> RecentGames:
    return RecentGames(folder)


def _newest_first(games: list[KeptGame]) -> list[KeptGame]:
    # A clock can give two files one time. The later has the longer name, with "-2".
    return sorted(games, key=lambda g: (g.played_at, len(g.name), g.name), reverse=True)
