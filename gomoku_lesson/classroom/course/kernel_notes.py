"""An IPython extension for what to do about an error, endless cell or old lesson.

jupyter/kernels/python3/kernel.json loads it just before the first cell runs, so that
a kernel starts no later, and one that is never used does not hold the package.
"""

import re
import symtable
import threading
from collections.abc import Iterator
from contextlib import suppress
from types import TracebackType
from typing import Any
from uuid import uuid4

from gomoku_lesson.editions.files import cells_of, stamp_of
from gomoku_lesson.editions.versions import newer_notice, outdated
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _, set_language, shortened
from gomoku_lesson.learner_folder import notebook_path
from gomoku_lesson.panels import marked_up
from gomoku_lesson.running.background import has_threads

PATIENCE_SECONDS = 10
STYLE = (
    "border-left:4px solid #E69F00;padding:6px 12px;margin:4px 0;white-space:pre-line"
)


def load_ipython_extension(shell: Any) -> None:
    path = notebook_path()

    def show(note: str | None) -> None:
        if note:
            shell.display_pub.publish(_bundle(note))

    def explain_name_error(result: Any) -> None:
        error = result and result.error_in_exec
        if type(error) is NameError and error.name:
            saved = cells_of(path) or []
            show(missing_name_note(error.name, saved, result.info.cell_id))

    def mention_newer_once(result: Any) -> None:
        if unsaid and result and result.success:
            show(unsaid.pop())

    # Until its first cell has run, a Chinese lesson has not chosen its language.
    if stamp_of(path).get("language") == "zh":
        set_language("zh")
    # On a hub nobody sees what the launcher prints, and old lessons lack progress().
    unsaid = [newer_notice(path.parent)] if path.name in outdated(path.parent) else []
    if has_threads():  # In a browser, the page does the reminding.
        reminder = StopReminder(shell)
        shell.events.register("pre_run_cell", reminder.start)
        shell.events.register("post_run_cell", reminder.end)
    shell.events.register("post_run_cell", explain_name_error)
    shell.events.register("post_run_cell", mention_newer_once)
    shell.set_custom_exc((GomokuError,), _show_their_lines)


def _show_their_lines(
    shell: Any, kind: type, error: Exception, trace: TracebackType, **_options: Any
) -> None:
    """Our errors are about the learner's input, so our own lines only bury them."""
    kept = trace
    while step := kept.tb_next:
        if step.tb_frame.f_globals.get("__name__", "").startswith("gomoku_lesson."):
            kept.tb_next = step.tb_next
        else:
            kept = step
    shell.showtraceback((kind, error, trace))


def missing_name_note(name: str, cells: list[Any], cell_id: str | None) -> str | None:
    """Which cell to run, if another one makes `name`. A mere typo gets no note."""
    cells = [cell for cell in cells if cell["cell_type"] == "code"]
    is_setup = ["setup" in cell["metadata"].get("tags", ()) for cell in cells]
    if any(is_setup):
        setup = cells[is_setup.index(True)]
        if setup.get("id") != cell_id and name in _names(setup, variables=True):
            text = _(
                "Python does not know `{name}` yet. Run the first code cell of this "
                "lesson, then run this one again. That is needed after every restart."
            )
            return text.format(name=name)
    for cell in cells:
        if cell_id and cell.get("id") == cell_id:
            break
        # Where there is a setup cell, no cell needs another's variables.
        if name in _names(cell, variables=not any(is_setup)):
            text = _(
                "Python does not know `{name}` yet. Run the cell further up that "
                "has the line `{line}`, then run this one again."
            )
            return text.format(name=name, line=shortened(_line_with(name, cell), 70))
    return None


class StopReminder:
    """Says how to stop a cell that has run for long, and takes that back at its end."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._timer: threading.Timer | None = None
        self._display_id: str | None = None

    def start(self, _cell: object) -> None:
        self.end(None)  # A cell can run cells.
        note = _(
            "This cell is still running. If it should have finished, a loop may never "
            "end: press the stop button ■ above the page."
        )
        self._request = self._shell.get_parent()
        self._timer = threading.Timer(PATIENCE_SECONDS, self._show, [note])
        self._timer.daemon = True
        self._timer.start()

    def end(self, _result: object) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        if self._display_id:
            self._send("update_display_data", {})
        self._timer = self._display_id = None

    def _show(self, note: str) -> None:
        self._display_id = uuid4().hex
        self._send("display_data", _bundle(note))

    def _send(self, kind: str, data: dict[str, str]) -> None:
        # Not display(), which guesses from the calling thread which cell is meant.
        place = {"display_id": self._display_id}
        content = {"data": data, "metadata": {}, "transient": place}
        kernel = self._shell.kernel
        kernel.session.send(kernel.iopub_socket, kind, content, parent=self._request)


def _names(cell: dict[str, Any], variables: bool) -> Iterator[str]:
    """What a cell imports and defines, with or without its variables."""
    with suppress(SyntaxError, ValueError):
        table = symtable.symtable("".join(cell["source"]), "cell", "exec")
        for symbol in table.get_symbols():
            is_defined = symbol.is_imported() or symbol.is_namespace()
            if is_defined or (variables and symbol.is_assigned()):
                yield symbol.get_name()


def _line_with(name: str, cell: dict[str, Any]) -> str:
    lines = (line.partition("#")[0] for line in "".join(cell["source"]).split("\n"))
    return next((line.strip() for line in lines if name in re.split(r"\W", line)), name)


def _bundle(note: str) -> dict[str, str]:
    marked = marked_up(note)
    return {"text/plain": note, "text/html": f'<div style="{STYLE}">{marked}</div>'}
