"""Run one hand-in and check its answers. A bad cell costs only what it touches."""

import shutil
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.marking import examiner
from gomoku_lesson.classroom.marking.cells import (
    Cell,
    defines,
    definitions,
    lost_set_up,
)
from gomoku_lesson.classroom.marking.kernel import (
    Kernel,
    KernelLimits,
    KernelLost,
    new_kernel,
)
from gomoku_lesson.classroom.marking.syllabus import Lesson
from gomoku_lesson.editions.files import data_files
from gomoku_lesson.language import _, current_language


@dataclass(frozen=True)
class Verdict:
    """`status` is "passed", "wrong", "broken" (it did not run) or "not_attempted"."""

    status: str
    reason: str = ""
    mistake: str | None = None


@dataclass
class NotebookRun:
    """One hand-in's run. A lost kernel is replaced, minus the cell that lost it."""

    cells: list[Cell]
    lesson: Lesson
    limits: KernelLimits
    helper_files: list[Path] = field(default_factory=list)
    troubles: dict[int, str] = field(default_factory=dict)  # By cell number.
    _fatal: set[Cell] = field(default_factory=set)
    _started: float = field(default_factory=time.monotonic)

    async def verdicts(self) -> dict[str, Verdict]:
        """A verdict for each exercise."""
        exercises = self.lesson.exercises
        if len(self._untouched()) == len(self.cells):
            return {name: self._no_answer(name) for name in exercises}
        self.cells = lost_set_up(self.cells, self.lesson.set_up) + self.cells
        verdicts: dict[str, Verdict] = {}
        while waiting := [name for name in exercises if name not in verdicts]:
            if self._time_used() > 1:
                late = _("The hand-in ran out of time before this was checked.")
                return verdicts | dict.fromkeys(waiting, Verdict("broken", late))
            try:
                async with new_kernel(self.limits) as kernel:
                    await self._set_up(kernel)
                    if await self._run_cells(kernel):
                        verdicts |= await self._examine(kernel, waiting)
            except KernelLost as lost:  # Before any of the learner's code had run.
                message = _(
                    'A kernel would not start. {reason} Run "gomoku-lesson doctor".'
                )
                raise ClassroomError(message.format(reason=lost)) from lost
        return verdicts

    async def _set_up(self, kernel: Kernel) -> None:
        exercises, megabytes = self.lesson.exercises, self.limits.megabytes
        await kernel.call(examiner.prepare, exercises, self._untouched(), megabytes)
        files = data_files() | {Path(path.name): path for path in self.helper_files}
        for name, path in files.items():
            copy = kernel.folder / name
            copy.parent.mkdir(exist_ok=True)
            with suppress(OSError):  # The cell that wants the file will report it.
                shutil.copyfile(path, copy)

    async def _run_cells(self, kernel: Kernel) -> bool:
        """Run the cells in order. False if the kernel was lost on the way."""
        # Each step is a cell or a part of one, and whether this is its first try.
        steps = deque((cell, True) for cell in self.cells)
        while steps and self._time_used() <= 1:
            cell, first_try = steps.popleft()
            # With half of the time gone, go straight for the functions.
            rescue = cell in self._fatal or (first_try and self._time_used() > 0.5)
            if not rescue:
                try:
                    error = await kernel.run(cell.source)
                except KernelLost as lost:
                    self.troubles[cell.number] = str(lost)
                    self._fatal.add(cell)
                    return False
                if error and first_try:
                    self.troubles[cell.number] = error
                    rescue = True
                    if error.startswith("NameError"):
                        # Perhaps it was moved above what it needs.
                        steps.append((cell, False))
                elif not error and cell in self.cells:
                    self.troubles.pop(cell.number, None)
            if rescue and first_try:
                steps.extendleft((part, False) for part in reversed(definitions(cell)))
        return not steps

    async def _examine(self, kernel: Kernel, waiting: list[str]) -> dict[str, Verdict]:
        """Verdicts, until all are in or a check loses the kernel."""
        verdicts: dict[str, Verdict] = {}
        # Leave time for the check's own limit, which explains a loop better.
        seconds = self.limits.cell_seconds + 20
        try:
            await kernel.call(examiner.restore_package, current_language())
            for name in waiting:
                found = await kernel.call(examiner.examine, name, seconds=seconds)
                verdicts[name] = Verdict(**found) if found else self._no_answer(name)
        except KernelLost as lost:
            verdicts[waiting[len(verdicts)]] = Verdict("broken", str(lost))
        return verdicts

    def _no_answer(self, name: str) -> Verdict:
        numbers = [cell.number for cell in self.cells if defines(cell.source, name)]
        if failed := [number for number in numbers if number in self.troubles]:
            return Verdict("broken", self.troubles[failed[0]])
        if numbers:
            return Verdict("not_attempted", _("Not attempted."))
        return Verdict("not_attempted", _("There is no function with this name."))

    def _untouched(self) -> list[str]:
        supplied = self.lesson.fingerprints
        return [cell.source for cell in self.cells if cell.fingerprint in supplied]

    def _time_used(self) -> float:
        """As a share of what one hand-in may take."""
        allowed = max(120, 10 * self.limits.cell_seconds)
        return (time.monotonic() - self._started) / allowed
