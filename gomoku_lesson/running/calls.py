"""call(): the one way in which checks, the board and matches run a learner's code.

A tracer is all that it needs. Where a thread can start, the call runs on one, and then
it can go untraced at full speed, and be left behind if it waits for ever.
"""

import ctypes
import sys
from collections.abc import Callable
from contextlib import nullcontext
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from threading import Thread
from typing import Any

from gomoku_lesson.running.background import started
from gomoku_lesson.running.console import guarded_console
from gomoku_lesson.running.lookout import lookout
from gomoku_lesson.running.problems import Problem
from gomoku_lesson.running.stopping import raise_if_stopped, stop_requested
from gomoku_lesson.running.watch import POLL_SECONDS, Halt, Limits, Watch

try:
    import psutil
except ImportError:  # a browser has none, and raises MemoryError soon enough
    psutil = None  # type: ignore[assignment]

GRACE_SECONDS = 0.5  # for a halted call to end
_SECOND_LOOK_SECONDS = 1.0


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
        briefly = replace(limits, seconds=min(limits.seconds, _SECOND_LOOK_SECONDS))
        seen = _attempt(action, briefly, True, traced=True)[0].problem
        if seen and seen.kind == "endless":
            attempt.problem = seen
    return attempt


def _attempt(
    action: Callable[[], Any], limits: Limits, keep_printed: bool, traced: bool
) -> tuple[Attempt, bool]:
    watch = Watch(limits)
    watch.printed = "" if keep_printed else None
    work = partial(copy_context().run, watch.run, action, traced)
    worker = Thread(target=work, daemon=True)
    with guarded_console(keep_printed):
        try:
            if started(worker):
                _wait_for(worker, watch)
            else:
                with nullcontext(False) if traced else lookout() as is_looking:
                    watch.run(action, traced := not is_looking)
        finally:
            if watch.is_running:
                _halt(worker, watch, traced)
    raise_if_stopped()
    if watch.is_set():  # even if it swallowed the halt, or came back too late
        watch.blame("slow", None)
    value = None if watch.problem else watch.value
    return Attempt(value, watch.problem, watch.printed or "", watch.steps), traced


def _wait_for(worker: Thread, watch: Watch) -> None:
    worker.join(POLL_SECONDS)  # most calls are over by now
    most = _megabytes() + watch.limits.megabytes if worker.is_alive() else inf
    while worker.is_alive() and not watch.is_set() and not stop_requested():
        worker.join(POLL_SECONDS)
        if most < inf and _megabytes() > most:
            watch.reason = watch.reason or "MemoryError"


def _halt(worker: Thread, watch: Watch, traced: bool) -> None:
    watch.reason = watch.reason or "cancelled"
    if worker.ident is None:
        return
    if traced:
        worker.join(GRACE_SECONDS)  # it halts itself, at its next line
    frame = sys._current_frames().get(worker.ident)
    watch.blame(watch.reason, frame)
    if watch.is_running:
        # Python has no other way to raise an exception in another thread.
        send = ctypes.pythonapi.PyThreadState_SetAsyncExc
        send(ctypes.c_ulong(worker.ident), ctypes.py_object(Halt))
    worker.join(GRACE_SECONDS)
    if watch.is_running and watch.problem and watch.problem.kind == "slow":
        watch.problem.kind = "stuck"


def _megabytes() -> float:
    return psutil.Process().memory_info().rss / 2**20 if psutil else 0
