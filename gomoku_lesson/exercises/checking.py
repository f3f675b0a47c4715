"""The path of a check: try the cases, collect findings, rank them, show the result."""

from contextlib import suppress
from functools import partial, wraps
from time import process_time
from typing import Any

from gomoku_lesson.exercises.exercise import Exercise, Trial
from gomoku_lesson.exercises.feedback import evidence
from gomoku_lesson.exercises.feedback.findings import Findings
from gomoku_lesson.exercises.feedback.ranking import Diagnosis, diagnose
from gomoku_lesson.exercises.feedback.repairs.editing import Located
from gomoku_lesson.exercises.feedback.result import Failure, Result
from gomoku_lesson.exercises.own.tables import (
    ONLY_THE_GIVEN_CASES,
    Table,
    exercise_from,
)
from gomoku_lesson.exercises.readers import Unreadable
from gomoku_lesson.exercises.runner.trials import (
    can_be_called,
    fresh_arguments,
    try_answer,
)
from gomoku_lesson.language import N_, _

_HEADLINES = {
    "wrong": N_("{name} is not right yet."),
    "blank": N_("{name} is waiting for you."),
    "untried": N_("{name} cannot be tried yet."),
    "starter": N_("{name} still has the bug it came with. Here is a clue."),
}


def verdict(exercise: Exercise, answer: Any, own_work: bool = False) -> Result:
    """What a check says about this answer. It keeps nothing.

    With `own_work`, an answer that hands its job to the package does not pass.
    """
    began = process_time()
    trials = try_answer(exercise, answer) if can_be_called(exercise, answer) else []
    found = Findings(exercise, answer, trials, own_work, began)
    if diagnosis := diagnose(found):
        result = _not_passed(exercise, diagnosis)
        if diagnosis.shown:
            _add_case(result, found, diagnosis.shown, diagnosis.repairs)
        return result
    return _passed(exercise, trials)


def verdict_for_marks(table: Table, answer: Any) -> Result:
    """On a teacher's exercise, hidden cases included. It shows nothing of those."""
    result = verdict(exercise_from(table), answer, own_work=True)
    if result.passed and table["hidden_cases"]:
        whole = exercise_from(table, with_hidden=True)
        if not (further := verdict(whole, answer)):
            named = [each for each in whole.mistakes if each.id in further.mistakes]
            return _not_passed(whole, Diagnosis([*named, ONLY_THE_GIVEN_CASES]))
    return result


def _passed(exercise: Exercise, trials: list[Trial]) -> Result:
    headline, facts = _("{name} is right: it passed every case."), []
    if exercise.report:
        headline, facts = _("{name} is right."), exercise.report(trials[0].got)
    headline = headline.format(name=exercise.id)
    arrays = trials[0].arrays
    return Result(exercise.id, headline, passed=True, arrays=arrays, facts=facts)


def _not_passed(exercise: Exercise, diagnosis: Diagnosis) -> Result:
    return Result(
        exercise.id,
        _(_HEADLINES[diagnosis.state]).format(name=exercise.id),
        attempted=diagnosis.state == "wrong",
        mistakes=tuple(mistake.id for mistake in diagnosis.mistakes),
        advice=[_(mistake.text) for mistake in diagnosis.mistakes] + diagnosis.remarks,
        facts=diagnosis.facts,
    )


def _add_case(
    result: Result, found: Findings, trial: Trial, repairs: list[Located]
) -> None:
    """Show the lines to look at and the failing case, and offer to watch it."""
    exercise, right = found.exercise, trial.expected
    facts = evidence.facts(exercise, trial)
    result.facts = evidence.with_pointers(
        result.facts + found.pointers(repairs, trial), facts
    )
    result.sketches = evidence.sketches(exercise, trial)

    def repaired() -> Any:
        return _with_callbacks(exercise, found.repairs.editor.repaired(repairs))

    # The function of an earlier exercise is only worth watching if the fault is there.
    files = [function.file for function in found.functions]
    files += [trial.got.problem.file] if files and trial.got.problem else []
    result.failure = Failure(
        found.answer,
        partial(fresh_arguments, trial),
        # With a probe, what the worked answer returns is only one right result.
        None if exercise.probe else right.returned,
        right.after,
        dict(facts).get(_("Expected"), "") if exercise.probe else "",
        _with_callbacks(exercise, found.answer),
        repaired if any(repair.edits for _function, repair in repairs) else None,
        [] if any(repair.name for _function, repair in repairs) else files,
    )


def _with_callbacks(exercise: Exercise, answer: Any) -> Any:
    @wraps(answer)
    def use(*arguments: Any) -> Any:
        returned = answer(*arguments)
        assert exercise.probe
        with suppress(Unreadable):
            exercise.probe(exercise.read(returned), answer, *arguments)
        return returned

    return use if exercise.has_callbacks else answer
