"""Write a file whole or not at all. A failure changes nothing."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.system_errors import explained


def write_new(path: Path, data: bytes) -> None:
    """Make a file. If the name is taken, raise FileExistsError."""
    with _temporary_file(path, data) as draft:
        _link_new(draft, path)


def write_numbered(path: Path, data: bytes) -> Path:
    """Make game.sgf or, if that is taken, game-2.sgf and so on. Return which."""
    with _temporary_file(path, data) as draft:
        while True:
            with suppress(FileExistsError):  # someone else was quicker
                _link_new(draft, free := free_path(path))
                return free


def write_over(path: Path, data: bytes) -> None:
    """Make or replace a file. A reader sees the old one or the new, never a part."""
    path = path.resolve()  # a link goes on pointing at the file
    with _temporary_file(path, data, replacing=True) as draft:
        # Windows refuses while anything, such as a virus scanner, has the file open.
        for seconds in (0.01, 0.03, 0.1, 0.2):
            with suppress(PermissionError):
                draft.replace(path)
                return
            time.sleep(seconds)
        draft.replace(path)


def save_as(
    path: str | os.PathLike[str],
    data: bytes,
    overwrite: bool,
    kind: type[GomokuError] = GomokuError,
) -> None:
    """Write where a person has asked, or else raise an error that says why not."""
    with explained(_("Cannot save {name}: {reason}."), path, kind):
        try:
            (write_over if overwrite else write_new)(typed_path(path), data)
        except FileExistsError:
            message = _(
                "{name} already exists. Choose another name, or use overwrite=True."
            )
            raise kind(message.format(name=path)) from None


def make_writable_folder(folder: Path) -> None:
    """Make the folder if need be. Raise a GomokuError unless files can be put in it."""
    with explained(_("Nothing can be saved in {name} ({reason})."), folder):
        folder.mkdir(parents=True, exist_ok=True)
        with _temporary_file(folder / "trial", b""):
            pass


def typed_path(path: str | os.PathLike[str]) -> Path:
    """A path as someone typed it, in which ~ is their home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on "~odd")


def free_path(wanted: Path) -> Path:
    """game.sgf if nothing has that name, or else game-2.sgf, game-3.sgf and so on."""
    others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    if not os.path.lexists(wanted):
        return wanted
    return next(path for path in others if not os.path.lexists(path))


@contextmanager
def _temporary_file(path: Path, data: bytes, replacing: bool = False) -> Iterator[Path]:
    """A hidden file beside the path, which can then take its name in one step."""
    # Not from tempfile: nobody but their owner may read its files, and on Windows it
    # answers "Access is denied" by trying other names, up to two thousand million.
    draft = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as file:
            if replacing:
                _copy_permissions(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    except OSError as error:
        error.filename, error.filename2 = str(path), None  # nobody knows of the draft
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(path: Path, draft: Path) -> None:
    """On Windows a file has its folder's, and a read-only draft could not be moved."""
    if sys.platform != "win32":
        with suppress(OSError):  # there is no old file, or the disk has no permissions
            shutil.copymode(path, draft)
            os.chown(draft, -1, path.stat().st_gid)


def _link_new(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, this fails if the name is taken
    except FileExistsError:
        raise
    except (OSError, AttributeError):  # memory sticks and browsers have no links
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        draft.replace(path)
