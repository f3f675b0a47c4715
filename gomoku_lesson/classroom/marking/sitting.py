"""Run one hand-in and check its answers. A bad cell costs only what it touches."""

import shutil
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from gomoku_lesson.classroom.marking.cells import (
    Cell,
    defines,
    definitions,
    only_asks_for_feedback,
)
from gomoku_lesson.classroom.marking.kernel import (
    START_SECONDS,
    Kernel,
    KernelLost,
    Limits,
)
from gomoku_lesson.editions.files import data_files
from gomoku_lesson.language import N_, _, current_language

EXAMINER = "gomoku_lesson.classroom.marking.examiner"
REASONS = {
    "not_attempted": N_("Not attempted."),
    "missing": N_("There is no function with this name."),
    "borrowed": N_("It uses the package's own function as the answer."),
}


@dataclass(frozen=True)
class Verdict:
    """`status` is "passed", "wrong", "broken" (it did not run) or a key of REASONS."""

    status: str
    reason: str = ""
    mistake: str | None = None

    @classmethod
    def plain(cls, status: str) -> "Verdict":
        """A verdict that its status explains."""
        return cls(status, _(REASONS[status]) if status in REASONS else "")


class Sitting:
    """One hand-in's run. A lost kernel is replaced, minus the cell that lost it."""

    def __init__(
        self,
        cells: list[Cell],
        exercises: tuple[str, ...],
        limits: Limits,
        cancel: threading.Event,
    ):
        self.cells = cells
        self.exercises = exercises
        self.limits = limits
        self.cancel = cancel
        self.troubles: dict[int, str] = {}  # What went wrong, by cell number.
        self._fatal: set[Cell] = set()
        self._started = time.monotonic()

    def run(self, helper_files: list[Path]) -> dict[str, Verdict]:
        """A verdict for each exercise."""
        verdicts: dict[str, Verdict] = {}
        while waiting := [name for name in self.exercises if name not in verdicts]:
            if self._time_used() > 1:
                late = Verdict(
                    "broken", _("The hand-in ran out of time before this was checked.")
                )
                return verdicts | dict.fromkeys(waiting, late)
            with TemporaryDirectory(
                prefix="gomoku-", ignore_cleanup_errors=True
            ) as scratch:
                kernel = Kernel(Path(scratch), self.limits, self.cancel)
                try:
                    self._set_up(kernel, helper_files)
                    if self._run_cells(kernel):
                        self._examine(kernel, waiting, verdicts)
                finally:
                    kernel.close()
        return verdicts

    def _set_up(self, kernel: Kernel, helper_files: list[Path]) -> None:
        kernel.start()
        megabytes = self.limits.megabytes
        kernel.call(
            EXAMINER, "prepare", self.exercises, megabytes, seconds=START_SECONDS
        )
        files = data_files() | {Path(path.name): path for path in helper_files}
        for name, path in files.items():
            copy = kernel.scratch / "work" / name
            copy.parent.mkdir(exist_ok=True)
            with suppress(OSError):  # The cell that wants the file will report it.
                shutil.copyfile(path, copy)

    def _run_cells(self, kernel: Kernel) -> bool:
        """Run the cells in order. False if the kernel was lost on the way."""
        # Each step is a cell or a part of one, and whether this is its first try.
        steps = deque(
            (cell, True) for cell in self.cells if not only_asks_for_feedback(cell)
        )
        while steps and self._time_used() <= 1:
            cell, first_try = steps.popleft()
            # With half of the time gone, go straight for the functions.
            rescue = cell in self._fatal or (first_try and self._time_used() > 0.5)
            if not rescue:
                try:
                    error = kernel.run(cell.source)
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

    def _examine(
        self, kernel: Kernel, waiting: list[str], verdicts: dict[str, Verdict]
    ) -> None:
        """Add verdicts until all are in or a check loses the kernel."""
        for name in waiting:
            try:
                if name == waiting[0]:
                    kernel.call(
                        EXAMINER,
                        "restore_package",
                        current_language(),
                        seconds=START_SECONDS,
                    )
                # Leave time for the check's own limit, which explains a loop better.
                found = kernel.call(
                    EXAMINER, "examine", name, seconds=self.limits.cell_seconds + 20
                )
            except KernelLost as lost:
                verdicts[name] = Verdict("broken", str(lost))
                return
            verdicts[name] = self._verdict(name, found)

    def _verdict(self, name: str, found: dict[str, str]) -> Verdict:
        if found["status"] == "wrong":
            return Verdict("wrong", found["reason"], found["mistake"])
        if found["status"] in ("missing", "not_attempted"):
            for cell in self.cells:
                if cell.number in self.troubles and defines(cell.source, name):
                    return Verdict("broken", self.troubles[cell.number])
        return Verdict.plain(found["status"])

    def _time_used(self) -> float:
        """As a share of what one hand-in may take."""
        return (time.monotonic() - self._started) / self.limits.total_seconds
