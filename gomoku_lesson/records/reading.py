"""Open a game file: bytes to text, which format it is, then that format's reader."""

import os
import re
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from gomoku_lesson.core.points import Size, board_shape
from gomoku_lesson.language import _
from gomoku_lesson.records import psq
from gomoku_lesson.records.move_list import read_move_list
from gomoku_lesson.records.record import Reading, Record, RecordError, RecordWarning
from gomoku_lesson.records.sgf import read_sgf
from gomoku_lesson.records.sgf_syntax import GAME_START
from gomoku_lesson.system_errors import system_reason
from gomoku_lesson.text import decode

Reader = Callable[[str, Reading], Iterator[Record]]

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_GAMES = 500_000
NOTES_SHOWN = 5

_DECLARED_CHARSET = re.compile(rb"CA\[([\w-]{1,20})\]")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# These hold moves too, but the move list reader would get them wrong.
_OTHER_FORMATS = {
    "PlayOK": re.compile(
        r'^\[GameType "61\b|\. (?:white|black) [0-9]+\. --', re.MULTILINE
    ),
    "C5": re.compile(r"\{\s*+\[C5\]"),
    "RIF XML": re.compile(r"<move>"),
    "Yixin .sav": re.compile(
        r"\A(?:[0-9]{1,3} *\n){3}[0-9]{1,2} [0-9]{1,2} *$", re.MULTILINE
    ),
    "Piskvork .rec": re.compile(
        r"\A(?:.*+\n){2}[0-9]{1,2},[0-9]{1,2},[0-9]++$", re.MULTILINE
    ),
}


def load_games(path: str | os.PathLike[str], size: Size | None = None) -> list[Record]:
    """Every game in an SGF, .psq or text file. `size` is for files that give none."""
    name = os.fspath(path)
    try:
        file = Path(path).expanduser()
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
    records = list(islice(_reader_for(text, reading)(text, reading), MAX_GAMES + 1))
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
        raise _other_format("RenLib .lib", reading)
    if reading.name.lower().endswith(".pos") and data and data[0] == len(data) - 1:
        raise _other_format("binary .pos", reading)  # a count, then a byte a move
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


def _reader_for(text: str, reading: Reading) -> Reader:
    """The contents decide, as files are often misnamed."""
    sgf_start = GAME_START.search(text)
    before_sgf = text[: sgf_start.start()] if sgf_start else text
    if any(
        psq.HEADER.search(normalize("NFKC", line))
        for line in before_sgf.split("\n", 100)[:100]
    ):
        return psq.read_psq
    if sgf_start:
        return read_sgf
    for name, sign in _OTHER_FORMATS.items():
        if sign.search(text):
            raise _other_format(name, reading)
    if re.search(r"[BW]\[[a-z]{2}\]|\A\s*+\(\s*+;", text):
        return read_sgf  # which will say what is wrong with it
    return read_move_list


def _other_format(name: str, reading: Reading) -> RecordError:
    cause = _("The {format} format cannot be opened. Save the game as SGF instead.")
    return reading.error(1, cause.format(format=name))
