"""Find the notebooks in a folder of hand-ins, and work out whose each one is."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gomoku_lesson.classroom.errors import ClassroomError
from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.syllabus import Lesson, Syllabus
from gomoku_lesson.language import _
from gomoku_lesson.text import decode

MAX_MEGABYTES = 50
CHECKPOINTS = ".ipynb_checkpoints"
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
# Browsers add .txt or .json.
NOTEBOOK_NAME = re.compile(r"\.ipynb(\.\w+)?$", re.IGNORECASE)
COPY_SUFFIX = re.compile(
    r"([ _-]*([(（]\d+[)）]|\bcopy ?\d*|副本|\bcheckpoint))+$", re.IGNORECASE
)
COURSE_FOLDER = re.compile(r"gomoku-lessons.*|notebooks|zh|\.ipynb_checkpoints")
MOODLE_SUFFIX = re.compile(r"_assignsubmission_file_?$")
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    NotImplementedError,
)
# More authors than this in one folder's copies of a lesson: it is a class's folder.
MOST_VERSIONS = 2


@dataclass
class HandIn:
    """One file. It is read when needed, so a large class takes no more memory."""

    path: Path
    place: PurePosixPath  # As the teacher sees it, from the folder being marked.
    member: str | None = None  # Its name in the zip file at `path`, if it is in one.
    learner: str = ""
    lesson: Lesson | None = None
    problem: str = ""  # Why it cannot be marked.

    def read(self) -> bytes:
        """The file's bytes."""
        limit = MAX_MEGABYTES * 2**20
        try:
            if self.member is None:
                with self.path.open("rb") as file:
                    data = file.read(limit + 1)
            else:
                with (
                    zipfile.ZipFile(self.path) as archive,
                    archive.open(self.member) as packed,
                ):
                    data = packed.read(limit + 1)
        except (OSError, *ZIP_ERRORS) as error:
            raise ClassroomError(_unreadable(error)) from error
        if len(data) > limit:
            message = _("The file is larger than {megabytes} MB.")
            raise ClassroomError(message.format(megabytes=MAX_MEGABYTES))
        return data


@dataclass
class Pile:
    """The hand-ins, and the loose files beside them that are not notebooks."""

    hand_ins: list[HandIn] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


def collect(folder: Path, syllabus: Syllabus) -> Pile:
    """Every notebook under `folder`, with its learner and lesson, and who has none."""
    if not folder.is_dir():
        raise ClassroomError(_("There is no folder {path}.").format(path=folder))
    files = list(_files(folder))
    notebooks = [file for file in files if file.problem or _is_notebook(file)]
    if not notebooks:
        raise ClassroomError(_("There are no notebooks in {path}.").format(path=folder))
    notebooks = _without_checkpoints(notebooks)
    for notebook in notebooks:
        _identify(notebook, syllabus)
    _name_learners(notebooks, syllabus, readable(folder.resolve().name))

    pile = Pile(notebooks)
    seen = {_top(file) for file in notebooks}
    for entry in sorted(folder.iterdir()):
        name = readable(entry.name)
        if name in seen or name == CHECKPOINTS or _is_clutter(name):
            continue
        if not entry.is_dir() and entry.suffix.lower() != ".zip":
            pile.ignored.append(name)
        elif name != "games" and not syllabus.named_in(name):
            learner, problem = _tidy(name), _("No notebook was handed in.")
            pile.hand_ins.append(
                HandIn(entry, PurePosixPath(name), None, learner, None, problem)
            )
    return pile


def readable(name: str) -> str:
    """A file name as people read it. Unzipping can leave Chinese names in GBK bytes."""
    if any("\udc80" <= character <= "\udcff" for character in name):
        name = _decode_name(os.fsencode(name))
    return unicodedata.normalize("NFC", name)


def _decode_name(name: bytes) -> str:
    return decode(name) or ascii(name)[2:-1]


def _files(folder: Path) -> Iterator[HandIn]:
    """Every file, in zip files too. Links within a learner's folder are not trusted."""
    waiting = sorted(folder.iterdir(), reverse=True)
    while waiting:
        path = waiting.pop()
        if _is_clutter(path.name):
            continue
        file = HandIn(
            path, PurePosixPath(*map(readable, path.relative_to(folder).parts))
        )
        try:
            if path.is_symlink() and path.parent != folder:
                if NOTEBOOK_NAME.search(path.name):
                    file.problem = _("This is a link to a file, not the file itself.")
                    yield file
            elif path.is_dir():
                waiting += sorted(path.iterdir(), reverse=True)
            elif path.is_file():
                yield from _unzipped(file) if path.suffix.lower() == ".zip" else [file]
        except (OSError, *ZIP_ERRORS) as error:
            file.problem = _unreadable(error)
            yield file


