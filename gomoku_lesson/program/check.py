"""check(): judge an answer, keep it if it passed, and say what was done."""

from pathlib import Path
from typing import Any

from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.exercises.exercise import Exercise
from gomoku_lesson.exercises.feedback.result import Result
from gomoku_lesson.exercises.runner import session
from gomoku_lesson.exercises.runner.trials import try_answer
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import PLAYER, find_folder, memory, set_last_lesson
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES, find
from gomoku_lesson.program.choosing import chooser
from gomoku_lesson.program.keeping import Lifted, first_failure, keep, lift
from gomoku_lesson.program.lifting.gathering import CannotKeep
from gomoku_lesson.program.views import listed, print_note


def check(exercise_id: str, answer: Any) -> Result:
    """Try your function on many cases. If it is wrong, see where, and likely why."""
    exercise, folder = find(exercise_id), find_folder()
    name = exercise.id
    with chooser().checking(name):
        # A player's data is taken before the check's games can add to it.
        is_player = folder and name == PLAYER and callable(answer)
        versions = lift(name, answer, chooser().kept) if is_player else []
        result = verdict(exercise, answer, own_work=session.is_from_a_cell(answer))
        set_last_lesson(exercise.lesson)
        if result.attempted:
            memory().set("tried", name, True)
        if not result.passed:
            result.notes = _ways_on(exercise, result)
        elif name not in EXERCISES:
            pass  # a teacher's own is no part of the program
        elif folder is None:
            chooser().keep_in_kernel(name, answer, result.arrays)
        else:
            versions = versions or lift(name, answer, chooser().kept)
            result = _kept(folder, exercise, versions, result)
    if result.passed:
        memory().set("passed", name, True)
        chooser().kept[name] = answer
    return result


def _kept(
    folder: Path, exercise: Exercise, versions: list[Lifted], result: Result
) -> Result:
    name = exercise.id
    try:
        set_aside = keep(folder, exercise, versions, result.arrays)
    except CannotKeep as error:
        return _not_kept(name, chooser().program(again=True).trouble or str(error))
    program = chooser().program(again=True)
    said = [_("Kept in my_gomoku.py. From now on, my.{name} is yours.")]
    if program.is_edited(name):
        said = [
            _(
                "You have edited {name}, or something that it uses, in my_gomoku.py. "
                "That stays, and my.{name} runs it. To go back to this version, delete "
                "what you edited there and run this cell again."
            )
        ]
        if first_failure(try_answer(exercise, program.values.get(name, print))):
            said.append(_("The version of {name} in the file does not pass."))
    elif "print" in program.reads(name):
        said.append(print_note(name))
    if set_aside:
        said.append(
            _(
                "You had edited {edits} in the file. Your edited version is still "
                "there, as comments."
            )
        )
    edits = listed(list(dict.fromkeys(set_aside)))
    result.notes = [sentence.format(name=name, edits=edits) for sentence in said]
    return result


def _not_kept(name: str, reason: str) -> Result:
    instead = _("Your program still has your earlier {name}, and my.{name} runs that.")
    if chooser().choice(name).is_stand_in:
        instead = _("Your program has no {name} of yours, so the course's stands in.")
    headline = _("{name} gives the right answers, but it cannot be kept yet.")
    advice = [reason, _("Then run this cell again."), instead.format(name=name)]
    return Result(name, headline.format(name=name), attempted=False, advice=advice)


def _ways_on(exercise: Exercise, result: Result) -> list[str]:
    name = exercise.id
    if name not in exercise_cells():
        is_stuck = result.attempted and exercise.hints
        said = [_('Stuck? hint("{name}") gives hints.')] if is_stuck else []
    elif result.attempted or result.mistakes:
        said = [
            _(
                'Stuck? hint("{name}") gives hints, then a smaller step. '
                'starter("{name}") gives you the starting cell back.'
            )
        ]
        if chooser().program().has_passed(name):
            said.append(
                _("Your earlier {name}, which passed, is still in your program.")
            )
    else:  # a check that is waiting for an answer has mentioned the hints already
        said = []
    return [sentence.format(name=name) for sentence in said]
