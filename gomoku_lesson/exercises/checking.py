"""check(): try an answer, decide what it shows, and say so."""

import inspect
from typing import Any

from gomoku_lesson.exercises import mistakes
from gomoku_lesson.exercises.catalogue import find
from gomoku_lesson.exercises.exercise import Exercise, Mistake, Trial
from gomoku_lesson.exercises.feedback import diagnosis, evidence
from gomoku_lesson.exercises.feedback.result import Result
from gomoku_lesson.exercises.program.kernel import kernel
from gomoku_lesson.exercises.program.recording import record
from gomoku_lesson.exercises.runner.trials import is_constant, try_answer
from gomoku_lesson.language import _


def check(exercise_id: str, answer: Any) -> Result:
    """Try your function on many cases. If it is wrong, see where, and likely why."""
    exercise = find(exercise_id)
    with kernel().checking(exercise.id):
        result = verdict(exercise, answer)
        result.notes = record(exercise, answer, result)
    return result


def verdict(exercise: Exercise, answer: Any) -> Result:
    """What a check says about this answer. It keeps nothing."""
    if answer is None or answer is Ellipsis:
        return _not_started(exercise)
    if misuse := _misuse(exercise, answer):
        call = f"{exercise.id}({', '.join(exercise.parameters)})"
        result = _wrong(exercise, [misuse])
        result.facts = [(_("It is called as"), call)]
        return result

    trials = try_answer(exercise, answer)
    failed = [trial for trial in trials if not trial.passed]
    if not failed:
        headline = _("{name} is right: it passed all {count} cases.")
        headline = headline.format(name=exercise.id, count=len(trials))
        return Result(exercise.id, headline, passed=True, arrays=trials[0].arrays)
    if blank := next(filter(diagnosis.has_blank, failed), None):
        return _not_started(exercise, blank)
    if diagnosis.does_nothing(answer, trials):
        return _not_started(exercise)
    if interruption := diagnosis.interruption(failed):
        trial, mistake = interruption
        return _with_evidence(_wrong(exercise, [mistake]), exercise, trial)
    return _with_evidence(_diagnosed(exercise, trials, failed[0]), exercise, failed[0])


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


def _diagnosed(exercise: Exercise, trials: list[Trial], shown: Trial) -> Result:
    found = diagnosis.diagnose(exercise, trials)
    result = _wrong(exercise, found)
    if not found:
        result.advice = [_plain_observation(trials, shown)]
    if exercise.starter and diagnosis.behaves_like(exercise, trials, exercise.starter):
        # Behaviour cannot tell an untouched starter from a rewrite with the same bug.
        # Both get the diagnosis, and neither is marked as a wrong attempt.
        result.attempted = False
        headline = _("{name} still has the bug it came with. Here is a clue.")
        result.headline = headline.format(name=exercise.id)
    return result


def _plain_observation(trials: list[Trial], shown: Trial) -> str:
    """What can be said without guessing at a cause."""
    if problem := shown.got.problem:
        if "read-only" in problem.text:
            return _("That array can only be read. To try a stone, use its .copy().")
        if "truth value of an array" in problem.text:
            return _(
                "A whole numpy array is used where one value is needed. If it is a "
                "point, take it apart first: row, col = point."
            )
        return _("Your function stopped with an error on this case.")
    if shown.got.unreadable and isinstance(shown.got.returned, str):
        return _("What came back is text. A name or a number needs no quotes.")
    if shown.got.unreadable:
        return _("What came back is not the kind of value that the exercise asks for.")
    if is_constant(trials):
        return _("Your function gives the same answer, whatever it is asked.")
    return _(
        "This is not a mistake that the check knows. Follow your code by hand on "
        "this case, and see where it goes astray."
    )


def _wrong(exercise: Exercise, found: list[Mistake]) -> Result:
    return Result(
        exercise.id,
        _("{name} is not right yet.").format(name=exercise.id),
        mistakes=tuple(mistake.id for mistake in found),
        advice=[_(mistake.text) for mistake in found],
    )


def _with_evidence(result: Result, exercise: Exercise, trial: Trial) -> Result:
    result.facts = evidence.facts(exercise, trial)
    result.sketches = evidence.sketches(exercise, trial)
    return result


def _not_started(exercise: Exercise, blank: Trial | None = None) -> Result:
    headline = _("{name} is waiting for you.").format(name=exercise.id)
    advice = _(
        "Put your code in place of each ... above, run that cell, then run this one "
        'again. For a nudge, run hint("{name}").'
    ).format(name=exercise.id)
    result = Result(exercise.id, headline, attempted=False, advice=[advice])
    if blank and blank.got.problem and "..." in blank.got.problem.line:
        result.facts = evidence.place(blank.got.problem)
    return result
