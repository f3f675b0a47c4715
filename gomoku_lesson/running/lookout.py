"""Keep an eye on the clock with no thread, far more cheaply than a tracer can."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from types import CodeType
from typing import Any

from gomoku_lesson.running.problems import is_learners
from gomoku_lesson.running.watch import Watch

_TOOL = 4  # one of the numbers that Python has not set aside for debuggers and the like
monitoring: Any = getattr(sys, "monitoring", None)  # from Python 3.12


@contextmanager
def lookout(watch: Watch) -> Iterator[bool]:
    """Look at the watch as loops turn and functions start. Gives False if it cannot."""
    if monitoring is None or monitoring.get_tool(_TOOL):
        yield False
        return

    def glance(code: CodeType, offset: int, target: int = 0) -> object:
        if monotonic() < watch.next_look:
            return None
        if not is_learners(frame := sys._getframe(1)):
            return monitoring.DISABLE
        watch.look(frame)
        return None

    events = monitoring.events
    monitoring.use_tool_id(_TOOL, "gomoku_lesson")
    try:
        for event in events.JUMP, events.PY_START:
            monitoring.register_callback(_TOOL, event, glance)
        monitoring.set_events(_TOOL, events.JUMP | events.PY_START)
        yield True
    finally:
        monitoring.set_events(_TOOL, events.NO_EVENTS)
        monitoring.free_tool_id(_TOOL)
