"""Find the notebooks in a folder of hand-ins, and work out whose each one is."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake import Download, open_download
from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.syllabus import Lesson, Syllabus
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import KEPT_GAMES
from gomoku_lesson.system_errors import system_reason
from gomoku_lesson.text import decode

MAX_MEGABYTES = 50
MOST_HELPER_FILES = 20
CHECKPOINTS = ".ipynb_checkpoints"
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
GAME_FOLDERS = {"games", KEPT_GAMES}
# Browsers add .txt or .json.
NOTEBOOK_NAME = re.compile(r"\.ipynb(\.\w+)?$", re.IGNORECASE)
NOTEBOOK_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"cells"')
COPY_SUFFIX = re.compile(
    r"([ _-]*([(（]\d+[)）]|\bcopy ?\d*|副本|\bcheckpoint))+$", re.IGNORECASE
)
BACKUP = re.compile(r"\.ipynb_checkpoints/|-checkpoint(\.\w+)?$")
COURSE_FOLDER = re.compile(r"gomoku-lessons.*|notebooks|zh|\.ipynb_checkpoints")
MOODLE_SUFFIX = re.compile(r"_assignsubmission_file_?$")
READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, BadZipFile, zlib.error)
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
    doubts: list[str] = field(default_factory=list)  # Whether it is theirs.

    def read(self) -> bytes:
        """The file's bytes."""
        limit = MAX_MEGABYTES * 2**20
        try:
            file = zipfile.Path(self.path, self.member) if self.member else self.path
            with file.open("rb") as opened:
                data = opened.read(limit + 1)
        except READ_ERRORS as error:
            raise ClassroomError(_unreadable(error)) from error
        if len(data) > limit:
            message = _("The file is larger than {megabytes} MB.")
            raise ClassroomError(message.format(megabytes=MAX_MEGABYTES))
        return data

    def helper_files(self) -> list[Path]:
        """Python files beside it in the learner's folder, which it may import."""
        if self.member or len(self.place.parts) == 1:
            return []
        files = sorted(self.path.parent.glob("*.py"))
        real = [path for path in files if path.is_file() and not path.is_symlink()]
        return real[:MOST_HELPER_FILES]


@contextmanager
def open_hand_ins(
    path: Path, syllabus: Syllabus, roster: Path | None = None
) -> Iterator[tuple[Download, list[HandIn]]]:
    """A download, and what there is to mark in it."""
    with open_download(path, roster) as download:
        yield download, collect(path, syllabus)[0]


def collect(folder: Path, syllabus: Syllabus) -> tuple[list[HandIn], list[str]]:
    """The hand-ins, with learner and lesson, and the names of loose other files."""
    if not folder.is_dir():
        raise ClassroomError(_("There is no folder {path}.").format(path=folder))
    files = list(_files(folder))
    notebooks = [file for file in files if file.problem or _is_notebook(file)]
    if not notebooks:
        raise ClassroomError(_("There are no notebooks in {path}.").format(path=folder))
    notebooks = _without_checkpoints(notebooks)
    for notebook in notebooks:
        _identify(notebook, syllabus)
    _name_learners(notebooks, syllabus, _readable(folder.resolve().name))

    other_files = []
    seen = {_top(file) for file in notebooks}
    for entry in sorted(folder.iterdir()):
        name = _readable(entry.name)
        if name in seen or name == CHECKPOINTS or _is_clutter(name):
            continue
        if not entry.is_dir() and entry.suffix.lower() != ".zip":
            other_files.append(name)
        elif name not in GAME_FOLDERS and not syllabus.named_in(name):
            problem = _("No notebook was handed in.")
            place = PurePosixPath(name)
            notebooks.append(HandIn(entry, place, learner=_tidy(name), problem=problem))
    return notebooks, other_files


