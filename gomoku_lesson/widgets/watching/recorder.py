"""Run a function under a tracer, and write down each of its steps."""

import ast
import builtins
import dis
import inspect
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from time import monotonic, process_time
from types import CodeType, FrameType
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.language import _
from gomoku_lesson.program.templates import adapters
from gomoku_lesson.progress_bar import DELAY, ProgressBar, in_notebook
from gomoku_lesson.running import Attempt, Limits, Problem, call
from gomoku_lesson.running.problems import is_learners
from gomoku_lesson.running.stopping import Stopped, stop_when
from gomoku_lesson.widgets.watching.heap import UNSET, Heap, Tracked
from gomoku_lesson.widgets.watching.listing import (
    UNKNOWN,
    Listing,
    Statement,
    called_name,
    evaluate,
    lookup,
)

MOST_STEPS, MOST_ITEMS, MOST_SECONDS = 60_000, 2_000_000, 8
SECONDS_TO_FINISH = 1.0  # once the recording is full
# Counting steps puts the call under a tracer, and so makes it run only once.
_LIMITS = Limits(seconds=20, processor_seconds=10, megabytes=500, steps=10**12)


@dataclass
class Function:
    number: int
    listing: Listing
    own: list[str]  # its variables
    outer: list[str]  # the global variables that it uses


@dataclass
class Loop:
    statement: Statement
    began: int  # the step of its first turn
    length: int | None  # how many turns it would take, if that is known
    turns: int = 0


@dataclass
class Call:
    """A function that is running, and the statement that it is in the middle of."""

    function: Function
    variables: Tracked
    frame_id: int
    statement: Statement | None = None
    written: list[Any] = field(default_factory=list)
    lookups: list[Any] = field(default_factory=list)
    loops: list[Loop] = field(default_factory=list)
    iterated: Any = None
    offset: int = -1
    is_raising: bool = False

    def is_calling_to_iterate(self, callee: FrameType) -> bool:
        is_for = self.statement is not None and self.statement.iterated is not None
        return is_for and id(callee.f_back) == self.frame_id


