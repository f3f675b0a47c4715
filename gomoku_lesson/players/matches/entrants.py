"""Who takes part in an event, and what the table calls them."""

import runpy
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.players.gomocup.engine import Engine
from gomoku_lesson.players.gomocup.process import EngineError
from gomoku_lesson.players.levels import LEVELS, level_choices
from gomoku_lesson.players.matches.referee import AnyPlayer
from gomoku_lesson.players.search.searcher import Searcher

Entrants = Mapping[str, AnyPlayer] | Iterable[AnyPlayer | tuple[str, AnyPlayer]]


def named_players(players: Entrants) -> dict[str, AnyPlayer]:
    """Give every player a name of its own: a second `classic` becomes `classic (2)`."""
    if not isinstance(players, Iterable):
        players = [players]
    named: dict[str, AnyPlayer] = {}
    for entry in players.items() if isinstance(players, Mapping) else players:
        if isinstance(entry, tuple) and len(entry) == 2:
            name, player = entry
        else:
            name, player = _name_of(entry), entry
        if not callable(player) or isinstance(player, type):
            message = _("{value!r} is not a player. Give a function, such as classic.")
            raise GomokuError(message.format(value=player))
        named[_unused(str(name), named)] = player
    if len(named) < 2:
        raise GomokuError(_("A match needs at least two players."))
    return named


def player_from_text(
    text: str, seconds: float = 1.0, seed: int | None = None
) -> AnyPlayer:
    """The player that someone typed: a level, `file.py:function` or an engine.

    `seconds` is the time for a move of the searcher or of an engine.
    """
    if text.lower() == "searcher":
        return Searcher(seconds=seconds, seed=seed)
    if text.lower() in LEVELS:
        return LEVELS[text.lower()].make(seed)
    file, _colon, function = text.rpartition(":")
    if file.lower().endswith(".py"):
        return _function_in(Path(file), function)
    if text.lower().endswith(".py") and "pbrain" not in text and Path(text).is_file():
        message = _("Say which function plays, as in {path}:my_player.")
        raise GomokuError(message.format(path=text))
    try:
        return Engine(text, seconds=seconds)
    except EngineError:
        message = _(
            "{text!r} is not a player. Give a level ({levels}), file.py:function, "
            "or the path of a Gomocup engine."
        )
        raise GomokuError(message.format(text=text, levels=level_choices())) from None


def _function_in(path: Path, name: str) -> AnyPlayer:
    folder = str(path.resolve().parent)
    if folder not in sys.path:
        sys.path.append(folder)  # so that the file can import its neighbours
    try:
        names = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        message = _("Cannot run {path}: {error}")
        reason = f"{type(error).__name__}: {error}"
        raise GomokuError(message.format(path=path, error=reason)) from None
    if not callable(names.get(name)):
        raise GomokuError(
            _("{path} has no function called {name}.").format(path=path, name=name)
        )
    player: AnyPlayer = names[name]
    return player


def _name_of(player: object) -> str:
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
