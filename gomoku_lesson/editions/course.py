"""The lessons that a class is given: ours, and any that their teacher has written."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gomoku_lesson.editions.files import (
    LessonFile,
    data_files,
    extra_files,
    lesson_files,
)
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _


@dataclass(frozen=True)
class OwnLesson:
    """A teacher's notebook, built as ours are."""

    name: str
    content: bytes

    @property
    def stem(self) -> str:
        return Path(self.name).stem

    def read_bytes(self) -> bytes:
        return self.content


@dataclass(frozen=True, eq=False)
class Course:
    """With nothing given, it is our course as it comes."""

    folder: Path | None = None  # The teacher's.
    notebooks: dict[str, Any] = field(default_factory=dict)  # By file name.
    tables: dict[str, Any] = field(default_factory=dict)  # With their hidden cases.
    own_data: dict[Path, Path] = field(default_factory=dict)

    def lessons(self, language: str) -> list[LessonFile]:
        """In teaching order. One of the teacher's replaces ours of the same name."""
        every = [*lesson_files(language), *self.own_lessons(language)]
        by_name: dict[str, LessonFile] = {each.name: each for each in every}
        return [by_name[name] for name in sorted(by_name)]

    def by_place(self, language: str) -> dict[str, LessonFile]:
        """The lessons and then the extras, by their place in a learner's folder."""
        lessons = {each.name: each for each in self.lessons(language)}
        return {**lessons, **extra_files(language)}

    def own_lessons(self, language: str) -> list[LessonFile]:
        found: list[LessonFile] = []
        for name, notebook in self.notebooks.items():
            stamp = {**notebook["metadata"]["gomoku_lesson"], "language": language}
            metadata = {**notebook["metadata"], "gomoku_lesson": stamp}
            text = json.dumps({**notebook, "metadata": metadata})
            found.append(OwnLesson(name, text.encode()))
        return found

    def keep_out_of(self, destination: Path, may_hold_it: bool = False) -> None:
        """Refuse to write into the teacher's folder, or into one that holds it."""
        if self.folder and destination.exists():
            places = [self.folder, *(() if may_hold_it else self.folder.parents)]
            # Not by name, since a disk may ignore its case.
            if any(map(destination.samefile, places)):
                message = _("Your answers are in {path}. Hand out into another folder.")
                raise GomokuError(message.format(path=self.folder))

    def data_files(self) -> dict[Path, Path]:
        """What lessons open: from the path that a lesson uses to the real one."""
        return data_files() | self.own_data


OUR_COURSE = Course()
