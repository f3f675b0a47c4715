"""What the lessons say: their titles, and each exercise's starter and worked answer."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gomoku_lesson.editions.answers import BLANKS, learner_source
from gomoku_lesson.editions.files import LessonFile, notebook_files, stand_ins_beside
from gomoku_lesson.editions.versions import own_copies
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _, current_language
from gomoku_lesson.source.notebooks import read_notebook


@dataclass(frozen=True)
class ExerciseCell:
    source: str  # with the answer between its markers
    earlier: tuple[str, ...]  # the code above it
    is_optional: bool

    @property
    def starter(self) -> str:
        return learner_source(self.source, BLANKS[current_language()])


@dataclass(frozen=True)
class BuiltLesson:
    file_name: str
    title: str
    question: str
    exercises: dict[str, ExerciseCell]
    exit_question: str

    @property
    def number(self) -> int:
        return int(self.file_name[:2])


def lessons() -> tuple[BuiltLesson, ...]:
    """In teaching order with the extras last, and in the current language."""
    return _lessons(current_language())


def lessons_in(folder: Path | None) -> list[BuiltLesson]:
    """Ours, and the teacher's own that were handed out there."""
    own = map(read_lesson, own_copies(folder) if folder else [])
    by_name = {lesson.file_name: lesson for lesson in [*lessons(), *own]}
    return [by_name[name] for name in sorted(by_name)]


def exercise_cells(language: str = "") -> dict[str, ExerciseCell]:
    every = _lessons(language or current_language())
    return {name: cell for each in every for name, cell in each.exercises.items()}


def exercise_cell(exercise_id: str, language: str = "") -> ExerciseCell:
    if cell := exercise_cells(language).get(exercise_id):
        return cell
    raise GomokuError(_("No lesson has the exercise {name}.").format(name=exercise_id))


@cache
def _lessons(language: str) -> tuple[BuiltLesson, ...]:
    paths = notebook_files(language)
    return tuple(read_lesson(path, stand_ins_beside(path)) for path in paths)


def read_lesson(path: LessonFile, apart: Path | None = None) -> BuiltLesson:
    prose, exercises = "", {}
    code: list[str] = []
    notebook = read_notebook(path.read_bytes())
    worked = json.loads(apart.read_bytes()) if apart and apart.exists() else {}
    for cell in notebook.cells:
        source = "".join(worked.get(cell.id, cell.source))
        if cell.kind != "code":
            prose += source + "\n\n"
            continue
        if "exercise" in cell.tags:
            for name in re.findall(r'(?m)^check\("(\w+)"', source):
                is_optional = "stretch" in cell.tags
                exercises[name] = ExerciseCell(source, tuple(code), is_optional)
        code.append(source)
    heading = re.search(r"(?m)^# (.+)\s*(?:\*\*(.+)\*\*$)?", prose)
    title, question = heading.groups("") if heading else (path.stem, "")
    file_name = f"{notebook.stamp.get('lesson', path.stem)}.ipynb"
    return BuiltLesson(file_name, title, question, exercises, _exit_question(prose))


def _exit_question(prose: str) -> str:
    """The last quotation, without its label."""
    quotations = re.findall(r"(?m)^> \*\*.+?\*\* *(.*(?:\n>.*)*)", prose)
    return re.sub(r"\n> ?", "\n", quotations[-1]) if quotations else ""
