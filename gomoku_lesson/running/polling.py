"""Poll the clock where there are no threads, far more cheaply than a tracer can."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from types import CodeType
from typing import Any

from gomoku_lesson.running.monitor import POLL_SECONDS, current
from gomoku_lesson.running.problems import is_learners
from gomoku_lesson.running.stopping import stop_requested

_TOOL = 4  # one of the numbers that Python has not set aside for debuggers and the like
monitoring: Any = getattr(sys, "monitoring", None)  # from Python 3.12


@contextmanager
def polling() -> Iterator[bool]:
    """Start the tracer only when it is time to stop. Gives False if it cannot."""
    if monitoring is None or monitoring.get_tool(_TOOL):
        yield False
        return

    next_poll = 0.0

    def poll(code: CodeType, offset: int, target: int = 0) -> object:
        nonlocal next_poll
        if monotonic() < next_poll:
            return None
        if not is_learners(frame := sys._getframe(1)):
            return monitoring.DISABLE
        next_poll = monotonic() + POLL_SECONDS
        if (monitor := current.get()) and stop_requested():
            monitor.follow(frame)
        return None

    events = monitoring.events
    monitoring.use_tool_id(_TOOL, "gomoku_lesson")
    try:
        for event in events.JUMP, events.PY_START:
            monitoring.register_callback(_TOOL, event, poll)
        monitoring.set_events(_TOOL, events.JUMP | events.PY_START)
        yield True
    finally:
        monitoring.set_events(_TOOL, events.NO_EVENTS)
        monitoring.free_tool_id(_TOOL)
