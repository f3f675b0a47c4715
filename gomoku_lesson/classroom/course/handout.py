"""Copy the course into a working folder, leaving alone what is already there."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from gomoku_lesson.classroom.errors import ClassroomError
from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.files import data_files, lesson_files
from gomoku_lesson.language import _, ngettext


@dataclass
class Handout:
    """What `hand_out` did. File names are relative to `folder`."""

    folder: Path
    first_lesson: str
    copied: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    of_another_edition: list[str] = field(default_factory=list)

    def describe(self) -> str:
        """Say what was copied and what was kept."""
        lines = []
        if self.copied:
            count = len(self.copied)
            text = ngettext(
                "Copied {count} file to {folder}.",
                "Copied {count} files to {folder}.",
                count,
            )
            lines.append(text.format(count=count, folder=self.folder))
        if self.kept:
            text = _("Already in {folder}, and kept unchanged: {files}")
            lines.append(text.format(folder=self.folder, files=", ".join(self.kept)))
        if self.of_another_edition:
            text = _(
                "These are not the edition you asked for, in language or in having "
                "the answers. Use another folder to get that edition: {files}"
            )
            lines.append(text.format(files=", ".join(self.of_another_edition)))
        return "\n".join(lines)


def hand_out(folder: Path, language: str = "en", solutions: bool = False) -> Handout:
    """Copy the lessons, and the games that they open, into `folder`."""
    if folder.exists() and not folder.is_dir():
        raise ClassroomError(_("{path} is a file, not a folder.").format(path=folder))
    edition = teacher_edition if solutions else learner_edition
    lessons = lesson_files(language)
    contents = {Path(path.name): edition(path).encode() for path in lessons}
    contents |= {name: path.read_bytes() for name, path in data_files().items()}

    handout = Handout(folder, first_lesson=lessons[0].name)
    for name, content in contents.items():
        if _create(folder / name, content):
            handout.copied.append(name.as_posix())
            continue
        handout.kept.append(name.as_posix())
        if name.suffix == ".ipynb" and _is_another_edition(folder / name, content):
            handout.of_another_edition.append(name.as_posix())
    return handout


def _create(path: Path, content: bytes) -> bool:
    """Write a new file. False if the name is taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # Next time, half a lesson would pass for the learner's work.
        raise
    return True


def _is_another_edition(path: Path, wanted: bytes) -> bool:
    try:
        found = json.loads(path.read_bytes())["metadata"]["gomoku_lesson"]
    except (OSError, ValueError, LookupError, TypeError):
        return False
    stamp = json.loads(wanted)["metadata"]["gomoku_lesson"]
    return any(found.get(key) != stamp[key] for key in ("language", "edition"))
