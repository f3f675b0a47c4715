"""Get the code out of a handed-in notebook, however damaged the file or the code is."""

import ast
import re
import warnings
import zlib
from contextlib import suppress
from dataclasses import dataclass

import jiter
import nbformat

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.language import _
from gomoku_lesson.text import decode

NOT_ASCII = bytes(range(128, 256))
CELL_TYPE = re.compile(rb'"cell_type"\s*:\s*"(\w+)"')
SOURCE = re.compile(rb'"source"\s*:')
LESSON = re.compile(rb'"lesson"\s*:\s*"(\d\d_\w+)"')
STATEMENT_START = re.compile(r"[^\s#)\]}]")
SET_UP = re.compile(
    r"^(?:from \S+ )?import (?P<imported>\([^)]*\)|.*)"
    r"|^(?P<constants>[A-Z][A-Z_, ]*) = [\d, ]+$",
    re.MULTILINE,
)
DEFINITION_START = re.compile(r"(def|class|import|from)\s|@")


@dataclass(frozen=True)
class Cell:
    """A code cell. `number` counts cells of every kind, from 1."""

    number: int
    source: str

    @property
    def fingerprint(self) -> str:
        """Enough to know a lesson's cell again, if nothing was typed into it."""
        return f"{zlib.crc32(self.source.strip().encode()):08x}"


@dataclass(frozen=True)
class Contents:
    """What could be read from a notebook file."""

    cells: list[Cell]
    claimed_lesson: str | None
    damaged: bool


def read_contents(data: bytes) -> Contents:
    """Read a notebook's code cells."""
    # Half a character, where a file is cut off, would disguise its encoding.
    if text := decode(data.rstrip(NOT_ASCII)):
        data = text.encode()
    if not data.strip(b"\0 \r\n"):
        raise ClassroomError(_("The file is empty."))
    try:
        # Unlike nbformat.reads, this does not hold a harmless flaw against the file.
        notebook = nbformat.v4.reads(data)
        found = [(cell.cell_type, "".join(cell.source)) for cell in notebook.cells]
        damaged = False
    except (ValueError, AttributeError, TypeError, RecursionError):
        # Cell by cell, so that damage to one does not hide the rest.
        pieces = CELL_TYPE.split(data)
        kinds, sources = map(bytes.decode, pieces[1::2]), map(_source, pieces[2::2])
        found, damaged = list(zip(kinds, sources, strict=True)), True
    if damaged and not found:
        message = _("The file is cut off or is not a notebook: no cell can be read.")
        raise ClassroomError(message)
    cells = [
        Cell(number, source.replace("\r\n", "\n").encode(errors="replace").decode())
        for number, (kind, source) in enumerate(found, start=1)
        if kind == "code" and source.strip()
    ]
    claim = LESSON.search(data)
    return Contents(cells, claim[1].decode() if claim else None, damaged)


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


def definitions(cell: Cell) -> list[Cell]:
    """The imports, functions and constants that can be rescued from a bad cell."""
    statements: list[list[str]] = [[]]
    for line in cell.source.split("\n"):
        decorated = statements[-1] and statements[-1][-1].startswith("@")
        if STATEMENT_START.match(line) and not decorated:
            statements.append([])
        statements[-1].append(line)
    sources = ("\n".join(lines) for lines in statements)
    return [Cell(cell.number, source) for source in sources if _is_definition(source)]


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


def _is_definition(source: str) -> bool:
    if DEFINITION_START.match(source):
        return True
    try:
        with warnings.catch_warnings(action="ignore"):
            (statement,) = ast.parse(source[:10_000]).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    if not isinstance(statement, ast.Assign):
        return False
    calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement.value, ast.Lambda) or not calls
