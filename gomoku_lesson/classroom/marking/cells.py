"""What marking reads from a hand-in's cells, without running them."""

import re
import zlib
from dataclasses import dataclass
from typing import Any

from gomoku_lesson.source.notebooks import Cell, read_notebook, read_script

SET_UP = re.compile(
    r"^(?:from \S+ )?import (?:\([^)]*\)|.*)"
    r"|^[A-Z][A-Z_, ]* = [\d, ]+$",
    re.MULTILINE,
)
ASIDE = re.compile(r"#.*|^(hint|starter|progress)\([^()\n]*\)", re.MULTILINE)
LONGEST_WRITING = 5000


@dataclass(frozen=True)
class Contents:
    """What could be read from a notebook, or from its export as Python."""

    cells: list[Cell]  # Those of code.
    prose: list[Cell]  # Markdown and raw cells.
    claimed_lesson: str
    damaged: bool
    is_teachers_own: bool
    exit_answers: list[str]
    guesses: dict[str, int | tuple[int, int]]


def read_contents(data: bytes, is_script: bool = False) -> Contents:
    """Its cells, and the guesses in their outputs. It may raise UnreadableNotebook."""
    notebook = read_script(data) if is_script else read_notebook(data)
    written = [cell for cell in notebook.cells if "exit-answer" in cell.tags]
    outputs = (each for cell in notebook.cells for each in cell.output_metadata)
    return Contents(
        [cell for cell in notebook.code if cell not in written],
        notebook.prose,
        str(notebook.stamp.get("lesson", "")),
        notebook.is_damaged,
        "checks" in notebook.stamp,
        [cell.source.strip()[:LONGEST_WRITING] for cell in written],
        dict(filter(None, (_guess(each.get("gomoku_prediction")) for each in outputs))),
    )


def _guess(about: Any) -> tuple[str, int | tuple[int, int]] | None:
    match about:
        case {"format": 1, "id": str(name), "guess": int(number)}:
            return name, number
        case {"format": 1, "id": str(name), "guess": [int(row), int(col)]}:
            return name, (row, col)
    return None


def substance(cell: Cell) -> str:
    """The cell's code without comments, empty lines and calls for help."""
    lines = map(str.rstrip, ASIDE.sub("", cell.source).split("\n"))
    return "\n".join(filter(None, lines))


def fingerprint(cell: Cell) -> str:
    """A checksum by which a lesson's cell is known, if nothing was typed into it."""
    return f"{zlib.crc32(substance(cell).encode()):08x}"


def lost_set_up(cells: list[Cell], set_up: tuple[str, ...]) -> Cell:
    """The lesson's imports and constants that are missing from `cells`, as cell 0."""
    code = "\n".join(cell.source for cell in cells)
    lines = (line[0] for line in SET_UP.finditer("\n".join(set_up)))
    return Cell(0, "\n".join(line for line in lines if line not in code))
