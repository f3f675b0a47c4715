"""What marking says of one exercise, and why when there was no answer to check."""

import re
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from gomoku_lesson.classroom.marking.cells import Cell, defines
from gomoku_lesson.exercises.exercise import Sketch
from gomoku_lesson.language import _

LONGEST_CODE = 20_000
DOCSTRING = re.compile(r'""".*?"""', re.DOTALL)
IDLE_LINE = re.compile(r"\s*(def .*:)?\s*(\.\.\.|pass|check\(.*\))?\s*")


@dataclass(frozen=True)
class Verdict:
    """`status` is "passed", "wrong", "broken" (it did not run) or "not_attempted"."""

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


def from_examiner(found: dict[str, Any]) -> Verdict:
    """JSON has no tuples, so the points are made again."""
    sketches = [
        Sketch(
            each["board"],
            each["caption"],
            rings=[(row, col) for row, col in each["rings"]],
            crosses=[(row, col) for row, col in each["crosses"]],
            lines=[[(row, col) for row, col in line] for line in each["lines"]],
            notes={(row, col): text for (row, col), text in each["notes"]},
        )
        for each in found["sketches"]
    ]
    facts = [(label, text) for label, text in found["facts"]]
    return replace(Verdict(**found), facts=facts, sketches=sketches)


def holds_work(cell: Cell) -> bool:
    """Is there more in it than an empty function and its check?"""
    lines = DOCSTRING.sub("", cell.substance).split("\n")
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
