"""Pyodide's own distribution, which has the only matplotlib that runs in a browser."""

import json
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.language import _
from gomoku_lesson.running.sandbox import runtime

LOCK = "pyodide-lock.json"
MAKERS = f"https://cdn.jsdelivr.net/pyodide/v{runtime.PYODIDE}/full/"


class Distribution:
    """An unpacked copy in this folder, or else the one that its makers serve."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        if not folder:
            runtime.install()
        try:
            lock = (folder or runtime.runtime_folder()) / LOCK
            self._lock = json.loads(lock.read_bytes())
            known = self._lock["packages"]
            self._pictures = with_dependencies(known.keys() & {"matplotlib"}, known)
            is_right = self._lock["info"]["python"].startswith(runtime.PYTHON)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            is_right = False
        if not is_right:
            message = _("{folder} is not an unpacked copy of Pyodide {version}.")
            raise ClassroomError(message.format(folder=folder, version=runtime.PYODIDE))
        self._pictures.pop("numpy", None)  # It is in the archive.
        for name in (package["file_name"] for package in self._pictures.values()):
            if folder and not (folder / name).is_file():
                message = _("{folder} lacks {file}. Use Pyodide's full distribution.")
                raise ClassroomError(message.format(folder=folder, file=name))

    @property
    def can_draw(self) -> bool:
        return bool(self._pictures)

    @property
    def elsewhere(self) -> dict[str, str]:
        """The address and checksum of each wheel that is not part of the site."""
        wheels = () if self._folder else self._pictures.values()
        return {MAKERS + wheel["file_name"]: wheel["sha256"] for wheel in wheels}

    def add_to(self, folder: Path, in_archive: Collection[str]) -> dict[str, Any]:
        """Write the lock file, and any wheels. Gives what the worker needs to know."""
        wheels: dict[str, dict[str, str]] = {}
        for package in self._pictures.values():
            name = package["file_name"]
            if self._folder:
                shutil.copyfile(self._folder / name, folder / Path(name).name)
            wheel = {"file": Path(name).name, "sha256": package["sha256"]}
            wheels |= dict.fromkeys(package["imports"], wheel)
        # Pyodide fetches any other library that a cell names, such as pandas.
        have = {"numpy", *in_archive, *self._pictures}
        others = {}
        for name, package in self._lock["packages"].items():
            if name not in have and not self._folder:
                needed = set(map(canonicalize_name, package["depends"])) - have
                others[name] = {**package, "depends": sorted(needed)}
        lock = json.dumps(self._lock | {"packages": others})
        (folder / LOCK).write_text(lock, encoding="utf-8")
        return {"distribution": "./" if self._folder else MAKERS, "wheels": wheels}


def with_dependencies(names: Iterable[str], known: dict[str, Any]) -> dict[str, Any]:
    """The lock file's entries for these packages, and for all that they need."""
    found: dict[str, Any] = {}
    for name in map(canonicalize_name, names):
        found |= {str(name): known[name]}
        found |= with_dependencies(known[name]["depends"], known)
    return found
