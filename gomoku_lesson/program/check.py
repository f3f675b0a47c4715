"""check(): judge an answer, show the result, and keep the answer if it passed."""

from typing import Any

from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.exercises.feedback.result import Result
from gomoku_lesson.exercises.runner import session
from gomoku_lesson.lessons.catalogue import find
from gomoku_lesson.program.after_check import record
from gomoku_lesson.program.choosing import chooser


def check(exercise_id: str, answer: Any) -> Result:
    """Try your function on many cases. If it is wrong, see where, and likely why."""
    exercise = find(exercise_id)
    with chooser().checking(exercise.id):
        result = verdict(exercise, answer, own_work=session.is_from_a_cell(answer))
        result.notes = record(exercise, answer, result)
    return result
