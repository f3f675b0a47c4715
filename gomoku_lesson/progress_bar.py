"""A progress bar that leaves nothing behind, in a terminal or in a saved notebook."""

import io
import sys
from typing import Any

from tqdm import tqdm

from gomoku_lesson.language import _

DELAY = 1.0  # seconds before a bar appears, for work that is usually quick


def progress_bar(
    total: int,
    shown: bool,
    bar_format: str | None = None,
    label: str = "",
    delay: float = 0,
) -> "tqdm[Any]":
    return _Bar(
        total=total,
        disable=not shown,
        leave=False,
        file=_NotebookLine() if in_notebook() else None,
        desc=label or _("Games"),
        bar_format=bar_format,
        ncols=70,
        delay=delay,
    )


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # that would start a thread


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
