"""List every file in a download, and unpack those that are needed, within limits."""

import io
import math
import re
import shutil
import stat
import zipfile
from itertools import count
from pathlib import Path, PurePosixPath
from typing import cast

from tqdm import tqdm

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake.files import (
    CHECKPOINTS,
    NOTEBOOK_NAME,
    PYTHON_NAME,
    File,
    is_zip,
    too_large,
    unreadable,
)
from gomoku_lesson.classroom.intake.names import ENDING
from gomoku_lesson.classroom.intake.zips import member_names, open_zip, readable
from gomoku_lesson.language import _
from gomoku_lesson.source.notebooks import without_printed_lines

MAX_MEGABYTES = 50  # Of a Python or data file.
MAX_NOTEBOOK_MEGABYTES = 500  # With its saved outputs.
MAX_UNPACKED_MEGABYTES = 4000  # Of everything that is unpacked.
MOST_GROWTH = 200  # Of a zip file, not counting notebooks: outputs can pack far better.
MOST_FILES = 50_000
MOST_ZIPS_DEEP = 5
MOST_FOLDERS_DEEP = 30
READ_SIZE = 4096  # Small, as LZMA can grow 7000 times.
LONGEST_NAME = 255  # As on any disk.

CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv"}
CLUTTER |= {"site-packages", "node_modules"}
NOTEBOOK_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|nbformat)"')
NEVER_READ = re.compile(r"\.(png|jpe?g|gif|bmp|heic|pdf|docx?|mp4|mov|rar|7z)$", re.I)


def list_files(download: Path, scratch: Path) -> list[File]:
    """Every file in a folder or zip file. What is skipped whole is one entry."""
    listing = _Listing(scratch)
    if download.is_dir():
        listing.add_folder(download, PurePosixPath())
    else:
        try:
            listing.add_zip(download, PurePosixPath(), depth=1)
        except Exception as error:
            raise ClassroomError(f"{download}: {unreadable(error)}") from error
    # Outer zip files come first, so that no learner's can use up the class's room.
    zips = iter(listing.zips)  # The list grows, so it has no total.
    for path, place, depth in tqdm(zips, _("Unpacking"), unit="", delay=1):
        try:
            listing.add_zip(path, place, depth)
        except Exception as error:  # Each way of packing has errors of its own.
            listing.files.append(File(place, problem=unreadable(error)))
    return sorted(listing.files, key=_oldest_first)


def _oldest_first(file: File) -> list[str]:
    """By name, but with attempt 10 after 9, and "a (1).py" after "a.py"."""
    parts = (ENDING.sub("", part) for part in file.place.parts)
    return [re.sub(r"\d+", lambda number: number[0].zfill(20), part) for part in parts]


class _Listing:
    def __init__(self, scratch: Path) -> None:
        # Numbers, as a name from a zip file might be a path, a device or too long.
        self.new_paths = (scratch / str(number) for number in count())
        self.files: list[File] = []
        self.zips: list[tuple[Path, PurePosixPath, int]] = []
        self.room = MAX_UNPACKED_MEGABYTES * 2**20
        self.allowance = 0  # For the zip file that is being unpacked.

    def add_folder(self, folder: Path, place: PurePosixPath) -> None:
        paths = sorted(folder.iterdir())
        if len(self.files) + len(paths) > MOST_FILES:
            raise _too_many()
        if not paths and place.parts:
            self.files.append(_empty(place))
        for path in paths:
            here = place / readable(path.name)
            try:
                if skipped := _skipped(here):
                    self.files.append(skipped)
                elif path.is_symlink() and place.parts:  # The teacher's own are fine.
                    self.files.append(_link(here))
                elif path.is_dir():
                    self.add_folder(path, here)
                elif not path.is_file():
                    self.files.append(_link(here))
                elif is_zip(here.name):
                    self.zips.append((path, here, 1))
                else:
                    with path.open("rb") as opened:
                        file = _classify(here, opened.read(64), path.stat().st_size)
                    file.path = None if file.problem else path
                    self.files.append(file)
            except (OSError, ClassroomError) as error:
                self.files.append(File(here, problem=unreadable(error)))

    def add_zip(self, path: Path, place: PurePosixPath, depth: int) -> None:
        if depth > MOST_ZIPS_DEEP:
            message = _("Zip files are opened only {count} deep.")
            raise ClassroomError(message.format(count=MOST_ZIPS_DEEP))
        with open_zip(path, next(self.new_paths)) as archive:
            members, entries = _contents(archive, place)
            so_far = len(self.files) + len(self.zips)
            if so_far + len(members) + len(entries) > MOST_FILES:
                raise _too_many()
            self.files += entries
            self.allowance = max(
                MOST_GROWTH * path.stat().st_size, MAX_MEGABYTES * 2**20
            )
            # The smallest first, so that a file that is too large costs no other.
            for here, member in sorted(members, key=lambda each: each[1].file_size):
                try:
                    self._add_member(archive, member, here, depth)
                except Exception as error:
                    self.files.append(File(here, problem=unreadable(error)))

    def _add_member(
        self,
        archive: zipfile.ZipFile,
        member: zipfile.ZipInfo,
        place: PurePosixPath,
        depth: int,
    ) -> None:
        if member.flag_bits & 1:
            raise ClassroomError(_("The file is locked with a password."))
        if member.compress_type == zipfile.ZIP_BZIP2:  # zipfile cannot limit its size.
            raise ClassroomError(_("The file is packed with bzip2. Use a plain zip."))
        size = member.file_size
        with archive.open(member) as packed:
            opened = io.BufferedReader(cast(io.RawIOBase, packed), READ_SIZE)
            file = _classify(place, opened.peek(), size)
            is_notebook = file.kind == "notebook"
            is_read = is_notebook or is_zip(place.name) or size <= MAX_MEGABYTES * 2**20
            if is_read and not file.problem and not NEVER_READ.search(place.name):
                self._reserve(size, is_notebook)
                file.path = next(self.new_paths)
                with file.path.open("xb") as copy:
                    if is_notebook and size > 2**20:
                        copy.writelines(without_printed_lines(opened))
                    else:
                        shutil.copyfileobj(opened, copy, READ_SIZE)
        if file.path and is_zip(place.name):
            self.zips.append((file.path, place, depth + 1))
        else:
            self.files.append(file)

    def _reserve(self, size: int, is_notebook: bool) -> None:
        """Count a file against the limits. It may take half of the room left."""
        if size > self.room / 2 or (size > self.allowance and not is_notebook):
            message = _("Unpacked, it would take {megabytes} MB: that is too much.")
            raise ClassroomError(message.format(megabytes=math.ceil(size / 2**20)))
        self.room -= size
        self.allowance -= 0 if is_notebook else size


