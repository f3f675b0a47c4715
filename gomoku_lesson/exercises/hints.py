"""hint(): a little more help each time it is asked."""

from collections import Counter
from dataclasses import dataclass

from gomoku_lesson.exercises.catalogue import find
from gomoku_lesson.exercises.feedback.result import panel, paragraph
from gomoku_lesson.language import _

_times_asked: Counter[str] = Counter()


@dataclass(frozen=True, repr=False)
class Hint:
    """The hints given so far, the newest last."""

    headline: str
    lines: list[str]

    def __repr__(self) -> str:
        return "\n".join([self.headline, *self.lines])

    def _repr_html_(self) -> str:
        return panel(self.headline, "".join(map(paragraph, self.lines)))


def hint(exercise_id: str) -> Hint:
    """The next hint for an exercise, below those that you have seen already."""
    exercise = find(exercise_id)
    _times_asked[exercise.id] += 1
    given = exercise.hints[: _times_asked[exercise.id]]
    # Running a cell again replaces its output, so the earlier hints are repeated.
    lines = [f"{number}. {_(text)}" for number, text in enumerate(given, start=1)]
    if len(given) < len(exercise.hints):
        lines.append(_("Run this again for another hint."))
    headline = _("Hint {number} of {total} for {name}").format(
        number=len(given), total=len(exercise.hints), name=exercise.id
    )
    return Hint(headline, lines)
