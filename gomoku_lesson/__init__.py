"""Five in a row for learners: the rules, pictures, a clickable board and exercises."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import win_lines, wins_array
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.core.random_play import random_games
from gomoku_lesson.core.scanning import is_win, judge
from gomoku_lesson.language import set_language

if TYPE_CHECKING:
    from gomoku_lesson.editions.versions import get_newer_lessons
    from gomoku_lesson.exercises.exercise import Mistake
    from gomoku_lesson.figures import draw_board
    from gomoku_lesson.lessons.defining import define_exercise, define_prediction
    from gomoku_lesson.lessons.exit_answers import exit_answer
    from gomoku_lesson.program.check import check
    from gomoku_lesson.program.handing_in import hand_in
    from gomoku_lesson.program.hints import hint, starter
    from gomoku_lesson.program.my import my
    from gomoku_lesson.program.progress import progress
    from gomoku_lesson.records import load_games, save_game
    from gomoku_lesson.widgets import play, replay
    from gomoku_lesson.widgets.prediction import predict
    from gomoku_lesson.widgets.puzzles import puzzles
    from gomoku_lesson.widgets.watching.view import watch

__all__ = [
    "BLACK",
    "EMPTY",
    "WHITE",
    "Game",
    "GomokuError",
    "Mistake",
    "check",
    "define_exercise",
    "define_prediction",
    "draw_board",
    "exit_answer",
    "get_newer_lessons",
    "hand_in",
    "hint",
    "is_win",
    "judge",
    "load_games",
    "my",
    "play",
    "predict",
    "progress",
    "puzzles",
    "random_games",
    "replay",
    "save_game",
    "set_language",
    "starter",
    "watch",
    "win_lines",
    "wins_array",
]

# These load on first use, so that the rules alone never load matplotlib or widgets.
_FOLDER_OF = {
    "get_newer_lessons": "editions.versions",
    "check": "program.check",
    "hand_in": "program.handing_in",
    "hint": "program.hints",
    "my": "program.my",
    "progress": "program.progress",
    "starter": "program.hints",
    "define_exercise": "lessons.defining",
    "define_prediction": "lessons.defining",
    "Mistake": "exercises.exercise",
    "exit_answer": "lessons.exit_answers",
    "draw_board": "figures",
    "load_games": "records",
    "save_game": "records",
    "play": "widgets",
    "predict": "widgets.prediction",
    "puzzles": "widgets.puzzles",
    "replay": "widgets",
    "watch": "widgets.watching.view",
}


def __getattr__(name: str) -> Any:
    if name not in _FOLDER_OF:
        raise AttributeError(f"module 'gomoku_lesson' has no attribute {name!r}")
    return getattr(import_module(f"gomoku_lesson.{_FOLDER_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
