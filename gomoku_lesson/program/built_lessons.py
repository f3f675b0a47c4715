"""What the lessons say: their titles, and each exercise's starter and worked answer."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gomoku_lesson.editions.answers import BLANKS, learner_source
from gomoku_lesson.editions.files import LessonFile, lesson_files, stand_ins_beside
from gomoku_lesson.editions.versions import own_copies
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _, current_language
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program.lifting.gathering import Gatherer
from gomoku_lesson.program.lifting.pieces import Piece, make_piece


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
    """In teaching order, and in the current language."""
    return _lessons(current_language())


def lessons_in(folder: Path | None) -> list[BuiltLesson]:
    """Ours, and the teacher's own that were handed out there."""
    own = map(read_lesson, own_copies(folder) if folder else [])
    by_name = {lesson.file_name: lesson for lesson in [*lessons(), *own]}
    return [by_name[name] for name in sorted(by_name)]


def exercise_cells() -> dict[str, ExerciseCell]:
    return {name: cell for each in lessons() for name, cell in each.exercises.items()}


def exercise_cell(exercise_id: str) -> ExerciseCell:
    if cell := exercise_cells().get(exercise_id):
        return cell
    raise GomokuError(_("No lesson has the exercise {name}.").format(name=exercise_id))


def stand_in(exercise_id: str) -> Piece:
    """The worked answer, as a piece of a program."""
    return _stand_in(exercise_id, exercise_cell(exercise_id))


@cache
def _stand_in(exercise_id: str, cell: ExerciseCell) -> Piece:
    others = set(EXERCISES) - {exercise_id}
    gatherer = Gatherer([*cell.earlier, cell.source], skip=others)
    gatherer.add_name(exercise_id)
    piece = make_piece(exercise_id, exercise_id, gatherer.found)
    return Piece(exercise_id, piece.statements, is_stand_in=True)


@cache
def _lessons(language: str) -> tuple[BuiltLesson, ...]:
    paths = lesson_files(language)
    return tuple(read_lesson(path, stand_ins_beside(path)) for path in paths)


def read_lesson(path: LessonFile, apart: Path | None = None) -> BuiltLesson:
    prose, exercises = "", {}
    code: list[str] = []
    notebook = json.loads(path.read_bytes())
    stamp = notebook["metadata"].get("gomoku_lesson", {})
    known = {*EXERCISES, *stamp.get("checks", {}).get("exercises", ())}
    worked = json.loads(apart.read_bytes()) if apart and apart.exists() else {}
    for cell in notebook["cells"]:
        source = "".join(worked.get(cell.get("id"), cell["source"]))
        tags = cell["metadata"].get("tags", [])
        if cell["cell_type"] != "code":
            prose += source + "\n\n"
            continue
        for name in re.findall(r"(?m)^def (\w+)", source):
            if "exercise" in tags and name in known:
                exercises[name] = ExerciseCell(source, tuple(code), "stretch" in tags)
        code.append(source)
    heading = re.search(r"(?m)^# (.+)\s*(?:\*\*(.+)\*\*$)?", prose)
    title, question = heading.groups("") if heading else (path.stem, "")
    file_name = f"{stamp.get('lesson', path.stem)}.ipynb"
    return BuiltLesson(file_name, title, question, exercises, _exit_question(prose))


def _exit_question(prose: str) -> str:
    """The last quotation, without its label."""
    quotations = re.findall(r"(?m)^> \*\*.+?\*\* *(.*(?:\n>.*)*)", prose)
    return re.sub(r"\n> ?", "\n", quotations[-1]) if quotations else ""
