"""Open a game file: bytes to text, which format it is, then that format's reader."""

import os
import re
import warnings
from itertools import islice

from gomoku_lesson.core.points import Size, board_shape
from gomoku_lesson.language import _
from gomoku_lesson.records.file_format import Reading
from gomoku_lesson.records.formats import FORMATS
from gomoku_lesson.records.record import Record, RecordError, RecordWarning
from gomoku_lesson.saving import typed_path
from gomoku_lesson.system_errors import system_reason
from gomoku_lesson.text import decode

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_GAMES = 500_000
NOTES_SHOWN = 5

_DECLARED_CHARSET = re.compile(rb"CA\[([\w-]{1,20})\]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def load_games(path: str | os.PathLike[str], size: Size | None = None) -> list[Record]:
    """Every game in an SGF, .psq or text file. `size` is for files that give none."""
    name = os.fspath(path)
    try:
        file = typed_path(path)
        _check_length(file.stat().st_size, name)
        with file.open("rb") as source:
            data = source.read(MAX_BYTES + 1)  # a pipe or a device has no size to check
    except OSError as error:
        message = _("Cannot open {name}: {reason}.")
        raise RecordError(
            message.format(name=name, reason=system_reason(error))
        ) from None
    return _read(data, name, size)


def read_games(
    data: bytes | str, name: str = "text", size: Size | None = None
) -> list[Record]:
    """Like `load_games`, for an upload or pasted text. `name` appears in messages."""
    if isinstance(data, str):
        data = data.encode("utf-8-sig", errors="replace")
    return _read(data, name, size)


def _read(data: bytes, name: str, size: Size | None) -> list[Record]:
    _check_length(len(data), name)
    reading = Reading(name, None if size is None else board_shape(size))
    text = _decode(bytes(data), reading)
    format = next((f for f in FORMATS.values() if f.recognises(text)), FORMATS["txt"])
    records = list(islice(format.read(text, reading), MAX_GAMES + 1))
    if len(records) > MAX_GAMES:
        message = _("{name} holds more than {limit} games, the limit for a game file.")
        raise RecordError(message.format(name=name, limit=MAX_GAMES))
    if not records:
        cause = _(
            'There is no game here: no SGF, no .psq and no moves such as "h8 i9".'
        )
        raise reading.error(1, cause)
    notes = reading.notes[:NOTES_SHOWN]
    if more := len(reading.notes) - len(notes):
        notes.append(
            _("{name}: more notes like these: {count}.").format(name=name, count=more)
        )
    for note in notes:
        warnings.warn(note, RecordWarning, stacklevel=3)
    return records


def _check_length(length: int, name: str) -> None:
    if length > MAX_BYTES:
        message = _("{name} is larger than {limit} MB, the limit for a game file.")
        raise RecordError(message.format(name=name, limit=MAX_MEGABYTES))


def _decode(data: bytes, reading: Reading) -> str:
    if data.startswith(b"\xffRenLib"):
        raise reading.unsupported("RenLib .lib")
    if reading.name.lower().endswith(".pos") and data and data[0] == len(data) - 1:
        raise reading.unsupported("binary .pos")  # a count, then a byte a move
    charset = _DECLARED_CHARSET.search(data)
    text = decode(data, charset[1].decode() if charset else None)
    if text is None:
        raise reading.error(1, _("This is binary data, not the text of a game."))
    text = text.replace("\ufeff", "")  # files joined end to end have one each
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if binary := _BINARY.search(text):
        line = text.count("\n", 0, binary.start()) + 1
        raise reading.error(line, _("This is binary data, not the text of a game."))
    if not text.strip():
        raise reading.error(1, _("The file is empty."))
    return text
