"""A teacher's own prediction, as the text that its notebook carries."""

import json
from base64 import b64decode, b64encode
from functools import partial

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises.prediction import Prediction, image_html
from gomoku_lesson.language import _
from gomoku_lesson.records import game_text, read_games

DEFINED_PREDICTIONS: dict[str, Prediction] = {}  # In the teacher's Python.


def packed(prediction: Prediction) -> str:
    """JSON in base64, so that nobody reads the answer by accident."""
    fields = dict(vars(prediction))
    fields["position"] = prediction.position and game_text(prediction.position)
    for name in ("before", "after"):
        fields[name] = fields[name] and image_html(fields[name]())
    return b64encode(json.dumps(fields).encode()).decode()


def unpacked(text: str) -> Prediction:
    try:
        fields = json.loads(b64decode(text))
        if fields["position"]:
            fields["position"] = read_games(fields["position"])[0].game()
        for name in ("before", "after"):
            fields[name] = fields[name] and partial(str, fields[name])
        for name in ("rings", "answer"):
            if isinstance(fields[name], list):
                fields[name] = list(map(tuple, fields[name]))
        return Prediction(**fields)
    except (LookupError, TypeError, ValueError):
        message = _("This prediction is damaged. Ask for the notebook again.")
        raise GomokuError(message) from None
