"""Follow a call from the inside, with a tracer, and halt it at a limit.

Nothing can tell for sure whether a function would have ended. A call is said to be
endless only if one loop has gone round and round. If not, it is just slow.
"""

import dis
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import takewhile
from math import inf
from time import monotonic, process_time
from types import FrameType
from typing import Any, NoReturn

from gomoku_lesson.running.problems import (
    Problem,
    is_learners,
    problem_at,
    problem_from,
)
from gomoku_lesson.running.stopping import stop_requested, stop_when

POLL_SECONDS = 0.01
_WHILE_TURNS = 30  # more than a walk across the largest board
_FOR_TURNS = 3_000  # more than the largest board has lines
_LINES_TO_TIDY_UP = 20  # for `finally` and `with`, after a halt
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass`

current: ContextVar["Monitor | None"] = ContextVar("monitor", default=None)


@dataclass(frozen=True)
class Limits:
    """What one call may use."""

    seconds: float = inf
    processor_seconds: float = inf  # which other programs cannot use up
    megabytes: float = inf  # of growth
    # Counting these gives the same verdict on any computer, but makes a call slower.
    turns: float = inf  # of any one loop
    steps: float = inf  # the learner's calls, and the turns of all their loops


class Halt(BaseException):
    """Ends the learner's code. If they catch it, the tracer raises it again."""

    def __init__(self) -> None:
        # This runs in the halted thread, even when another thread sent the Halt.
        if monitor := current.get():
            monitor.follow(sys._getframe())


class Monitor:
    """One call: `run` it, then read `value` or `problem`."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.value: Any = None
        self.problem: Problem | None = None
        self.reason: str | None = None  # why it has to stop
        self.printed: str | None = None  # None lets printing through
        self.is_running = True
        self._began, self._processor_began = monotonic(), process_time()
        self.next_poll = self._began + POLL_SECONDS
        self.steps = self._calls = self._spare_lines = 0

    def run(self, action: Callable[[], Any], traced: bool) -> None:
        usual_tracer, token = sys.gettrace(), current.set(self)
        try:
            with suppress(Halt), stop_when(self):
                try:
                    if traced:
                        sys.settrace(self._on_call)
                    self.value = None if self.reason else action()
                except BaseException as error:
                    self._note(error)
                finally:
                    self.is_running = False
        finally:
            sys.settrace(usual_tracer)
            current.reset(token)

    def _note(self, error: BaseException) -> None:
        last: Any = error.__traceback__
        while last.tb_next:
            last = last.tb_next
        step = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]]
        if self.reason:
            self.record_stop(self.reason, last.tb_frame)
        elif isinstance(error, KeyboardInterrupt) and step != "RAISE_VARARGS":
            raise error  # the stop button, and not the learner's own `raise`
        else:
            self.problem = problem_from(error)

    def is_set(self) -> bool:
        """Is it time to stop? This reads the clocks."""
        if self.reason is None and (
            self.steps > self.limits.steps
            or monotonic() - self._began > self.limits.seconds
            or process_time() - self._processor_began > self.limits.processor_seconds
        ):
            self.reason = "slow"
        return self.reason is not None

    def poll(self, frame: FrameType) -> None:
        """Halt the call if its time is up, or if it is no longer wanted."""
        self.next_poll = monotonic() + POLL_SECONDS
        if stop_requested():
            if self._spare_lines:
                self._spare_lines -= 1
            else:
                self.halt("cancelled", frame)

    def halt(self, reason: str, frame: FrameType) -> NoReturn:
        """Stop the learner's code now, from its own thread."""
        self.record_stop(reason, frame)
        halt = Halt()
        if is_learners(frame):
            # When a tracer raises, Python switches tracing off and drops frame.f_trace.
            # A bare `except:` would then run free, so dropping it switches it on.
            frame.f_trace = _WhenDropped(lambda: self.follow(frame))
        raise halt

    def record_stop(self, reason: str, frame: FrameType | None) -> None:
        """Note why and where the call is being stopped. The first reason stands."""
        self.reason = self.reason or reason
        if self.problem:
            return
        self._spare_lines = _LINES_TO_TIDY_UP
        stack = _stack_of(frame)
        self.problem = problem_at(self.reason, stack)
        if self.reason == "slow":
            for depth, (each, _line) in enumerate(stack):
                loops = self._loops_in(each)
                if line := loops and loops.endless_line(each, self._began):
                    self.problem = problem_at("endless", [*stack[:depth], (each, line)])

    def follow(self, frame: FrameType) -> None:
        """Trace the learner's functions that are running already."""
        sys.settrace(self._on_call)
        for each, _line in _stack_of(frame):
            if is_learners(each):
                self._trace(each)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if not is_learners(frame):
            return None
        self.steps += 1
        self._calls += 1
        if self._calls % 16 == 0:
            self.poll(frame)
            with suppress(ValueError):  # it is not that deep
                # At Python's own limit the tracer would fail, and be switched off.
                sys._getframe(sys.getrecursionlimit() - 100)
                self.record_stop("RecursionError", frame.f_back)
                self.halt("RecursionError", frame)
        return self._trace(frame)

    def _trace(self, frame: FrameType) -> Any:
        # A generator that goes on keeps its loops.
        frame.f_trace = (self._loops_in(frame) or _Loops(self)).on_line
        if _JUMP_TO_ITSELF in frame.f_code.co_code:  # it never starts a new line
            frame.f_trace_opcodes = True
        return frame.f_trace

    def _loops_in(self, frame: FrameType) -> "_Loops | None":
        loops = getattr(frame.f_trace, "__self__", None)
        return loops if isinstance(loops, _Loops) and loops.monitor is self else None


class _Loops:
    """One frame's loops. Each jump back is a turn of the loop that starts there."""

    __slots__ = ("_at", "_running", "monitor")

    def __init__(self, monitor: Monitor) -> None:
        self.monitor = monitor
        self._at = -1
        # Each is [start, turns, time of the first, time of the last]. Outermost first.
        self._running: list[list[Any]] = []

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        at, monitor = frame.f_lasti, self.monitor
        if event != "line" and (
            event != "opcode" or frame.f_code.co_code[at : at + 2] != _JUMP_TO_ITSELF
        ):
            return frame.f_trace
        if monitor.reason:
            monitor.poll(frame)
        elif at <= self._at:
            running, now = self._running, monotonic()
            while running and running[-1][0] > at:
                running.pop()
            if not running or running[-1][0] < at:
                running.append([at, 0, now, now])
            loop = running[-1]
            loop[1] += 1
            loop[3] = now
            monitor.steps += 1
            if loop[1] > monitor.limits.turns:
                monitor.halt("endless", frame)
            if now > monitor.next_poll or monitor.steps > monitor.limits.steps:
                monitor.poll(frame)
        self._at = at
        return frame.f_trace

    def endless_line(self, frame: FrameType, began: float) -> int | None:
        """Where a loop starts that has gone round too often, for much of the time."""
        code = frame.f_code
        for start, turns, first, last in self._running:
            is_for = dis.opmap["FOR_ITER"] in code.co_code[start : start + 4 : 2]
            is_long = last - first > (monotonic() - began) / 3
            if is_long and turns > (_FOR_TURNS if is_for else _WHILE_TURNS):
                return next(line for _, end, line in code.co_lines() if start < end)
        return None


class _WhenDropped:
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        """Do nothing. A frame's tracer has to be callable."""

    def __del__(self) -> None:
        self._action()


def _stack_of(frame: FrameType | None) -> list[tuple[FrameType, int]]:
    """The frames of the monitored call, without those of whoever asked for it."""
    stack = traceback.walk_stack(frame) if frame else ()
    inside = takewhile(lambda at: at[0].f_code is not Monitor.run.__code__, stack)
    return list(inside)[::-1]
