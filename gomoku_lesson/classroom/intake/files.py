"""One file of a download."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake.names import COPY
from gomoku_lesson.language import _
from gomoku_lesson.system_errors import system_reason

CHECKPOINTS = ".ipynb_checkpoints"
# Browsers add .txt or .json.
NOTEBOOK_NAME = re.compile(r"\.ipynb(\.(txt|json))?$", re.IGNORECASE)
PYTHON_NAME = re.compile(r"\.py(\.txt)?$", re.IGNORECASE)
ARCHIVE_NAME = re.compile(r"\.(zip|rar|7z|tar|t?gz|xz|bz2)$", re.IGNORECASE)


@dataclass(eq=False)
class File:
    """One file. It is read when needed, so a large class takes no more memory."""

    place: PurePosixPath  # As the teacher sees it, with each zip file as a folder.
    path: Path | None = None  # What nobody will read is not unpacked.
    kind: Literal["notebook", "python", "other"] = "other"
    problem: str = ""  # Why it is left out.
    routine: bool = False  # Leaving it out is no news.
    teacher_can_fix: bool = False  # Then `problem` is not for the learner to read.
    is_folder: bool = False  # An empty one.
    lesson: str = ""
    signature: str = ""  # In a manifest, the name that the learner gave.
    assignment: PurePosixPath | None = None  # The folder that the class handed in to.
    own_name: str = ""  # What is left of its name without its owner's.

    @property
    def name(self) -> str:
        """What the learner called it, before any system or browser renamed it."""
        name = COPY.sub("", self.own_name or self.place.name)
        return PYTHON_NAME.sub(".py", name)

    @property
    def is_work(self) -> bool:
        """Whether it is a notebook or a player."""
        return self.kind == "notebook" or bool(self.lesson)

    @property
    def is_archive(self) -> bool:
        """Whether it is a bundle of files that could not be opened."""
        return bool(ARCHIVE_NAME.search(self.place.name))

    @property
    def in_checkpoints(self) -> bool:
        return self.place.parent.name == CHECKPOINTS

    @property
    def is_backup(self) -> bool:
        return self.in_checkpoints or self.place.stem.endswith("-checkpoint")

    def read(self) -> bytes:
        """The file's bytes."""
        if self.path is None:
            raise ClassroomError(self.problem)
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise ClassroomError(unreadable(error)) from error


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def too_large(megabytes: int) -> str:
    return _("The file is larger than {megabytes} MB.").format(megabytes=megabytes)


def unreadable(error: Exception) -> str:
    if isinstance(error, ClassroomError):
        return str(error)
    if isinstance(error, OSError):
        reason = system_reason(error)
    elif isinstance(error, NotImplementedError):
        reason = _("it is packed in an unusual way")
    else:
        reason = _("it is damaged, or not a zip file")
    return _("The file cannot be opened ({reason}).").format(reason=reason)