def _contents(
    archive: zipfile.ZipFile, place: PurePosixPath
) -> tuple[list[tuple[PurePosixPath, zipfile.ZipInfo]], list[File]]:
    """The members to look at, and entries for all the rest."""
    members, entries, folders = [], {}, {place}
    filled: set[PurePosixPath] = set()
    listed = archive.infolist()
    for name, member in zip(member_names(listed), listed, strict=True):
        parts = [
            p[-LONGEST_NAME:] for p in re.findall(r"[^/\\]+", name) if p.strip(".")
        ]
        here = place.joinpath(*parts or ["_"])
        if skipped := _skipped(here):
            entries[skipped.place] = skipped
            here = skipped.place
        elif name.endswith(("/", "\\")):
            folders.add(here := here if parts else place)
        elif stat.S_ISLNK(member.external_attr >> 16):
            entries[here] = _link(here)
        else:
            members.append((here, member))
        filled.update(here.parents)
    empty = [_empty(folder) for folder in folders - filled if folder.parts]
    return members, [*entries.values(), *empty]


def _classify(place: PurePosixPath, start: bytes, size: int) -> File:
    file = File(place)
    if NOTEBOOK_NAME.search(place.name) or (
        NOTEBOOK_START.match(start) and not NEVER_READ.search(place.name)
    ):
        file.kind = "notebook"
    elif PYTHON_NAME.search(place.name):
        file.kind = "python"
    limit = MAX_NOTEBOOK_MEGABYTES if file.kind == "notebook" else MAX_MEGABYTES
    if file.kind != "other" and size > limit * 2**20:
        file.problem = too_large(limit)
    return file


def _skipped(place: PurePosixPath) -> File | None:
    """An entry for the part of this path that is not looked into, if there is one."""
    for depth, name in enumerate(place.parts, start=1):
        if name in CLUTTER or (name.startswith((".", "~$")) and name != CHECKPOINTS):
            problem = _("It is hidden, or was made by a program.")
            return File(
                PurePosixPath(*place.parts[:depth]), problem=problem, routine=True
            )
        if depth > MOST_FOLDERS_DEEP:
            message = _("Folders are opened only {count} deep.")
            problem = message.format(count=MOST_FOLDERS_DEEP)
            return File(PurePosixPath(*place.parts[:depth]), problem=problem)
    return None


def _empty(place: PurePosixPath) -> File:
    return File(place, problem=_("There is nothing in it."), is_folder=True)


def _link(place: PurePosixPath) -> File:
    return File(place, problem=_("This is a link to a file, not the file itself."))


def _too_many() -> ClassroomError:
    message = _("With it, there would be more than {count} files.")
    return ClassroomError(message.format(count=MOST_FILES))
