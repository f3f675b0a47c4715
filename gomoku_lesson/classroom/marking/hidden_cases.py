"""A teacher's hidden cases. Only their arguments go into the sandbox."""

from functools import partial
from typing import Any

from gomoku_lesson.exercises.checking import verdict_for_marks
from gomoku_lesson.exercises.feedback.result import Result
from gomoku_lesson.exercises.own.tables import RIGHT, Row, Table, exercise_from
from gomoku_lesson.exercises.runner.trials import try_once

_SEEN = "the learner's"  # A column of results, beside those of the named mistakes.
_FAILED = repr("RuntimeError")
_LONGEST_RESULT = 200_000


def results_of(
    answer: Any, table: Table, arguments: list[Any], arrays: bool
) -> list[str]:
    """In the sandbox: what the answer gives for each case, written as tables do."""
    unknown = {RIGHT: repr((None, {}))}
    rows: list[Row] = [{"arguments": each, "results": unknown} for each in arguments]
    exercise = exercise_from({**table, "hidden_cases": rows}, with_hidden=True)
    results = []
    for case in list(exercise.cases())[-len(rows) :]:
        seen = try_once(exercise, answer, exercise.named(case), arrays).got
        if seen.problem:
            results.append(repr(seen.problem.kind))
        elif seen.unreadable or seen.altered:
            results.append(_FAILED)
        else:
            results.append(repr((seen.value, seen.after)))
    return results


def judge(table: Table, results: Any) -> Result:
    """Outside: check a function that only repeats those results."""
    is_whole = isinstance(results, list) and len(results) == len(table["hidden_cases"])
    texts = results if is_whole else [_FAILED] * len(table["hidden_cases"])
    given = [_with_seen(row, row["results"][RIGHT]) for row in table["cases"]]
    hidden = [
        _with_seen(row, str(text)[:_LONGEST_RESULT])
        for row, text in zip(table["hidden_cases"], texts, strict=True)
    ]
    seen = exercise_from({**table, "cases": given + hidden})
    return verdict_for_marks(table, partial(seen.reference, mistake=_SEEN))


def _with_seen(row: Row, result: str) -> Row:
    return {**row, "results": {**row["results"], _SEEN: result}}
