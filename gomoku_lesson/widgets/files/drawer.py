"""The "Save and open" drawer."""

import re
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from ipywidgets import Dropdown, FileUpload, Text

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.figures import Picture, save_gif
from gomoku_lesson.language import N_, _
from gomoku_lesson.records import Record, load_games, read_games, save_game
from gomoku_lesson.running.background import Job, explain
from gomoku_lesson.widgets.controls import button, row, watched
from gomoku_lesson.widgets.files.collection import Collection
from gomoku_lesson.widgets.surface.scene import Note

FORMATS = {
    ".sgf": N_("Game (SGF)"),
    ".psq": N_("Game (PSQ)"),
    ".txt": N_("Move list"),
    ".png": N_("Picture (PNG)"),
    ".svg": N_("Picture (SVG)"),
    ".gif": N_("Animation (GIF)"),
}
GAME_SUFFIXES = (".sgf", ".psq", ".txt")
# A name that every system accepts, and that cannot lead out of the folder.
_PLAIN_NAME = re.compile(r'(?!\.)[^\x00-\x1f\\/:*?"<>|]{1,60}')


def file_name(typed: str, suffix: str) -> str:
    """The typed name, with the chosen suffix unless it already has a known one."""
    name = typed.strip() or "game"
    if not _PLAIN_NAME.fullmatch(name):
        raise GomokuError(
            _(
                "Choose a file name of up to 60 characters that does not start with a "
                'dot and has none of \\ / : * ? " < > |'
            )
        )
    return name if Path(name).suffix.lower() in FORMATS else name + suffix


def unused_path(wanted: Path) -> Path:
    """game.sgf if it is free, or else game-2.sgf, game-3.sgf and so on."""
    others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(p for p in others if not p.exists()) if wanted.exists() else wanted


class FileDrawer:
    """Its `rows` are the controls. With no folder, it only downloads and uploads."""

    def __init__(
        self,
        folder: Path | None,
        whole_game: Callable[[], Game],
        picture: Callable[[], Picture],
        on_open: Callable[[Collection], None],
        say: Callable[[Note], None],
        download: Callable[[str, bytes], None],
    ) -> None:
        self._folder, self._whole_game, self._picture = folder, whole_game, picture
        self._on_open, self._say, self._download = on_open, say, download
        self._name = Text("game", description=_("Name"))
        formats = [(_(label), suffix) for suffix, label in FORMATS.items()]
        self._format = Dropdown(options=formats, description=_("Format"))
        self._found = Dropdown(description=_("File"))
        self._upload = FileUpload(description=_("Upload"), icon="")
        watched(self._upload, self._open_upload)
        get = button(_("Download"), partial(self._export, self._to_browser))
        self.rows = [self._name, self._format]
        if folder is None:
            self.rows.append(row(get, self._upload))
            return
        keep = partial(self._to_folder, folder)
        save = button(_("Save"), partial(self._export, keep))
        open_found = button(_("Open"), partial(self._open_found, folder))
        self.rows += [row(save, get), self._found, row(open_found, self._upload)]

    def list_folder(self, newest: str | None = None) -> None:
        if self._folder is None:
            return
        files = (p for p in self._folder.glob("*") if p.suffix.lower() in GAME_SUFFIXES)
        names = sorted(path.name for path in files if path.name.isprintable())
        chosen = newest if newest in names else self._found.value
        self._found.options = names
        self._found.value = chosen if chosen in names else next(iter(names), None)

    def _export(self, deliver: Callable[[str, Callable[[Path], Any]], Note]) -> None:
        try:
            name = file_name(self._name.value, self._format.value)
        except GomokuError as error:
            self._complain(error)
            return
        write = self._writer(Path(name).suffix.lower())
        self._say(Note(_("Making {name}…").format(name=name)))
        Job(partial(deliver, name, write), self._report).start()  # a GIF takes a while

    def _writer(self, suffix: str) -> Callable[[Path], Any]:
        """What writes the game as it is now. None of these replaces a file."""
        if suffix in (".png", ".svg"):
            return self._picture().save
        return partial(save_gif if suffix == ".gif" else save_game, self._whole_game())

    def _to_folder(self, folder: Path, name: str, write: Callable[[Path], Any]) -> Note:
        path = unused_path(folder / name)
        write(path)
        self.list_folder(path.name)
        if path.name == name:
            return Note(_("Saved as {name}.").format(name=name))
        message = _("{taken} was already there, so this is saved as {name}.")
        return Note(message.format(taken=name, name=path.name))

    def _to_browser(self, name: str, write: Callable[[Path], Any]) -> Note:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, name)
            write(path)
            self._download(name, path.read_bytes())
        return Note(_("{name} has gone to your browser's downloads.").format(name=name))

    def _report(self, job: Job) -> None:
        if job.error:
            self._complain(job.error)
        else:
            self._say(job.result)

    def _complain(self, error: BaseException) -> None:
        self._say(Note(explain(error), is_problem=True))

    def _open_found(self, folder: Path) -> None:
        self.list_folder()
        if name := self._found.value:
            self._open(partial(load_games, folder / name))
        else:
            self._say(Note(_("There is no game file in this folder. Try Upload.")))

    def _open_upload(self, files: tuple[dict[str, Any], ...]) -> None:
        if files:
            data, name = bytes(files[0]["content"]), files[0]["name"]
            self._upload.value = ()  # or its label would go on counting the file
            self._open(partial(read_games, data, name))

    def _open(self, reader: Callable[[], list[Record]]) -> None:
        try:
            self._on_open(Collection.read(reader))
        except GomokuError as error:
            self._complain(error)
