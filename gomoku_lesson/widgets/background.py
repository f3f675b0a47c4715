"""Work that runs beside the notebook. All of the board's threads start here."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gomoku_lesson.running.stopping import stop_when

GRACE_SECONDS = 1.0  # how long cancelled work has to stop by itself


class Abandoned(BaseException):
    """Raised inside work that will not stop. `except Exception` lets it through."""


def later(seconds: float, action: Callable[[], None]) -> threading.Timer:
    """Call `action` after a while, unless the returned timer is cancelled first."""
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


class Job:
    """Calls `work()` in a thread and then, unless cancelled, `on_done(job)`."""

    def __init__(
        self,
        work: Callable[[], Any],
        on_done: Callable[["Job"], None] = lambda job: None,
        pause: float = 0.0,
    ) -> None:
        self.result: Any = None
        self.error: BaseException | None = None
        self._cancelled = threading.Event()
        self._working = False
        self._thread = threading.Thread(
            target=self._run, args=(work, on_done, pause), daemon=True
        )

    def start(self) -> None:
        self._thread.start()

    def wait(self, seconds: float | None) -> bool:
        """Wait for the job to end, and say whether it did."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._cancelled.set()
        if self._working:
            later(GRACE_SECONDS, self._interrupt)

    def _run(
        self, work: Callable[[], Any], on_done: Callable[["Job"], None], pause: float
    ) -> None:
        with suppress(Abandoned):
            self._cancelled.wait(pause)
            self._attempt(work)
        if not self._cancelled.is_set():
            on_done(self)

    def _attempt(self, work: Callable[[], Any]) -> None:
        self._working = True
        try:
            if not self._cancelled.is_set():
                with stop_when(self._cancelled):
                    self.result = work()
        except BaseException as error:  # even exit(): a learner's function may call it
            self.error = error
        finally:
            self._working = False

    def _interrupt(self) -> None:
        # The built-in players stop when asked. A learner's endless loop would slow the
        # kernel for ever, and this is the only way to raise an error in another thread.
        if self._working and self._thread.ident is not None:
            thread_id = ctypes.c_ulong(self._thread.ident)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                thread_id, ctypes.py_object(Abandoned)
            )
