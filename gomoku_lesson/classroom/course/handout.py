"""Copy the course into a working folder, leaving alone what is already there."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from gomoku_lesson.editions.course import OUR_COURSE, Course
from gomoku_lesson.editions.files import cells_of, lesson_files, stamp_of
from gomoku_lesson.editions.versions import listed, newest_copy, outdated, own_copies
from gomoku_lesson.language import _, ngettext
from gomoku_lesson.learner_folder import last_lesson, mark_folder
from gomoku_lesson.saving import write_new


@dataclass
class Handout:
    """What `hand_out` did. File names are relative to `folder`."""

    folder: Path
    course: Course
    copied: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    of_another_edition: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)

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
        return "\n".join(lines)

    def warnings(self) -> list[str]:
        """What the person should know about the lessons that were there already."""
        lines = []
        if self.of_another_edition:
            text = _(
                "These are not the edition you asked for, in language or in having "
                "the answers. Use another folder to get that edition: {files}"
            )
            lines.append(text.format(files=", ".join(self.of_another_edition)))
        if self.damaged:
            text = _(
                "These are cut off or damaged, and will not open. To get fresh copies, "
                "rename them and run this command again: {files}"
            )
            lines.append(text.format(files=", ".join(self.damaged)))
        if older := outdated(self.folder, self.course):
            text = _(
                "There is a newer version of: {lessons}. To get it beside yours, which "
                "stays as it is, run this command again with --newer."
            )
            lines.append(text.format(lessons=listed(older)))
        return lines


def hand_out(
    folder: Path,
    language: str = "en",
    solutions: bool = False,
    course: Course = OUR_COURSE,
) -> Handout:
    """Copy the notebooks, and the games that they open, into `folder`."""
    if folder.exists() and not folder.is_dir():
        raise ClassroomError(_("{path} is a file, not a folder.").format(path=folder))
    course.keep_out_of(folder, may_hold_it=solutions)
    edition = teacher_edition if solutions else learner_edition
    lessons = course.by_place(language)
    contents = {Path(name): edition(path).encode() for name, path in lessons.items()}
    contents |= {name: path.read_bytes() for name, path in course.data_files().items()}

    handout = Handout(Path(os.path.realpath(folder)), course)
    for name, content in contents.items():
        if _create(folder / name, content):
            handout.copied.append(name.as_posix())
        elif name.suffix == ".ipynb" and cells_of(folder / name) is None:
            handout.damaged.append(name.as_posix())
        else:
            handout.kept.append(name.as_posix())
    wanted = (language, "teacher" if solutions else "learner")
    for lesson in lessons:
        stamp = stamp_of(folder / lesson)
        if stamp and (stamp.get("language"), stamp.get("edition")) != wanted:
            handout.of_another_edition.append(lesson)
    first = folder / next(iter(lessons))
    mark_folder(folder, stamp_of(first).get("edition") == "teacher")
    return handout


def lesson_to_open(folder: Path) -> str:
    """The file name of the lesson where work stopped, or else of the first."""
    names = {lesson.name for lesson in lesson_files()}
    names |= {f"{stamp_of(copy).get('lesson')}.ipynb" for copy in own_copies(folder)}
    copies = [newest_copy(folder, name) for name in sorted(names)]
    number = last_lesson(folder)
    for copy in copies if number is not None else ():
        if copy.name.startswith(f"{number:02}_") and copy.exists():
            return copy.name
    # Nothing has been checked here yet, or only by the first release.
    begun = [copy for copy in copies if _has_been_run(copy)]
    return max(begun, key=lambda copy: copy.stat().st_mtime, default=copies[0]).name


def _create(path: Path, content: bytes) -> bool:
    """Write a new file, whole or not at all. False if the name is taken."""
    if not os.path.lexists(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):  # Another start was quicker.
            write_new(path, content)
            return True
    return False


def _has_been_run(lesson: Path) -> bool:
    comes_unrun = stamp_of(lesson).get("edition") == "learner"
    return comes_unrun and any(c.get("execution_count") for c in cells_of(lesson) or [])
