"""A learner's own page. It holds no file names, as those can name other people."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from gomoku_lesson.classroom.intake import Learner
from gomoku_lesson.classroom.pages import render
from gomoku_lesson.classroom.results.term import Term
from gomoku_lesson.language import _
from gomoku_lesson.lessons.catalogue import find

LONGEST_FILE_NAME = 55  # At four bytes a character, this fits in 255 with its ending.
NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*]')
# Names that Windows keeps for itself, whatever their ending.
DEVICE = re.compile(r"(?i)(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)")


def feedback_page(term: Term, learner: Learner) -> bytes:
    template = "results/templates/feedback.html"
    marked = [
        each for each in term.lessons_of(learner.name) if learner.name in each.marks
    ]
    return render(
        template, term=term, learner=learner, marked=marked, first_hint=_first_hint
    )


def _first_hint(exercise: str) -> str:
    """The first hint alone, as later ones come close to the answer."""
    return next(map(_, find(exercise).hints), "")


def file_names(learners: Iterable[str]) -> dict[str, str]:
    """A name for each one's page that any disk takes, and tells from the others."""
    names, taken = {}, set()
    for learner in learners:
        stem = "".join(filter(str.isprintable, unicodedata.normalize("NFC", learner)))
        stem = NOT_IN_FILE_NAMES.sub("_", stem)[:LONGEST_FILE_NAME].strip(". ")
        if not stem or DEVICE.match(stem):
            stem = f"_{stem}"
        tries = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        free = next(each for each in tries if each.upper().casefold() not in taken)
        taken.add(free.upper().casefold())
        names[learner] = f"{free}.html"
    return names
