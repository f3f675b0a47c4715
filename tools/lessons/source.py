"""A lesson as its author wrote it: one Markdown file, read by jupytext."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import jupytext

PROJECT = Path(__file__).resolve().parents[2]
NOTEBOOKS = PROJECT / "notebooks"
SOURCES = PROJECT / "gomoku_lesson" / "lessons"


class SourceError(Exception):
    """A lesson's source, or its Chinese, breaks docs/contributor/lessons.md's rules."""


@dataclass(frozen=True)
class SourceCell:
    kind: str  # "code" or "markdown"
    text: str
    tags: tuple[str, ...] = ()

    @property
    def exercise(self) -> str | None:
        """The id of the exercise that this cell holds."""
        if "exercise" not in self.tags:
            return None
        checked = re.search(r'^check\("(\w+)"', self.text, re.MULTILINE)
        found = checked or re.search(r"^def (\w+)", self.text, re.MULTILINE)
        if not found:
            raise SourceError(f"This exercise cell has no def:\n{self.text}")
        return found[1]

    @property
    def prediction(self) -> str | None:
        """The id of the prediction that this cell asks for."""
        found = re.search(r'^predict\("(\w+)"', self.text, re.MULTILINE)
        return found[1] if found and self.kind == "code" else None


@dataclass(frozen=True)
class LessonSource:
    path: Path
    builds: str  # what the learner builds, for the READMEs
    cells: tuple[SourceCell, ...]

    @property
    def name(self) -> str:
        return self.path.parent.name.removeprefix("l")

    @property
    def number(self) -> int:
        return int(self.name[:2])

    def cell_ids(self) -> list[str]:
        """Ids that stay the same when other cells are added, changed or moved."""
        seen: Counter[str] = Counter()
        ids = []
        for name in map(_name, self.cells):
            seen[name] += 1
            ids.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
        return ids


def read_lessons(folder: Path = SOURCES) -> list[LessonSource]:
    """Every lesson, in teaching order."""
    return [read_lesson(path) for path in sorted(folder.glob("l[0-9]*/lesson.md"))]


def read_lesson(path: Path) -> LessonSource:
    header = re.match(r"---\n(.*?)\n---\n+(.*)", path.read_text("utf-8"), re.DOTALL)
    if not header or not header[1].startswith("builds: "):
        raise SourceError(
            f"{path.name} must start with three lines: "
            "---, then 'builds: what the learner builds', then ---."
        )
    notebook = jupytext.reads(header[2], fmt="md")
    cells = [
        SourceCell(
            cell.cell_type, cell.source.strip(), tuple(cell.metadata.get("tags", ()))
        )
        for cell in notebook.cells
        if cell.source.strip()
    ]
    return LessonSource(path, header[1].removeprefix("builds: "), tuple(cells))


def _name(cell: SourceCell) -> str:
    if cell.exercise:
        return f"answer-{cell.exercise}"
    if cell.prediction:
        return f"predict-{cell.prediction}"
    if "setup" in cell.tags:
        return "setup"
    return hashlib.sha256(cell.text.encode()).hexdigest()[:8]
