"""A Pyodide distribution on this computer, for a site that must need no other host."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_LOCK,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from packaging.utils import canonicalize_name

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.site.wheels import FROM_PYODIDE
from gomoku_lesson.language import _

PACKAGES = (*FROM_PYODIDE, "jedi", "micropip")  # The kernel needs the last two.
FOR_PICTURES = ("matplotlib", "pillow")
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


class Distribution:
    """The part of an unpacked Pyodide that the course uses."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            self._lock = json.loads((folder / PYODIDE_LOCK).read_bytes())
            known = self._lock["packages"]
            self.packages = [p for p in PACKAGES if p in known or p not in FOR_PICTURES]
            self._lock["packages"] = with_dependencies(self.packages, known)
            is_right = self._lock["info"]["python"].startswith(PYODIDE_PYTHON_VERSION)
        except (OSError, ValueError, LookupError, TypeError):
            is_right = False
        if not is_right:
            message = _("{folder} is not an unpacked copy of Pyodide {version}.")
            raise ClassroomError(message.format(folder=folder, version=PYODIDE_VERSION))
        wheels = (package["file_name"] for package in self._lock["packages"].values())
        self._files = [*CORE, *wheels]
        if missing := [name for name in self._files if not (folder / name).is_file()]:
            message = _("{folder} lacks {file}. Use Pyodide's full distribution.")
            raise ClassroomError(message.format(folder=folder, file=missing[0]))

    @property
    def can_draw(self) -> bool:
        return set(FOR_PICTURES) <= set(self.packages)

    def copy_to(self, folder: Path) -> None:
        folder.mkdir()
        for name in self._files:
            shutil.copyfile(self._folder / name, folder / Path(name).name)
        (folder / PYODIDE_LOCK).write_text(json.dumps(self._lock), encoding="utf-8")


def with_dependencies(names: Iterable[str], known: dict[str, Any]) -> dict[str, Any]:
    """The lock file's entries for these packages, and for all that they need."""
    found: dict[str, Any] = {}
    for name in map(canonicalize_name, names):
        found |= {str(name): known[name]}
        found |= with_dependencies(known[name]["depends"], known)
    return found
