"""Save games: check that the format can hold them, then write all or nothing."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Protocol, runtime_checkable

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, WHITE
from gomoku_lesson.language import _
from gomoku_lesson.records.move_list import write_move_lists
from gomoku_lesson.records.psq import write_psq
from gomoku_lesson.records.record import Record, RecordError
from gomoku_lesson.records.sgf import write_sgf
from gomoku_lesson.saving import write_new, write_over
from gomoku_lesson.system_errors import system_reason

FORMATS = ("sgf", "psq", "txt")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff]")


@runtime_checkable
class PlayedGame(Protocol):
    """A game of a match, described here because records/ does not import players/."""

    @property
    def game(self) -> Game: ...
    @property
    def black(self) -> str: ...
    @property
    def white(self) -> str: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def forfeit(self) -> str | None: ...


Savable = Game | Record | PlayedGame


class AlreadySavedError(RecordError, FileExistsError):
    """A file of that name exists, and was left alone."""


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
    target = Path(path).expanduser()
    if not target.name or target.is_dir():
        raise RecordError(
            _("{name} is a folder. Add a name for the file.").format(name=target)
        )
    if target.suffix[1:].lower() not in FORMATS:
        target = target.with_name(target.name + ".sgf")
    text = game_text(game, target.suffix[1:], black=black, white=white)
    # A byte order mark keeps names from being misread. A .psq may not start with one.
    marked = not text.isascii() and target.suffix.lower() == ".sgf"
    data = text.encode("utf-8-sig" if marked else "utf-8")
    try:
        (write_over if overwrite else write_new)(target, data)
    except FileExistsError:
        message = _(
            "{name} already exists. Choose another name, or use overwrite=True."
        )
        raise AlreadySavedError(message.format(name=target)) from None
    except OSError as error:
        message = _("Cannot save {name}: {reason}.")
        raise RecordError(
            message.format(name=target, reason=system_reason(error))
        ) from None
    return target


def game_text(
    game: Savable | Iterable[Savable],
    format: str = "sgf",
    *,
    black: str = "",
    white: str = "",
) -> str:
    """What `save_game` would write, in the format "sgf", "psq" or "txt"."""
    suffix = str(format).lower().removeprefix(".")
    if suffix not in FORMATS:
        message = _('There is no format {format!r}. Choose "sgf", "psq" or "txt".')
        raise RecordError(message.format(format=format))
    several = (
        game if isinstance(game, Iterable) and not isinstance(game, str) else [game]
    )
    records = [_named(_record_of(each), black, white) for each in several]
    if not records:
        raise RecordError(_("There are no games to save."))
    if suffix == "sgf":
        return "\n".join(map(write_sgf, records))
    for record in records:
        if lost := _what_would_be_lost(record, suffix, len(records)):
            advice = _("Save as .sgf instead.")
            raise RecordError(f"{lost.format(format=suffix)} {advice}")
    return write_psq(records[0]) if suffix == "psq" else write_move_lists(records)


def _record_of(item: object) -> Record:
    if isinstance(item, Game):
        with item.lock:
            result = _result(item.winner) if item.is_over else None
            record = Record(
                item.size, item.moves, item.connect, item.rule, claimed_result=result
            )
            return replace(
                record, setup=dict(item.setup), first_to_move=item.first_to_move
            )
    if isinstance(item, Record):
        record = _record_of(item.game())  # which warns if an illegal move is left out
        record.claimed_result = item.claimed_result or record.claimed_result
        return replace(record, black=item.black, white=item.white, comment=item.comment)
    if isinstance(item, PlayedGame):
        record = replace(_record_of(item.game), black=item.black, white=item.white)
        if item.forfeit:
            record.claimed_result, record.comment = (
                _result(item.winner) + "F",
                item.forfeit,
            )
        return record
    message = _("Only games can be saved, not a {kind}. Give the game, then the file.")
    raise RecordError(message.format(kind=type(item).__name__))


def _result(winner: int | None) -> str:
    return {BLACK: "B+", WHITE: "W+", None: "0"}[winner]


def _named(record: Record, black: str, white: str) -> Record:
    texts = black or record.black, white or record.white, record.comment
    black, white, comment = (_UNWRITABLE.sub(" ", str(text)) for text in texts)
    return replace(record, black=black, white=white, comment=comment)


def _what_would_be_lost(record: Record, suffix: str, games: int) -> str | None:
    if record.setup:
        return _("A .{format} file cannot hold set-up stones.")
    if record.first_to_move != BLACK:
        return _("A .{format} file cannot hold a game that White begins.")
    if suffix == "txt":
        return (
            None
            if record.moves
            else _("A .{format} file cannot hold a game with no moves.")
        )
    if games > 1:
        return _("A .{format} file cannot hold more than one game.")
    if None in record.moves:
        return _("A .{format} file cannot hold a pass.")
    if record.connect != 5:
        return _("A .{format} file cannot hold a run length other than five.")
    has_result = record.claimed_winner or record.claimed_result in ("0", "Draw")
    if record.rule != "freestyle" and not has_result:
        return _("A .{format} file cannot hold the rule of an unfinished game.")
    return None
