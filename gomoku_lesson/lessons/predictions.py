"""The questions that lessons ask before they show, a module for each lesson."""

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.lessons import declared

PREDICTIONS = {each.id: each for each in declared(Prediction, "predictions")}


def find(prediction_id: object) -> Prediction:
    if isinstance(prediction_id, str) and prediction_id in PREDICTIONS:
        return PREDICTIONS[prediction_id]
    message = _(
        "There is no prediction called {name}. Leave the name as the lesson gave it: "
        "your guess goes in the box that appears."
    )
    raise GomokuError(message.format(name=brief_repr(prediction_id)))


def answer_markdown(prediction_id: str) -> str:
    """The answer and why, for the teacher's edition."""
    prediction = find(prediction_id)
    return prediction.reveal_html(None) + prediction.picture_html(None)
