"""Run a learner's code on a thread of its own, and stop it if it will not stop.

The watchdog counts the lines that the learner's code runs, so a busy computer does not
change its verdict. A clock and a memory gauge catch what a count cannot. It uses no
signals, which Windows lacks and which reach the main thread only.
"""

import dis
import linecache
import math
import os
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

import numpy as np
import psutil

TOTAL_SECONDS = 10.0
MEGABYTES = 300
_PATIENCE = 3  # the wall clock may run this many times longer than the processor's
_GRACE_SECONDS = 0.5
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_LIBRARY_FOLDERS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    Path(np.__file__).parents[1],
    Path(__file__).parents[2],
)
# exit() and quit() live here. They would close the input, or shut the kernel down.
_EXIT_MODULES = ("_sitebuiltins", "IPython.core.autocall")


@dataclass
class Problem:
    """Why a call did not return."""

    kind: str  # "endless", "slow", "input", or the name of an exception
    text: str = ""
    line_number: int | None = None  # the learner's last line, never a library's
    function: str = ""
    line: str = ""
    arrays: list[Any] = field(default_factory=list)  # the 3D arrays in its variables


class _Halt(BaseException):
    """Ends the learner's code. `except Exception` does not catch it."""


class _Deadline:
    """In processor time, which other programs cannot use up. Sleep is no escape."""

    def __init__(self, seconds: float) -> None:
        self._working = time.process_time() + seconds
        self._waiting = time.monotonic() + seconds * _PATIENCE

    def has_passed(self) -> bool:
        return time.process_time() > self._working or time.monotonic() > self._waiting


class Watchdog:
    """Use `supervise` for a whole job, and `call` inside it for each risky part."""

    def __init__(self) -> None:
        self.reason: str | None = None  # why the job was stopped
        self._steps_left = 0
        self._deadline = _Deadline(math.inf)
        self._halted_at: Problem | None = None
        self._on_line = self._count_line  # one bound method, not one for each line

    def supervise(self, worker: threading.Thread) -> None:
        """Start the thread and wait. One stuck inside a library is left behind."""
        process = psutil.Process()
        most_memory = process.memory_info().rss + MEGABYTES * 2**20
        end = _Deadline(TOTAL_SECONDS)
        worker.start()
        try:
            while worker.is_alive() and self.reason is None:
                worker.join(0.01)
                if (
                    self._deadline.has_passed()
                    or process.memory_info().rss > most_memory
                ):
                    self.stop("endless")
                elif end.has_passed():
                    self.stop("slow")
        except KeyboardInterrupt:
            self.stop("endless")
            raise
        worker.join(_GRACE_SECONDS)

    def call(
        self, action: Callable[[], None], steps: int, seconds: float
    ) -> Problem | None:
        """Do the action within these limits, and say what went wrong, if anything."""
        self._steps_left = steps if self.reason is None else 0
        self._deadline = _Deadline(seconds)
        usual_tracer = sys.gettrace()
        raised = None
        try:
            sys.settrace(self._on_call)
            action()
        except BaseException as error:
            raised = error
        finally:
            sys.settrace(usual_tracer)
            self._deadline = _Deadline(math.inf)
        if self.reason:  # even if the learner's code swallowed the halt and returned
            return self._halted_at or Problem(self.reason)
        return None if raised is None else _problem_from(raised)

    def spend(self, steps: int) -> None:
        self._steps_left -= steps

    def stop(self, reason: str) -> None:
        """Make the learner's next line the last."""
        self.reason = self.reason or reason
        self._steps_left = 0

    def halt(self, reason: str, frame: FrameType) -> NoReturn:
        """Stop the learner's code now, from its own thread."""
        self.stop(reason)
        if self._halted_at is None:
            stack = reversed(list(traceback.walk_stack(frame)))
            self._halted_at = _locate(Problem(self.reason or reason), list(stack))
        raise _Halt

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if _is_learners(frame):
            # `while True: pass` can be one instruction, which never starts a new line.
            if _JUMP_TO_ITSELF in frame.f_code.co_code:
                frame.f_trace_opcodes = True
            return self._on_line
        called = frame.f_code.co_name == "__call__"
        if called and frame.f_globals.get("__name__") in _EXIT_MODULES:
            self._keep_tracing(frame)
            self.halt("SystemExit", frame)
        return None

    def _count_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self._steps_left -= 1
        if self._steps_left < 0 and event in ("line", "opcode"):
            self._keep_tracing(frame)
            self.halt("endless", frame)
        return self._on_line

    def _keep_tracing(self, frame: FrameType) -> None:
        # When a tracer raises, Python switches tracing off and drops frame.f_trace. A
        # loop with a bare `except:` would then run free, so dropping it switches it on.
        def switch_on() -> None:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_line

        frame.f_trace = _WhenDropped(switch_on)


class _WhenDropped:
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        """Do nothing. A frame's tracer has to be callable."""

    def __del__(self) -> None:
        self._action()


def _is_learners(frame: FrameType) -> bool:
    # A dataclass's methods are made from text, so their file name says nothing.
    filename = frame.f_code.co_filename
    if filename == "<string>":
        return not str(frame.f_globals.get("__name__")).startswith("gomoku_lesson.")
    return not _is_library(filename)


@lru_cache(maxsize=4096)
def _is_library(filename: str) -> bool:
    libraries = ("<frozen", *(f"{folder}{os.sep}" for folder in _LIBRARY_FOLDERS))
    return os.path.normcase(filename).startswith(
        tuple(os.path.normcase(library) for library in libraries)
    )


def _problem_from(error: BaseException) -> Problem:
    text = traceback.format_exception_only(error)[-1].strip()
    problem = Problem(type(error).__name__, text)
    return _locate(problem, list(traceback.walk_tb(error.__traceback__)))


def _locate(problem: Problem, stack: list[tuple[FrameType, int]]) -> Problem:
    """Add the learner's innermost line, from a stack that has the outermost first."""
    own = [(frame, n) for frame, n in stack if _is_learners(frame)]
    if own:
        frame, number = own[-1]
        named = [f.f_code.co_name for f, _n in own if f.f_code.co_name.isidentifier()]
        problem.line_number = number
        problem.function = named[-1] if named else frame.f_code.co_name
        problem.line = linecache.getline(frame.f_code.co_filename, number or 0).strip()
    if problem.kind == "IndexError":
        variables = (value for frame, _n in own for value in frame.f_locals.values())
        problem.arrays = [value for value in variables if _is_3d(value)]
    return problem


def _is_3d(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 3
    for _depth in range(2):
        value = value[0] if isinstance(value, list) and value else None
    return isinstance(value, list)
