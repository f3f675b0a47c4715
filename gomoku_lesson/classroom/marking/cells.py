"""Get the code out of a handed-in notebook, however damaged the file or the code is."""

import ast
import json
import re
import warnings
from dataclasses import dataclass

from gomoku_lesson.classroom.errors import ClassroomError
from gomoku_lesson.language import _

CELL_TYPE = re.compile(r'"cell_type"\s*:\s*"(\w+)"')
SOURCE = re.compile(r'"source"\s*:\s*(\[)?\s*')
STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")\s*,?\s*')
LESSON = re.compile(r'"lesson"\s*:\s*"(\d\d_\w+)"')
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


@dataclass(frozen=True)
class Contents:
    """What could be read from a notebook file."""

    cells: list[Cell]
    claimed_lesson: str | None
    damaged: bool


def read_contents(data: bytes) -> Contents:
    """Read a notebook's code cells. nbformat would refuse a whole file for one flaw."""
    text = data.decode(json.detect_encoding(data), errors="replace")
    if not text.strip("\0 \r\n"):
        raise ClassroomError(_("The file is empty."))
    try:
        found = [
            (cell["cell_type"], "".join(cell["source"]))
            for cell in json.loads(text)["cells"]
        ]
        damaged = False
    except (ValueError, LookupError, TypeError, RecursionError):
        found, damaged = _salvage(text), True
    if damaged and not found:
        raise ClassroomError(
            _("The file is cut off or is not a notebook: no cell can be read.")
        )
    cells = [
        Cell(number, source.replace("\r\n", "\n").encode(errors="replace").decode())
        for number, (kind, source) in enumerate(found, start=1)
        if kind == "code" and source.strip()
    ]
    claim = LESSON.search(text)
    return Contents(cells, claim[1] if claim else None, damaged)


def _salvage(text: str) -> list[tuple[str, str]]:
    """The kind and source of each cell in broken JSON, up to its last whole line."""
    pieces = CELL_TYPE.split(text)
    found = []
    for kind, rest in zip(pieces[1::2], pieces[2::2], strict=True):
        lines = []
        start = SOURCE.search(rest)
        position = start.end() if start else len(rest)
        while start and (string := STRING.match(rest, position)):
            try:
                lines.append(json.loads(string[1], strict=False))
            except ValueError:
                break
            # One string, or a list of them.
            position = string.end() if start[1] else len(rest)
        found.append((kind, "".join(lines)))
    return found


def only_asks_for_feedback(cell: Cell) -> bool:
    """Is this cell nothing but calls of `check` or `hint`?"""
    return all(
        re.fullmatch(r"(check|hint)\([^()]*\)", line)
        for line in code_lines(cell.source)
    )


def code_lines(source: str) -> list[str]:
    """The lines without comments or indentation: to compare, not to run."""
    lines = (line.partition("#")[0].strip() for line in source.split("\n"))
    return [line for line in lines if line]


def defines(source: str, name: str) -> bool:
    """Does this code, which may not even parse, set out to define `name`?"""
    return (
        re.search(rf"^[ \t]*def +{name}\b|^{name} *=", source, re.MULTILINE) is not None
    )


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


def lost_set_up(cells: list[Cell], lesson_sources: tuple[str, ...]) -> list[Cell]:
    """The lesson's imports and constants that `cells` use, if those were deleted."""
    code = "\n".join(cell.source for cell in cells)
    words = set(re.findall(r"\w+", code)) - {"as"}
    lost = [
        Cell(0, line[0])
        for line in SET_UP.finditer("\n".join(lesson_sources))
        if line[0] not in code
        and words.intersection(
            re.findall(r"\w+", line["imported"] or line["constants"])
        )
    ]
    return list(dict.fromkeys(lost))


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
