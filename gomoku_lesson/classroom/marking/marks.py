"""Mark a class's hand-ins, several at a time."""

from collections import Counter, defaultdict
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace

from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.handins import HandIn
from gomoku_lesson.classroom.marking.notebook_run import NotebookRun
from gomoku_lesson.classroom.marking.syllabus import Lesson
from gomoku_lesson.classroom.marking.verdicts import Verdict
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.progress_bar import ProgressBar
from gomoku_lesson.running.sandbox.workers import Sandbox

MOST_CELL_NOTES = 5
MOST_FILES, MOST_BYTES = 1000, 50 * 2**20  # Of a learner's own, beside a notebook.


@dataclass
class Marks:
    """One hand-in's result. Only a learner's best copy of a lesson is `counted`."""

    hand_in: HandIn
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    counted: bool = True
    guesses: dict[str, int | tuple[int, int]] = field(default_factory=dict)
    written: list[str] = field(default_factory=list)  # Their exit answers.

    @property
    def passed(self) -> list[str]:
        return [name for name, each in self.verdicts.items() if each.status == "passed"]

    @property
    def unmarked(self) -> list[str]:
        """The exercises to leave blank, as their answers need a missing library."""
        return [name for name, v in self.verdicts.items() if v.status == "unmarked"]

    @property
    def tried(self) -> int:
        return sum(each.status != "not_attempted" for each in self.verdicts.values())


def worth_marking(hand_ins: list[HandIn], *only: Lesson) -> list[HandIn]:
    """Leave out lessons with no exercises or not asked for, but never a learner."""
    names = {lesson.name for lesson in only}

    def wanted(lesson: Lesson | None) -> bool:
        return not lesson or (lesson.name in names if only else bool(lesson.exercises))

    chosen = [each for each in hand_ins if wanted(each.lesson)]
    for each in hand_ins:
        if not wanted(each.lesson):
            each.file.problem = _("Its lesson is not being marked.")
            each.file.routine = True
    present = {each.learner for each in chosen}
    absent = {each.learner: each for each in hand_ins if each.learner not in present}
    problem = (
        _("The lesson being marked was not handed in.")
        if only
        else _("This lesson has no exercises.")
    )
    sole = only[0] if len(only) == 1 else None
    chosen += [replace(each, lesson=sole, problem=problem) for each in absent.values()]
    # Whoever has no code to go by is taken to have had the release that most had.
    releases = Counter(each.lesson for each in chosen if not each.problem)
    usual = {one.name: one for one, _count in releases.most_common()[::-1] if one}
    for each in chosen:
        if each.problem and each.lesson:
            each.lesson = usual.get(each.lesson.name, each.lesson)
    return chosen


def mark(
    hand_ins: list[HandIn], sandbox: Sandbox, seconds: float, jobs: int | None = None
) -> list[Marks]:
    """Marks for each hand-in, by lesson and learner. This closes the sandbox."""
    with ThreadPoolExecutor(jobs or sandbox.usual_jobs()) as pool, sandbox:
        futures = [pool.submit(_mark_one, each, sandbox, seconds) for each in hand_ins]
        try:
            with ProgressBar(_("Marking"), total=len(futures)) as bar:
                pending = set(futures)
                while pending:
                    # Windows hears Ctrl+C only between waits.
                    done, pending = wait(pending, 0.2, FIRST_COMPLETED)
                    bar.update(len([future.result() for future in done]))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    results = [future.result() for future in futures]
    results.sort(key=_table_order)
    _prefer_best_copies(results)
    return results


def _mark_one(hand_in: HandIn, sandbox: Sandbox, seconds: float) -> Marks:
    if hand_in.problem or hand_in.lesson is None:
        return Marks(hand_in, notes=[hand_in.problem])
    try:
        contents = read_contents(hand_in.read(), hand_in.file.kind == "python")
    except GomokuError as error:
        return Marks(hand_in, notes=[str(error)])
    lesson, files = hand_in.lesson, _files_for(hand_in, hand_in.lesson)
    run = NotebookRun(contents.cells, lesson, sandbox, seconds, files, contents.prose)
    marks = Marks(hand_in, run.verdicts(), guesses=contents.guesses)
    marks.written = lesson.own_words(contents.exit_answers)
    if contents.damaged:
        note = _("The file is cut off or damaged. The readable cells were marked.")
        marks.notes.append(note)
    troubles = run.troubles
    troubles.pop(0, None)  # Set-up that was put back is no cell of theirs.
    for number, trouble in sorted(troubles.items())[:MOST_CELL_NOTES]:
        note = _("Cell {number}: {trouble}")
        marks.notes.append(note.format(number=number, trouble=trouble))
    return marks


def _files_for(hand_in: HandIn, lesson: Lesson) -> dict[str, bytes]:
    """The course's data, and as many of the learner's files as fit, modules first."""
    data = lesson.course.data_files()
    files = {name.as_posix(): path.read_bytes() for name, path in data.items()}
    own, room = hand_in.files(), MOST_BYTES
    sizes = {name: path.stat().st_size for name, path in own.items()}
    in_order = sorted(own, key=lambda name: (not name.endswith(".py"), sizes[name]))
    for name in in_order[:MOST_FILES]:
        if sizes[name] <= room:
            room -= sizes[name]
            with suppress(OSError):  # The cell that wants the file will report it.
                files[name] = own[name].read_bytes()
    return files


def _table_order(marks: Marks) -> tuple[str, str, int, str]:
    hand_in = marks.hand_in
    lesson = hand_in.lesson.name if hand_in.lesson else "~"
    return lesson, hand_in.learner.casefold(), -len(marks.passed), str(hand_in.place)


def _rank(marks: Marks) -> tuple[int, int, int]:
    """Passes, then tries. A file that cannot be marked beats an untouched lesson."""
    return len(marks.passed), marks.tried, -len(marks.verdicts)


def _prefer_best_copies(results: list[Marks]) -> None:
    """Count only a learner's best copy of each lesson. The others keep their rows."""
    copies = defaultdict(list)
    for marks in results:
        if marks.hand_in.lesson:
            copies[marks.hand_in.learner, marks.hand_in.lesson.name].append(marks)
    for group in copies.values():
        best = max(group, key=_rank)
        for marks in group:
            if marks is not best:
                marks.counted = False
                note = _("Duplicate: {file} did at least as well, and counts instead.")
                marks.notes.insert(0, note.format(file=best.hand_in.place))
