"""define_exercise() and define_prediction(), for a teacher's own lessons."""

import ast
import copy
import inspect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.lines import wins_array
from gomoku_lesson.core.points import Point, is_whole
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.exercises.exercise import Mistake
from gomoku_lesson.exercises.feedback.evidence import brief
from gomoku_lesson.exercises.own.predictions import (
    DEFINED_PREDICTIONS,
    packed,
    unpacked,
)
from gomoku_lesson.exercises.own.tables import DEFINED, RIGHT, Row, Table, exercise_from
from gomoku_lesson.exercises.prediction import Drawing, Prediction
from gomoku_lesson.exercises.worked_answer import EditError, Edits, WorkedAnswer
from gomoku_lesson.language import _
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.lessons.predictions import PREDICTIONS
from gomoku_lesson.records import game_text
from gomoku_lesson.running.plain import plain

Function = Callable[..., Any]
MOST_CASES = 500
_ERRORS_OF_MISTAKES = (IndexError, ValueError, ZeroDivisionError)


def define_prediction(
    name: str,
    *,
    question: str,
    answer: int | Sequence[Point],
    why: str,
    choices: Sequence[str] = (),
    code: str = "",
    position: Game | None = None,
    rings: Sequence[Point] = (),
    before: Drawing | None = None,
    after: Drawing | None = None,
) -> None:
    """Make a question to guess at. Learners get predict(name) in place of this cell.

    The answer is a whole number, the place of one of the choices, or a list of the
    right points to click in a position.
    """
    if not isinstance(name, str) or not name.isidentifier() or name in PREDICTIONS:
        message = _("Give the prediction a name of its own, such as {example}.")
        raise GomokuError(message.format(example='"my_first_guess"'))
    prediction = Prediction(
        id=name,
        lesson=0,  # It is known when the notebook is read.
        question=str(question),
        answer=plain(answer),
        why=str(why),
        choices=list(map(str, choices)),
        code=str(code),
        position=position,
        rings=plain(rings),
        before=before,
        after=after,
    )
    if not all(callable(each) for each in (before, after) if each is not None):
        raise GomokuError(_("Write before and after as lambda: draw_board(...)."))
    if not _has_a_possible_answer(prediction):
        message = _(
            "The answer of {name} must be a whole number, the place of one of its "
            "choices from 0, or a list of points on its position, which is a Game."
        )
        raise GomokuError(message.format(name=name))
    DEFINED_PREDICTIONS[name] = unpacked(packed(prediction))  # As learners will get it.
    print(_('{name} is ready. Try it with predict("{name}").').format(name=name))


def _has_a_possible_answer(prediction: Prediction) -> bool:
    if not isinstance(prediction.position, Game | None):
        return False
    if not isinstance(prediction.answer, list):
        return is_whole(prediction.answer) and prediction.accepts(prediction.answer)
    points = [tuple(p) if isinstance(p, list) else p for p in prediction.answer]
    return bool(prediction.position and points) and all(map(prediction.accepts, points))


def define_exercise(
    answer: Function,
    cases: Iterable[Any],
    *,
    hidden_cases: Iterable[Any] = (),
    hints: Sequence[str] = (),
    mistakes: Sequence[Mistake | Function] = (),
    stretch: bool = False,
) -> None:
    """Make an exercise of your worked answer. The cell that calls this stays with you.

    A case is a tuple of arguments. Only marking uses the hidden ones. Each mistake is
    a Mistake, or a wrong answer whose docstring is said to a learner who does the same.
    """
    name = _name_of(answer)
    if name in EXERCISES:
        message = _(
            "{name} is one of the course's exercises, which later lessons use. Give "
            "yours another name."
        )
        raise GomokuError(message.format(name=name))
    hints = [hints] if isinstance(hints, str) else list(map(str, hints))
    known = [each if isinstance(each, Mistake) else _mistake(each) for each in mistakes]
    functions = {RIGHT: answer}
    for mistake in known:
        for number, version in enumerate(mistake.versions):
            key = f"{mistake.id} {number}" if number else mistake.id
            functions[key] = version if callable(version) else _edited(answer, version)
    table = Table(
        id=name,
        lesson=0,  # This and the starter are known when the notebook is read.
        starter="",
        parameters=inspect.getfullargspec(answer).args,
        changes=[],
        hints=hints,
        mistakes={each.id: each.text for each in known},
        stretch=bool(stretch),
        cases=[],
        hidden_cases=[],
    )
    given, hidden = _listed(table, cases), _listed(table, hidden_cases)
    if not given:
        raise GomokuError(_("{name} needs at least one case.").format(name=name))
    for case in [*given, *hidden]:
        _note_changes(table, answer, case)
    table["cases"] = [_row(table, functions, case) for case in given]
    table["hidden_cases"] = [_row(table, functions, case) for case in hidden]
    _try_out(table, answer)
    DEFINED[name] = table
    message = _("{name} is ready. Cases to hand out: {given}. Hidden cases: {hidden}.")
    print(message.format(name=name, given=len(given), hidden=len(hidden)))


