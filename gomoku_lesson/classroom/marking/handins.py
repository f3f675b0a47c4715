"""Turn a download into rows to mark: a notebook each, and one for whoever has none."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake import Download, File, Learner, open_download
from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.syllabus import CourseNeeded, Lesson, Syllabus
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _

NEARLY_ALL = 0.75
# An exported lesson calls `check`, or has a line above each cell. A module does not.
EXPORTED = re.compile(rb"^(check\(|# In\[[ \d]*\]:|# %%)", re.MULTILINE)


@dataclass
class HandIn:
    """One row of the table."""

    file: File
    learner: str = ""
    lesson: Lesson | None = None
    problem: str = ""  # Why it cannot be marked.
    doubts: list[str] = field(default_factory=list)  # Whether it is theirs.
    usable: list[File] = field(default_factory=list)  # Theirs, and unowned modules.

    @property
    def place(self) -> PurePosixPath:
        return self.file.place

    def read(self) -> bytes:
        return self.file.read()

    def files(self) -> dict[str, Path]:
        """The modules and data beside it or below it, by their paths from it."""
        folder = self.place.parents[1 if self.file.in_checkpoints else 0]
        return {
            str(file.place.parent.relative_to(folder) / file.name): file.path
            for file in self.usable
            if file.path and file.kind != "notebook" and file is not self.file
            if file.place.parent.is_relative_to(folder) and not file.is_archive
        }


@contextmanager
def open_hand_ins(
    path: Path, syllabus: Syllabus, roster: Path | None = None
) -> Iterator[tuple[Download, list[HandIn]]]:
    """A download, and what there is to mark in it."""
    lessons: dict[File, Lesson | None] = {}

    def lesson_of(file: File) -> str:
        if file.kind == "python" and not EXPORTED.search(file.read()):
            return ""
        lesson = _identify(file, syllabus)
        if lesson or file.kind == "notebook":
            lessons[file] = lesson
        return lesson.name if lesson else ""

    with open_download(path, roster, syllabus.names, lesson_of) as download:
        if not lessons and not any(file.is_archive for file in download.files):
            message = _("There are no notebooks in {path}.")
            raise ClassroomError(message.format(path=path))
        signed = {file.place.parent for file in download.files if file.signature}
        for file in download.files:
            is_module = file.kind == "python" and not file.problem
            is_data = file.kind == "other" and not signed.isdisjoint(file.place.parents)
            if (is_module or is_data) and not (file.routine or file in lessons):
                file.problem = _("It is not a lesson, but a lesson may use it.")
                file.routine = True
        assignments = _assignments(download.learners, lessons)
        owned = {file for learner in download.learners for file in learner.files}
        spare = [f for f in download.files if f.kind == "python" and f not in owned]
        yield (
            download,
            [
                replace(row, usable=spare + learner.files)
                for learner in download.learners
                for row in _rows(learner, lessons, assignments)
            ],
        )


def _identify(file: File, syllabus: Syllabus) -> Lesson | None:
    lesson = None
    if not file.problem:
        try:
            contents = read_contents(file.read(), file.kind == "python")
            lesson = syllabus.recognise(contents)
        except GomokuError as error:
            file.problem = str(error)
            file.teacher_can_fix = isinstance(error, CourseNeeded)
    lesson = lesson or syllabus.named_in(file.place.name)
    lesson = lesson or syllabus.named_in(str(file.place))
    if not lesson and not file.problem and file.kind == "notebook":
        file.problem = _("This notebook is not one of the lessons.")
    return lesson


def _assignments(
    learners: list[Learner], lessons: dict[File, Lesson | None]
) -> dict[object, Lesson | None]:
    """The assignments with notebooks, each with the lesson that nearly all sent."""
    by_name = {lesson.name: lesson for lesson in lessons.values() if lesson}
    senders: dict[object, dict[str, set[Learner]]] = defaultdict(dict)
    for learner in learners:
        for file in filter(lessons.__contains__, learner.files):
            senders[file.assignment].setdefault(file.lesson, set()).add(learner)
    found = {}
    for assignment, by_lesson in senders.items():
        enough = NEARLY_ALL * len(set().union(*by_lesson.values()))
        names = [name for name, who in by_lesson.items() if len(who) > enough]
        found[assignment] = by_name.get(names[0]) if len(names) == 1 else None
    return found


def _rows(
    learner: Learner,
    lessons: dict[File, Lesson | None],
    assignments: dict[object, Lesson | None],
) -> list[HandIn]:
    """One for each notebook, and one for each assignment with only other files."""
    if not learner.files:
        nothing, problem = File(PurePosixPath()), _("Nothing was handed in.")
        return [HandIn(nothing, learner.name, None, problem, learner.doubts)]
    rows = [
        HandIn(file, learner.name, lessons[file], file.problem, learner.doubts)
        for file in learner.files
        if file in lessons and not file.routine
    ]
    for file in sorted(learner.files, key=_relevance):
        has_row = any(row.file.assignment == file.assignment for row in rows)
        if not rows or (file.assignment in assignments and not has_row):
            lesson, problem = assignments.get(file.assignment), _no_notebook(file)
            rows.append(HandIn(file, learner.name, lesson, problem, learner.doubts))
    return rows


def _relevance(file: File) -> tuple[bool, bool, bool]:
    return _is_clutter(file), file.routine, not file.is_archive


def _is_clutter(file: File) -> bool:
    return file.routine and file.kind == "other"


def _no_notebook(file: File) -> str:
    if file.is_archive:  # There may well be one in it.
        return file.problem
    if _is_clutter(file) or file.problem == _("It is not a notebook."):
        return _("No notebook was handed in.")
    return _("No notebook was handed in.") + " " + file.problem
