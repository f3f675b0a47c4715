"""Open a download: the one call that marking and the tournament both start with."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tqdm import tqdm

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake.files import File
from gomoku_lesson.classroom.intake.learners import Learner, find_learners
from gomoku_lesson.classroom.intake.listing import list_files
from gomoku_lesson.classroom.intake.matching import Roster
from gomoku_lesson.classroom.intake.names import NameReader
from gomoku_lesson.classroom.intake.roster import read_roster
from gomoku_lesson.classroom.intake.submissions import find_submissions
from gomoku_lesson.classroom.intake.zips import readable
from gomoku_lesson.classroom.spreadsheets import one_line
from gomoku_lesson.editions.files import lesson_files
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import KEPT_GAMES, PLAYER
from gomoku_lesson.program.manifest import MANIFEST, read_manifest
from gomoku_lesson.source.notebooks import read_notebook

GAME_FOLDERS = {"games", KEPT_GAMES}
# What the commands write: the first shows that the others beside it are theirs too.
RESULTS = {
    "gradebook.csv": ("class.html", "teacher.html", "feedback", "moodle-feedback.zip"),
    "standings.csv": ("index.html",),
}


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
        """Paragraphs for the teacher: what was left out and why, and whom to check."""
        lines, routine = [], defaultdict(list)
        for file in self.left_out:
            if file.routine:
                routine[file.problem].append(str(file.place))
            elif file.place not in told:
                lines.append(f"{file.place}: {file.problem}")
        for problem, (first, *more) in routine.items():
            several = _("{file} and {count} more").format(file=first, count=len(more))
            lines.append(f"{several if more else first}: {problem}")
        sections = {
            _("Left out:"): lines,
            _("Handed in nothing:"): [e.name for e in self.learners if not e.files],
            _("Check whose these are:"): [
                f"{each.name}: {' '.join(each.doubts)}"
                for each in self.learners
                if each.doubts
            ],
        }
        return [*map(one_line, self.notes)] + [
            "\n  ".join([title, *map(one_line, lines)])
            for title, lines in sections.items()
            if lines
        ]


@contextmanager
def open_download(
    path: Path,
    roster: Path | None = None,
    lesson_names: Iterable[str] = (),
    lesson_of: Callable[[File], str] | None = None,
) -> Iterator[Download]:
    """The learners in a folder or zip file, which is only read.

    Two notebooks of one lesson are likelier to be two people's, so `lesson_of` helps.
    """
    if not (path.is_dir() or path.is_file()):
        raise ClassroomError(_("There is no folder {path}.").format(path=path))
    entries = read_roster(roster) if roster else []
    class_list = Roster(entries)
    names = NameReader(lesson_names or (each.stem for each in lesson_files()))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        files = list_files(path, Path(folder))
        results = _set_course_files_aside(files)
        for file in tqdm(files, _("Reading"), unit="", delay=1):
            try:
                _read(file, lesson_of or _stamped_lesson)
            except GomokuError as error:
                file.problem = str(error)
        handed_in = [file for file in files if file not in results]
        title = readable(path.resolve().name)
        submissions = find_submissions(handed_in, names, class_list, title)
        learners = find_learners(submissions, names, class_list)
        _explain_left_out(files, learners)
        download = Download(learners, files, list(entries[0].cells) if entries else [])
        if entries:
            note = _("People on the roster: {count}, from {first} to {last}.")
            ends = {"first": entries[0], "last": entries[-1]}
            used = _("Columns used: {names}.").format(names=", ".join(entries[0].cells))
            download.notes += [note.format(count=len(entries), **ends), used]
        yield download


def _read(file: File, lesson_of: Callable[[File], str]) -> None:
    """Note the lesson that a file holds, or the name in a manifest."""
    if file.kind != "other":
        file.lesson = lesson_of(file)
    if file.kind == "python" and not file.lesson and PLAYER.encode() in file.read():
        file.lesson = PLAYER
    if file.place.name == MANIFEST and not file.problem:
        file.signature = read_manifest(file.read()).name
        file.problem, file.routine = _("The course put it there."), True


def _stamped_lesson(file: File) -> str:
    if file.kind != "notebook":
        return ""
    return str(read_notebook(file.read()).stamp.get("lesson", ""))


def _set_course_files_aside(files: list[File]) -> set[File]:
    """Leave out saved games and earlier results. Gives the results."""
    places = {
        file.place.with_name(name)
        for file in files
        if file.place.name in RESULTS
        for name in (file.place.name, *RESULTS[file.place.name])
    }
    others = [file for file in files if file.kind == "other"]
    results = {file for file in others if places & {file.place, *file.place.parents}}
    for file in others:
        if file in results or GAME_FOLDERS.intersection(file.place.parts):
            file.problem, file.routine = _("The course put it there."), True
    return results


def _explain_left_out(files: list[File], learners: list[Learner]) -> None:
    owned = {file for learner in learners for file in learner.files}
    for learner in learners:
        sound = [f for f in learner.files if f.kind == "notebook" and not f.problem]
        saved = [file for file in sound if not file.is_backup]
        for file in learner.files:
            if file.is_backup and any(file.lesson in ("", f.lesson) for f in saved):
                file.problem, file.routine = _("It is Jupyter's backup copy."), True
    for file in files:
        if file.problem:
            continue
        if file.is_backup and file not in owned:
            file.problem, file.routine = _("It is Jupyter's backup copy."), True
        elif file not in owned:
            file.problem = _("Nothing says whose it is.")
        elif file.is_archive:
            file.problem = _("Only zip files are opened. Unpack it, and mark again.")
            file.teacher_can_fix = True
        elif file.kind == "other":
            file.problem = _("It is not a notebook.")
