"""Get the code out of a handed-in notebook, however damaged the file or the code is."""

import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import jiter
import nbformat

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.language import _
from gomoku_lesson.text import decode

NOT_ASCII = bytes(range(128, 256))
CELL_TYPE = re.compile(rb'"cell_type"\s*:\s*"(\w+)"')
SOURCE = re.compile(rb'"source"\s*:')
LESSON = re.compile(rb'"lesson"\s*:\s*"(\d\d_\w+)"')
OWN_CHECKS = re.compile(rb'"checks"\s*:\s*{')
SET_UP = re.compile(
    r"^(?:from \S+ )?import (?P<imported>\([^)]*\)|.*)"
    r"|^(?P<constants>[A-Z][A-Z_, ]*) = [\d, ]+$",
    re.MULTILINE,
)
ASIDE = re.compile(r"#.*|^(hint|starter|progress)\([^()\n]*\)", re.MULTILINE)
LONGEST_WRITING = 5000


@dataclass(frozen=True)
class Cell:
    """A cell. `number` counts cells of every kind, from 1."""

    number: int
    source: str

    @property
    def substance(self) -> str:
        """Without comments, empty lines and calls for help, none of which is work."""
        lines = map(str.rstrip, ASIDE.sub("", self.source).split("\n"))
        return "\n".join(filter(None, lines))

    @property
    def fingerprint(self) -> str:
        """Enough to know a lesson's cell again, if nothing was typed into it."""
        return f"{zlib.crc32(self.substance.encode()):08x}"


@dataclass(frozen=True)
class Contents:
    """What could be read from a notebook file."""

    cells: list[Cell]  # Those of code.
    claimed_lesson: str | None
    damaged: bool
    is_teachers_own: bool = False
    prose: list[Cell] = field(default_factory=list)  # Markdown and raw cells.
    exit_answers: list[str] = field(default_factory=list)
    guesses: dict[str, int | tuple[int, int]] = field(default_factory=dict)


def read_contents(data: bytes) -> Contents:
    """Read a notebook's cells, and the guesses that were saved in its outputs."""
    # Half a character, where a file is cut off, would disguise its encoding.
    if text := decode(data.rstrip(NOT_ASCII)):
        data = text.encode()
    if not data.strip(b"\0 \r\n"):
        raise ClassroomError(_("The file is empty."))
    try:
        # Unlike nbformat.reads, this does not hold a harmless flaw against the file.
        whole = nbformat.v4.reads(data).cells
        found = [(cell.cell_type, "".join(cell.source)) for cell in whole]
        damaged = False
    except (ValueError, AttributeError, TypeError, RecursionError):
        # Cell by cell, so that damage to one does not hide the rest.
        pieces = CELL_TYPE.split(data)
        kinds, sources = map(bytes.decode, pieces[1::2]), map(_source, pieces[2::2])
        whole, found, damaged = [], list(zip(kinds, sources, strict=True)), True
    if damaged and not found:
        message = _("The file is cut off or is not a notebook: no cell can be read.")
        raise ClassroomError(message)
    claim = LESSON.search(data)
    contents = Contents(
        [], claim[1].decode() if claim else None, damaged, bool(OWN_CHECKS.search(data))
    )
    for number, (kind, source) in enumerate(found, start=1):
        if source.strip():
            cells = contents.cells if kind == "code" else contents.prose
            cells.append(Cell(number, _clean(source)))
    for cell in whole:
        _read_extras(cell, contents)
    return contents


def _clean(source: str) -> str:
    return source.replace("\r\n", "\n").encode(errors="replace").decode()


def _read_extras(cell: Any, contents: Contents) -> None:
    """An editor may have left any shape here, and none may cost the learner's code."""
    match cell:
        case {"metadata": {"tags": [*tags]}} if "exit-answer" in tags:
            text = _clean("".join(cell.source)).strip()
            contents.exit_answers.append(text[:LONGEST_WRITING])
        case {"outputs": [*outputs]}:
            for output in outputs:
                match output:
                    case {"metadata": {"gomoku_prediction": about}}:
                        contents.guesses.update(_guess(about))


def _guess(about: Any) -> dict[str, int | tuple[int, int]]:
    match about:
        case {"format": 1, "id": str(name), "guess": int(number)}:
            return {name: number}
        case {"format": 1, "id": str(name), "guess": [int(row), int(col)]}:
            return {name: (row, col)}
    return {}


def _source(cell: bytes) -> str:
    """The source in one cell's broken JSON, up to its last whole line."""
    rest = b"".join(SOURCE.split(cell, maxsplit=1)[1:])
    with suppress(ValueError, TypeError):
        try:
            return "".join(jiter.from_json(rest, partial_mode=True))
        except ValueError as flaw:  # jiter forgives only an early end, so make it one.
            line, column = map(int, re.findall(r"\d+", str(flaw))[-2:])
            *before, last = rest.split(b"\n")[:line]
            sound = b"\n".join([*before, last[: max(0, column - 1)]])
            return "".join(jiter.from_json(sound, partial_mode=True))
    return ""


def defines(source: str, name: str) -> bool:
    """Does this code, which may not even parse, set out to define `name`?"""
    return bool(re.search(rf"^[ \t]*def +{name}\b|^{name} *=", source, re.MULTILINE))


def lost_set_up(cells: list[Cell], set_up: tuple[str, ...]) -> list[Cell]:
    """The lesson's imports and constants that `cells` use, if those were deleted."""
    code = "\n".join(cell.source for cell in cells)
    words = set(re.findall(r"\w+", code)) - {"as"}
    return [
        Cell(0, line[0])
        for line in SET_UP.finditer("\n".join(set_up))
        if line[0] not in code
        and words & set(re.findall(r"\w+", line["imported"] or line["constants"]))
    ]
