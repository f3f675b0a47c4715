"""hint() and starter(): a little more help each time, and a way back to the start."""

import ast
import random
from collections.abc import Callable
from difflib import SequenceMatcher

from gomoku_lesson.editions.answers import MARKER, teacher_source
from gomoku_lesson.exercises.exercise import Exercise
from gomoku_lesson.exercises.own.tables import own_tables
from gomoku_lesson.exercises.runner import session
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import lesson_memory, set_last_lesson
from gomoku_lesson.lessons.built import exercise_cell, exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES, find
from gomoku_lesson.program.views import Help


def hint(exercise_id: str | Callable[..., object]) -> Help:
    """The next hint, below those that you have seen. After the last, a smaller step."""
    exercise = _meant(exercise_id)
    name, total = exercise.id, len(exercise.hints)
    if not total:
        return Help(_("{name} has no hints.").format(name=name), [])
    has_step = name in exercise_cells()
    before = lesson_memory().get("hints", name)
    asked = min(before + 1 if isinstance(before, int) else 1, total + has_step)
    lesson_memory().set("hints", name, asked)
    set_last_lesson(exercise.lesson)

    # Running a cell again replaces its output, so the earlier hints are repeated.
    lines = [
        f"{n}. {_(text)}" for n, text in enumerate(exercise.hints[:asked], start=1)
    ]
    if asked > total:
        is_bug_hunt = exercise.starter and not exercise.report
        words, code = _line_to_look_at(name) if is_bug_hunt else _puzzle(exercise)
        headline = _("A smaller step for {name}").format(name=name)
        return Help(headline, [*lines, words], code)
    if asked < total:
        lines.append(_("Run this again for another hint."))
    elif has_step:
        more = _(
            "Still stuck? Run this once more for a smaller step. To start again, run "
            'starter("{name}").'
        )
        lines.append(more.format(name=name))
    headline = _("Hint {number} of {total} for {name}")
    return Help(headline.format(number=asked, total=total, name=name), lines)


def starter(exercise_id: str | Callable[..., object]) -> Help:
    """Get an exercise's starting cell back, as a new cell. Nothing else changes."""
    name = _meant(exercise_id).id
    own = None if name in EXERCISES else own_tables()[name]
    code = own["starter"] if own else exercise_cell(name).starter
    if shell := session.current_shell():
        shell.set_next_input(code)
    headline = _("The starting cell of {name}").format(name=name)
    words = _(
        "It is in a new cell below, or you can copy it from here. Your own cell has "
        "not changed."
    )
    return Help(headline, [words], code)


def _meant(name_or_function: object) -> Exercise:
    """The exercise with this id, or with this function's name."""
    return find(getattr(name_or_function, "__name__", name_or_function))


def _puzzle(exercise: Exercise) -> tuple[str, str]:
    lines = _answer_lines(exercise_cell(exercise.id).source)
    shuffled, chance = list(lines), random.Random(exercise.id)
    while shuffled == lines and len(set(lines)) > 1:
        shuffled.sort(key=lambda _line: chance.random())  # stable across Pythons
    words = _(
        "These are the lines of one right answer, in the wrong order. Copy them into "
        "your function and put them in order. Each already has the right indentation."
    )
    if shuffled == lines:
        words = _(
            "One line is enough. Type it into your function, and see why it works."
        )
    return words, "\n".join(shuffled)


def _answer_lines(source: str) -> list[str]:
    """The code between the markers. A statement that is wrapped stays in one part."""
    source = teacher_source(source)
    continued = {
        number
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.expr)
        for number in range(node.lineno + 1, (node.end_lineno or 0) + 1)
    }
    lines: list[str] = []
    in_answer = False
    for number, line in enumerate(source.split("\n"), start=1):
        if marker := MARKER.fullmatch(line):
            in_answer = marker[2] == "BEGIN"
        elif in_answer and line.strip()[:1] not in ("", "#"):
            is_rest = number in continued or line.strip()[0] in ")]}"
            is_rest = is_rest or (bool(lines) and lines[-1].endswith(("(", "[", "{")))
            lines.append(f"{lines.pop()}\n{line}" if is_rest else line)
    return lines


def _line_to_look_at(name: str) -> tuple[str, str]:
    cell = exercise_cell(name)
    given = cell.starter.split("\n")
    right = [x for x in teacher_source(cell.source).split("\n") if not MARKER.match(x)]
    marked = set()
    for change, start, end, *_theirs in SequenceMatcher(
        None, given, right
    ).get_opcodes():
        if change != "equal":
            marked |= set(range(start, end)) or {start - 1}
    shown = [f"{'→' if n in marked else ' '} {line}" for n, line in enumerate(given)]
    words = _(
        "This is the starting code. Look where an arrow points: that line is wrong, or "
        "something is missing just after it."
    )
    return words, "\n".join(x.rstrip() for x in shown if "check(" not in x).rstrip()
