"""Run one hand-in and check its answers. A fault costs only what it touches.

An answer is checked as soon as it is defined, and a pass is final. So nothing further
down the notebook can spoil it.
"""

import re
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gomoku_lesson.classroom.marking import hidden_cases
from gomoku_lesson.classroom.marking.cells import fingerprint, lost_set_up, substance
from gomoku_lesson.classroom.marking.syllabus import Lesson
from gomoku_lesson.classroom.marking.verdicts import (
    Verdict,
    as_text,
    from_examiner,
    holds_work,
    misnamed,
    never_run,
    unmarked,
)
from gomoku_lesson.exercises.own.tables import handed_out
from gomoku_lesson.language import _
from gomoku_lesson.running.sandbox.workers import (
    CallFailed,
    Sandbox,
    Worker,
    WorkerLost,
)
from gomoku_lesson.source.cells import defines
from gomoku_lesson.source.notebooks import Cell
from gomoku_lesson.source.steps import Step

EXAMINER = "gomoku_lesson.classroom.marking.examiner"
PRELOAD = (f"{EXAMINER}:warm_up",)
# Python is slower in the sandbox, so every limit on time is this many times longer.
SLOWDOWN = 5
_CHECK_SECONDS = 20  # More for a check, whose own limit explains a loop better.
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError, OverflowError)


