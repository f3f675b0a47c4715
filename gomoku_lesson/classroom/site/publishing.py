"""Put a built site into a folder, replacing only what an earlier build left there."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.language import _
from gomoku_lesson.saving import write_over

RECORD = "gomoku-site.json"
FORMAT = 1


def publish(built: Path, folder: Path) -> None:
    """If anyone else's file is in the way, change nothing, and say which."""
    folder = folder.resolve()
    new = digests(built)
    old = {name: it for name, it in _recorded(folder) if _is_at(folder, name, it)}
    for name in sorted(new.keys() - old.keys()):
        if _is_taken(folder / name):
            raise _in_the_way(folder / name)

    _record(folder, [*old.items(), *new.items()])  # in case this is cut short
    for name in new:
        if new[name] != old.get(name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_over(folder / name, (built / name).read_bytes())
    for name in old.keys() - new.keys():
        (folder / name).unlink()
        with suppress(OSError):  # It holds something else.
            os.removedirs((folder / name).parent)
    _record(folder, list(new.items()))


def digests(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _digest(path) for path in files}


def _recorded(folder: Path) -> list[tuple[str, str]]:
    if not os.path.lexists(folder / RECORD):
        return []
    with suppress(ValueError, LookupError, TypeError):
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] == FORMAT:
            return [(str(name), str(digest)) for name, digest in record["files"]]
    raise _in_the_way(folder / RECORD)


def _record(folder: Path, files: list[tuple[str, str]]) -> None:
    record = {"format": FORMAT, "files": sorted(files)}
    write_over(folder / RECORD, json.dumps(record).encode())


def _is_at(folder: Path, name: str, digest: str) -> bool:
    """Is the file as it was built, and really inside the folder?"""
    path = (folder / name).resolve()
    return folder in path.parents and path.is_file() and _digest(path) == digest


def _is_taken(path: Path) -> bool:
    return (
        path.exists() or path.resolve() != path or any(map(Path.is_file, path.parents))
    )


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def _in_the_way(path: Path) -> ClassroomError:
    message = _(
        "The site would replace {path}, which someone has added or changed. Nothing "
        "was changed. Move that away, or choose another folder."
    )
    return ClassroomError(message.format(path=path))
