"""hand_in(): one zip of the learner's folder, with their name inside."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import HIDDEN, PLAYER, find_folder, memory
from gomoku_lesson.panels import PASSED, WRONG, panel, paragraph
from gomoku_lesson.program.choosing import chooser
from gomoku_lesson.program.manifest import MANIFEST, Manifest, tidy_name
from gomoku_lesson.program.trial import try_player
from gomoku_lesson.program.views import outdated_note
from gomoku_lesson.saving import free_path, save_as
from gomoku_lesson.system_errors import system_reason

LONGEST_NAME = 100
MOST_MEGABYTES = 50  # for one file that is not a notebook


@dataclass(frozen=True, repr=False)
class HandIn:
    """The zip that was made, and what there is to say about it."""

    path: Path
    headline: str
    notes: list[str]
    warnings: list[str]

    @property
    def has_warning(self) -> bool:
        return bool(self.warnings)

    @property
    def message(self) -> str:
        return "\n".join([self.headline, *self.warnings, *self.notes])

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        lines = "\n".join([*self.warnings, *self.notes]).split("\n")
        color = WRONG if self.warnings else PASSED
        return panel(self.headline, "".join(map(paragraph, lines)), color)


def hand_in(name: str | None = None) -> HandIn:
    """Make the zip to hand in, and try your player from it. It asks your name once."""
    if (folder := find_folder()) is None:
        raise GomokuError(_("hand_in() works in the folder that holds your lessons."))
    name = _checked((stored_name() or _asked()) if name is None else name)
    memory().set("folder", "name", name)
    program = chooser().program()  # it puts back what has gone from the file
    data, notebooks, warnings = _zipped(folder, name)
    path = _saved(folder, name, data)
    notes = [
        _('It has the name {name} inside. If that is wrong, run hand_in("Your Name").'),
        _("Notebooks in it: {count}, each as it was last saved."),
    ]
    notes = [each.format(name=name, count=notebooks) for each in notes]
    trial = try_player(data)
    (warnings if trial.is_warning else notes).append(trial.text)
    if program.trouble and not trial.is_warning:
        warnings.append(program.trouble)
    if memory().get("tried", PLAYER) and not program.has(PLAYER):
        warnings.append(
            _("Your my_player is not in it. It must get a green tick first.")
        )
    if program.has(PLAYER) and program.is_outdated(PLAYER):
        warnings.append(outdated_note(PLAYER))
    headline = _("Hand in {file}, from your folder.")
    if warnings:
        headline = _("{file} is in your folder. Read this before you hand it in.")
    return HandIn(path, headline.format(file=path.name), notes, warnings)


def stored_name() -> str:
    """The name that the learner last gave, or else an empty one."""
    name = memory().get("folder", "name")
    return tidy_name(name) if isinstance(name, str) else ""


def _asked() -> str:
    with suppress(EOFError, OSError, RuntimeError):  # there is nobody to ask
        return input(_("Your name, as your teacher knows it: "))
    return ""


def _checked(name: object) -> str:
    tidy = tidy_name(name) if isinstance(name, str) else ""
    if not re.search(r"\w", tidy) or len(tidy) > LONGEST_NAME:
        raise GomokuError(_('Give your name, as in hand_in("Ada Lovelace").'))
    return tidy


def _zipped(folder: Path, name: str) -> tuple[bytes, int, list[str]]:
    """The zip, how many notebooks it has, and a warning for each file left out."""
    data, notebooks, warnings = io.BytesIO(), 0, []
    made = datetime.now(UTC).isoformat(timespec="seconds")
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as z:
        z.writestr(MANIFEST, Manifest(name, made).to_bytes())
        for path in _files_in(folder):
            place, reason = path.relative_to(folder).as_posix(), ""
            is_notebook = path.suffix == ".ipynb"
            try:
                if is_notebook or path.stat().st_size <= MOST_MEGABYTES * 2**20:
                    z.write(path, place)
                    notebooks += is_notebook
                else:
                    reason = _("it is over {size} MB").format(size=MOST_MEGABYTES)
            except OSError as error:
                reason = system_reason(error)
            if reason:
                warning = _("{file} is left out: {reason}.")
                warnings.append(warning.format(file=place, reason=reason))
    return data.getvalue(), notebooks, warnings


def _files_in(folder: Path) -> Iterator[Path]:
    """All but earlier hand-ins, and what Python, Jupyter and other programs keep."""
    for path in sorted(folder.iterdir()):
        is_hidden = path.name.startswith(".") and path.name != HIDDEN
        if is_hidden or path.name in (MANIFEST, "__pycache__"):
            continue
        if path.is_file() and not path.match("gomoku-*.zip"):
            yield path
        elif path.is_dir() and not (
            path.is_symlink() or (path / "pyvenv.cfg").exists()
        ):
            yield from _files_in(path)


def _saved(folder: Path, name: str, data: bytes) -> Path:
    """Write the zip, over the last one made here or else under a free name."""
    path = folder / "gomoku-{}.zip".format("-".join(re.findall(r"\w+", name[:40])))
    match memory().get("folder", "last_hand_in"):
        case [str(file), owner, checksum] if (
            owner == name and _checksum(folder / file) == checksum
        ):
            path = folder / Path(file).name
        case _:
            path = free_path(path)
    save_as(path, data, overwrite=True)
    memory().set("folder", "last_hand_in", [path.name, name, zlib.crc32(data)])
    return path


def _checksum(path: Path) -> int | None:
    with suppress(OSError, ValueError):
        return zlib.crc32(path.read_bytes())
    return None
