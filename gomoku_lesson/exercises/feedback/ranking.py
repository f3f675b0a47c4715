"""Decide which of the findings about an answer to tell the learner."""

from dataclasses import dataclass, field, replace
from typing import Literal

from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import slips as s
from gomoku_lesson.exercises.exercise import Mistake, Trial
from gomoku_lesson.exercises.feedback import behaviour, python_errors
from gomoku_lesson.exercises.feedback.differences import difference
from gomoku_lesson.exercises.feedback.evidence import Fact, brief, place
from gomoku_lesson.exercises.feedback.findings import Findings
from gomoku_lesson.exercises.feedback.repairs import misreadings, transplants
from gomoku_lesson.exercises.feedback.repairs.editing import Located
from gomoku_lesson.exercises.runner import session
from gomoku_lesson.language import _
from gomoku_lesson.running import Problem

# An error on the same line says more than these do.
_VAGUE = (s.ONE_OUT, *transplants.MISTAKES)
# These repairs refute a mistake that was matched on its errors alone.
_NOT_ABOUT_SIZES = (
    *(s.AND_OR, s.REVERSED, s.PART_REVERSED, s.COMPARISON, s.HALF_COMPARISON),
    *(s.INDEX_ORDER, s.INDEX_MISSING, s.ITEM_AS_INDEX, s.OPERATOR, s.SIGN),
)


@dataclass
class Diagnosis:
    mistakes: list[Mistake] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # said after the mistakes
    facts: list[Fact] = field(default_factory=list)
    shown: Trial | None = None
    repairs: list[Located] = field(default_factory=list)  # the lines to look at
    state: Literal["wrong", "blank", "untried", "starter"] = "wrong"


def diagnose(found: Findings) -> Diagnosis | None:
    """The first of these that holds is what the learner is told. None is a pass."""
    exercise, answer = found.exercise, found.answer

    # It cannot be judged yet, or is not the learner's work.
    if answer is None or answer is Ellipsis:
        return _blank(exercise.id, Problem(""))
    if unread := session.failed_edit(answer):
        return _never_ran(exercise.id, unread)
    if not found.trials:
        misuse = m.WRONG_PARAMETERS if callable(answer) else m.NOT_A_FUNCTION
        names = ", ".join(name.removesuffix("_") for name in exercise.parameters)
        call = f"{exercise.id}({names})"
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
        search, causes = found.repairs, []
        if mistake in (m.ENDLESS_LOOP, m.ENDLESS_RECURSION):
            causes = search.find(misreadings.CALLS) or search.find_one()
            causes = causes or search.find_detail() or found.certain[:1]
            causes = causes or search.find_two()
        return _with_repairs([mistake], causes, trial)
    shown, problem = found.shown, found.shown.got.problem
    if problem and (name := python_errors.unknown_name(problem)):
        unknown, guess = python_errors.meant_by(name, problem, answer)
        if name in ("rows", "cols") and {"board", "state"} & {*exercise.parameters}:
            return Diagnosis([s.SIZE_UNKNOWN], shown=shown)
        own = ", ".join(name for scope in problem.variables[-1:] for name in scope)
        facts = [(_("Did you mean"), guess)] if guess else []
        facts += [(_("Names that have a value"), own)] if own and not guess else []
        return Diagnosis([unknown], facts=facts, shown=shown)

    if outside := [x for x in found.certain if x[1].mistake is s.FROM_ANOTHER_CELL]:
        return _with_repairs([], outside[:1], shown)

    # A known mistake, or a small repair, accounts for every case.
    known = [*found.altered, *found.known]
    if exercise.report and known:
        facts = exercise.report(shown.got)
        if exercise.starter and repr(shown.got.returned) == repr(exercise.starter()):
            return Diagnosis([], [_(known[0].text)], facts, state="blank")
        return Diagnosis(known, facts=facts)
    if found.is_starter:
        # An edit may have had no effect. But the starter's own bug is theirs to find.
        if repairs := found.repairs.find(misreadings.ALL) or found.certain[:1]:
            return _with_repairs(known, repairs, shown)
        return Diagnosis(known, shown=shown, state="starter")
    if repairs := found.repairs.find(misreadings.CALLS):
        return _with_repairs([], repairs, shown)
    # One slip is likelier than two mistakes, and an error alone says little.
    only_errors = all(trial.got.problem for trial in found.failed)
    is_sure = len(found.known) == 1 and not only_errors
    repairs = found.repairs.find_one()
    if not repairs and not found.known:
        repairs = found.repairs.find_two(only_closer=True)
    if repairs := repairs or found.repairs.find_detail(is_sure):
        slip = repairs[0][1].mistake
        agrees = is_sure or (len(found.known) == 1 and slip not in _NOT_ABOUT_SIZES)
        agrees |= slip in transplants.MISTAKES  # which may undo two mistakes at once
        return _with_repairs(
            known if agrees else found.altered, _reworded(found, repairs), shown
        )
    if found.known or all(trial.agrees for trial in found.trials):
        return _with_repairs(known, found.certain[:1], shown)
    part = found.repairs.find_part()
    if not (part.known and part.repairs) and (repairs := found.repairs.find_two()):
        return _with_repairs(known, _reworded(found, repairs), shown)

    # Nothing accounts for every case, so say only what is certain.
    if found.certain:
        return _with_repairs(known, found.certain[:2], shown)
    if part.known or part.repairs:
        slips = [repair.mistake for _function, repair in _reworded(found, part.repairs)]
        mistakes = list(dict.fromkeys([*slips, *part.known, *known]))
        more = [_("That does not explain every case that fails.")] * (
            len(mistakes) == 1
        )
        return Diagnosis(mistakes, more, [], part.fixed or shown, part.repairs)
    exact = difference(exercise, found.trials, shown)
    error = found.slip
    if error == s.WRONG_KIND:
        is_placeholder = len({brief(t.got.returned) for t in found.trials}) == 1
        return Diagnosis(known + [error] * (not is_placeholder), exact, shown=shown)
    if error and (right := found.misused):
        call = f"my.{right.tree.name}({', '.join(right.arguments)})"
        return Diagnosis([*known, error], [], [(_("It is called as"), call)], shown)
    if error and error not in python_errors.SYMPTOMS:
        return Diagnosis([*known, error], shown=shown)
    if found.unused:
        name = found.unused[0]
        is_given = name in found.functions[0].arguments
        mistake = s.UNUSED if is_given else s.UNUSED_VARIABLE
        return Diagnosis([*known, mistake], [], [(_("Never used"), name)], shown)
    known += [error] if error else []
    return Diagnosis(known, [] if known else exact, shown=shown)


