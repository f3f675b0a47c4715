"""Poll the clock where there are no threads, far more cheaply than a tracer can.

The JavaScript that runs Pyodide sends the alarms, on the site and in the sandbox.
"""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from gomoku_lesson.running.monitor import current
from gomoku_lesson.running.stopping import stop_requested

has_alarms = False  # set by a host that sends SIGALRM every 10 ms


@contextmanager
def on_alarms() -> Iterator[None]:
    """Start the tracer only when it is time to stop."""

    def poll(number: int, frame: FrameType | None) -> None:
        if frame and (monitor := current.get()) and stop_requested():
            monitor.follow(frame)

    usual = signal.signal(signal.SIGALRM, poll)
    try:
        yield
    finally:
        signal.signal(signal.SIGALRM, usual)
