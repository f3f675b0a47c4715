"""What marking says of one exercise, and why when there was no answer to check."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from gomoku_lesson.classroom.marking.cells import substance
from gomoku_lesson.exercises.exercise import Sketch
from gomoku_lesson.language import _
from gomoku_lesson.source.cells import defines
from gomoku_lesson.source.notebooks import Cell

LONGEST_CODE = 20_000
MOST_ITEMS = 50  # Of advice, facts or sketches, and along a board's side.
LACKING = re.compile(r"No module named '(\w+)|can't start new (thread)")
DOCSTRING = re.compile(r'""".*?"""', re.DOTALL)
IDLE_LINE = re.compile(r"\s*(def .*:)?\s*(\.\.\.|pass|check\(.*\))?\s*")


@dataclass(frozen=True)
class Verdict:
    """`status` is "passed", "wrong", "broken" (it did not run) or "not_attempted".

    Or it is "unmarked": the answer needs a library that is missing, and has no mark.
    """

    status: str
    advice: list[str] = field(default_factory=list)
    mistake: str | None = None
    facts: list[tuple[str, str]] = field(default_factory=list)
    sketches: list[Sketch] = field(default_factory=list)
    code: str = ""  # The learner's cell, or their file if the answer came from one.

    @property
    def reason(self) -> str:
        return " ".join([*self.advice, *map(": ".join, self.facts)])

    @property
    def mistake_text(self) -> str:
        """As the learner is told it. One id can stand for several such sentences."""
        return self.advice[0] if self.mistake else ""

    def about(self, cell: Cell) -> "Verdict":
        return replace(self, code=(self.code or cell.source)[:LONGEST_CODE])


def from_examiner(found: Any) -> Verdict:
    """A verdict from a worker's reply. That may be forged, so all of it is checked."""
    if found["status"] not in ("passed", "wrong", "not_attempted"):
        raise ValueError(found["status"])
    advice = [as_text(each) for each in found["advice"][:MOST_ITEMS]]
    return Verdict(
        found["status"],
        advice,
        as_text(found["mistake"]) if found["mistake"] and advice else None,
        [(as_text(a), as_text(b)) for a, b in found["facts"][:MOST_ITEMS]],
        list(filter(None, map(_sketch, found["sketches"][:MOST_ITEMS]))),
        as_text(found["code"]),
    )


def as_text(value: object) -> str:
    """Text from the sandbox, short and whole enough for any file."""
    return str(value)[:LONGEST_CODE].encode(errors="replace").decode()


def _sketch(found: Any) -> Sketch | None:
    """None unless it can be drawn. JSON has no tuples, so its points are made again."""
    with suppress(LookupError, TypeError, ValueError, OverflowError):
        board = [[int(cell) for cell in row] for row in found["board"]]
        rows, (cols,) = len(board), {len(row) for row in board}

        def points(pairs: Any) -> list[tuple[int, int]]:
            near = range(-MOST_ITEMS, MOST_ITEMS)
            return [(r, c) for r, c in pairs if r in near and c in near]

        notes = {(int(r), int(c)): as_text(text) for (r, c), text in found["notes"]}
        is_on_board = all(0 <= r < rows and 0 <= c < cols for r, c in notes)
        if is_on_board and rows <= MOST_ITEMS and 0 < cols <= MOST_ITEMS:
            return Sketch(
                board,
                as_text(found["caption"]),
                rings=points(found["rings"]),
                crosses=points(found["crosses"]),
                lines=[points(line) for line in found["lines"]],
                notes=notes,
            )
    return None


def unmarked(verdict: Verdict, library: str) -> Verdict | None:
    """The verdict "unmarked", if this library or one that the error names is absent."""
    if named := LACKING.search(verdict.reason):
        library = named[1] or "threading"
    message = _("Not marked: it needs {library}, which is missing where it was marked.")
    advice = [message.format(library=library)]
    return Verdict("unmarked", advice, code=verdict.code) if library else None


def holds_work(cell: Cell) -> bool:
    """Is there more in it than an empty function and its check?"""
    lines = DOCSTRING.sub("", substance(cell)).split("\n")
    return not all(map(IDLE_LINE.fullmatch, lines))


def misnamed(name: str, cells: list[Cell], others: tuple[str, ...]) -> Verdict | None:
    """For work that was meant as the answer, but defines no function of its name."""
    missing = _("There is no function with this name.")
    for cell in cells:
        defined = re.findall(r"(?i)\bdef *(\w+)", cell.source)
        names = {each.lower(): each for each in defined if each not in others}
        if close := get_close_matches(name, names, n=1, cutoff=0.8):
            advice = _("Cell {number} has {typed}, where the name must be {name}.")
            typed = names[close[0]]
            advice = advice.format(number=cell.number, typed=typed, name=name)
            return Verdict("broken", [missing, advice]).about(cell)
        if f'check("{name}"' in cell.source and not defines(cell.source, name):
            return Verdict("broken", [missing]).about(cell)
    return None


def never_run(name: str, prose: list[Cell]) -> Verdict | None:
    """For an answer that was typed where Python does not look."""
    for cell in prose:
        if defines(cell.source, name) and holds_work(cell):
            advice = _(
                "Cell {number} holds an answer, but it is a Markdown or raw cell, so "
                "Python never ran it. Click to the left of it, press Y to make it a "
                "code cell, and run it."
            )
            return Verdict("broken", [advice.format(number=cell.number)]).about(cell)
    return None
