"""Run one hand-in and check its answers. A fault costs only what it touches.

An answer is checked as soon as it is defined, and a pass is final. So nothing further
down the notebook can spoil it.
"""

import re
import shutil
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.marking import examiner
from gomoku_lesson.classroom.marking.cells import Cell, defines, lost_set_up
from gomoku_lesson.classroom.marking.kernel import (
    Kernel,
    KernelLimits,
    KernelLost,
    new_kernel,
)
from gomoku_lesson.classroom.marking.statements import Statement, statements
from gomoku_lesson.classroom.marking.syllabus import Lesson
from gomoku_lesson.classroom.marking.verdicts import (
    Verdict,
    from_examiner,
    holds_work,
    misnamed,
    never_run,
)
from gomoku_lesson.language import _, current_language


@dataclass
class NotebookRun:
    """One hand-in's run. A lost kernel is replaced, minus whatever lost it."""

    cells: list[Cell]
    lesson: Lesson
    limits: KernelLimits
    helper_files: dict[str, Path] = field(default_factory=dict)
    prose: list[Cell] = field(default_factory=list)
    _typed: dict[int, Cell] = field(default_factory=dict)  # By number.
    _found: dict[str, Verdict] = field(default_factory=dict)
    _errors: dict[Statement, str] = field(default_factory=dict)
    _fatal: set[Statement] = field(default_factory=set)
    _examined: set[tuple[Statement, bool, str]] = field(default_factory=set)
    _started: float = field(default_factory=time.monotonic)

    @property
    def troubles(self) -> dict[int, str]:
        """What first went wrong in each cell, by the cell's number."""
        return {each.cell.number: why for each, why in reversed(self._errors.items())}

    async def verdicts(self) -> dict[str, Verdict]:
        """A verdict for each exercise."""
        self._typed = {cell.number: cell for cell in self.cells if self._is_typed(cell)}
        finished = not self._typed
        while not finished and self._time_used() <= 1:
            try:
                async with new_kernel(self.limits) as kernel:
                    await self._set_up(kernel)
                    with suppress(KernelLost):
                        finished = await self._run(kernel)
            except KernelLost as lost:  # Before any of the learner's code had run.
                message = _(
                    'A kernel would not start. {reason} Run "gomoku-lesson doctor".'
                )
                raise ClassroomError(message.format(reason=lost)) from lost
        return {name: self._verdict(name, finished) for name in self.lesson.exercises}

    async def _set_up(self, kernel: Kernel) -> None:
        code = "\n".join(cell.source for cell in self._typed.values())
        # check("is_win", my_version) passed on their screen, so it must pass here.
        names = {
            name: [name, *re.findall(rf"""check\(["']{name}["'], *(\w+)\)""", code)]
            for name in self.lesson.exercises
        }
        course, megabytes = self.lesson.course, self.limits.megabytes
        tables = {name: course.tables[name] for name in names if name in course.tables}
        await kernel.call(
            examiner.prepare, names, tables, current_language(), megabytes
        )
        helpers = {Path(name): path for name, path in self.helper_files.items()}
        for name, path in (course.data_files() | helpers).items():
            copy = kernel.folder / name
            copy.parent.mkdir(exist_ok=True)
            with suppress(OSError):  # The cell that wants the file will report it.
                shutil.copyfile(path, copy)

    async def _run(self, kernel: Kernel) -> bool:
        """Run the statements in order. False if the time ran out."""
        cells = lost_set_up(self.cells, self.lesson.set_up) + self.cells
        steps = deque((each, True) for cell in cells for each in statements(cell))
        last_typed = max(self._typed)
        while steps and self._time_used() <= 1:
            statement, first_try = steps.popleft()
            # With half of the time gone, go straight for the functions.
            hurried = self._time_used() > 0.5 and not statement.is_definition
            # The lesson's last cells can only matter to an answer that lacks something.
            needless = statement.cell.number > last_typed and not self._is_stuck()
            if statement in self._fatal or hurried or needless:
                continue
            try:
                error = await kernel.run(statement.code)
                due = await self._answers_due(kernel, statement)
            except KernelLost as lost:
                self._errors[statement] = str(lost)
                self._fatal.add(statement)
                raise
            if not error:
                self._errors.pop(statement, None)
            elif first_try:
                self._errors[statement] = error
                if error.startswith("NameError"):  # It may be above what it needs.
                    steps.append((statement, False))
            for name, number, is_news in due:
                if (statement, first_try, name) not in self._examined:
                    self._examined.add((statement, first_try, name))
                    await self._examine(kernel, name, self._typed[number], is_news)
        return not steps

    async def _answers_due(
        self, kernel: Kernel, statement: Statement
    ) -> list[tuple[str, int, bool]]:
        number = statement.cell.number
        named = any(name in statement.source for name in self.lesson.exercises)
        if number not in self._typed and not named and not self._is_stuck():
            return []
        due = await kernel.call(examiner.due, number if number in self._typed else None)
        return [each for each in due if self._status(each[0]) != "passed"]

    async def _examine(
        self, kernel: Kernel, name: str, cell: Cell, is_news: bool
    ) -> None:
        # Leave time for the check's own limit, which explains a loop better.
        seconds = self.limits.cell_seconds + 20
        try:
            found = await kernel.call(examiner.examine, name, seconds=seconds)
        except KernelLost as lost:
            self._found[name] = Verdict("broken", [str(lost)]).about(cell)
            raise
        verdict = from_examiner(found).about(cell)
        # Short of a pass, the last real attempt is the one to talk about.
        is_first = self._status(name) != "wrong"
        if verdict.status == "not_attempted":  # To the check, which sees no history.
            is_news = is_news and is_first and holds_work(cell)
            verdict = replace(verdict, status="wrong" if verdict.mistake else "broken")
        elif verdict.mistake == "borrowed":  # `import *` is no attempt to borrow.
            is_news = is_news and is_first and name in cell.source
        if is_news or verdict.status == "passed":
            self._found[name] = verdict

    def _verdict(self, name: str, finished: bool) -> Verdict:
        found = self._found.get(name)
        elsewhere = never_run(name, list(filter(self._is_typed, self.prose)))
        if found:
            if elsewhere and found.status != "passed":
                return replace(found, advice=found.advice + elsewhere.advice)
            return found
        worked = list(filter(holds_work, self._typed.values()))
        if not finished and worked:
            late = _("The hand-in ran out of time before this was checked.")
            return Verdict("broken", [late])
        for cell in worked:
            meant = defines(cell.source, name) or f'check("{name}"' in cell.source
            if meant and cell.number in self.troubles:
                return Verdict("broken", [self.troubles[cell.number]]).about(cell)
        if verdict := elsewhere or misnamed(name, worked, self.lesson.exercises):
            return verdict
        if any(defines(cell.source, name) for cell in self.cells + self.prose):
            return Verdict("not_attempted", [_("Not attempted.")])
        return Verdict("not_attempted", [_("There is no function with this name.")])

    def _status(self, name: str) -> str | None:
        return self._found[name].status if name in self._found else None

    def _is_stuck(self) -> bool:
        return any(each.status != "passed" for each in self._found.values())

    def _is_typed(self, cell: Cell) -> bool:
        return bool(cell.substance) and cell.fingerprint not in self.lesson.fingerprints

    def _time_used(self) -> float:
        """As a share of what one hand-in may take."""
        allowed = max(120, 10 * self.limits.cell_seconds)
        return (time.monotonic() - self._started) / allowed
