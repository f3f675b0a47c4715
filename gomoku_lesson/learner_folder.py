"""The learner's folder, and the small facts that it remembers between kernels.

Each fact is a JSON file of its own, replaced in one step. So two kernels need no lock,
and a damaged file costs one fact.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gomoku_lesson.language import _
from gomoku_lesson.saving import write_over

HIDDEN = ".gomoku-lesson"
PROGRAM = "my_gomoku.py"
PLAYER = "my_player"  # the function in it that plays in a tournament
KEPT_GAMES = "recent-games"
FORMAT = 1


class Memory:
    """JSON values by kind and name. With no folder, they last as long as the kernel."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._unsaved: dict[tuple[str, str], Any] = {}
        self._has_warned = False

    def get(self, kind: str, name: str) -> Any:
        """The value, or None if there is none that can be read."""
        if self.folder is None or (kind, name) in self._unsaved:
            return self._unsaved.get((kind, name))
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            stored = json.loads(_path(self.folder, kind, name).read_bytes())
            if stored["format"] == FORMAT:
                return stored["value"]
        return None

    def set(self, kind: str, name: str, value: Any) -> None:
        """Remember a value, and try again to save any that could not be saved."""
        if self.get(kind, name) != value:
            self._unsaved[kind, name] = json.loads(json.dumps(value))
        for key, unsaved in list(self._unsaved.items()):
            data = json.dumps({"format": FORMAT, "value": unsaved}).encode()
            if self.folder and self.write(_path(self.folder, *key), data):
                self._unsaved.pop(key, None)

    def write(self, path: Path, content: bytes) -> bool:
        """Replace a file of the folder, all or nothing. False if it cannot be done."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_over(path, content)
        except OSError:
            if not self._has_warned:
                self._has_warned = True
                notice = _(
                    "Nothing can be saved in {folder} just now. You can go on, but new "
                    "progress lasts only until the kernel stops."
                )
                print(notice.format(folder=self.folder))
            return False
        return True


_memories: dict[Path | None, Memory] = {}


def mark_folder(folder: Path, solutions: bool = False) -> None:
    """Make this a handed-out folder. One that is marked already stays as it is."""
    if not (folder / HIDDEN).is_dir():
        edition = "teacher" if solutions else "learner"
        Memory(folder).set("folder", "edition", edition)


def find_folder() -> Path | None:
    """The handed-out folder: the working folder, or the one just above it."""
    # No higher, or a marked home folder would collect whatever is run beneath it.
    with suppress(OSError):
        here = Path.cwd()
        for folder in (here, here.parent):
            if (folder / HIDDEN).is_dir():
                return folder
        if (here / PROGRAM).is_file():  # copying a folder can lose what is hidden
            return here
    return None


def notebook_path() -> Path:
    """The notebook that this kernel was started for, if Jupyter has said."""
    return Path(os.environ.get("JPY_SESSION_NAME", ""))


def memory() -> Memory:
    """What the kernel's folder remembers."""
    return _memory_of(find_folder())


def lesson_memory() -> Memory:
    """For guesses and hints, which a teacher's next class should meet afresh."""
    is_teachers = memory().get("folder", "edition") == "teacher"
    return _memory_of(None) if is_teachers else memory()


def get_guess(prediction_id: str) -> Any:
    return lesson_memory().get("guesses", prediction_id)


def set_guess(prediction_id: str, guess: Any) -> None:
    lesson_memory().set("guesses", prediction_id, guess)


def set_last_lesson(number: int) -> None:
    if number:  # A project has none, and does not move the learner's place.
        memory().set("folder", "last_lesson", number)


def last_lesson(folder: Path) -> int | None:
    """The number of the lesson that was last worked on there."""
    number = _memory_of(folder).get("folder", "last_lesson")
    return number if isinstance(number, int) else None


def _memory_of(folder: Path | None) -> Memory:
    return _memories.setdefault(folder, Memory(folder))


def _path(folder: Path, kind: str, name: str) -> Path:
    return folder / HIDDEN / kind / f"{quote(name, safe='')}.json"
