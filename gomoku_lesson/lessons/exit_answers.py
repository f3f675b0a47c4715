"""exit_answer(): show our answer to an exit question, once the learner has one."""

from dataclasses import dataclass

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.lessons.predictions import MODEL_ANSWERS
from gomoku_lesson.panels import marked_up, panel, paragraph


@dataclass(frozen=True)
class Comparison:
    yours: str
    ours: str  # Empty until the learner has written something.

    def __repr__(self) -> str:
        return self.ours or _(
            "Type your own answer between the quotes, and run this cell again. Then "
            "you will see ours."
        )

    def _repr_html_(self) -> str:
        if not self.ours:
            return panel(_("Your answer"), paragraph(repr(self)))
        label = _("Our answer")
        ours = f"<strong>{label}</strong><div>{marked_up(self.ours)}</div>"
        return panel(_("Your answer"), paragraph(self.yours) + ours)


def exit_answer(name: str, answer: object) -> Comparison:
    """Compare your answer to a lesson's exit question with ours."""
    if not isinstance(name, str) or name not in MODEL_ANSWERS:
        message = _(
            "There is no exit question called {name}. Leave the name as the lesson "
            "gave it, and type your answer between the quotes above it."
        )
        raise GomokuError(message.format(name=brief_repr(name)))
    yours = str(answer).strip()
    has_words = any(map(str.isalnum, yours))
    return Comparison(yours, _(MODEL_ANSWERS[name]) if has_words else "")
