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
from gomoku_lesson.players.matches.pool import as_reason
from gomoku_lesson.saving import make_writable_folder, write_new

NAME = "tournament.jsonl"
KIND, FORMAT = "gomoku-lesson tournament", 1
HEADING = json.dumps({"kind": KIND, "format": FORMAT}).encode()
PAGE, TABLE, GAMES = OUTPUTS = "index.html", "standings.csv", "games.sgf"
FEWEST_MOVES_TO_TIME_OUT = 50  # for a line that does not say whether time ran out


class Store:
    """The file of games. A game is used again only if its `terms` are unchanged."""

    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / NAME, Lock()
        self._games: dict[str, list[tuple[Game, str | None]]] = {}
        if os.path.lexists(self._path):
            self._read()
        elif taken := [name for name in OUTPUTS if os.path.lexists(folder / name)]:
            raise _not_ours(folder / taken[0])
        make_writable_folder(folder)
        with suppress(FileExistsError):
            write_new(self._path, HEADING)

    def __len__(self) -> int:
        return len(self._games)

    def find(self, pairing: Pairing, terms: dict[str, Any]) -> MatchGame | None:
        opening = pairing.start.moves
        for game, forfeit in self._games.get(_key(terms), []):
            if game.moves[: len(opening)] == opening:
                return ended(pairing, game, forfeit)
        return None

    def add(self, played: MatchGame, terms: dict[str, Any]) -> None:
        game = played.game
        moves = " ".join(point_name(move, game.size) for move in game.moves if move)
        line = {
            "terms": terms,
            "moves": moves,
            "forfeit": played.forfeit,
            "timed_out": not (game.is_over or played.forfeit),
        }
        with self._lock, self._path.open("ab") as file:
            # The break comes first, so that a line that was cut off spoils no other.
            file.write(b"\n" + json.dumps(line).encode())

    def _read(self) -> None:
        texts = self._path.read_bytes().split(b"\n")
        is_ours = HEADING.startswith(texts[0].strip())  # however much was cut off
        for line in map(_parsed, texts):
            match line:
                case {"kind": kind, "format": int(number)} if kind == KIND:
                    if number > FORMAT:
                        newer = _("{path} was saved by a newer version of the course.")
                        raise ClassroomError(newer.format(path=self._path))
                    is_ours = True
                case {"terms": dict(terms)} if result := _result_in(line):
                    self._games.setdefault(_key(terms), []).append(result)
        if not (is_ours or self._games):
            raise _not_ours(self._path)


def _parsed(line: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line)


def _result_in(line: Any) -> tuple[Game, str | None] | None:
    """The game and its forfeit, if the moves are legal and it ended in just one way."""
    with suppress(GomokuError):
        match line:
            case {"moves": str(moves), "forfeit": str(reason)} if reason:
                game = Game.from_moves(moves)
                return None if game.is_over else (game, as_reason(reason))
            case {"moves": str(moves), "forfeit": None}:
                game = Game.from_moves(moves)
                is_long = len(game.moves) >= FEWEST_MOVES_TO_TIME_OUT
                if game.is_over or line.get("timed_out", is_long) is True:
                    return game, None
    return None


def _key(terms: dict[str, Any]) -> str:
    return json.dumps(terms, sort_keys=True)


def _not_ours(path: Path) -> ClassroomError:
    message = _("{path} is not a tournament's, so it is left alone. Use another --out.")
    return ClassroomError(message.format(path=path))
