"""What the teacher gets from marking: a table for Excel, and what to teach again."""

from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake import Download
from gomoku_lesson.classroom.marking.marks import Marks
from gomoku_lesson.classroom.spreadsheets import csv_bytes, one_line
from gomoku_lesson.language import _, ngettext
from gomoku_lesson.saving import make_writable_folder, write_numbered, write_over

MISTAKES_SHOWN = 5
LONGEST_REASON = 300


def check_destination(path: Path, overwrite: bool) -> None:
    """Raise now, and not after minutes of marking, if the table could not be saved."""
    if path.is_dir() or path.suffix.lower() in (".ipynb", ".zip", ".xlsx", ".xls"):
        message = _("{path} cannot be the table. Name a .csv file.")
        raise ClassroomError(message.format(path=path))
    check_unused(path, overwrite)
    make_writable_folder(path.parent)


def check_unused(path: Path, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        message = _("{path} already exists. Choose another name, or add --overwrite.")
        raise ClassroomError(message.format(path=path))


def save_table(results: list[Marks], path: Path, overwrite: bool = False) -> Path:
    return save(path, csv_bytes(table(results)), overwrite)


def save(path: Path, data: bytes, overwrite: bool) -> Path:
    """Save a result whole. Gives `path`, or a numbered name if that is not free."""
    if overwrite:
        with suppress(PermissionError):  # Excel locks a file that it has open.
            write_over(path, data)
            return path
    return write_numbered(path, data)


def table(results: list[Marks]) -> list[list[str | int]]:
    """A heading, then a row for each hand-in, with 1, 0 or a blank per exercise."""
    exercises = _exercises(results)
    heading = [_("learner"), _("lesson"), _("passed"), _("out of"), *exercises]
    rows: list[list[str | int]] = [[*heading, _("notes"), _("file")]]
    for marks in results:
        hand_in, lesson = marks.hand_in, marks.hand_in.lesson
        own = lesson.exercises if lesson else ()
        row: list[str | int] = [hand_in.learner, lesson.name if lesson else ""]
        marked = marks.verdicts.keys() - marks.unmarked
        row += [len(marks.passed) if own and marked >= {*own} else "", len(own) or ""]
        row += [int(x in marks.passed) if x in marked else "" for x in exercises]
        rows.append([*row, " | ".join(_notes(marks)), "/".join(hand_in.place.parts)])
    return rows


def _exercises(results: list[Marks]) -> list[str]:
    """Those that anybody had. Where releases differ, the newest one sets the order."""
    lessons = {marks.hand_in.lesson for marks in results if marks.hand_in.lesson}
    in_order = sorted(lessons, key=lambda lesson: (lesson.name, -lesson.release))
    return list(dict.fromkeys(name for each in in_order for name in each.exercises))


def lessons_begun(results: list[Marks]) -> dict[str, set[str]]:
    """Who has begun each lesson, going by their own files alone.

    A learner's whole folder also holds lessons that they have not reached. If they
    handed in only untouched lessons, the first of those counts.
    """
    hand_ins, begun = defaultdict(list), defaultdict(set)
    for marks in results:
        if (lesson := marks.hand_in.lesson) and marks.verdicts:
            key = marks.hand_in.learner, marks.hand_in.file.assignment
            hand_ins[key].append((lesson.name, bool(marks.tried or marks.written)))
    for (learner, _assignment), lessons in hand_ins.items():
        for name in [name for name, worked in lessons if worked] or [min(lessons)[0]]:
            begun[name].add(learner)
    return dict(begun)


def summary(results: list[Marks], download: Download) -> str:
    """How the class did, its most common mistakes, and what was not marked."""
    by_lesson = defaultdict(list)
    for marks in results:
        if marks.hand_in.lesson and marks.verdicts and marks.counted:
            by_lesson[marks.hand_in.lesson.name].append(marks)
    begun = lessons_begun(results)
    paragraphs = [_lesson_summary(x, by_lesson[x]) for x in by_lesson if x in begun]
    if untouched := ", ".join(name for name in by_lesson if name not in begun):
        words = _("Nobody has begun these: {lessons}")
        paragraphs.append(words.format(lessons=untouched))
    unmarked = [m for m in results if not m.verdicts and m.hand_in.place.parts]
    reasons = [(m, m.notes[-1]) for m in unmarked]
    reasons += [
        (m, f"{x}: {m.verdicts[x].reason}") for m in results for x in m.unmarked
    ]
    if lines := [one_line(f"{m.hand_in.place}: {reason}") for m, reason in reasons]:
        paragraphs.append("\n  ".join([_("Could not be marked:"), *lines]))
    paragraphs += download.remarks(told={m.hand_in.place for m in unmarked})
    return "\n\n".join(paragraphs)


def _lesson_summary(lesson: str, results: list[Marks]) -> str:
    title = ngettext(
        "{lesson}: {count} learner", "{lesson}: {count} learners", len(results)
    )
    lines = [title.format(lesson=lesson, count=len(results))]
    exercises = _exercises(results)
    for name in exercises:
        tally = Counter(m.verdicts[name].status for m in results if name in m.verdicts)
        counts = _("{passed} passed, {failed} did not, {untried} not attempted").format(
            passed=tally["passed"],
            failed=tally["wrong"] + tally["broken"],
            untried=tally["not_attempted"],
        )
        if without := len(results) - tally.total():
            counts += _(" ({count} had the lesson without it)").format(count=without)
        lines.append(f"  {name:{max(map(len, exercises))}}  {counts}")

    mistakes = Counter(
        (name, verdict.mistake, verdict.mistake_text)
        for marks in results
        for name, verdict in marks.verdicts.items()
        if verdict.mistake
    )
    if mistakes:
        lines.append("  " + _("Teach again, most common mistake first:"))
    for (name, mistake, text), count in mistakes.most_common(MISTAKES_SHOWN):
        lines.append(f"    {count} x {name} [{mistake}]: {text}")
    return "\n".join(lines)


def _notes(marks: Marks) -> list[str]:
    notes = [*marks.hand_in.doubts, *marks.notes]
    for name, verdict in marks.verdicts.items():
        if verdict.status != "passed":
            label = f"{name} [{verdict.mistake}]" if verdict.mistake else name
            notes.append(f"{label}: {one_line(verdict.reason[:2000])[:LONGEST_REASON]}")
    return notes
