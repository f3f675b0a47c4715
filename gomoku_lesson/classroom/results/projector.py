"""What a class can be shown of its own work, with nothing that tells whose it is."""

import builtins
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gomoku_lesson.classroom.marking.verdicts import Verdict
from gomoku_lesson.classroom.results.term import MarkedLesson
from gomoku_lesson.exercises import slips
from gomoku_lesson.exercises.exercise import Sketch
from gomoku_lesson.exercises.prediction import Guess, Prediction
from gomoku_lesson.language import _
from gomoku_lesson.lessons.predictions import known_predictions

MISTAKES_SHOWN = 4
SLIPS = {slip.id for slip in slips.ALL}
PYTHONS_WORDS = {*keyword.kwlist, *dir(builtins), *dir(list)}


@dataclass
class CommonMistake:
    exercise: str
    text: str
    count: int
    facts: list[tuple[str, str]]
    sketches: Sequence[Sketch]


def common_mistakes(lesson: MarkedLesson) -> list[CommonMistake]:
    """The commonest first, each with the example of which most can be shown."""
    made = defaultdict(list)
    for exercise, verdicts in lesson.verdicts().items():
        for verdict in verdicts.values():
            # That somebody borrowed an answer is nothing to teach again.
            if verdict.mistake and verdict.mistake != "borrowed":
                made[exercise, verdict.mistake, verdict.mistake_text].append(verdict)
    course_words = _words(" ".join(cell.source for cell in lesson.cells.values()))
    found = []
    # In a tie, a slip of Python says less than a mistake about the game.
    order = sorted(made, key=lambda key: (-len(made[key]), key[1] in SLIPS))
    for exercise, mistake, text in order[:MISTAKES_SHOWN]:
        examples = made[exercise, mistake, text]
        shown = [(_nameless(each, course_words), each.sketches) for each in examples]
        facts, sketches = max(shown, key=lambda example: len(example[0]))
        found.append(CommonMistake(exercise, text, len(examples), facts, sketches))
    return found


def _nameless(verdict: Verdict, course_words: set[str]) -> list[tuple[str, str]]:
    """The course's own facts, and a result or line with no word of the learner's."""
    known = course_words | PYTHONS_WORDS
    known |= _words(_("{name} should be")) | _words(_("{name} is"))
    own_lines = {line.strip() for line in verdict.code.split("\n")}
    facts = []
    for label, text in verdict.facts:
        if label in (_("Case"), _("Expected")):
            known |= _words(text)
            facts.append((label, text))
        elif label == _("Yours") and _words(text) <= known:
            facts.append((_("It gave"), text))
        elif label == _("Error") and (kind := text.split(":")[0]) in PYTHONS_WORDS:
            facts.append((label, kind))
        elif text in own_lines and _words(text) <= known:
            facts.append((_("The line"), text))
        elif _words(f"{label} {text}") <= known:  # What it left in an argument.
            facts.append((label, text))
    return facts


def _words(text: str) -> set[str]:
    """Whatever could be a name or a student number."""
    return set(re.findall(r"[^\W\d]\w+|[^\x00-\x7f–×]|\d{5,}", text))


def predictions(lesson: MarkedLesson) -> list[tuple[Prediction, Counter[Guess]]]:
    """Each question that somebody answered, and how often each guess was made."""
    found = []
    for prediction in known_predictions().values():
        guesses = (marks.guesses.get(prediction.id) for marks in lesson.marks.values())
        if tally := Counter(
            x for x in guesses if x is not None and prediction.accepts(x)
        ):
            found.append((prediction, tally))
    return found
