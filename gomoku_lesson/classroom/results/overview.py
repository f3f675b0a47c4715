"""The class's page, which has no names and can be projected, and the teacher's."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from markupsafe import Markup

from gomoku_lesson.classroom.marking.verdicts import Verdict
from gomoku_lesson.classroom.pages import render
from gomoku_lesson.classroom.results import projector
from gomoku_lesson.classroom.results.alike import Pair, alike_pairs
from gomoku_lesson.classroom.results.term import MarkedLesson, Term
from gomoku_lesson.language import _
from gomoku_lesson.panels import marked_up


def class_page(term: Term) -> bytes:
    return render(
        "results/templates/class.html",
        term=term,
        common_mistakes=projector.common_mistakes,
        predictions=projector.predictions,
        marked_up=_marked_up,
    )


def teachers_page(term: Term, pages: Mapping[str, str]) -> bytes:
    """`pages` has the name of each learner's file in feedback/."""
    return render(
        "results/templates/teacher.html",
        term=term,
        pages=pages,
        stuck=_stuck,
        alike=_alike(term),
        marked_up=_marked_up,
    )


def _marked_up(text: str) -> Markup:
    return Markup(marked_up(text))  # That escapes it.


def _stuck(verdicts: dict[str, Verdict]) -> list[tuple[str, list[str]]]:
    """Who has not passed, by reason. The largest group comes first."""
    groups = defaultdict(list)
    for learner, verdict in verdicts.items():
        if verdict.mistake:
            groups[verdict.mistake_text].append(learner)
        elif verdict.status == "wrong":
            groups[_("Not right yet, and the check cannot tell why.")].append(learner)
        elif verdict.status != "passed":
            groups[" ".join(verdict.advice)].append(learner)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def _alike(term: Term) -> list[tuple[MarkedLesson, Pair]]:
    """The alike pairs of every lesson. Those found in most lessons come first."""
    found = [
        (lesson, pair)
        for lesson in term.lessons
        for pair in alike_pairs(_attempts(lesson), lesson.cells)
    ]
    times = Counter(pair.learners for _lesson, pair in found)
    return sorted(found, key=lambda each: (-times[each[1].learners], each[1].learners))


def _attempts(lesson: MarkedLesson) -> dict[str, dict[str, str]]:
    return {
        learner: {
            exercise: verdict.code
            for exercise, verdict in marks.verdicts.items()
            if verdict.code and verdict.status != "not_attempted"
        }
        for learner, marks in lesson.marks.items()
    }
