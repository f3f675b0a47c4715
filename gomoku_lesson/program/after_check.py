"""After a check: note the progress, keep what has passed, and say what was done."""

from collections.abc import Callable
from typing import Any

from gomoku_lesson.exercises.exercise import Exercise
from gomoku_lesson.exercises.feedback.result import Result
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import find_folder, memory, set_last_lesson
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program.choosing import chooser
from gomoku_lesson.program.file import Program
from gomoku_lesson.program.keeping import first_failure, keep
from gomoku_lesson.program.lifting.gathering import CannotKeep
from gomoku_lesson.program.views import print_note


def record(exercise: Exercise, answer: Callable[..., Any], result: Result) -> list[str]:
    """Returns the sentences that the check's message should end with."""
    name = exercise.id
    set_last_lesson(exercise.lesson)
    if result.attempted:
        memory().set("passed" if result.passed else "tried", name, True)
    if name not in EXERCISES:  # A teacher's own is no part of the program.
        is_stuck = result.attempted and not result.passed and exercise.hints
        help_at = _('Stuck? hint("{name}") gives hints.').format(name=name)
        return [help_at] if is_stuck else []
    if not result.passed:
        # A check that is still waiting for an answer has mentioned the hints already.
        return _ways_on(name) if result.attempted or result.mistakes else []
    if find_folder() is None:
        chooser().passed(name, answer, result.arrays, is_kept=False)
        return []
    try:
        keep(exercise, answer, result.arrays, chooser().kept)
    except CannotKeep as error:
        chooser().passed(name, answer, result.arrays, is_kept=False)
        message = _(
            "It cannot be kept in my_gomoku.py, so my.{name} uses it only until the "
            "kernel stops. {reason}"
        )
        return [message.format(name=name, reason=error)]
    chooser().passed(name, answer, result.arrays, is_kept=True)
    return _what_happened(exercise, chooser().program(again=True))


def _ways_on(name: str) -> list[str]:
    if name not in exercise_cells():
        return []
    said = [
        _(
            'Stuck? hint("{name}") gives hints, then a smaller step. starter("{name}") '
            "gives you the starting cell back."
        )
    ]
    if find_folder() and name in chooser().program().passed:
        said.append(_("Your earlier {name}, which passed, is still in your program."))
    return [sentence.format(name=name) for sentence in said]


def _what_happened(exercise: Exercise, program: Program) -> list[str]:
    name = exercise.id
    if program.trouble:
        return [
            _("It will go into my_gomoku.py once that runs again."),
            program.trouble,
        ]
    if not program.is_saved:
        return [
            _("my_gomoku.py cannot be written just now, so it is not in there yet.")
        ]
    said = [_("Kept in my_gomoku.py. From now on, my.{name} is yours.")]
    if program.is_edited(name):
        said = [
            _(
                "You have edited {name}, or something that it uses, in my_gomoku.py. "
                "That stays, and my.{name} runs it. To go back to this version, delete "
                "what you edited there and run this cell again."
            )
        ]
        if first_failure(exercise, program.values.get(name, print)):
            said.append(_("As it stands in the file, {name} does not pass."))
    elif program.prints(name):
        said.append(print_note(name))
    if edits := ", ".join(dict.fromkeys(program.set_aside)):
        said.append(
            _(
                "You had edited {edits} in the file. Your edited version is still "
                "there, as comments."
            )
        )
    return [sentence.format(name=name, edits=edits) for sentence in said]
