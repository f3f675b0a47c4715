"""Every prediction of the course, and each exit question's model answer, by its id.

They are written in each lesson.md. Building a lesson copies them into its
questions.json, since the package does not carry lesson.md.
"""

import json
from pathlib import Path
from typing import Any

from gomoku_lesson import figures
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises.own.predictions import DEFINED_PREDICTIONS, unpacked
from gomoku_lesson.exercises.own.tables import stored_around
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.language import _, brief_repr

QUESTIONS_FILE = "questions.json"


def run_definition(code: str, lesson: int) -> Prediction:
    """The prediction that a lesson's cell defines."""
    defined = []

    def define_prediction(name: str, **fields: Any) -> None:
        defined.append(Prediction(id=name, lesson=lesson, **fields))

    names = {name: getattr(figures, name) for name in figures.__all__}
    names |= {"Game": Game, "BLACK": BLACK, "WHITE": WHITE, "EMPTY": EMPTY, "_": _}
    exec(code, names | {"define_prediction": define_prediction})
    return defined[0]


_QUESTIONS = {
    int(path.parent.name[1:3]): json.loads(path.read_bytes())
    for path in sorted(Path(__file__).parent.glob(f"l[0-9]*/{QUESTIONS_FILE}"))
}
PREDICTIONS = {
    name: run_definition(code, lesson)
    for lesson, questions in _QUESTIONS.items()
    for name, code in questions["predictions"].items()
}
MODEL_ANSWERS: dict[str, str] = {
    name: words
    for questions in _QUESTIONS.values()
    for name, words in questions["model_answers"].items()
}


def known_predictions() -> dict[str, Prediction]:
    """Ours, and those that a teacher has defined in this Python."""
    return PREDICTIONS | DEFINED_PREDICTIONS


def find(prediction_id: object) -> Prediction:
    if isinstance(prediction_id, str):
        if known := known_predictions().get(prediction_id):
            return known
        if stored := stored_around("predictions").get(prediction_id):
            return unpacked(stored)
    message = _(
        "There is no prediction called {name}. Leave the name as the lesson gave it: "
        "your guess goes in the box that appears."
    )
    raise GomokuError(message.format(name=brief_repr(prediction_id)))
