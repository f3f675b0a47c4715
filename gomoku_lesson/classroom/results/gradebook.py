"""One row for each learner, in a form that a school's system can import."""

from gomoku_lesson.classroom.results.term import MarkedLesson, Term
from gomoku_lesson.classroom.spreadsheets import Id, csv_bytes
from gomoku_lesson.language import _

# In place of the ids of someone who is not on the roster. An import stops at this,
# where it might pass over a blank.
UNKNOWN = "?"


def gradebook(term: Term) -> bytes:
    ids = term.download.id_headings  # Canvas wants them first, and as it wrote them.
    columns = [
        (lesson, stretch)
        for stretch in (False, True)
        for lesson in term.lessons
        if any(_out_of(term, lesson, stretch))
    ]
    heading = [*ids, _("learner")]
    heading += [_heading(term, lesson, stretch) for lesson, stretch in columns]
    heading += [_("required passed"), _("required out of")]
    heading += [_("stretch passed"), _("stretch out of"), _("notes")]
    rows: list[list[object]] = [[*heading]]
    for learner in term.learners:
        name = learner.name
        row: list[object] = [Id(learner.ids.get(each, UNKNOWN)) for each in ids]
        row.append(name)
        scores = [lesson.score(name, stretch) for lesson, stretch in columns]
        row += [score.passed if score.out_of else None for score in scores]
        for total in (term.total(name), term.total(name, stretch=True)):
            row += [total.passed, total.out_of]
        notes = [*learner.doubts, *(text for _marks, text in term.problems(name))]
        rows.append([*row, " | ".join(dict.fromkeys(notes))])
    return csv_bytes(rows)


def _out_of(term: Term, lesson: MarkedLesson, stretch: bool) -> list[int]:
    """The numbers of exercises that learners had, which differ between releases."""
    return sorted({lesson.score(each.name, stretch).out_of for each in term.learners})


def _heading(term: Term, lesson: MarkedLesson, stretch: bool) -> str:
    # Canvas would take a bare number in brackets for the id of an assignment.
    words = _("{lesson} required (of {count})")
    if stretch:
        words = _("{lesson} stretch (of {count})")
    count = _(" or ").join(str(n) for n in _out_of(term, lesson, stretch) if n)
    return words.format(lesson=lesson.usual.name, count=count)
