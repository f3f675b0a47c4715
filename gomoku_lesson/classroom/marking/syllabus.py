"""Tell which lesson a notebook is from its code, since names and metadata get lost."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from gomoku_lesson.classroom.errors import ClassroomError
from gomoku_lesson.classroom.marking.cells import (
    Contents,
    code_lines,
    defines,
    read_contents,
)
from gomoku_lesson.editions.answers import BLANKS, learner_source
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.exercises.catalogue import EXERCISES
from gomoku_lesson.language import _

# Evidence is lines of code that only one lesson has. An answer is worth this many.
ENOUGH_EVIDENCE = 5


@dataclass(frozen=True)
class Lesson:
    """A lesson's name ("01_board"), its exercise ids and its code as handed out."""

    name: str
    exercises: tuple[str, ...]
    sources: tuple[str, ...]


class Syllabus:
    """Every lesson, in every language."""

    def __init__(self) -> None:
        self.lessons = {path.stem: _lesson(path) for path in lesson_files()}
        lines = {
            name: _lines("\n".join(each.sources)) for name, each in self.lessons.items()
        }
        uses = Counter(line for group in lines.values() for line in group)
        self._telltale_lines = {
            name: {line for line in group if uses[line] == 1}
            for name, group in lines.items()
        }

    def recognise(self, contents: Contents) -> Lesson | None:
        """The lesson that the code most resembles, or else the one it claims to be."""
        code = "\n".join(cell.source for cell in contents.cells)
        lines = _lines(code)

        def evidence(lesson: Lesson) -> tuple[int, bool]:
            answers = sum(defines(code, name) for name in lesson.exercises)
            shared = len(lines & self._telltale_lines[lesson.name])
            return (
                shared + ENOUGH_EVIDENCE * answers,
                lesson.name == contents.claimed_lesson,
            )

        best = max(self.lessons.values(), key=evidence)
        if evidence(best)[0] >= ENOUGH_EVIDENCE:
            return best
        return self.lessons.get(contents.claimed_lesson or "")

    def named_in(self, file_name: str) -> Lesson | None:
        """The lesson whose name is part of `file_name`."""
        return next(
            (each for each in self.lessons.values() if each.name in file_name.lower()),
            None,
        )

    def choose(self, choice: str) -> Lesson:
        """The lesson that a teacher means by "1", "01" or "01_board"."""
        number = re.match(r"\d{1,2}(?!\d)", choice)
        marked = [lesson for lesson in self.lessons.values() if lesson.exercises]
        for lesson in marked:
            if number and int(number[0]) == int(lesson.name[:2]):
                return lesson
        message = _("There is no lesson {choice} to mark. Choose from: {lessons}")
        names = ", ".join(lesson.name for lesson in marked)
        raise ClassroomError(message.format(choice=choice, lessons=names))


def _lesson(english: Path) -> Lesson:
    sources: list[str] = []
    for language, blank in BLANKS.items():
        path = english.parent / ("" if language == "en" else language) / english.name
        if path.exists():
            cells = read_contents(path.read_bytes()).cells
            sources += [learner_source(cell.source, blank) for cell in cells]
    code = "\n".join(sources)
    exercises = tuple(name for name in EXERCISES if f'check("{name}"' in code)
    return Lesson(english.stem, exercises, tuple(sources))


def _lines(code: str) -> set[str]:
    return set(code_lines(code))