def _readable(name: str | bytes) -> str:
    """A file name as people read it. Unzipping can leave Chinese names in GBK bytes."""
    if isinstance(name, bytes) or re.search("[\udc80-\udcff]", name):
        name = decode(os.fsencode(name)) or ascii(os.fsencode(name))[2:-1]
    return unicodedata.normalize("NFC", name)


def _files(folder: Path) -> Iterator[HandIn]:
    """Every file, in zip files too. Links within a learner's folder are not trusted."""
    waiting = sorted(folder.iterdir(), reverse=True)
    while waiting:
        path = waiting.pop()
        if _is_clutter(path.name):
            continue
        parts = map(_readable, path.relative_to(folder).parts)
        file = HandIn(path, PurePosixPath(*parts))
        try:
            if path.is_symlink() and path.parent != folder:
                if NOTEBOOK_NAME.search(path.name):
                    file.problem = _("This is a link to a file, not the file itself.")
                    yield file
            elif path.is_dir():
                waiting += sorted(path.iterdir(), reverse=True)
            elif path.is_file():
                yield from _unzipped(file) if path.suffix.lower() == ".zip" else [file]
        except READ_ERRORS as error:
            file.problem = _unreadable(error)
            yield file


def _unzipped(file: HandIn) -> Iterator[HandIn]:
    with zipfile.ZipFile(file.path) as archive:
        for member in archive.infolist():
            in_utf_8 = member.flag_bits & 0x800  # If not, zipfile assumed cp437.
            stored = member.orig_filename  # `filename` may come from another field.
            name = _readable(stored if in_utf_8 else stored.encode("cp437"))
            parts = re.findall(r"[^/\\]+", name)
            if NOTEBOOK_NAME.search(name) and not any(map(_is_clutter, parts)):
                yield HandIn(file.path, file.place.joinpath(*parts), member.filename)


def _is_clutter(name: str) -> bool:
    return name in CLUTTER or (name.startswith(".") and name != CHECKPOINTS)


def _is_notebook(file: HandIn) -> bool:
    if NOTEBOOK_NAME.search(file.place.name):
        return True
    with suppress(OSError), file.path.open("rb") as opened:
        return NOTEBOOK_START.match(opened.read(64)) is not None
    return False


def _without_checkpoints(notebooks: list[HandIn]) -> list[HandIn]:
    """Drop Jupyter's own backups, unless one is all that a learner handed in."""
    backups = [file for file in notebooks if BACKUP.search(str(file.place))]
    kept = [file for file in notebooks if not BACKUP.search(str(file.place))]
    have = {CHECKPOINTS, *map(_top, kept)}
    return kept + [
        file for file in backups if _top(file).replace("-checkpoint.", ".") not in have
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
        tidied = (_tidy(part, syllabus.names) for part in file.place.parent.parts)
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
        authors = [_tidy(file.place.name, syllabus.names) for file in files]
        versions = set(zip((file.lesson for file in files), authors, strict=True))
        per_lesson = Counter(lesson for lesson, name in versions if lesson and name)
        shared = not parts or max(per_lesson.values(), default=0) > MOST_VERSIONS
        for file, author in zip(files, authors, strict=True):
            names = [*parts, author] if shared else list(parts[:depth])
            file.learner = "/".join(filter(None, names)) or fallback


def _tidy(name: str, lesson_names: Iterable[str] = ()) -> str:
    """A file or folder name without its ending, the lesson and words like "copy"."""
    name = re.sub(r"(?i)\.(zip|json|txt)$", "", NOTEBOOK_NAME.sub("", name))
    name = COPY_SUFFIX.sub("", MOODLE_SUFFIX.sub("", name))
    for lesson in lesson_names:
        name = re.sub(
            rf"[ _-]*{lesson}(-new(-\d+)?)?[ _-]*", " ", name, flags=re.IGNORECASE
        )
    return name.strip()


def _top(file: HandIn) -> str:
    return file.place.parts[0]


def _unreadable(error: Exception) -> str:
    reason = system_reason(error) if isinstance(error, OSError) else error
    return _("The file cannot be opened ({reason}).").format(reason=reason)
