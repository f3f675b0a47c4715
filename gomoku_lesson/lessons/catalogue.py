"""Every exercise of the course, found by its id."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.exercises.exercise import Exercise
from gomoku_lesson.exercises.mistakes import IN_ANY_EXERCISE
from gomoku_lesson.exercises.own.tables import Table, exercise_from, own_tables
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.lessons.worked import with_answer


def _collect() -> Iterator[Exercise]:
    """The exercises of every lesson's checks*.py, so that there is no list to keep."""
    for path in sorted(Path(__file__).parent.glob("*/checks*.py")):
        folder = path.parent.name
        module = import_module(f"{__package__}.{folder}.{path.stem}")
        number = 0 if folder.startswith("project_") else int(folder[1:3])
        for each in vars(module).values():
            if isinstance(each, Exercise):
                yield with_answer(replace(each, lesson=number))


EXERCISES = {each.id: each for each in _collect()}


def find(exercise_id: object) -> Exercise:
    """One of ours, or else one of a teacher's own."""
    if not isinstance(exercise_id, str):
        message = _('Give the name of the exercise first, in quotes, as in "is_win".')
        raise GomokuError(message)
    if exercise_id in EXERCISES:
        return EXERCISES[exercise_id]
    own = own_tables()
    if exercise_id in own:
        return _own(exercise_id, own[exercise_id])
    name, known = brief_repr(exercise_id), [*EXERCISES, *own]
    if close := get_close_matches(exercise_id[:100].lower(), known, n=1):
        message = _("There is no exercise called {name}. Did you mean {guess!r}?")
        raise GomokuError(message.format(name=name, guess=close[0]))
    message = _("There is no exercise called {name}. The exercises are: {names}.")
    raise GomokuError(message.format(name=name, names=", ".join(known)))


def _own(name: str, table: Table) -> Exercise:
    try:
        return exercise_from(table)
    except (LookupError, TypeError, ValueError, AttributeError, SyntaxError):
        message = _("The check of {name} is damaged. Ask for the notebook again.")
        raise GomokuError(message.format(name=name)) from None


def mistake_text(exercise_id: str, mistake_id: str) -> str:
    """The sentence that explains a mistake, in the current language."""
    for mistake in (*find(exercise_id).mistakes, *IN_ANY_EXERCISE):
        if mistake.id == mistake_id:
            return _(mistake.text)
    message = _("{name} has no mistake called {mistake}.")
    raise GomokuError(message.format(name=exercise_id, mistake=brief_repr(mistake_id)))
