"""define_exercise(): from a teacher's worked answer and a few cases to a check."""

import ast
import copy
import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import LARGEST_SIDE
from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.exercises.feedback.evidence import brief
from gomoku_lesson.exercises.feedback.sketches import drawable
from gomoku_lesson.exercises.own.tables import DEFINED, RIGHT, Row, Table, exercise_from
from gomoku_lesson.language import _
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.records import game_text

Function = Callable[..., Any]
MOST_CASES = 500
# A check draws its board from arguments of these names, so they must mean the same.
MEANINGS: dict[str, Callable[[Any], object]] = {
    "board": drawable,
    "game": lambda value: isinstance(value, Game),
    "moves": lambda value: isinstance(value, list | tuple | str),
    **dict.fromkeys(
        ("rows", "cols", "size"),
        lambda value: type(value) is int and 1 <= value <= LARGEST_SIDE,
    ),
    **dict.fromkeys(("wins", "state", "scores", "on_point"), lambda value: False),
}
_ERRORS_OF_MISTAKES = (IndexError, ValueError, ZeroDivisionError)


def define_exercise(
    answer: Function,
    cases: Iterable[Any],
    *,
    hidden_cases: Iterable[Any] = (),
    hints: Sequence[str] = (),
    mistakes: Sequence[Function] = (),
    stretch: bool = False,
) -> None:
    """Make an exercise of your worked answer. The cell that calls this stays with you.

    A case is a tuple of arguments. Only marking uses the hidden ones. Each mistake is
    a wrong answer, whose docstring is said to a learner who does the same.
    """
    name = _name_of(answer)
    if name in EXERCISES:
        message = _(
            "{name} is one of the course's exercises, which later lessons use. Give "
            "yours another name."
        )
        raise GomokuError(message.format(name=name))
    hints = [hints] if isinstance(hints, str) else list(map(str, hints))
    functions = {RIGHT: answer} | {_name_of(each): each for each in mistakes}
    table = Table(
        id=name,
        lesson=0,  # This and the starter are known when the notebook is read.
        starter="",
        parameters=inspect.getfullargspec(answer).args,
        changes=[],
        hints=hints,
        mistakes={each.__name__: inspect.getdoc(each) or "" for each in mistakes},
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
        for name, value in listed[-1].items():
            if name in MEANINGS and not MEANINGS[name](_plain(value)):
                message = _(
                    "Checks keep the name {name} for the course's own kind of value, "
                    "and {value} is not one. Give that argument another name."
                )
                raise GomokuError(message.format(name=name, value=brief(value)))
        if len(listed) > MOST_CASES:
            message = _("{name} has more than {most} cases.")
            raise GomokuError(message.format(name=table["id"], most=MOST_CASES))
    return listed


def _note_changes(table: Table, answer: Function, case: dict[str, Any]) -> None:
    """A learner's answer must change the arguments that the teacher's changes."""
    after = _call(answer, case)[1]
    for name, value in case.items():
        if name not in table["changes"] and not isinstance(value, Game):
            table["changes"] += [name] * (_plain(after[name]) != _plain(value))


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
    arguments = [
        {"sgf": game_text(value)} if isinstance(value, Game) else _written(value)
        for value in case.values()
    ]
    return Row(arguments=arguments, results=results)


def _call(function: Function, case: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    arguments = {name: copy.deepcopy(value) for name, value in case.items()}
    try:
        return function(*arguments.values()), arguments
    except Exception as error:
        call = f"{function.__name__}({', '.join(map(brief, case.values()))})"
        reason = f"{type(error).__name__}: {error}"
        message = _("{call} stops with {reason}")
        raise GomokuError(message.format(call=call, reason=reason)) from error


def _plain(value: Any) -> Any:
    """Without numpy, at any depth."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    for kind in (list, tuple, set):
        if isinstance(value, kind):
            return kind(map(_plain, value))
    return value


def _written(value: Any) -> str:
    text = repr(_plain(value))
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
        if all(row["results"][name] == row["results"][RIGHT] for row in rows):
            message = _("The mistake {name} passes every case. Add one that it fails.")
            raise GomokuError(message.format(name=name))
    # Such as one that picks at random, or leaves a Game changed.
    if not (result := verdict(exercise_from(table, with_hidden=True), answer)):
        message = _("Your own answer does not pass this check. {reason}")
        raise GomokuError(message.format(reason=result.message))