def _unzipped(file: HandIn) -> Iterator[HandIn]:
    with zipfile.ZipFile(file.path) as archive:
        for member in archive.infolist():
            name = member.filename
            if not member.flag_bits & 0x800:  # Not marked as UTF-8, so read as cp437.
                name = _decode_name(name.encode("cp437"))
            parts = [readable(part) for part in re.split(r"[/\\]", name) if part]
            if NOTEBOOK_NAME.search(name) and not any(map(_is_clutter, parts)):
                yield HandIn(file.path, file.place.joinpath(*parts), member.filename)


def _is_clutter(name: str) -> bool:
    return name in CLUTTER or (name.startswith(".") and name != CHECKPOINTS)


def _is_notebook(file: HandIn) -> bool:
    if NOTEBOOK_NAME.search(file.place.name):
        return True
    try:
        with file.path.open("rb") as opened:
            return (
                re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"cells"', opened.read(64))
                is not None
            )
    except OSError:
        return False


def _without_checkpoints(notebooks: list[HandIn]) -> list[HandIn]:
    """Drop Jupyter's own backups, unless one is all that a learner handed in."""

    def is_backup(file: HandIn) -> bool:
        return CHECKPOINTS in file.place.parts or file.place.stem.endswith(
            "-checkpoint"
        )

    have_originals = {_top(file) for file in notebooks if not is_backup(file)} | {
        CHECKPOINTS
    }
    return [
        file
        for file in notebooks
        if not is_backup(file)
        or _top(file).replace("-checkpoint.", ".") not in have_originals
    ]


def _identify(file: HandIn, syllabus: Syllabus) -> None:
    if not file.problem:
        try:
            file.lesson = syllabus.recognise(read_contents(file.read()))
        except ClassroomError as error:
            file.problem = str(error)
    file.lesson = file.lesson or syllabus.named_in(str(file.place))
    if not file.lesson and not file.problem:
        file.problem = _("This notebook is not one of the lessons.")


def _name_learners(notebooks: list[HandIn], syllabus: Syllabus, fallback: str) -> None:
    """Name each learner after their folder or, if that is shared, after their file."""
    by_folder = defaultdict(list)
    for file in notebooks:
        tidied = (_tidy(part, syllabus.lessons) for part in file.place.parent.parts)
        names = [part for part in tidied if part and not COURSE_FOLDER.fullmatch(part)]
        by_folder[tuple(dict.fromkeys(names))].append(file)  # ann.zip/ann/ is just ann.
    branches = Counter(
        parts[:depth] for parts in by_folder for depth in range(1, len(parts) + 1)
    )

    for parts, files in by_folder.items():
        # ann/homework/ is just ann, but 7A/ann/ must be told from 7A/bo/.
        depth = next(
            (n for n in range(1, len(parts)) if branches[parts[:n]] == 1), len(parts)
        )
        authors = [_tidy(file.place.name, syllabus.lessons) for file in files]
        versions = {
            (file.lesson, name)
            for file, name in zip(files, authors, strict=True)
            if name
        }
        per_lesson = Counter(lesson for lesson, name in versions if lesson)
        shared = not parts or max(per_lesson.values(), default=0) > MOST_VERSIONS
        for file, author in zip(files, authors, strict=True):
            names = [*parts, author] if shared else list(parts[:depth])
            file.learner = "/".join(filter(None, names)) or fallback


def _tidy(name: str, lesson_names: Iterable[str] = ()) -> str:
    """A file or folder name without its ending, the lesson and words like "copy"."""
    name = re.sub(
        r"\.(zip|json|txt)$", "", NOTEBOOK_NAME.sub("", name), flags=re.IGNORECASE
    )
    name = COPY_SUFFIX.sub("", MOODLE_SUFFIX.sub("", name))
    for lesson in lesson_names:
        name = re.sub(rf"[ _-]*{lesson}[ _-]*", " ", name, flags=re.IGNORECASE)
    return name.strip()


def _top(file: HandIn) -> str:
    return file.place.parts[0]


def _unreadable(error: Exception) -> str:
    reason = getattr(error, "strerror", None) or error
    return _("The file cannot be opened ({reason}).").format(reason=reason)
