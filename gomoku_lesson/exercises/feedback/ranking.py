"""Decide which of the findings about an answer to tell the learner."""

from dataclasses import dataclass, field
from typing import Literal

from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import Mistake, Trial
from gomoku_lesson.exercises.feedback import behaviour, python_errors
from gomoku_lesson.exercises.feedback.differences import difference
from gomoku_lesson.exercises.feedback.evidence import Fact, brief, place
from gomoku_lesson.exercises.feedback.findings import Findings
from gomoku_lesson.exercises.feedback.repairs import search
from gomoku_lesson.exercises.feedback.repairs.editing import Repair
from gomoku_lesson.exercises.runner import session
from gomoku_lesson.exercises.runner.syntax_trees import Function
from gomoku_lesson.language import _
from gomoku_lesson.running import Problem


@dataclass
class Diagnosis:
    mistakes: list[Mistake] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # said after the mistakes
    facts: list[Fact] = field(default_factory=list)
    shown: Trial | None = None
    state: Literal["wrong", "blank", "untried", "starter"] = "wrong"


def diagnose(found: Findings) -> Diagnosis | None:
    """The first of these that holds is what the learner is told. None is a pass."""
    exercise, answer = found.exercise, found.answer

    # It cannot be judged yet, or is not the learner's work.
    if answer is None or answer is Ellipsis:
        return _blank(exercise.id, Problem(""))
    if error := session.failed_edit(answer):
        return _never_ran(exercise.id, error)
    if not found.trials:
        misuse = m.WRONG_PARAMETERS if callable(answer) else m.NOT_A_FUNCTION
        call = f"{exercise.id}({', '.join(exercise.parameters)})"
        return Diagnosis([misuse], facts=[(_("It is called as"), call)])
    if found.is_borrowed:
        refusals = [each.text.partition(": ")[2] for each in found.problems]
        return Diagnosis([m.BORROWED], refusals[:1])
    if not found.failed:
        return None
    if found.blank:
        return _blank(exercise.id, found.blank)
    if found.missing_import:
        return _not_imported(found.missing_import, answer)

    # It could not finish.
    if interruption := behaviour.interruption(found.failed):
        trial, mistake = interruption
        return Diagnosis([mistake], shown=trial)
    shown, problem = found.shown, found.shown.got.problem
    if problem and (name := python_errors.unknown_name(problem)):
        unknown, guess = python_errors.meant_by(name, problem, answer)
        facts = [(_("Did you mean"), guess)] if guess else []
        return Diagnosis([unknown], facts=facts, shown=shown)

    # A known mistake, or a small repair, accounts for every case.
    known = [*found.altered, *found.known]
    if exercise.report and known:
        return Diagnosis(known, facts=exercise.report(shown.got))
    if found.is_starter:
        # An edit may have had no effect. But the starter's own bug is theirs to find.
        if repair := found.repairs.find(search.MISREADINGS):
            return _with_repair(known, *repair, shown)
        return Diagnosis(known, shown=shown, state="starter")
    if repair := found.repairs.find(search.STRUCTURE):
        if found.known and repair[1].mistake in (s.BOUNDARY, s.LIMIT):
            return Diagnosis(known, shown=shown)  # the repair may only make up for it
        # One slip that accounts for everything is likelier than two mistakes at once.
        return _with_repair(known if len(found.known) < 2 else [], *repair, shown)
    if found.known or all(trial.agrees for trial in found.trials):
        return Diagnosis(known, shown=shown)
    slip, results = found.slip, {brief(trial.got.returned) for trial in found.trials}
    if slip == s.WRONG_KIND and len(results) == 1:  # a placeholder, and no slip
        return Diagnosis(known, [_(s.WRONG_KIND.text)], shown=shown)
    causes = [slip] if slip and slip not in python_errors.SYMPTOMS else []
    if repair := found.repairs.find(search.DETAILS):
        return _with_repair(known + causes, *repair, shown)

    # Nothing accounts for every case, so say what is certain.
    if not causes and found.unused:
        name = found.unused[0]
        mistake = s.UNUSED if found.is_argument(name) else s.UNUSED_VARIABLE
        return Diagnosis([*known, mistake], [], [(_("Never used"), name)], shown)
    if not causes and (pattern := behaviour.pattern_in(found.trials)):
        return Diagnosis([*known, pattern], shown=shown)
    if slip:
        return Diagnosis([*known, slip], shown=shown)
    remarks = [] if known else difference(exercise, found.trials, shown)
    return Diagnosis(known, remarks, shown=shown)


def _with_repair(
    known: list[Mistake], function: Function, repair: Repair, shown: Trial
) -> Diagnosis:
    where = function.place_of(repair.at)
    label = _("Look at line {number}, in {function}")
    label = label.format(number=where.line_number, function=where.function)
    facts = [(label, where.line)]
    if not known:
        return Diagnosis([repair.mistake], [], facts, shown)
    is_news = repair.mistake.id not in [mistake.id for mistake in known]
    return Diagnosis(known, [_(repair.mistake.text)] * is_news, facts, shown)


def _blank(name: str, blank: Problem) -> Diagnosis:
    advice = _(
        "Put your code in place of each ... in the function, and run its cell again. "
        'For a nudge, run hint("{name}").'
    )
    facts = place(blank) if "..." in blank.line else []
    return Diagnosis([], [advice.format(name=name)], facts, state="blank")


def _not_imported(name: str, answer: object) -> Diagnosis:
    advice = _(
        "Python does not know {name} just now, as happens after a restart. Run the "
        "lesson's first cell, then this one again."
    )
    label = _("If it is still unknown, add")
    if "my" in getattr(answer, "__globals__", ()):  # so the first cell has been run
        advice = _("This lesson has not brought in {name}. One line will do that.")
        label = _("Put this above your function")
    facts = [(label, python_errors.IMPORTS[name])]
    return Diagnosis([], [advice.format(name=name)], facts, state="untried")


def _never_ran(name: str, error: SyntaxError) -> Diagnosis:
    advice = _(
        "Python could not read the cell with your latest {name}, so it still has the "
        "older one. Mend that cell and run it, then run this one again."
    )
    facts = [
        (_("Error"), f"{type(error).__name__}: {error.msg}"),
        (_("Line {number}").format(number=error.lineno), str(error.text)),
    ]
    return Diagnosis([], [advice.format(name=name)], facts, state="untried")
