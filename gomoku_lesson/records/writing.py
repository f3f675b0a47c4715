"""Save games: check that the format can hold them, then write all or nothing."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Protocol, runtime_checkable

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK
from gomoku_lesson.language import N_, _
from gomoku_lesson.records.formats import FORMATS
from gomoku_lesson.records.record import Record, RecordError, RecordWarning
from gomoku_lesson.saving import save_as, typed_path

VARIATIONS_LEFT_OUT = N_(
    "Only the main line is saved. The variations in the original file are left out."
)
LOSSES = {
    "setup": N_("A .{format} file cannot hold set-up stones."),
    "white_first": N_("A .{format} file cannot hold a game that White begins."),
    "no_moves": N_("A .{format} file cannot hold a game with no moves."),
    "several": N_("A .{format} file cannot hold more than one game."),
    "pass": N_("A .{format} file cannot hold a pass."),
    "connect": N_("A .{format} file cannot hold a run length other than five."),
    "unfinished_rule": N_(
        "A .{format} file cannot hold the rule of an unfinished game."
    ),
}


@runtime_checkable
class PlayedGame(Protocol):
    """A game of a match, described here because records/ does not import players/."""

    def record(self) -> Record: ...


Savable = Game | Record | PlayedGame


def save_game(
    game: Savable | Iterable[Savable],
    path: str | os.PathLike[str],
    overwrite: bool = False,
    *,
    black: str = "",
    white: str = "",
) -> Path:
    """Save one game or several, and return the file's path.

    The suffix .sgf, .psq or .txt picks the format; any other name gets .sgf added.
    """
    target = typed_path(path)
    if not target.name or target.is_dir():
        raise RecordError(
            _("{name} is a folder. Add a name for the file.").format(name=target)
        )
    if target.suffix[1:].lower() not in FORMATS:
        target = target.with_name(target.name + ".sgf")
    games = _listed(game)
    data = game_bytes(games, target.suffix, black=black, white=white)
    save_as(target, data, overwrite, RecordError)
    if any(isinstance(each, Record) and each.has_variations for each in games):
        warnings.warn(_(VARIATIONS_LEFT_OUT), RecordWarning, stacklevel=2)
    return target


def game_bytes(
    game: Savable | Iterable[Savable], format: str = "sgf", **names: str
) -> bytes:
    """What `save_game` would write, encoded."""
    text = game_text(game, format, **names)
    return text.encode("ascii" if text.isascii() else FORMATS[_suffix(format)].encoding)


def game_text(
    game: Savable | Iterable[Savable],
    format: str = "sgf",
    *,
    black: str = "",
    white: str = "",
) -> str:
    """What `save_game` would write, in the format "sgf", "psq" or "txt"."""
    suffix = _suffix(format)
    records = [_named(_record_of(each), black, white) for each in _listed(game)]
    if not records:
        raise RecordError(_("There are no games to save."))
    for record in records:
        holds = _what_it_holds(record, len(records))
        for loss in FORMATS[suffix].cannot_hold:
            if holds[loss]:
                cause = _(LOSSES[loss]).format(format=suffix)
                raise RecordError(cause + " " + _("Save as .sgf instead."))
    return FORMATS[suffix].write(records)


def _listed(game: Savable | Iterable[Savable]) -> list[Savable]:
    return (
        [*game] if isinstance(game, Iterable) and not isinstance(game, str) else [game]
    )


def _suffix(format: str) -> str:
    suffix = str(format).lower().removeprefix(".")
    if suffix not in FORMATS:
        message = _("There is no format {format!r}. Choose one of: {choices}.")
        raise RecordError(message.format(format=format, choices=", ".join(FORMATS)))
    return suffix


def _record_of(item: object) -> Record:
    """The record that saving a Game, a Record or a game of a match would write."""
    if isinstance(item, Game):
        return Record.of(item)
    if isinstance(item, Record):
        return item.with_game(item.game())  # which warns if an illegal move is left out
    if isinstance(item, PlayedGame):
        return item.record()
    message = _("Only games can be saved, not a {kind}. Give the game, then the file.")
    raise RecordError(message.format(kind=type(item).__name__))


def _named(record: Record, black: str, white: str) -> Record:
    return replace(
        record, black=str(black or record.black), white=str(white or record.white)
    )


def _what_it_holds(record: Record, games: int) -> dict[str, bool]:
    has_result = record.claimed_winner or record.claimed_result in ("0", "Draw")
    return {
        "setup": bool(record.setup),
        "white_first": record.first_to_move != BLACK,
        "no_moves": not record.moves,
        "several": games > 1,
        "pass": None in record.moves,
        "connect": record.connect != 5,
        "unfinished_rule": record.rule != "freestyle" and not has_result,
    }