@dataclass
class NotebookRun:
    """One hand-in's run. A lost worker is replaced, minus whatever lost it."""

    cells: list[Cell]
    lesson: Lesson
    sandbox: Sandbox
    seconds: float = 30  # For one statement.
    files: Mapping[str, bytes] = field(default_factory=dict)
    prose: list[Cell] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._typed = {c.number: c for c in self.cells if self._is_typed(c)}
        self._slowdown = SLOWDOWN if self.sandbox.isolated else 1
        self._seconds_left = max(120, 10 * self.seconds) * self._slowdown
        self._found: dict[str, Verdict] = {}
        self._lacking: dict[str, tuple[str, int]] = {}  # A library, and its cell.
        self._errors: dict[Step, str] = {}
        self._fatal: set[Step] = set()
        # Each answer, with the data that it was checked on, or None if it was fatal.
        self._examined: set[tuple[str, int | None]] = set()
        self._parts_seen: set[tuple[str, str]] = set()

    @property
    def troubles(self) -> dict[int, str]:
        """What first went wrong in each cell, by the cell's number."""
        return {step.cell: why for step, why in reversed(self._errors.items())}

    def verdicts(self) -> dict[str, Verdict]:
        """A verdict for each exercise."""
        unfinished = ""
        while self._typed:
            with self.sandbox.start(self.files, self._slowdown) as worker:
                try:
                    steps = self._prepare(worker)
                except (WorkerLost, CallFailed) as error:
                    unfinished = str(error)
                    break
                if self._run(worker, steps):
                    break
            if self._seconds_left <= 0:
                unfinished = _("The hand-in ran out of time before this was checked.")
                break
        return {name: self._verdict(name, unfinished) for name in self.lesson.exercises}

    def _prepare(self, worker: Worker) -> list[Step]:
        code = "\n".join(cell.source for cell in self._typed.values())
        # check("is_win", my_version) passed on their screen, so it must pass here.
        names = {
            name: [name, *re.findall(rf"""check\(["']{name}["'], *(\w+)\)""", code)]
            for name in self._open_exercises()
        }
        own = self.lesson.course.tables
        tables = {name: handed_out(own[name]) for name in names if name in own}
        cells = [lost_set_up(self.cells, self.lesson.set_up), *self.cells]
        sources = [(cell.number, cell.source) for cell in cells]
        rows = self._call(worker, "prepare", sources, list(self._typed), names, tables)
        return [Step(*row) for row in rows]

    def _run(self, worker: Worker, steps: list[Step]) -> bool:
        """False if the worker was lost, or the time ran out."""
        needed = [step for step in steps if step.is_needed]
        if not self._run_steps(worker, needed, afresh=False):
            return False
        # Another statement, such as `fill_table()`, may be what an answer lacks.
        if steps != needed and self._is_stuck():
            self._lacking.clear()
            return self._run_steps(worker, steps, afresh=True)
        return True

    def _run_steps(self, worker: Worker, steps: list[Step], afresh: bool) -> bool:
        waiting = deque((step, True) for step in steps if step not in self._fatal)
        while waiting and (exercises := self._open_exercises()):
            if self._seconds_left <= 0:
                return False
            step, is_first_try = waiting.popleft()
            # The lesson's last cells can only matter to an answer that lacks something.
            if step.cell > max(self._typed) and not self._is_stuck():
                continue
            try:
                reply = self._call(worker, "run", step, exercises, afresh)
                afresh = False
                error = self._note_error(step, reply, is_first_try)
                if is_first_try and error.startswith("NameError"):
                    waiting.append((step, False))  # It may be above what it needs.
                for name, state in reply["answers"].items():
                    if not self._examine(worker, name, *state):
                        return False
            except (WorkerLost, CallFailed, *_MALFORMED) as error:
                self._errors[step] = self._reason(error)
                self._fatal.add(step)
                return False
        return True

    def _note_error(self, step: Step, reply: Any, is_first_try: bool) -> str:
        error = as_text(reply.get("error", ""))
        if "library" in reply:
            for name in reply["needed_by"]:
                self._lacking[name] = as_text(reply["library"]), step.cell
        elif not error:
            self._errors.pop(step, None)
        elif is_first_try and step.is_needed:
            self._errors[step] = error
        return error

    def _examine(
        self, worker: Worker, name: str, number: int, parts: list[str], data: int
    ) -> bool:
        """Check an answer, unless it was checked like this. False if that was fatal."""
        cell, answer = self._typed[number], str([name, parts])
        if self._examined & {(answer, data), (answer, None)}:
            return True
        self._examined.add((answer, data))
        # If only data has changed, as after `sum = 0`, a failure is no news.
        is_new_attempt = not self._parts_seen.issuperset((name, part) for part in parts)
        self._parts_seen.update((name, part) for part in parts)
        try:
            verdict = self._checked(worker, name).about(cell)
        except (WorkerLost, CallFailed, *_MALFORMED) as error:
            self._found[name] = Verdict("broken", [self._reason(error)]).about(cell)
            self._examined.add((answer, None))
            return False
        # Short of a pass, the last real attempt is the one to talk about.
        is_first = self._status(name) != "wrong"
        if verdict.status == "not_attempted":  # To the check, which sees no history.
            is_new_attempt = is_new_attempt and is_first and holds_work(cell)
            verdict = replace(verdict, status="wrong" if verdict.mistake else "broken")
        elif verdict.mistake == "borrowed":  # `import *` is no attempt to borrow.
            is_new_attempt = is_new_attempt and is_first and name in cell.source
        if is_new_attempt or verdict.status == "passed":
            self._found[name] = verdict
        return True

    def _checked(self, worker: Worker, name: str) -> Verdict:
        reply = self._call(worker, "examine", name, more_seconds=_CHECK_SECONDS)
        _number, parts, data = reply["state"]
        self._examined.add((str([name, parts]), data))
        verdict, table = from_examiner(reply), self.lesson.course.tables.get(name)
        if verdict.status == "passed" and table and table["hidden_cases"]:
            arguments = [row["arguments"] for row in table["hidden_cases"]]
            results = self._call(
                worker, "try_cases", name, arguments, more_seconds=_CHECK_SECONDS
            )
            if not (result := hidden_cases.judge(table, results)).passed:
                verdict = replace(verdict, status="wrong", advice=result.advice)
                return replace(verdict, mistake=result.mistake)
        return verdict

    def _call(
        self, worker: Worker, method: str, *arguments: object, more_seconds: float = 0
    ) -> Any:
        seconds = (self.seconds + more_seconds) * self._slowdown
        began = worker.processor_seconds()
        try:
            return worker.call(
                f"{EXAMINER}:examiner.{method}", *arguments, seconds=seconds
            )
        except WorkerLost as lost:
            self._seconds_left -= seconds if lost.cause == "time" else 0
            raise
        finally:
            self._seconds_left -= max(0, worker.processor_seconds() - began)

    def _reason(self, error: Exception) -> str:
        """Why a worker is given up, in words. Each one lost uses up some time."""
        self._seconds_left -= 5 * self._slowdown
        if str(error).startswith("MemoryError"):
            return str(WorkerLost("memory", megabytes=self.sandbox.megabytes))
        is_malformed = isinstance(error, _MALFORMED)
        return as_text(str(WorkerLost("output") if is_malformed else error))

    def _verdict(self, name: str, unfinished: str) -> Verdict:
        verdict = self._found.get(name) or self._without_answer(name, unfinished)
        if verdict.status == "passed":
            return verdict
        library, number = self._lacking.get(name, ("", 0))
        if "NameError" in verdict.reason and not library:
            library, number = self._lacking.get("*", ("", 0))
        is_attempt = verdict.status != "not_attempted" or number in self._typed
        if is_attempt and (blank := unmarked(verdict, library)):
            return blank
        if name in self._found and (elsewhere := self._in_prose(name)):
            return replace(verdict, advice=verdict.advice + elsewhere.advice)
        return verdict

    def _in_prose(self, name: str) -> Verdict | None:
        return never_run(name, list(filter(self._is_typed, self.prose)))

    def _without_answer(self, name: str, unfinished: str) -> Verdict:
        worked = list(filter(holds_work, self._typed.values()))
        if unfinished and worked:
            return Verdict("broken", [unfinished])
        for cell in worked:
            meant = defines(cell.source, name) or f'check("{name}"' in cell.source
            if meant and cell.number in self.troubles:
                return Verdict("broken", [self.troubles[cell.number]]).about(cell)
        others = self.lesson.exercises
        if verdict := self._in_prose(name) or misnamed(name, worked, others):
            return verdict
        if any(defines(cell.source, name) for cell in self.cells + self.prose):
            return Verdict("not_attempted", [_("Not attempted.")])
        return Verdict("not_attempted", [_("There is no function with this name.")])

    def _status(self, name: str) -> str | None:
        return self._found[name].status if name in self._found else None

    def _open_exercises(self) -> list[str]:
        return [n for n in self.lesson.exercises if self._status(n) != "passed"]

    def _is_stuck(self) -> bool:
        """Has an answer failed, or has a statement failed that one may need?"""
        failed = any(each.status != "passed" for each in self._found.values())
        return failed or bool(self._errors or self._lacking)

    def _is_typed(self, cell: Cell) -> bool:
        is_known = fingerprint(cell) in self.lesson.fingerprints
        return bool(substance(cell)) and not is_known
