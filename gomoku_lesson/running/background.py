"""Work that runs beside the notebook: on a thread if one can start, or else in turn."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.running.problems import problem_from
from gomoku_lesson.running.stopping import stop_when

_waiting: deque[Callable[[], None]] = deque()


def started(thread: Thread) -> bool:
    """Start the thread, unless there are no threads, as in a browser."""
    try:
        thread.start()
    except RuntimeError:
        return False
    return True


def has_threads() -> bool:
    return started(Thread())


class Job:
    """After `pause`, calls `work()` and then, unless cancelled, `on_done(job)`.

    The work is ours, and stops when asked. A learner's code goes through `call`.
    """

    def __init__(
        self,
        work: Callable[[], Any],
        on_done: Callable[["Job"], None] = lambda job: None,
        pause: float = 0.0,
    ) -> None:
        self.result: Any = None
        self.error: Exception | None = None
        self._work, self._on_done, self._pause = work, on_done, pause
        self._cancelled = Event()
        self._thread = Thread(target=self._run_after_pause, daemon=True)

    def start(self) -> None:
        """With no threads and no event loop, the job is done before this returns."""
        if started(self._thread):
            return
        with suppress(RuntimeError):  # only a kernel has an event loop
            asyncio.get_running_loop().call_later(self._pause, self._run)
            return
        # One job may start the next for a whole game, so they queue and do not nest.
        _waiting.append(self._run)
        if len(_waiting) == 1:
            try:
                while _waiting:
                    _waiting[0]()
                    _waiting.popleft()
            finally:
                _waiting.clear()

    def wait(self, seconds: float) -> bool:
        """Wait for the job's thread, if it has one, and say whether that has ended."""
        if self._thread.is_alive():
            self._thread.join(seconds)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run_after_pause(self) -> None:
        self._cancelled.wait(self._pause)
        self._run()

    def _run(self) -> None:
        try:
            if not self._cancelled.is_set():
                with stop_when(self._cancelled):
                    self.result = self._work()
        except Exception as error:
            self.error = error
        if not self._cancelled.is_set():
            self._on_done(self)


def explain(error: BaseException) -> str:
    """Why a job failed."""
    is_worded = isinstance(error, GomokuError)
    return str(error) if is_worded else problem_from(error).describe()
