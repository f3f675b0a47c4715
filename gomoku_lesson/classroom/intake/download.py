"""Open a download: the one call that marking and the tournament both start with."""

import tempfile
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake.files import File, Scratch, list_files
from gomoku_lesson.classroom.intake.learners import Learner
from gomoku_lesson.classroom.spreadsheets import one_line
from gomoku_lesson.language import _


@dataclass
class Download:
    """A class's files. Their paths last as long as the `with` block."""

    learners: list[Learner]
    files: list[File]
    id_headings: list[str] = field(default_factory=list)  # The keys of `Learner.ids`.
    notes: list[str] = field(default_factory=list)

    @property
    def left_out(self) -> list[File]:
        return [file for file in self.files if file.problem]

    def remarks(self, told: Container[PurePosixPath] = ()) -> list[str]:
        """Paragraphs for the teacher: whom to check, and what was left out and why."""
        left_out = [file for file in self.left_out if file.place not in told]
        return [one_line(f"{file.place}: {file.problem}") for file in left_out]


@contextmanager
def open_download(path: Path, roster: Path | None = None) -> Iterator[Download]:
    """The learners in a folder or zip file, which is only read."""
    if not path.exists():
        raise ClassroomError(_("There is no folder {path}.").format(path=path))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        files = list_files(path, Scratch(Path(folder)))
        learners: dict[str, Learner] = {}
        for file in files:
            if not file.routine:
                name = Path(file.place.parts[0]).stem
                learners.setdefault(name, Learner(name)).files.append(file)
        yield Download(list(learners.values()), files)
