"""The games played so far: a line of JSON for each, added as soon as it is over."""

import json
import os
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import point_name
from gomoku_lesson.language import _
from gomoku_lesson.players.matches.one_game import MatchGame, Pairing, ended
from gomoku_lesson.saving import make_writable_folder, write_new

NAME = "tournament.jsonl"
KIND, FORMAT = "gomoku-lesson tournament", 1
PAGE, TABLE, GAMES = OUTPUTS = "index.html", "standings.csv", "games.sgf"


class Store:
    """No line is ever changed. One counts only while all its `terms` still hold."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._path, self._lock = folder, folder / NAME, Lock()
        self._lines: dict[str, dict[str, Any]] = {}
        if os.path.lexists(self._path):
            self._read()
        elif taken := [name for name in OUTPUTS if os.path.lexists(folder / name)]:
            raise _not_ours(folder / taken[0])
        make_writable_folder(folder)
        with suppress(FileExistsError):
            write_new(self._path, json.dumps({"kind": KIND, "format": FORMAT}).encode())

    def __len__(self) -> int:
        return len(self._lines)

    def find(self, pairing: Pairing, terms: dict[str, Any]) -> MatchGame | None:
        with suppress(KeyError, TypeError, GomokuError):  # not there, or damaged
            line = self._lines[_key(terms)]
            return ended(pairing, Game.from_moves(line["moves"]), line["forfeit"])
        return None

    def add(self, played: MatchGame, terms: dict[str, Any]) -> None:
        game = played.game
        moves = " ".join(point_name(move, game.size) for move in game.moves if move)
        line = {"terms": terms, "moves": moves, "forfeit": played.forfeit}
        with self._lock, self._path.open("ab") as file:
            # The break comes first, so that a line that was cut off spoils no other.
            file.write(b"\n" + json.dumps(line).encode())

    def _read(self) -> None:
        first, *rest = self._path.read_bytes().split(b"\n")
        try:
            heading = json.loads(first)
            if heading["kind"] != KIND:
                raise _not_ours(self._path)
            if heading["format"] > FORMAT:
                message = _("{path} was saved by a newer version of the course.")
                raise ClassroomError(message.format(path=self._path))
        except ClassroomError:
            raise
        except (ValueError, KeyError, TypeError):
            raise _not_ours(self._path) from None
        for text in rest:
            with suppress(ValueError, KeyError, TypeError):
                line = json.loads(text)
                self._lines[_key(line["terms"])] = line


def _key(terms: dict[str, Any]) -> str:
    return json.dumps(terms, sort_keys=True)


def _not_ours(path: Path) -> ClassroomError:
    message = _("{path} is not a tournament's, so it is left alone. Use another --out.")
    return ClassroomError(message.format(path=path))
