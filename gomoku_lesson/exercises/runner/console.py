"""Keep what a learner's code prints, and refuse input(), on its thread alone."""

import builtins
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from gomoku_lesson.exercises.runner.watchdog import Watchdog

_CHARACTERS_KEPT = 2000
_STEPS_PER_WRITE = 5  # printing is slower than an ordinary line


class Console:
    """Stands between one thread and the screen. Other threads notice nothing."""

    def __init__(self, thread: threading.Thread, watchdog: Watchdog) -> None:
        self._thread = thread
        self._watchdog = watchdog
        self._printed = ""

    @contextmanager
    def installed(self) -> Iterator[None]:
        usual_input = builtins.input

        def refuse_input(prompt: object = "", /) -> str:
            if threading.current_thread() is self._thread:
                self._watchdog.halt("input", sys._getframe())
            return usual_input(prompt)

        out: Any = _Stream(self, sys.stdout)
        err: Any = _Stream(self, sys.stderr)
        builtins.input = refuse_input
        try:
            with redirect_stdout(out), redirect_stderr(err):
                yield
        finally:
            builtins.input = usual_input

    def keep(self, text: str) -> bool:
        """Keep the text if the learner's code wrote it, and say whether it did."""
        if threading.current_thread() is not self._thread:
            return False
        self._watchdog.spend(_STEPS_PER_WRITE)
        if len(self._printed) < _CHARACTERS_KEPT:
            self._printed += text[:_CHARACTERS_KEPT]
        return True

    def take(self) -> str:
        """What was printed since the last time."""
        printed, self._printed = self._printed, ""
        return printed


class _Stream:
    def __init__(self, console: Console, usual: TextIO) -> None:
        self._console = console
        self._usual = usual

    def write(self, text: str) -> int:
        return len(text) if self._console.keep(text) else self._usual.write(text)

    def flush(self) -> None:
        if not self._console.keep(""):
            self._usual.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)