def _reworded(found: Findings, repairs: list[Located]) -> list[Located]:
    """What can be read from a repair's line, or from its error, says it better."""
    better = {
        repair.at.lineno: repair.mistake for _function, repair in found.certain[::-1]
    }
    problem = found.shown.got.problem
    error = found.slip if problem and found.slip not in python_errors.SYMPTOMS else None
    reworded = []
    for function, repair in repairs:
        line, mistake = repair.at.lineno, repair.mistake
        if problem and error and problem.line_number == line and mistake in _VAGUE:
            mistake = error
        reworded.append((function, replace(repair, mistake=better.get(line, mistake))))
    return reworded


def _with_repairs(
    known: list[Mistake], repairs: list[Located], shown: Trial
) -> Diagnosis:
    """A known mistake gives the id, and a repair adds its sentence and its line."""
    slips = list(dict.fromkeys(repair.mistake for _function, repair in repairs))
    said = [mistake.id for mistake in known]
    remarks = [_(each.text) for each in slips if known and each.id not in said]
    return Diagnosis(known or slips, remarks, [], shown, repairs)


def _blank(name: str, blank: Problem) -> Diagnosis:
    advice = _(
        "Put your code in place of each ... in the function, and run its cell again. "
        'For a hint, run hint("{name}").'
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
        advice = _(
            "This lesson has not imported {name}. One line of code will do that."
        )
        label = _("Put this above your function")
    facts = [(label, python_errors.IMPORTS[name])]
    return Diagnosis([], [advice.format(name=name)], facts, state="untried")


def _never_ran(name: str, error: SyntaxError) -> Diagnosis:
    advice = _(
        "Python could not read the cell with your latest {name}, so it still has the "
        "older one. Fix that cell and run it, then run this one again."
    )
    facts = [
        (_("Error"), f"{type(error).__name__}: {error.msg}"),
        (_("Line {number}").format(number=error.lineno), str(error.text)),
    ]
    return Diagnosis([], [advice.format(name=name)], facts, state="untried")