def _name_of(function: object) -> str:
    if inspect.isfunction(function) and function.__name__.isidentifier():
        return function.__name__
    message = _("{value} is not a function made by def. Give its name, with no quotes.")
    raise GomokuError(message.format(value=brief(function)))


def _mistake(function: Function) -> Mistake:
    text = inspect.getdoc(function) or ""
    return Mistake(_name_of(function), text).written_as(function)


def _edited(answer: Function, edits: Edits) -> Function:
    """The answer with these edits. It uses the same helpers as the answer does."""
    name = answer.__name__
    try:
        function = WorkedAnswer(name, (inspect.getsource(answer),), "", "").function(
            edits
        )
    except (EditError, NameError, OSError):
        message = _(
            "The edit {edit} cannot be made. Its old text must occur exactly once in "
            "{name}, and the result must be Python."
        )
        raise GomokuError(message.format(edit=brief(edits), name=name)) from None
    function.__globals__.update(answer.__globals__ | {name: function})
    return function


def _listed(table: Table, cases: Iterable[Any]) -> list[dict[str, Any]]:
    names, listed = table["parameters"], []
    for case in cases:
        if len(names) == 1 and not (isinstance(case, tuple) and len(case) == 1):
            case = (case,)
        if not isinstance(case, tuple | list) or len(case) != len(names):
            message = _("Each case of {name} must be a tuple ({names}), unlike {case}.")
            words = {"names": ", ".join(names), "case": brief(case)}
            raise GomokuError(message.format(name=table["id"], **words))
        listed.append(dict(zip(names, case, strict=True)))
        if len(listed) > MOST_CASES:
            message = _("{name} has more than {most} cases.")
            raise GomokuError(message.format(name=table["id"], most=MOST_CASES))
    return listed


def _note_changes(table: Table, answer: Function, case: dict[str, Any]) -> None:
    """A learner's answer must change the arguments that the teacher's changes."""
    after = _call(answer, case)[1]
    for name, value in case.items():
        if name not in table["changes"] and not isinstance(value, Game):
            table["changes"] += [name] * (plain(after[name]) != plain(value))


def _row(table: Table, functions: dict[str, Function], case: dict[str, Any]) -> Row:
    results = {}
    for mistake, function in functions.items():
        try:
            returned, after = _call(function, case)
        except GomokuError as error:
            kind = type(error.__cause__)
            if kind not in _ERRORS_OF_MISTAKES:  # The right answer has raised none.
                raise
            results[mistake] = repr(kind.__name__)
        else:
            changed = {name: after[name] for name in table["changes"]}
            results[mistake] = f"({_written(returned)}, {_written(changed)})"
    return Row(arguments=list(map(_stored, case.values())), results=results)


def _call(function: Function, case: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    arguments = {name: copy.deepcopy(value) for name, value in case.items()}
    try:
        return function(*arguments.values()), arguments
    except Exception as error:
        call = f"{function.__name__}({', '.join(map(brief, case.values()))})"
        reason = f"{type(error).__name__}: {error}"
        message = _("{call} stops with {reason}")
        raise GomokuError(message.format(call=call, reason=reason)) from error


def _stored(value: Any) -> str | dict[str, str]:
    if isinstance(value, Game):
        return {"sgf": game_text(value)}
    with suppress(ValueError, IndexError, GomokuError):
        # Written out, the real board's wins array would take a megabyte in each case.
        array = np.array(value)
        size, connect = array.shape[:2], int(np.count_nonzero(array[:, :, 0]))
        if np.array_equal(array, wins_array((size[0], size[1]), connect)):
            return {"wins": repr((size, connect))}
    return _written(value)


def _written(value: Any) -> str:
    text = repr(plain(value))
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError):
        message = _(
            "{value} cannot be stored. Use numbers, text, True, False and None, and "
            "lists, tuples, sets or dictionaries of them. An argument can be a Game."
        )
        raise GomokuError(message.format(value=brief(value))) from None
    return text


def _try_out(table: Table, answer: Function) -> None:
    rows = [*table["cases"], *table["hidden_cases"]]
    for name, text in table["mistakes"].items():
        if not text:
            message = _("The mistake {name} needs a docstring, to say to the learner.")
            raise GomokuError(message.format(name=name))
        if not name.isidentifier() or name not in rows[0]["results"]:
            message = _('Write the mistake {name} as Mistake("an_id", text).edit(...).')
            raise GomokuError(message.format(name=name))
        if all(row["results"][name] == row["results"][RIGHT] for row in rows):
            message = _("The mistake {name} passes every case. Add one that it fails.")
            raise GomokuError(message.format(name=name))
    # Such as one that picks at random, or leaves a Game changed.
    if not (result := verdict(exercise_from(table, with_hidden=True), answer)):
        message = _("Your own answer does not pass this check. {reason}")
        raise GomokuError(message.format(reason=result.message))
