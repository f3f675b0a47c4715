"""A progress bar that leaves nothing behind, in a terminal or in a saved notebook."""

import io
import sys
from contextlib import suppress
from threading import Event, Thread
from typing import Any, Self

from tqdm import tqdm

DELAY = 1.0  # seconds before a bar appears, for work that is usually quick
USUAL_LOOK = "{desc}: {percentage:3.0f}%|{bar}| {n}/{total} [{elapsed}<{remaining}]"


class ProgressBar(tqdm):  # type: ignore[type-arg]
    """A tqdm bar. With no delay, its clock keeps running between updates."""

    monitor_interval = 0  # tqdm's own thread would give a warning in a browser

    def __init__(self, label: str, look: str = USUAL_LOOK, **options: Any) -> None:
        options |= {"file": _NotebookLine() if in_notebook() else None, "ncols": 70}
        super().__init__(desc=label, bar_format=look, leave=False, **options)
        self._has_ended, self._clock = Event(), Thread(target=self._tick, daemon=True)

    def __enter__(self) -> Self:
        if not (self.disable or self.delay):
            with suppress(RuntimeError):  # a browser has no threads
                self._clock.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._has_ended.set()
        if self._clock.is_alive():
            self._clock.join()
        self.close()

    def _tick(self) -> None:
        while not self._has_ended.wait(1):
            self.refresh(nolock=True)  # Ctrl+C may have left tqdm's lock held


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _NotebookLine(io.TextIOBase):
    """One output that starts blank, is rewritten in place, and ends blank.

    tqdm's own notebook bar would stay in a saved lesson as a dead widget.
    """

    encoding = "utf-8"
    _output: Any = None

    def write(self, text: str) -> int:
        if self._output is None:
            self._output = sys.modules["IPython.display"].DisplayHandle()
            self._output.display({"text/plain": ""}, raw=True)
        self._output.update({"text/plain": text.strip()}, raw=True)
        return len(text)
