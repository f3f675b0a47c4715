"""A lesson as its author wrote it: one Markdown file, read by jupytext."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import jupytext

PROJECT = Path(__file__).resolve().parents[2]
NOTEBOOKS = PROJECT / "notebooks"
SOURCES = PROJECT / "gomoku_lesson" / "lessons"

NOTES_HEADING = "\n# Teacher's notes\n"
PARAGRAPH = re.compile(r"(?:^```(?s:.*?)^```$|^.+$)(?:\n.+$)*", re.MULTILINE)
# A comment on the line above a paragraph, which makes it a cell with those tags.
MARK = re.compile(r"<!-- (?P<tags>[a-z -]+?)(?:: (?P<name>\w+))? -->\n")
MARKS = {"recall", "stop", "model-answer", "paper", "screen", "caption", "retired"}
DEFINES_PREDICTION = re.compile(r'^define_prediction\(\s*"(\w+)"', re.MULTILINE)
EXIT_CELL = '''\
# Type your answer on the empty line. Then run this cell to compare it with ours.
my_answer = """

"""
exit_answer("{name}", my_answer)'''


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
        return self._name_given_to("predict")

    @property
    def exit_question(self) -> str | None:
        """The id of the exit question that is answered in this cell."""
        return self._name_given_to("exit_answer")

    def _name_given_to(self, function: str) -> str | None:
        found = re.search(rf'^{function}\("(\w+)"', self.text, re.MULTILINE)
        return found[1] if found and self.kind == "code" else None


@dataclass(frozen=True)
class LessonSource:
    """`cells` are the notebook's. The rest of lesson.md is in the other fields."""

    path: Path
    builds: str  # what the learner builds, for the READMEs
    notes: str  # the lesson's part of the teacher's guide
    cells: tuple[SourceCell, ...] = ()
    predictions: dict[str, str] = field(default_factory=dict)  # the code, by id
    proofs: dict[str, str] = field(default_factory=dict)
    model_answers: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return name_of(self.path.parent)

    @property
    def is_extra(self) -> bool:
        """Is it a project or the glossary?"""
        return not self.name[0].isdigit()

    @property
    def number(self) -> int:
        return 0 if self.is_extra else int(self.name[:2])

    @property
    def periods(self) -> int:
        return 1 + sum("stop" in cell.tags for cell in self.cells)

    def cell_ids(self) -> list[str]:
        """Ids that stay the same when other cells are added, changed or moved."""
        seen: Counter[str] = Counter()
        ids = []
        for name in map(_name, self.cells):
            seen[name] += 1
            ids.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
        return ids


def name_of(folder: Path) -> str:
    """Its notebook's place: 01_board for l01_board, projects/cube for project_cube."""
    return folder.name.removeprefix("l").replace("project_", "projects/")


def lesson_folders(sources: Path = SOURCES) -> list[Path]:
    """In teaching order, with the extras last."""
    return sorted((path.parent for path in sources.glob("*/lesson.md")), key=name_of)


def read_lessons(sources: Path = SOURCES) -> list[LessonSource]:
    return [read_lesson(folder / "lesson.md") for folder in lesson_folders(sources)]


def read_lesson(path: Path) -> LessonSource:
    header = re.match(r"---\n(.*?)\n---\n+(.*)", path.read_text("utf-8"), re.DOTALL)
    if not header or not header[1].startswith("builds: "):
        raise SourceError(
            f"{path} must start with three lines: "
            "---, then 'builds: what the learner builds', then ---."
        )
    text, _, notes = header[2].partition(NOTES_HEADING)
    lesson = LessonSource(path, header[1].removeprefix("builds: "), notes.strip())
    try:
        cells = [_for_the_notebook(*each, lesson) for each in _written_cells(text)]
    except SourceError as error:
        raise SourceError(f"{path}: {error}") from None
    kept = (cell for cell in cells if not {"proof", "retired"} & set(cell.tags))
    return replace(lesson, cells=tuple(kept))


def _written_cells(text: str) -> Iterator[tuple[SourceCell, str | None]]:
    """Each cell, and the name in its mark. A marked paragraph is a cell of its own."""
    for cell in jupytext.reads(text, fmt="md").cells:
        tags, start = tuple(cell.metadata.get("tags", ())), 0
        is_markdown = cell.cell_type == "markdown"
        for paragraph in PARAGRAPH.finditer(cell.source) if is_markdown else ():
            if not paragraph[0].startswith("<!--"):
                continue
            mark = MARK.match(paragraph[0])
            if not mark or not set(mark["tags"].split()) <= MARKS:
                raise SourceError(
                    f"A mark is one of {sorted(MARKS)}, on the line just above its "
                    f"paragraph, unlike this:\n{paragraph[0]}"
                )
            if before := cell.source[start : paragraph.start()].strip():
                yield SourceCell("markdown", before, tags), None
            words, marks = paragraph[0][mark.end() :], tuple(mark["tags"].split())
            yield SourceCell("markdown", words, tags + marks), mark["name"]
            start = paragraph.end()
        if rest := cell.source[start:].strip():
            yield SourceCell(cell.cell_type, rest, tags), None


def _for_the_notebook(
    cell: SourceCell, name: str | None, lesson: LessonSource
) -> SourceCell:
    """Move a cell's answer into `lesson`, and give the cell that asks for it."""
    if "proof" in cell.tags:
        if not lesson.predictions:
            raise SourceError("A proof stands below the prediction that it proves.")
        _add(lesson.proofs, [*lesson.predictions][-1], cell.text)
    elif cell.kind == "code" and (defined := DEFINES_PREDICTION.search(cell.text)):
        _add(lesson.predictions, defined[1], cell.text)
        return replace(cell, text=f'predict("{defined[1]}")')
    elif "model-answer" in cell.tags:
        if not name:
            raise SourceError("Give the mark a name: <!-- model-answer: its_name -->")
        _add(lesson.model_answers, name, cell.text)
        tags = tuple(tag.replace("model-answer", "exit-answer") for tag in cell.tags)
        return SourceCell("code", EXIT_CELL.format(name=name), tags)
    return cell


def _add(found: dict[str, str], name: str, text: str) -> None:
    if name in found:
        raise SourceError(f"There are two of these for {name}:\n{text}")
    found[name] = text


def _name(cell: SourceCell) -> str:
    if cell.exercise:
        return f"answer-{cell.exercise}"
    if cell.prediction:
        return f"predict-{cell.prediction}"
    if cell.exit_question:
        return f"exit-{cell.exit_question}"
    if "setup" in cell.tags:
        return "setup"
    return hashlib.sha256(cell.text.encode()).hexdigest()[:8]
