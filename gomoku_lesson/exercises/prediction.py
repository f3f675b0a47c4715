"""What a prediction is made of, and how its question and its answer are worded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.figures import Picture, draw_board
from gomoku_lesson.language import _
from gomoku_lesson.panels import marked_up

Guess = int | Point  # a number, the place of a choice in its list, or a point
Drawing = Callable[[], Picture | str]  # a string is a picture that is HTML already


@dataclass(frozen=True, kw_only=True)
class Prediction:
    """A question that is answered by a choice, a number or a click on the board."""

    id: str
    lesson: int
    question: str
    answer: int | list[Point]  # points make it a click, and any of them is right
    why: str
    choices: Sequence[str] = ()
    code: str = ""
    position: Game | None = None
    rings: Sequence[Point] = ()
    before: Drawing | None = None  # in place of the position
    after: Drawing | None = None

    @property
    def is_click(self) -> bool:
        return isinstance(self.answer, list)

    def accepts(self, guess: object) -> bool:
        """Could this be a guess? One that was stored may be for an older question."""
        if self.is_click and self.position:
            rows, cols = self.position.size
            return guess in [(r, c) for r in range(rows) for c in range(cols)]
        places = range(len(self.choices))
        return isinstance(guess, int) and (not places or guess in places)

    def is_right(self, guess: Guess | None) -> bool:
        return guess in self._right_guesses()

    def words_for(self, guess: Guess) -> str:
        if not isinstance(guess, int):
            return str(guess)
        return _(self.choices[guess]) if self.choices else f"{guess:,}"

    def verdict(self, guess: Guess | None) -> str:
        answer = _(" or ").join(map(self.words_for, self._right_guesses()))
        if guess is None:
            return answer
        if self.is_right(guess):
            return _("You were right: {guess}").format(guess=self.words_for(guess))
        words = _("You said: {guess}\nThe answer: {answer}")
        return words.format(guess=self.words_for(guess), answer=answer)

    def question_html(self) -> str:
        code = f"<pre><code>{escape(self.code)}</code></pre>" if self.code else ""
        return f"<p>{marked_up(_(self.question))}</p>{code}"

    def reveal_html(self, guess: Guess | None) -> str:
        verdict = escape(self.verdict(guess)).replace("\n", "<br>")
        return f"<p><strong>{verdict}</strong></p><p>{marked_up(_(self.why))}</p>"

    def question_picture_html(self) -> str:
        if self.before:
            return image_html(self.before())
        if self.position:
            return image_html(draw_board(self.position, rings=self.rings, inches=3.8))
        return ""

    def picture_html(self, guess: Guess | None) -> str:
        """The picture that goes with the answer."""
        if self.after:
            return image_html(self.after())
        if self.position and isinstance(self.answer, list):
            missed = not self.is_right(guess)
            crosses = [guess] if missed and isinstance(guess, tuple) else []
            return image_html(
                draw_board(
                    self.position, rings=self.answer, crosses=crosses, inches=3.8
                )
            )
        return self.question_picture_html()

    def _right_guesses(self) -> Sequence[Guess]:
        return self.answer if isinstance(self.answer, list) else [self.answer]


def image_html(picture: Picture | str) -> str:
    if isinstance(picture, str):
        return picture
    return picture._repr_mimebundle_()[0]["text/html"]
