"""call(): the one way in which checks, the board and matches run a learner's code.

A tracer is all that it needs. Where a thread can start, the call runs on one, and then
it can go untraced at full speed, and be left behind if it waits for ever.
"""

import ctypes
import sys
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from threading import Thread
from typing import Any

from gomoku_lesson.running import polling
from gomoku_lesson.running.background import started
from gomoku_lesson.running.console import guarded_console
from gomoku_lesson.running.monitor import POLL_SECONDS, Halt, Limits, Monitor
from gomoku_lesson.running.problems import Problem
from gomoku_lesson.running.stopping import raise_if_stopped, stop_requested

try:
    from gomoku_lesson.running.processes import megabytes_used
except ImportError:  # a browser has no psutil, and no threads to measure from
    megabytes_used = float  # type: ignore[assignment]

GRACE_SECONDS = 0.5  # for a halted call to end
_TRACED_RETRY_SECONDS = 1.0
_LONGEST_POLL_SECONDS = 0.1


@dataclass
class Attempt:
    """What came of one call."""

    value: Any = None
    problem: Problem | None = None
    printed: str = ""
    steps: int = 0  # if the limits had them counted


def call(
    action: Callable[[], Any], limits: Limits, keep_printed: bool = False
) -> Attempt:
    """Do the action within the limits. Whatever it gets up to is only a `problem`.

    Read what the learner returned inside the action: a generator is their code too.
    An action that runs out of time may be called once more, to see why.
    This raises `Stopped` under `stop_when`, and lets the stop button through.
    """
    is_counted = min(limits.turns, limits.steps) < inf
    attempt, was_traced = _attempt(action, limits, keep_printed, is_counted)
    if attempt.problem and attempt.problem.kind == "slow" and not was_traced:
        briefly = replace(limits, seconds=min(limits.seconds, _TRACED_RETRY_SECONDS))
        seen = _attempt(action, briefly, True, traced=True)[0].problem
        if seen and seen.kind == "endless":
            attempt.problem = seen
    return attempt


def _attempt(
    action: Callable[[], Any], limits: Limits, keep_printed: bool, traced: bool
) -> tuple[Attempt, bool]:
    monitor = Monitor(limits)
    monitor.printed = "" if keep_printed else None
    work = partial(copy_context().run, monitor.run, action, traced)
    worker = Thread(target=work, daemon=True)
    with guarded_console(keep_printed):
        try:
            if started(worker):
                _wait_for(worker, monitor)
            elif limits.seconds == limits.processor_seconds == inf:
                monitor.run(action, traced)  # with no clock to poll, at full speed
            elif polling.has_alarms and not traced:
                with polling.on_alarms():
                    monitor.run(action, traced)
            else:
                monitor.run(action, traced := True)
        finally:
            if monitor.is_running:
                _halt(worker, monitor, traced)
    raise_if_stopped()
    if monitor.is_set():  # even if it swallowed the halt, or came back too late
        monitor.record_stop("slow", None)
    value = None if monitor.problem else monitor.value
    return Attempt(value, monitor.problem, monitor.printed or "", monitor.steps), traced


def _wait_for(worker: Thread, monitor: Monitor) -> None:
    worker.join(POLL_SECONDS)  # most calls are over by now
    most = megabytes_used() + monitor.limits.megabytes if worker.is_alive() else inf
    pause = POLL_SECONDS
    while worker.is_alive() and not monitor.is_set() and not stop_requested():
        worker.join(pause)
        # Polling takes processor time, which would make a sleeping call look busy.
        pause = min(pause * 1.05, _LONGEST_POLL_SECONDS)
        if most < inf and megabytes_used() > most:
            monitor.reason = monitor.reason or "MemoryError"


def _halt(worker: Thread, monitor: Monitor, traced: bool) -> None:
    monitor.reason = monitor.reason or "cancelled"
    if worker.ident is None:
        return
    # A traced call halts itself at the learner's next line, unless it is busy in ours.
    grace = Monitor(Limits(GRACE_SECONDS, processor_seconds=5 * POLL_SECONDS))
    while traced and worker.is_alive() and not grace.is_set():
        worker.join(POLL_SECONDS)
    frame = sys._current_frames().get(worker.ident)
    monitor.record_stop(monitor.reason, frame)
    if monitor.is_running:
        # Python has no other way to raise an exception in another thread.
        send = ctypes.pythonapi.PyThreadState_SetAsyncExc
        send(ctypes.c_ulong(worker.ident), ctypes.py_object(Halt))
    worker.join(GRACE_SECONDS)
    if monitor.is_running and monitor.problem and monitor.problem.kind == "slow":
        monitor.problem.kind = "stuck"
