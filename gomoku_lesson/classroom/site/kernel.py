"""Makes JupyterLite's kernel behave as the usual one does.

extension/boot.js starts it, and extension/python.js is its other half.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from gomoku_lesson.classroom.site.wheel_finder import WheelFinder
from gomoku_lesson.learner_folder import mark_folder
from gomoku_lesson.running import polling

DRIVE = Path("/drive")  # the learner's files, unless the browser refuses to share them
NOTES = "gomoku_lesson.classroom.course.kernel_notes"
NEEDED_FIRST = (NOTES, "gomoku_lesson.widgets", "gomoku_lesson.program.progress")
WRITES_A_SECOND, WRITES_AT_ONCE = 50, 500


class Throttle:
    """Joins a stream's writes when they come too fast, or the page would freeze."""

    def __init__(self, stream: Any) -> None:
        self._send, stream.write = stream.write, self.write
        self._held: list[str] = []
        self._next_time = float("-inf")

    def write(self, text: str) -> int:
        self._held.append(text)
        if self._next_time <= (now := time.monotonic()):
            earliest = now - WRITES_AT_ONCE / WRITES_A_SECOND
            self._next_time = max(self._next_time, earliest) + 1 / WRITES_A_SECOND
            self.flush()
        return len(text)

    def flush(self) -> None:
        held, self._held = self._held, []
        if held:
            self._send("".join(held))


def start(worker: Any) -> None:
    """Called before any notebook has this Python, so there is no drive yet."""
    lite = import_module("pyodide_kernel")
    shell = lite.ipython_shell
    polling.has_alarms = True
    shell.Completer.use_jedi = False
    streams = Throttle(lite.stdout_stream), Throttle(lite.stderr_stream)
    comms = shell.kernel.comm_manager
    run_cell, comm_msg = shell.run_cell, comms.comm_msg

    @cache
    def has_drive() -> bool:
        if DRIVE.is_dir():
            worker.patchDrive(str(DRIVE))
            mark_folder(DRIVE)
        return DRIVE.is_dir()

    @contextmanager
    def stoppable() -> Iterator[None]:
        worker.stopWhenRevoked(shell.kernel.get_parent()["metadata"].get("permit"))
        try:
            yield
        finally:
            worker.stopWhenRevoked(None)
            for stream in streams:
                stream.flush()

    def run_cell_as_usual(raw_cell: str, **options: Any) -> Any:
        has_drive()
        shell.parent_header = shell.kernel.get_parent()
        about = shell.parent_header["metadata"]
        os.environ["JPY_SESSION_NAME"] = str(DRIVE / about.get("notebook", ""))
        shell.extension_manager.load_extension(NOTES)
        with stoppable():
            return run_cell(raw_cell, **{"cell_id": about.get("cellId"), **options})

    def run_callback(*message: Any) -> None:
        with suppress(KeyboardInterrupt), stoppable():
            comm_msg(*message)

    def greet(comm: Any, _request: object) -> None:
        comm.close({"keeps": has_drive()})

    # Each look at the drive is a trip to the page, so imports try it last.
    sys.path.sort(key=lambda folder: folder == "")
    sys.meta_path.append(WheelFinder(worker.wheels.to_py(), worker.download))
    for name in NEEDED_FIRST:  # now, while the learner is reading
        import_module(name)
    shell.run_cell, comms.comm_msg = run_cell_as_usual, run_callback
    comms.register_target("gomoku_lesson.site", greet)
