"""Open a game file: bytes to text, which format it is, then that format's reader."""

import os
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gomoku_lesson.core.points import Size, board_shape
from gomoku_lesson.language import N_, _
from gomoku_lesson.records.file_format import Reading
from gomoku_lesson.records.formats import format_of
from gomoku_lesson.records.record import Record, RecordError, RecordWarning
from gomoku_lesson.saving import typed_path
from gomoku_lesson.system_errors import explained
from gomoku_lesson.text import decode

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_GAMES = 500_000
NOTES_SHOWN = 5

_GAME_OR_CHARSET = re.compile(rb"\(\s*+;|(?:CA|ca)\[ *+(?P<charset>[\w-]{1,20}) *+\]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")

# These are often chosen by mistake, and are full of text that looks like moves.
_NOT_GAME_FILES = {
    N_("{name} is a notebook, not a game file. Open it from Jupyter's file list."): (
        re.compile(r'\s*+\{\s*+"(?:cells|metadata|nbformat)"')
    ),
    N_("{name} is an SVG picture, not a game file. Save the game as SGF instead."): (
        re.compile(r"\s*+(?:<[?!][^>]*+>\s*+)*+<svg\b")
    ),
}


class GameFile(NamedTuple):
    records: list[Record]
    notes: list[str]  # on whatever was skipped or guessed


def load_games(path: str | os.PathLike[str], size: Size | None = None) -> list[Record]:
    """Every game in a file of any known format. `size` is for files that give none."""
    return _warned(open_file(path, size))


def read_games(
    data: bytes | str, name: str = "text", size: Size | None = None
) -> list[Record]:
    """Like `load_games`, for an upload or pasted text. `name` appears in messages."""
    return _warned(parse(data, name, size))


def _warned(file: GameFile) -> list[Record]:
    for note in file.notes:
        warnings.warn(note, RecordWarning, stacklevel=3)
    return file.records


def open_file(path: str | os.PathLike[str], size: Size | None = None) -> GameFile:
    name = os.fspath(path)
    with explained(_("Cannot open {name}: {reason}."), name, RecordError):
        file = typed_path(path)
        _check_length(file.stat().st_size, name)
        with file.open("rb") as source:
            data = source.read(MAX_BYTES + 1)  # a pipe or a device has no size to check
    return parse(data, name, size)


def parse(data: bytes | str, name: str = "text", size: Size | None = None) -> GameFile:
    if isinstance(data, str):
        data = data.encode("utf-8-sig", errors="replace")
    _check_length(len(data), name)
    reading = Reading(name, None if size is None else board_shape(size))
    text = _decode(bytes(data), reading)
    for message, sign in _NOT_GAME_FILES.items():
        if sign.match(text):
            raise RecordError(_(message).format(name=name))
    records = list(islice(format_of(text).read(text, reading), MAX_GAMES + 1))
    if len(records) > MAX_GAMES:
        message = _("{name} holds more than {limit} games, the limit for a game file.")
        raise RecordError(message.format(name=name, limit=MAX_GAMES))
    if not records:
        cause = _(
            'There is no game here: no SGF, no .psq and no moves such as "h8 i9".'
        )
        raise reading.first_refusal or reading.error(1, cause)
    notes = reading.notes[:NOTES_SHOWN]
    if more := len(reading.notes) - len(notes):
        notes.append(
            _("{name}: more notes like these: {count}.").format(name=name, count=more)
        )
    return GameFile(records, notes)


def _check_length(length: int, name: str) -> None:
    if length > MAX_BYTES:
        message = _("{name} is larger than {limit} MB, the limit for a game file.")
        raise RecordError(message.format(name=name, limit=MAX_MEGABYTES))


def _decode(data: bytes, reading: Reading) -> str:
    if data.startswith(b"\xffRenLib"):
        raise reading.unsupported("RenLib .lib")
    if reading.name.lower().endswith(".pos") and data and data[0] == len(data) - 1:
        raise reading.unsupported("binary .pos")  # a count, then a byte a move
    parts = [decode(part, charset) for part, charset in _parts_by_charset(data)]
    text, controls = _CONTROL.subn(" ", "".join(part or "" for part in parts))
    # Text has a stray control character at most. One byte in ten of a zip is one.
    if None in parts or controls > 5 + len(text) // 50:
        raise reading.error(1, _("This is binary data, not the text of a game."))
    text = text.replace("\ufeff", "")  # files joined end to end have one each
    if not text.strip():
        raise reading.error(1, _("The file is empty."))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parts_by_charset(data: bytes) -> Iterator[tuple[bytes, str | None]]:
    """Each game of an SGF collection may declare a charset of its own."""
    start, game, charset = 0, 0, None
    for found in _GAME_OR_CHARSET.finditer(data):
        if not found["charset"]:
            game = found.start()
        elif charset is None:
            charset = found["charset"].decode()
        elif game > start and found["charset"].decode() != charset:
            yield data[start:game], charset
            start, charset = game, found["charset"].decode()
    yield data[start:], charset
