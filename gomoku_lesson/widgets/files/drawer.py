"""The "Save and open" drawer."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ipywidgets import Dropdown, Text

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.figures import Picture
from gomoku_lesson.figures.animation import gif_bytes
from gomoku_lesson.language import N_, _
from gomoku_lesson.records import Record
from gomoku_lesson.records.formats import FORMATS as GAME_FORMATS
from gomoku_lesson.records.formats import READ_ONLY
from gomoku_lesson.records.reading import GameFile, open_file, parse
from gomoku_lesson.records.writing import VARIATIONS_LEFT_OUT, game_bytes
from gomoku_lesson.running.background import Job, explain
from gomoku_lesson.saving import write_numbered
from gomoku_lesson.system_errors import explained
from gomoku_lesson.widgets.controls import button, row
from gomoku_lesson.widgets.files.upload import Upload
from gomoku_lesson.widgets.surface.scene import Note

# SGF comes first, as it alone holds everything.
GAME_SUFFIXES = tuple(f".{suffix}" for suffix in dict.fromkeys(["sgf", *GAME_FORMATS]))
LISTED = (*GAME_SUFFIXES, *(f".{suffix}" for suffix in READ_ONLY))
FORMATS = {
    **{suffix: GAME_FORMATS[suffix[1:]].label for suffix in GAME_SUFFIXES},
    ".png": N_("Picture (PNG)"),
    ".svg": N_("Picture (SVG)"),
    ".gif": N_("Animation (GIF)"),
}
# A name that every system accepts, and that cannot lead out of the folder.
_PLAIN_NAME = re.compile(r'(?!\.)[^\x00-\x1f\\/:*?"<>|]{1,60}')


def file_name(typed: str, suffix: str) -> str:
    """The typed name, ending in the suffix of the chosen format and of no other."""
    name = typed.strip() or "game"
    if not _PLAIN_NAME.fullmatch(name):
        raise GomokuError(
            _(
                "Choose a file name of up to 60 characters that does not start with a "
                'dot and has none of \\ / : * ? " < > |'
            )
        )
    return (Path(name).stem if Path(name).suffix.lower() in FORMATS else name) + suffix


class FileDrawer:
    """Its `rows` are the controls. With no folder, it only downloads and uploads."""

    def __init__(
        self,
        folder: Path | None,
        record: Callable[[], Record],
        picture: Callable[[], Picture],
        on_open: Callable[[GameFile], None],
        say: Callable[[Note], None],
        download: Callable[[str, bytes], None],
    ) -> None:
        self._folder, self._record, self._picture = folder, record, picture
        self._on_open, self._say, self._download = on_open, say, download
        # Sent letter by letter, a name can reach a busy kernel after the click on Save.
        self._name = Text("game", description=_("Name"), continuous_update=False)
        formats = [(_(label), suffix) for suffix, label in FORMATS.items()]
        self._format = Dropdown(options=formats, description=_("Format"))
        self._found = Dropdown(description=_("File"))
        self._being_made: set[str] = set()
        upload = Upload(self._open_upload, self._refuse)
        get = button(_("Download"), partial(self._export, self._to_browser))
        self.rows = [self._name, self._format]
        if folder is None:
            self.rows.append(row(get, upload))
            return
        keep = partial(self._to_folder, folder)
        save = button(_("Save"), partial(self._export, keep))
        open_found = button(_("Open"), partial(self._open_found, folder))
        self.rows += [row(save, get), self._found, row(open_found, upload)]

    def list_folder(self, newest: str | None = None) -> None:
        if self._folder is None:
            return
        files = (p for p in self._folder.glob("*") if p.suffix.lower() in LISTED)
        names = sorted(path.name for path in files if path.name.isprintable())
        chosen = newest if newest in names else self._found.value
        self._found.options = names
        self._found.value = chosen if chosen in names else next(iter(names), None)

    def _export(self, deliver: Callable[[str, bytes], str]) -> None:
        try:
            name = file_name(self._name.value, self._format.value)
        except GomokuError as error:
            self._refuse(str(error))
            return
        if name in self._being_made:
            return  # the second half of a double click
        make = self._maker(self._format.value)
        loses = self._format.value in GAME_SUFFIXES and self._record().has_variations
        remark = "\n" + _(VARIATIONS_LEFT_OUT) if loses else ""

        def report(job: Job) -> None:
            self._being_made.discard(name)
            if job.error:
                self._refuse(explain(job.error))
            else:
                self._say(Note(job.result + remark))

        self._being_made.add(name)
        self._say(Note(_("Making {name}…").format(name=name)))
        Job(lambda: deliver(name, make()), report).start()  # a GIF takes a while

    def _maker(self, suffix: str) -> Callable[[], bytes]:
        """What makes a file's content, of the game as it is now."""
        if suffix in GAME_SUFFIXES:
            return partial(game_bytes, self._record(), suffix)
        if suffix == ".gif":
            return partial(gif_bytes, self._record().game())
        return partial(self._picture().render, suffix[1:])

    def _to_folder(self, folder: Path, name: str, data: bytes) -> str:
        with explained(_("Cannot save {name}: {reason}."), name):
            path = write_numbered(folder / name, data)
        self.list_folder(path.name)
        if path.name == name:
            return _("Saved as {name}.").format(name=name)
        message = _("{taken} was already there, so this is saved as {name}.")
        return message.format(taken=name, name=path.name)

    def _to_browser(self, name: str, data: bytes) -> str:
        self._download(name, data)
        return _("{name} has gone to your browser's downloads.").format(name=name)

    def _refuse(self, reason: str) -> None:
        self._say(Note(reason, is_problem=True))

    def _open_found(self, folder: Path) -> None:
        self.list_folder()
        if name := self._found.value:
            self._open(partial(open_file, folder / name))
        else:
            self._say(Note(_("There is no game file in this folder. Try Upload.")))

    def _open_upload(self, data: bytes, name: str) -> None:
        self._open(partial(parse, data, name))

    def _open(self, reader: Callable[[], GameFile]) -> None:
        try:
            self._on_open(reader())
        except GomokuError as error:
            self._refuse(str(error))