class Recorder:
    """A step is [frame, line, kind, changes, lookups, detail].

    Its kind is "call", "line", "return" or "error"; or for a test "true" or "false";
    or for a loop "turn", "done", "break" or "continue".
    """

    def __init__(
        self, function: Callable[..., Any], files: Collection[str] = ()
    ) -> None:
        self.heap = Heap()
        self.steps: list[list[Any]] = []
        self.functions: list[dict[str, Any]] = []
        self.calls: list[Call] = []
        self.full_at = inf  # the time
        self.raised = 0, -1  # the latest exception's id, and the step that raised it
        self._function = function
        self._files = files  # if there are any, it steps over all other code
        self._code = getattr(inspect.unwrap(function), "__code__", None)
        self._known: dict[CodeType, Function | None] = {}

    def run(self, *arguments: Any, **named: Any) -> Attempt:
        def action() -> Any:
            # The tracer that is there already halts endless code, so it hears all too.
            self._limiter: Any = sys.gettrace()
            self._began = process_time()
            self._base_id = id(sys._getframe())
            sys.settrace(self._on_call)
            return self._function(*arguments, **named)

        look = _("Recording step {n:,}")
        self._bar = ProgressBar("", look, disable=not in_notebook(), delay=DELAY)
        try:
            with self._bar, stop_when(self):
                return call(action, _LIMITS, keep_printed=True)
        except Stopped:
            return Attempt(problem=Problem("slow"))

    def is_set(self) -> bool:
        """Is it time to stop the function?"""
        return monotonic() > self.full_at + SECONDS_TO_FINISH

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        limiter = self._limiter and self._limiter(frame, event, argument)
        if self.full_at < inf:
            return limiter
        if frame.f_code not in self._known:
            self._known[frame.f_code] = self._read(frame)
        # What a `for` line's call returns tells how many turns the loop has.
        looping = self.calls[-1] if self.calls else None
        if looping and not looping.is_calling_to_iterate(frame):
            looping = None
        function, running = self._known[frame.f_code], None
        if function and not self._is_importing(frame):
            running = self._enter(frame, function)
        elif not looping:
            return limiter

        def on_event(frame: FrameType, event: str, argument: Any) -> Any:
            if limiter:
                limiter(frame, event, argument)
            if self.full_at < inf:
                frame.f_trace = limiter
            elif running:
                self._on_event(running, frame, event, argument)
            if event == "return" and looping:
                looping.iterated = argument
            return frame.f_trace

        return on_event

    def _read(self, frame: FrameType) -> Function | None:
        """What is to be shown of this frame's code, or None to step over it."""
        code, file = frame.f_code, Path(frame.f_code.co_filename).name
        is_stand_in = file.startswith("stand-in for ")
        outermost = code.co_qualname.partition(".")[0]
        is_adapter = "my_gomoku" in file and hasattr(adapters, outermost)
        is_shown = (is_stand_in or is_learners(frame)) and not is_adapter
        is_shown &= not self._files or code.co_filename in self._files
        if code is not self._code and not (is_shown and code.co_name.isidentifier()):
            return None
        own = [*dict.fromkeys(code.co_varnames + code.co_cellvars + code.co_freevars)]
        data = list, dict, set, np.ndarray, Game
        outer = {
            step.argval: None
            for step in dis.get_instructions(code)
            if step.opname == "STORE_GLOBAL"
            or (
                step.opname == "LOAD_GLOBAL"
                and isinstance(frame.f_globals.get(step.argval), data)
            )
        }
        listing = Listing(code, is_kept=is_stand_in or "my_gomoku" in file)
        loops = {
            each.line - listing.first + 1: each.body.stop - listing.first
            for each in listing.statements.values()
            if each.loop and each.body
        }
        shown = {"name": code.co_name, "lines": listing.lines, "loops": loops}
        names = {"names": [*own, *outer], "own": len(own)}
        self.functions.append({**shown, **names, "is_stand_in": is_stand_in})
        return Function(len(self.functions) - 1, listing, own, list(outer))

    def _is_importing(self, frame: FrameType) -> bool:
        stop = self.calls[-1].frame_id if self.calls else self._base_id
        while frame.f_back and id(frame) != stop:
            if frame.f_code.co_name == "<module>":
                return True
            frame = frame.f_back
        return False

    def _enter(self, frame: FrameType, function: Function) -> Call:
        caller = self.calls[-1] if self.calls else None
        self.heap.look_at(caller.written if caller else (), everything=True)
        place = {}
        if caller and caller.statement:
            place = {"caller": caller.variables.number, "from": _line_of(caller)}
        values = _values(function, frame, frame.f_locals)
        variables = self.heap.add(values, "frame", function=function.number, **place)
        self.calls.append(Call(function, variables, id(frame)))
        self.add_step("call")
        return self.calls[-1]

    def _on_event(
        self, running: Call, frame: FrameType, event: str, argument: Any
    ) -> None:
        last, offset = running.statement, running.offset
        running.offset = frame.f_lasti
        # `while True: pass` jumps to itself, and so never starts a new line.
        if event == "line" or (event == "opcode" and offset == frame.f_lasti):
            statement = running.function.listing.at(frame.f_lineno)
            if statement is last and last.is_split:
                return
            names = frame.f_locals
            if last and not running.is_raising:
                self._look(running, frame, names)
                self.add_step(*self._outcome(running, last, statement.line))
            self._begin(running, statement, {**_outer(running, frame), **names})
        elif event == "exception" and argument[0] not in (StopIteration, GeneratorExit):
            if self.raised[0] != id(argument[1]) or self.steps[-1][2] != "error":
                self.raised = id(argument[1]), len(self.steps)
            self._look(running, frame, frame.f_locals)
            self.add_step("error", argument[0].__name__)
            running.is_raising = True
        elif event == "return":
            step = dis.opname[frame.f_code.co_code[frame.f_lasti]]
            if not running.is_raising and "RAISE" not in step:
                self._look(running, frame, frame.f_locals)
                if last and last.body:  # a test or a loop was the last thing in it
                    self.add_step(*self._outcome(running, last, 0))
                self.add_step("return", self.heap.encode(argument))
            if self.full_at == inf:
                self.calls.pop()

    def _begin(self, running: Call, statement: Statement, names: Any) -> None:
        running.statement, running.is_raising = statement, False
        running.written = [evaluate(each, names) for each in statement.written]
        lookups = (lookup(entry, names) for entry in statement.entries)
        running.lookups = list(filter(None, lookups))
        loops = running.loops
        while loops and not (
            statement is (loop := loops[-1].statement) or statement.line in loop.body
        ):
            loops.pop()
        if statement.loop and not (loops and loops[-1].statement is statement):
            loops.append(Loop(statement, len(self.steps), None))
            if statement.iterated:
                running.iterated = evaluate(statement.iterated, names)

    def _look(self, running: Call, frame: FrameType, names: Any) -> None:
        everything = not running.statement or running.statement.may_change_anything
        self.heap.look_at(running.written, everything)
        running.variables.value = _values(running.function, frame, names)
        self.heap.compare(running.variables)

    def _outcome(self, running: Call, last: Statement, line: int) -> tuple[str, Any]:
        """The kind and the detail of a step, given the line that comes after it."""
        goes_in = line in last.body or (line == last.line and not last.body)
        if not last.loop:
            return ("true" if goes_in else "false") if last.body else last.kind, None
        loop = running.loops[-1]
        if not loop.turns:
            loop.length = _length(last.iterated, running.iterated)
        running.iterated = None
        loop.turns += goes_in
        return "turn" if goes_in else "done", [loop.turns, loop.length]

    def add_step(self, kind: str, detail: Any = None) -> None:
        running = self.calls[-1]
        changes = self.heap.end_step(each.variables for each in self.calls)
        number, line = running.variables.number, _line_of(running)
        self.steps.append([number, line, kind, changes, running.lookups, detail])
        spent = process_time() - self._began if len(self.steps) % 32 == 0 else 0
        if spent > DELAY:  # of processor time, so that a busy machine shows no more
            self._bar.update(len(self.steps) - self._bar.n)
        is_full = len(self.steps) >= MOST_STEPS or self.heap.size > MOST_ITEMS
        if is_full or spent > MOST_SECONDS:
            self.full_at = min(self.full_at, monotonic())


def _line_of(running: Call) -> int:
    first = running.function.listing.first
    return running.statement.line - first + 1 if running.statement else 1


def _outer(running: Call, frame: FrameType) -> dict[str, Any]:
    return {name: frame.f_globals.get(name, UNKNOWN) for name in running.function.outer}


def _values(function: Function, frame: FrameType, names: Any) -> list[Any]:
    own = [names.get(name, UNSET) for name in function.own]
    return own + [frame.f_globals.get(name, UNSET) for name in function.outer]


def _length(node: ast.expr | None, iterated: Any) -> int | None:
    """`iterated` is the node's value, or else what the line's last call returned."""
    if isinstance(node, ast.Call):
        if hasattr(builtins, called_name(node)) and type(iterated) is not range:
            return None
    elif not isinstance(node, ast.Name | ast.List | ast.Tuple | ast.Subscript):
        return None
    with suppress(OverflowError):
        if type(iterated) in (list, tuple, range, str):
            return len(iterated)
    return None
