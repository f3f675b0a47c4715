"""The course's own function for each exercise, until the learner's has passed."""

from functools import cache

from gomoku_lesson.lessons.built import ExerciseCell, exercise_cell
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program.lifting.gathering import DependencyFinder
from gomoku_lesson.program.lifting.pieces import Piece, make_piece


def stand_in(exercise_id: str) -> Piece:
    """The worked answer, as a piece of a program."""
    return _stand_in(exercise_id, exercise_cell(exercise_id))


@cache
def _stand_in(exercise_id: str, cell: ExerciseCell) -> Piece:
    others = set(EXERCISES) - {exercise_id}
    finder = DependencyFinder([*cell.earlier, cell.source], skip=others)
    finder.add_name(exercise_id)
    piece = make_piece(exercise_id, exercise_id, finder.found)
    return Piece(exercise_id, piece.statements, is_stand_in=True)
