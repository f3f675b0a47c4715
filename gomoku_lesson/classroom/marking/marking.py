"""Mark a pile of hand-ins, several at a time."""

import os
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from pathlib import Path

import psutil
from tqdm import tqdm

from gomoku_lesson.classroom.errors import ClassroomError
from gomoku_lesson.classroom.marking.cells import (
    Cell,
    defines,
    lost_set_up,
    read_contents,
)
from gomoku_lesson.classroom.marking.handins import HandIn
from gomoku_lesson.classroom.marking.kernel import KernelLost, Limits
from gomoku_lesson.classroom.marking.sitting import Sitting, Verdict
from gomoku_lesson.classroom.marking.syllabus import Lesson
from gomoku_lesson.language import _

MOST_CELL_NOTES = 5
MOST_HELPER_FILES = 20


@dataclass
class Marks:
    """One hand-in's result. Only a learner's best copy of a lesson is `counted`."""

    hand_in: HandIn
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    counted: bool = True

    @property
    def score(self) -> int:
        """How many exercises passed."""
        return sum(verdict.status == "passed" for verdict in self.verdicts.values())


def worth_marking(hand_ins: list[HandIn], only: Lesson | None = None) -> list[HandIn]:
    """Leave out lessons with no exercises or not asked for, but never a learner."""

    def wanted(lesson: Lesson | None) -> bool:
        return lesson is None or (lesson is only if only else bool(lesson.exercises))

    chosen = [each for each in hand_ins if wanted(each.lesson)]
    present = {each.learner for each in chosen}
    absent = {each.learner: each for each in hand_ins if each.learner not in present}
    problem = (
        _("The lesson being marked was not handed in.")
        if only
        else _("This lesson has no exercises.")
    )
    return chosen + [
        replace(each, lesson=only, problem=problem) for each in absent.values()
    ]


def mark(
    hand_ins: list[HandIn], limits: Limits, jobs: int | None = None
) -> list[Marks]:
    """Marks for each hand-in, by lesson and learner. This runs the learners' code."""
    cancel = threading.Event()
    # Threads are enough: each one only waits for its kernel.
    with ThreadPoolExecutor(jobs or default_jobs(limits)) as pool:
        try:
            futures = [
                pool.submit(_mark_one, each, limits, cancel) for each in hand_ins
            ]
            finished = tqdm(as_completed(futures), _("Marking"), len(futures), unit="")
            results = [future.result() for future in finished]
        finally:
            cancel.set()
            pool.shutdown(cancel_futures=True)
    results.sort(key=_table_order)
    _prefer_best_copies(results)
    return results


def default_jobs(limits: Limits) -> int:
    """One kernel for each core, or fewer if they could use up the memory."""
    cores = (
        len(os.sched_getaffinity(0))
        if hasattr(os, "sched_getaffinity")
        else os.cpu_count()
    )
    room = int(psutil.virtual_memory().available / 2**20 / limits.megabytes)
    return max(1, min(cores or 1, room))


def _mark_one(hand_in: HandIn, limits: Limits, cancel: threading.Event) -> Marks:
    lesson = hand_in.lesson
    if hand_in.problem or lesson is None:
        return Marks(hand_in, notes=[hand_in.problem])
    try:
        contents = read_contents(hand_in.read())
    except ClassroomError as error:
        return Marks(hand_in, notes=[str(error)])
    marks = Marks(hand_in)
    if contents.damaged:
        marks.notes.append(
            _("The file is cut off or damaged. The readable cells were marked.")
        )
    if all(cell.source in lesson.sources for cell in contents.cells):
        marks.verdicts = {
            name: _untouched(name, contents.cells) for name in lesson.exercises
        }
        return marks

    cells = lost_set_up(contents.cells, lesson.sources) + contents.cells
    sitting = Sitting(cells, lesson.exercises, limits, cancel)
    try:
        marks.verdicts = sitting.run(_helper_files(hand_in))
    except KernelLost as lost:
        # Before any of the learner's code ran, so the machine is at fault.
        message = _('A kernel would not start. {reason} Run "gomoku-lesson doctor".')
        raise ClassroomError(message.format(reason=lost)) from lost
    for number, trouble in sorted(sitting.troubles.items())[:MOST_CELL_NOTES]:
        marks.notes.append(
            _("Cell {number}: {trouble}").format(number=number, trouble=trouble)
        )
    return marks


def _untouched(exercise: str, cells: list[Cell]) -> Verdict:
    """With nothing typed into a notebook, there is no need to run it."""
    present = any(defines(cell.source, exercise) for cell in cells)
    return Verdict.plain("not_attempted" if present else "missing")


def _helper_files(hand_in: HandIn) -> list[Path]:
    """Python files beside the notebook in a learner's folder, which it may import."""
    if hand_in.member is not None or len(hand_in.place.parts) == 1:
        return []
    files = sorted(hand_in.path.parent.glob("*.py"))
    return [path for path in files if path.is_file() and not path.is_symlink()][
        :MOST_HELPER_FILES
    ]


def _table_order(marks: Marks) -> tuple[str, str, int, str]:
    hand_in = marks.hand_in
    lesson = hand_in.lesson.name if hand_in.lesson else "~"
    return lesson, hand_in.learner.casefold(), -marks.score, str(hand_in.place)


def _prefer_best_copies(results: list[Marks]) -> None:
    """Every copy keeps its row: two files that look like one learner's may not be."""
    copies = defaultdict(list)
    for marks in results:
        if marks.hand_in.lesson:
            copies[marks.hand_in.learner, marks.hand_in.lesson.name].append(marks)
    for group in copies.values():
        best = max(group, key=lambda marks: (marks.score, bool(marks.verdicts)))
        for marks in group:
            if marks is not best:
                marks.counted = False
                note = _("Duplicate: {file} did at least as well, and counts instead.")
                marks.notes.insert(0, note.format(file=best.hand_in.place))
