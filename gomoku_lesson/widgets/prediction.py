"""predict(): take a guess, and only then show the answer and why."""

import re
import unicodedata
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

from ipywidgets import HTML, Box, Label, Widget

from gomoku_lesson import learner_folder
from gomoku_lesson.exercises.prediction import Guess, Prediction
from gomoku_lesson.language import _
from gomoku_lesson.lessons import predictions
from gomoku_lesson.panels import panel
from gomoku_lesson.widgets.controls import button
from gomoku_lesson.widgets.number_box import NumberBox
from gomoku_lesson.widgets.picture_box import PictureBox
from gomoku_lesson.widgets.surface.point_picker import PointPicker

_STYLE = """<style>
.gomoku-predict { border-left: 6px solid rgb(86,150,233); padding: 8px 16px; margin: 0;
  background: rgba(86,150,233,0.1); font-size: 16px; }
.gomoku-predict .widget-html { margin: 0; font-size: inherit; }
.gomoku-predict .widget-html-content { line-height: 1.45 !important; min-width: 0; }
.gomoku-predict p { margin: 6px 0; }
.gomoku-predict pre { margin: 8px 0; padding: 8px 12px; overflow-x: auto;
  background: var(--jp-layout-color1, white); line-height: 1.35; }
.gomoku-predict code { font-family: var(--jp-code-font-family, monospace);
  font-size: 0.95em; }
.gomoku-predict button, .gomoku-predict input { font-size: inherit !important; }
.gomoku-predict button { width: auto; height: auto; min-height: 38px; margin: 0;
  white-space: normal; border: 1px solid var(--jp-border-color1, grey); }
.gomoku-typed { display: flex; flex-wrap: wrap; gap: 8px; margin: 0; }
.gomoku-typed input { box-sizing: border-box; width: 9em; height: 38px; padding: 0 8px;
  color: var(--jp-ui-font-color1, black); background: var(--jp-layout-color1, white);
  border: 1px solid var(--jp-border-color1, grey); }
.gomoku-predict .widget-label { font-size: inherit; }
.gomoku-predict-halves, .gomoku-predict-guess { flex-wrap: wrap; gap: 8px; }
.gomoku-predict-halves > * { max-width: 100%; }
.gomoku-predict-halves > :first-child { flex: 1 1 17em; flex-direction: column; }
.gomoku-predict-halves > .gomoku-picker { flex: 0 1 380px; }
</style>"""


def predict(prediction_id: str) -> Widget:
    """Ask one of the lessons' questions. Your guess is kept in your folder."""
    return PredictionView(predictions.find(prediction_id))


class PredictionView(PictureBox):
    """The answer is not even sent to the browser until there is a guess."""

    def __init__(self, prediction: Prediction) -> None:
        self._prediction = prediction
        stored = learner_folder.get_guess(prediction.id)
        guess: Any = tuple(stored) if isinstance(stored, list) else stored
        self._guess: Guess | None = guess if prediction.accepts(guess) else None
        self._halves = Box().add_class("gomoku-predict-halves")
        super().__init__(
            [HTML(_STYLE), self._halves], lambda: _Card(prediction, self._guess)
        )
        self.add_class("gomoku-predict")
        self._redraw()

    def _commit(self, guess: Guess | None) -> None:
        if guess is not None and self._guess is not None:
            return  # a second click, made before the answer arrived
        self._guess = guess
        learner_folder.set_guess(self._prediction.id, guess)
        learner_folder.set_last_lesson(self._prediction.lesson)
        self._redraw()

    def _redraw(self) -> None:
        prediction = self._prediction
        words = f"<strong>{_('Predict')}</strong>{prediction.question_html()}"
        if self._guess is not None:
            words += prediction.reveal_html(self._guess)
            controls = [button(_("Ask me again"), partial(self._commit, None))]
            picture = HTML(prediction.picture_html(self._guess))
        elif prediction.position and prediction.is_click:
            controls = [Label(_("Click a point on the board."))]
            picture = PointPicker(prediction.position, self._commit, prediction.rings)
        else:
            controls = self._choices() if prediction.choices else self._number_box()
            picture = HTML(prediction.question_picture_html())
        guess = Box(controls).add_class("gomoku-predict-guess")
        self._halves.children = [Box([HTML(words), guess]), picture]

    def _choices(self) -> list[Widget]:
        return [
            button(_(choice), partial(self._commit, place))
            for place, choice in enumerate(self._prediction.choices)
        ]

    def _number_box(self) -> list[Widget]:
        complaint = Label()

        def read(text: str) -> None:
            # People type 4,400 or 4 400, and a Chinese keyboard gives wide digits.
            typed = re.sub(r"[,\s]", "", unicodedata.normalize("NFKC", text))
            if re.fullmatch("-?[0-9]{1,30}", typed):
                self._commit(int(typed))
            else:
                complaint.value = _("Type a whole number, in digits.")

        return [NumberBox(read), complaint]


@dataclass
class _Card:
    """The prediction as a saved notebook shows it, and as marking reads it."""

    prediction: Prediction
    guess: Guess | None

    @property
    def alt(self) -> str:
        lines = [_("Predict"), _(self.prediction.question), self.prediction.code]
        if self.guess is not None:
            lines.append(self.prediction.verdict(self.guess))
        return "\n".join(filter(None, lines))

    def _repr_mimebundle_(self) -> tuple[dict[str, str], dict[str, Any]]:
        prediction = self.prediction
        html = prediction.question_html()
        if self.guess is None:
            choices = (f"<li>{escape(_(each))}</li>" for each in prediction.choices)
            html += f"<ul>{''.join(choices)}</ul>" if prediction.choices else ""
            html += prediction.question_picture_html()
        else:
            html += prediction.reveal_html(self.guess)
            html += prediction.picture_html(self.guess)
        about = {"format": 1, "id": prediction.id, "guess": self.guess}
        return {"text/html": panel(_("Predict"), html)}, {"gomoku_prediction": about}
