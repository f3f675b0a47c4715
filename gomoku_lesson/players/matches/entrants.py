"""Who takes part in an event, and what the table calls them."""

import runpy
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.language import _, current_language
from gomoku_lesson.players.asking import AnyPlayer
from gomoku_lesson.players.gomocup.command import EngineError
from gomoku_lesson.players.gomocup.engine import Engine
from gomoku_lesson.players.learning.player import load_player
from gomoku_lesson.players.levels import LEVELS, level_choices
from gomoku_lesson.players.search.searcher import Searcher
from gomoku_lesson.running.modules import OwnModules
from gomoku_lesson.system_errors import explained

Entrant = AnyPlayer | str
Entrants = Mapping[str, Entrant] | Iterable[Entrant | tuple[str, Entrant]]


def named_players(players: Entrants, seed: int) -> dict[str, AnyPlayer]:
    """Give every player a name of its own: a second `classic` becomes `classic (2)`."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        players = [players]
    named: dict[str, AnyPlayer] = {}
    for entry in players.items() if isinstance(players, Mapping) else players:
        if isinstance(entry, tuple) and len(entry) == 2:
            name, player = entry
        else:
            name, player = _name_of(entry), entry
        if isinstance(player, str) and player in LEVELS:
            player = LEVELS[player].make(seed)
        if not callable(player) or isinstance(player, type):
            message = _(
                "{value!r} is not a player. Give a function, or one of these levels: "
                "{levels}."
            )
            raise GomokuError(message.format(value=player, levels=level_choices()))
        named[_unused(str(name), named)] = player
    if len(named) < 2:
        raise GomokuError(_("A match needs at least two players."))
    return named


def player_from_text(
    text: str, seconds: float = 1.0, seed: int | None = None
) -> AnyPlayer:
    """The player that someone typed: a level, a file's player or an engine.

    `seconds` is the time for a move of the searcher or of an engine.
    """
    if text.lower() == "searcher":
        return Searcher(seconds=seconds, seed=seed)
    if text.lower() in LEVELS:
        return LEVELS[text.lower()].make(seed)
    if text.lower().endswith(".json") and (" " not in text or Path(text).is_file()):
        return load_player(text)  # otherwise it is an engine's command
    file, _colon, function = text.rpartition(":")
    if file.lower().endswith(".py"):
        return FilePlayer(Path(file), function)
    if text.lower().endswith(".py") and "pbrain" not in text and Path(text).is_file():
        message = _("Say which function plays, as in {path}:my_player.")
        raise GomokuError(message.format(path=text))
    try:
        return Engine(text, seconds=seconds)
    except EngineError:
        message = _(
            "{text!r} is not a player. Give a level ({levels}), file.py:function, "
            "a learned player's .json file, or the path of a Gomocup engine."
        )
        raise GomokuError(message.format(text=text, levels=level_choices())) from None


class FilePlayer:
    """A function in a file, which imports its own neighbours and nobody else's.

    The file is not run until it is needed, so in a match its faults are forfeits.
    """

    def __init__(self, path: Path, name: str) -> None:
        with explained(_("Cannot run {name}: {reason}."), path):
            path.open("rb").close()
        self.name, self._path, self._modules = name, path.resolve(), OwnModules()
        self._function: AnyPlayer | None = None

    def __call__(self, game: Game) -> Any:
        with self._modules.in_use():
            self._function = self._function or _defined_in(self._path, self.name)
            return self._function(game)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is made by running the file again."""
        return _defined_in, (self._path, self.name)


def _defined_in(path: Path, name: str) -> AnyPlayer:
    sys.path.insert(0, str(path.parent))  # only ever the path of its OwnModules
    function: AnyPlayer | None = runpy.run_path(str(path)).get(name)
    if not callable(function):
        message = _("{path} has no function called {name}.")
        raise GomokuError(message.format(path=path.name, name=name))
    return function


def shown_name(name: str) -> str:
    """A player's name as it is shown: a level's id is translated."""
    level, bracket, number = name.partition(" (")
    if level in LEVELS and current_language() != "en":
        return LEVELS[level].label + bracket + number
    return name


def _name_of(player: object) -> str:
    if isinstance(player, str):
        return player
    name = getattr(player, "name", None) or getattr(
        player, "__name__", type(player).__name__
    )
    return str(name)


def _unused(name: str, taken: Mapping[str, object]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
