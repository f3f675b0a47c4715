"""Try an answer, and decide what it shows."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from gomoku_lesson.exercises import mistakes
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Trial
from gomoku_lesson.exercises.feedback import behaviour, blanks, evidence, python_errors
from gomoku_lesson.exercises.feedback.diagnosis import diagnose
from gomoku_lesson.exercises.feedback.result import Failure, Result
from gomoku_lesson.exercises.own.tables import (
    ONLY_THE_GIVEN_CASES,
    Table,
    exercise_from,
)
from gomoku_lesson.exercises.runner import borrowing
from gomoku_lesson.exercises.runner.shrinking import simplest_failure
from gomoku_lesson.exercises.runner.syntax_trees import functions_of
from gomoku_lesson.exercises.runner.trials import fresh_arguments, try_answer
from gomoku_lesson.language import _
from gomoku_lesson.running import Problem


def verdict(exercise: Exercise, answer: Any, own_work: bool = False) -> Result:
    """What a check says about this answer. It keeps nothing.

    With `own_work`, an answer that hands its job to the package does not pass.
    """
    if answer is None or answer is Ellipsis:
        return _not_started(exercise)
    if misuse := _misuse(exercise, answer):
        call = f"{exercise.id}({', '.join(exercise.parameters)})"
        result = _wrong(exercise, [misuse])
        result.facts = [(_("It is called as"), call)]
        return result

    trials = try_answer(exercise, answer)
    failed = [trial for trial in trials if not trial.passed]
    # While an exercise is being checked, `my` refuses to do its job.
    refusals = [p for t in failed if (p := t.got.problem) and p.kind == "GomokuError"]
    could_pass = len(refusals) == len(failed)
    if own_work and could_pass and borrowing.borrows(exercise, answer, trials):
        result = _wrong(exercise, [mistakes.BORROWED])
        result.advice += [each.text.partition(": ")[2] for each in refusals[:1]]
        return result
    if failed:
        return _not_passed(exercise, answer, trials)
    headline = _("{name} is right: it passed all {count} cases.")
    headline = headline.format(name=exercise.id, count=len(trials))
    if exercise.report:
        headline = _("{name} is right.").format(name=exercise.id)
    result = Result(exercise.id, headline, passed=True, arrays=trials[0].arrays)
    result.facts = exercise.report(trials[0].got) if exercise.report else []
    return result


def verdict_for_marks(table: Table, answer: Any) -> Result:
    """On a teacher's exercise, hidden cases included. It shows nothing of those."""
    result = verdict(exercise_from(table), answer, own_work=True)
    if result.passed and table["hidden_cases"]:
        whole = exercise_from(table, with_hidden=True)
        if not (further := verdict(whole, answer)):
            named = [each for each in whole.mistakes if each.id in further.mistakes]
            return _wrong(whole, [*named, ONLY_THE_GIVEN_CASES])
    return result


def _misuse(exercise: Exercise, answer: Any) -> Mistake | None:
    if not callable(answer):
        return mistakes.NOT_A_FUNCTION
    try:
        signature = inspect.signature(answer, follow_wrapped=False)
    except (TypeError, ValueError):
        return None  # some built-in functions have no signature
    try:
        signature.bind(*exercise.parameters)
    except TypeError:
        return mistakes.WRONG_PARAMETERS
    return None


def _not_passed(
    exercise: Exercise, answer: Callable[..., Any], trials: list[Trial]
) -> Result:
    functions = functions_of(answer)
    failed = [trial for trial in trials if not trial.passed]
    if blank := blanks.blank_in(functions):
        return _not_started(exercise, blank)
    if tripped := next(filter(blanks.trips_on_a_blank, failed), None):
        return _not_started(exercise, tripped.got.problem)
    if blanks.does_nothing(answer, trials):
        return _not_started(exercise)
    for trial in failed:
        name = python_errors.unknown_name(trial.got.problem)
        if name and (line := python_errors.IMPORTS.get(name)):
            return _not_set_up(exercise, name, line, answer)
    if interruption := behaviour.interruption(failed):
        trial, mistake = interruption
        return _with_evidence(_wrong(exercise, [mistake]), exercise, answer, trial)

    if exercise.report and exercise.detect and (found := exercise.detect(failed)):
        result = _wrong(exercise, found)
        result.facts = exercise.report(failed[0].got)
        return result

    shown = simplest_failure(exercise, answer, failed)
    diagnosis = diagnose(exercise, answer, functions, trials, shown)
    result = _with_evidence(
        _wrong(exercise, diagnosis.mistakes), exercise, answer, shown
    )
    result.advice += diagnosis.remarks
    result.facts = evidence.with_pointers(diagnosis.facts, result.facts)
    if diagnosis.is_starter:
        # Behaviour cannot tell an untouched starter from a rewrite with the same bug.
        # Both get the diagnosis, and neither is marked as a wrong attempt.
        result.attempted = False
        headline = _("{name} still has the bug it came with. Here is a clue.")
        result.headline = headline.format(name=exercise.id)
    return result


def _wrong(exercise: Exercise, found: list[Mistake]) -> Result:
    return Result(
        exercise.id,
        _("{name} is not right yet.").format(name=exercise.id),
        mistakes=tuple(mistake.id for mistake in found),
        advice=[_(mistake.text) for mistake in found],
    )


def _with_evidence(
    result: Result, exercise: Exercise, answer: Callable[..., Any], trial: Trial
) -> Result:
    right = trial.expected
    arguments = partial(fresh_arguments, trial)
    result.failure = Failure(answer, arguments, right.returned, right.after)
    result.facts = evidence.facts(exercise, trial)
    result.sketches = evidence.sketches(exercise, trial)
    return result


def _not_started(exercise: Exercise, blank: Problem | None = None) -> Result:
    headline = _("{name} is waiting for you.").format(name=exercise.id)
    advice = _(
        "Put your code in place of each ... in the function, and run its cell again. "
        'For a nudge, run hint("{name}").'
    ).format(name=exercise.id)
    facts = evidence.place(blank) if blank and "..." in blank.line else []
    return Result(exercise.id, headline, attempted=False, advice=[advice], facts=facts)


def _not_set_up(exercise: Exercise, name: str, line: str, answer: Any) -> Result:
    """The answer uses a name that a lesson can supply, and that is not there."""
    advice = _(
        "Python does not know {name} just now, as happens after a restart. Run the "
        "lesson's first cell, then this one again."
    )
    label = _("If it is still unknown, add")
    if "my" in getattr(answer, "__globals__", ()):  # so the first cell has been run
        advice = _("This lesson has not brought in {name}. One line will do that.")
        label = _("Put this above your function")
    result = _not_tried(exercise, advice.format(name=name))
    result.facts = [(label, line)]
    return result


def never_ran(exercise: Exercise, error: SyntaxError) -> Result:
    advice = _(
        "Python could not read the cell with your latest {name}, so it still has the "
        "older one. Mend that cell and run it, then run this one again."
    )
    result = _not_tried(exercise, advice.format(name=exercise.id))
    result.facts = [(_("Error"), f"{type(error).__name__}: {error.msg}")]
    result.facts.append(
        (_("Line {number}").format(number=error.lineno), str(error.text))
    )
    return result


def _not_tried(exercise: Exercise, advice: str) -> Result:
    headline = _("{name} cannot be tried yet.").format(name=exercise.id)
    return Result(exercise.id, headline, attempted=False, advice=[advice])
