"""Cut cells into statements, so that a fault costs one statement and no more."""

import ast
import re
import warnings
from dataclasses import dataclass
from itertools import pairwise

from gomoku_lesson.classroom.marking.cells import Cell
from gomoku_lesson.editions.answers import FOR_SHOW

STATEMENT_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
DEFINITION_START = re.compile(r"(def|class|import|from)\s|@|[\w, ]+=[^(]*$")
LONGEST_CELL_TO_CUT = 50_000


@dataclass(frozen=True)
class Statement:
    """What begins at the left margin of a cell, up to the next thing that does."""

    cell: Cell
    lines_above: int
    source: str

    @property
    def code(self) -> str:
        """With comments for the lines above, so that errors name the cell's line."""
        return "#\n" * self.lines_above + self.source

    @property
    def is_definition(self) -> bool:
        """An import, a function or a constant: quick, and what an answer may need."""
        return bool(DEFINITION_START.match(self.source))


def statements(cell: Cell) -> list[Statement]:
    """Those worth running. A cell that begins with a %%magic is that magic's text."""
    if cell.source.lstrip().startswith("%%") or len(cell.source) > LONGEST_CELL_TO_CUT:
        return [Statement(cell, 0, cell.source)]
    lines = cell.source.split("\n")
    cuts = sorted({0, *_starts(lines), len(lines)})
    pieces = [Statement(cell, a, "\n".join(lines[a:b])) for a, b in pairwise(cuts)]
    return [each for each in pieces if not FOR_SHOW.match(each.source)]


def _starts(lines: list[str]) -> list[int]:
    """Python says where statements start. If it cannot read the cell, margins do."""
    plain = "\n".join(re.sub(r"^[%!]", "#", line) for line in lines)
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(plain).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return [
            number
            for number, (above, line) in enumerate(pairwise(lines), start=1)
            if STATEMENT_START.match(line) and not above.startswith("@")
        ]
    return [
        min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) - 1
        for node in body
        if node.col_offset == 0
    ]
